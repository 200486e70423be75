use sprigg_gl::GlBackend;

use super::context::Context;
use super::page;
use crate::{GlApi, WindowError};

/// A WebGL 2 backend on a canvas that is never shown, for pictures and tests. It draws only to targets.
#[derive(Debug)]
pub struct Headless(Context);

impl Headless {
    /// Makes a context.
    ///
    /// # Errors
    ///
    /// If the browser has no WebGL 2.
    pub fn new() -> Result<Self, WindowError> {
        Context::new(&page::element("canvas")?).map(Self)
    }

    /// Makes a context of exactly this kind.
    ///
    /// # Errors
    ///
    /// Unless it is [`GlApi::Es`], and the browser has WebGL 2.
    pub fn with_api(api: GlApi) -> Result<Self, WindowError> {
        if api == GlApi::Es {
            Self::new()
        } else {
            Err(WindowError::no_gl(format_args!("a browser has no {api}")))
        }
    }

    /// The kind of context that this is.
    pub const fn api(&self) -> GlApi {
        GlApi::Es
    }

    /// The backend, to load and draw with. If a lost context has come back, so has its art.
    pub fn backend(&mut self) -> &mut GlBackend {
        // A failure is tried again at the next call.
        _ = self.0.recover();
        &mut self.0.backend
    }

    /// The backend alone. It does not outlive a lost context.
    pub fn into_backend(self) -> GlBackend {
        self.0.backend
    }
}
