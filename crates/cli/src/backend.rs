//! The one place that decides what draws.

use sprigg::render::Backend;
use sprigg::window::{self, ChosenBackend, Window, WindowError, WindowOptions};

use crate::console;

#[derive(clap::Args)]
pub(crate) struct BackendChoice {
    /// What draws [default: gl where there is OpenGL, else soft]
    #[arg(long, value_name = "BACKEND")]
    backend: Option<Kind>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// OpenGL 3.3 core, or else OpenGL ES 3.0
    Gl,
    /// The CPU, which needs no driver and runs no custom shaders
    Soft,
}

impl BackendChoice {
    /// A backend for pictures, which needs no display.
    pub(crate) fn headless(&self) -> Result<Box<dyn Backend>, WindowError> {
        let (backend, chosen) = window::headless(self.choice())?;
        note_fallback(&chosen);
        Ok(backend)
    }

    /// For a command that only copies pixels. It needs no backend, but an explicit `gl` never falls back.
    pub(crate) fn check(&self) -> Result<(), WindowError> {
        if matches!(self.backend, Some(Kind::Gl)) { self.headless().map(drop) } else { Ok(()) }
    }

    pub(crate) fn window(&self, options: WindowOptions) -> Result<Window, WindowError> {
        Window::open(&options.backend(self.choice())).inspect(|window| note_fallback(window.chosen_backend()))
    }

    const fn choice(&self) -> window::BackendChoice {
        match self.backend {
            None => window::BackendChoice::Auto,
            Some(Kind::Gl) => window::BackendChoice::Gl,
            Some(Kind::Soft) => window::BackendChoice::Soft,
        }
    }
}

fn note_fallback(chosen: &ChosenBackend) {
    if let Some(cause) = chosen.why_not_gl() {
        console::note(&format!("drawing on the CPU: {cause}"));
    }
}
