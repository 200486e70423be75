use sprigg_render::Backend;
use sprigg_soft::SoftBackend;

use crate::{Headless, WindowError};

/// What to draw with. A window in a browser has only WebGL 2.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BackendChoice {
    /// OpenGL where a context can be had, and else the CPU.
    #[default]
    Auto,
    /// OpenGL, or an error.
    Gl,
    /// The CPU, which runs no custom shaders. No OpenGL library is loaded.
    Soft,
}

/// What came of a [`BackendChoice`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChosenBackend {
    is_gl: bool,
    why_not_gl: Option<WindowError>,
}

impl ChosenBackend {
    /// Whether OpenGL draws, rather than the CPU backend.
    pub const fn is_gl(&self) -> bool {
        self.is_gl
    }

    /// Why [`BackendChoice::Auto`] fell back to the CPU, if it did.
    pub const fn why_not_gl(&self) -> Option<&WindowError> {
        self.why_not_gl.as_ref()
    }
}

impl BackendChoice {
    pub(crate) fn choose<T>(
        self,
        gl: impl FnOnce() -> Result<T, WindowError>,
        soft: impl FnOnce() -> Result<T, WindowError>,
    ) -> Result<(T, ChosenBackend), WindowError> {
        let why_not_gl = match (self != Self::Soft).then(gl) {
            Some(Ok(made)) => return Ok((made, ChosenBackend { is_gl: true, why_not_gl: None })),
            Some(Err(cause)) if self == Self::Gl => return Err(cause),
            attempt => attempt.and_then(Result::err),
        };
        Ok((soft()?, ChosenBackend { is_gl: false, why_not_gl }))
    }
}

/// A backend that needs no display, and draws only to targets. OpenGL comes from [`Headless::new`].
///
/// # Errors
///
/// Only for [`BackendChoice::Gl`], if no driver gives a context.
pub fn headless(choice: BackendChoice) -> Result<(Box<dyn Backend>, ChosenBackend), WindowError> {
    choice.choose::<Box<dyn Backend>>(
        || Ok(Box::new(Headless::new()?.into_backend())),
        || Ok(Box::new(SoftBackend::new())),
    )
}
