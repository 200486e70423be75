//! The option that says what draws.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use sprigg::render::Backend;
use sprigg::window::{self, ChosenBackend, Window, WindowError, WindowOptions};

use crate::console;

#[derive(clap::Args)]
pub(crate) struct BackendChoice {
    /// What draws [default: gl where there is OpenGL, else soft]
    #[arg(long, value_name = "BACKEND", value_parser = parser())]
    backend: Option<window::BackendChoice>,
}

fn parser() -> impl TypedValueParser<Value = window::BackendChoice> {
    let all = window::BackendChoice::ALL;
    let values =
        all.iter().map(|(_, name, about)| PossibleValue::new(name).help(about.trim_end_matches('.')));
    PossibleValuesParser::new(values)
        .map(|name| all.iter().find(|it| it.1 == name).map(|it| it.0).unwrap_or_default())
}

impl BackendChoice {
    /// A backend for pictures, which needs no display.
    pub(crate) fn headless(&self) -> Result<Box<dyn Backend>, WindowError> {
        let (backend, chosen) = window::headless(self.choice())?;
        note_fallback(&chosen);
        Ok(backend)
    }

    /// For a command that only copies pixels. It needs no backend, but one that is named never falls back.
    pub(crate) fn check(&self) -> Result<(), WindowError> {
        if self.backend.is_some() { self.headless().map(drop) } else { Ok(()) }
    }

    pub(crate) fn window(&self, options: WindowOptions) -> Result<Window, WindowError> {
        Window::open(&options.backend(self.choice())).inspect(|window| note_fallback(window.chosen_backend()))
    }

    fn choice(&self) -> window::BackendChoice {
        self.backend.unwrap_or_default()
    }
}

fn note_fallback(chosen: &ChosenBackend) {
    if let Some(cause) = chosen.why_not_gl() {
        console::note(&format!("drawing on the CPU: {cause}"));
    }
}
