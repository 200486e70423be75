//! A GL context that makes itself current on demand, so that several can share a thread.
#![expect(unsafe_code, reason = "this module hands OpenGL's functions to the backend")]

use std::cell::Cell;
use std::ffi::{CStr, c_void};
use std::fmt;
use std::rc::{Rc, Weak};

use glutin::config::{Api, Config, ConfigTemplateBuilder};
use glutin::context::{ContextApi, ContextAttributesBuilder, GlProfile, PossiblyCurrentContext, Version};
use glutin::display::{Display, GetGlDisplay};
use glutin::prelude::*;
use sprigg_gl::GlBackend;

use crate::{GlApi, WindowError};

impl GlApi {
    pub(crate) const PREFERRED: [Self; 2] = [Self::Core, Self::Es];

    /// The plainest framebuffer format that `display` has for this API, with 24 bits of depth if it can.
    pub(crate) fn config(
        self,
        display: &Display,
        wanted: ConfigTemplateBuilder,
    ) -> Result<Config, WindowError> {
        let api = match self {
            Self::Core => Api::OPENGL,
            Self::Es => Api::GLES3,
        };
        // SAFETY: a window that `wanted` names is alive, as the caller holds it.
        let configs = unsafe { display.find_configs(wanted.with_api(api).build()) };
        let configs = configs.map_err(|cause| self.refused(cause))?;
        let rgb8 = Some(glutin::config::ColorBufferType::Rgb { r_size: 8, g_size: 8, b_size: 8 });
        configs
            .min_by_key(|config| {
                (
                    // Windows lists its own software formats among the driver's, and they have only OpenGL 1.1.
                    !config.hardware_accelerated(),
                    config.color_buffer_type() != rgb8,
                    config.num_samples(),
                    config.alpha_size(),
                    config.depth_size() < 24,
                )
            })
            .ok_or_else(|| self.refused("it has no framebuffer format for it"))
    }

    pub(crate) fn attributes(self) -> ContextAttributesBuilder {
        let builder = ContextAttributesBuilder::new();
        match self {
            Self::Core => builder
                .with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3))))
                .with_profile(GlProfile::Core),
            Self::Es => builder.with_context_api(ContextApi::Gles(Some(Version::new(3, 0)))),
        }
    }

    pub(crate) fn refused(self, cause: impl fmt::Display) -> WindowError {
        WindowError::no_gl(format_args!("the driver does not offer {self} ({cause})"))
    }
}

type Bind = dyn Fn(&PossiblyCurrentContext) -> glutin::error::Result<()>;

pub(crate) struct Context {
    pub(crate) raw: PossiblyCurrentContext,
    /// Makes `raw` current, and owns the surface if there is one.
    bind: Box<Bind>,
}

thread_local! {
    /// EGL refuses a thread on which a GLX context is current, and the reverse, so the last one must let go.
    static LAST_BOUND: Cell<Weak<Context>> = const { Cell::new(Weak::new()) };
}

impl Context {
    pub(crate) fn new(
        raw: PossiblyCurrentContext,
        bind: impl Fn(&PossiblyCurrentContext) -> glutin::error::Result<()> + 'static,
    ) -> Rc<Self> {
        Rc::new(Self { raw, bind: Box::new(bind) })
    }

    pub(crate) fn activate(self: &Rc<Self>) -> Result<(), String> {
        if self.raw.is_current() {
            return Ok(());
        }
        if let Ok(Some(last)) = LAST_BOUND.try_with(|last| last.replace(Rc::downgrade(self)).upgrade()) {
            last.release();
        }
        (self.bind)(&self.raw).map_err(|cause| format!("cannot make the context current: {cause}"))
    }

    pub(crate) fn function(&self, name: &CStr) -> *const c_void {
        self.raw.display().get_proc_address(name)
    }

    /// A backend that keeps this context alive, and activates it before all its work.
    pub(crate) fn backend(self: &Rc<Self>) -> Result<GlBackend, WindowError> {
        self.activate().map_err(WindowError::no_gl)?;
        // SAFETY: the context is current and the functions are its own. The activator keeps it alive, and
        // makes it current again whenever the backend uses it.
        let backend = unsafe { GlBackend::from_loader(|name| self.function(name)) };
        let mut backend = backend.map_err(WindowError::no_gl)?;
        let context = Rc::clone(self);
        backend.set_activator(move || Ok(context.activate()?));
        Ok(backend)
    }

    fn release(&self) {
        if self.raw.is_current() {
            // If this fails, binding the next context either works anyway or reports the trouble.
            let _ = self.raw.make_not_current_in_place();
        }
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        // A driver frees a context only once it is current nowhere.
        self.release();
    }
}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context").finish_non_exhaustive()
    }
}
