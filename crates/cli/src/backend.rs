//! The one place that decides what draws.

use sprigg::render::Backend;
use sprigg::window::{Headless, Window, WindowError, WindowOptions};

#[derive(clap::Args)]
pub(crate) struct BackendChoice {
    /// What draws [default: gl]
    #[arg(long, value_name = "BACKEND")]
    backend: Option<Kind>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// OpenGL 3.3 core, or else OpenGL ES 3.0
    Gl,
}

impl BackendChoice {
    /// A backend for pictures, which needs no display.
    pub(crate) fn headless(&self) -> Result<Box<dyn Backend>, WindowError> {
        match self.backend {
            None | Some(Kind::Gl) => Ok(Box::new(Headless::new()?.into_backend())),
        }
    }

    pub(crate) fn window(&self, options: &WindowOptions) -> Result<Window, WindowError> {
        match self.backend {
            None | Some(Kind::Gl) => Window::open(options),
        }
    }
}
