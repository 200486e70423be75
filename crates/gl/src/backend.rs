use std::error::Error;
#[cfg(not(target_family = "wasm"))]
use std::ffi::{CStr, c_void};

use sprigg_grid::PixelSize;
use sprigg_render::backend::Resource;
use sprigg_render::device::{AsRenderer, Renderer};
use sprigg_render::{Program, RenderError};
use sprigg_shader::Reflection;

use crate::context::Context;
use crate::device::GlDevice;

/// The OpenGL [`Backend`](sprigg_render::Backend). [The crate's page](crate) has an example, and says what state it leaves.
#[derive(Debug)]
pub struct GlBackend(pub(crate) Renderer<GlDevice>);

impl GlBackend {
    /// Starts on the current context, given the function that finds its entry points.
    ///
    /// # Errors
    /// If no context is current, or it is older than OpenGL 3.3 or OpenGL ES 3.0.
    ///
    /// # Safety
    /// `loader` gives the current context's functions, or null. That context must be current
    /// whenever the backend is used or dropped (see [`set_activator`](Self::set_activator)), and
    /// nothing else may delete or change the backend's objects.
    #[cfg(not(target_family = "wasm"))]
    pub unsafe fn from_loader(loader: impl FnMut(&CStr) -> *const c_void) -> Result<Self, RenderError> {
        // SAFETY: the caller's promise.
        Self::new(unsafe { Context::load(loader) }?)
    }

    /// Starts on a glow context: owned, or shared with your own code through an `Rc` or an `Arc`.
    ///
    /// # Errors
    /// If the context is older than OpenGL 3.3 or OpenGL ES 3.0.
    ///
    /// # Safety
    /// The context is current now, and whenever the backend is used or dropped. Nothing else may delete or change
    /// the backend's objects.
    #[cfg(feature = "glow-0_18")]
    pub unsafe fn from_glow_0_18(
        gl: impl std::borrow::Borrow<glow::Context> + 'static,
    ) -> Result<Self, RenderError> {
        // SAFETY: the caller's promise.
        Self::new(unsafe { Context::new(Box::new(gl)) }?)
    }

    fn new(context: Context) -> Result<Self, RenderError> {
        GlDevice::new(context).map(Renderer::new).map(Self)
    }

    /// Gives the backend a way to make its context current, which it calls before any work.
    ///
    /// Use it when a thread has several contexts. The closure is dropped after the backend's
    /// objects are freed, so it may own the context.
    pub fn set_activator(
        &mut self,
        activate: impl FnMut() -> Result<(), Box<dyn Error + Send + Sync>> + 'static,
    ) {
        self.0.device_mut().context.set_activator(Box::new(activate));
    }

    /// Says how large the screen is. Until then, there is no [`Output::Screen`](sprigg_render::Output::Screen).
    pub fn set_screen_size(&mut self, size: PixelSize) {
        self.0.device_mut().screen.size = Some(size);
    }

    /// Makes a framebuffer of your own the screen, by its OpenGL name. `None` is the default framebuffer.
    #[cfg(not(target_family = "wasm"))]
    pub fn set_screen_framebuffer(&mut self, name: Option<std::num::NonZeroU32>) {
        self.0.device_mut().screen.framebuffer = name.map(glow::NativeFramebuffer);
    }

    /// The uniforms and attributes that a program really reads.
    ///
    /// # Errors
    /// If the program is another backend's, or this one has been shut down.
    pub fn reflect(&self, program: &Program) -> Result<&Reflection, RenderError> {
        Ok(&self.0.device().objects()?.programs.get(program.handle())?.glsl.reflection)
    }

    /// Frees every object that the backend made, held or not, as dropping it does.
    ///
    /// Call it before you destroy the context, if the backend will outlive that. Handles can still
    /// be inspected and dropped; anything else gives [`RenderError::ShutDown`].
    pub fn shut_down(&mut self) {
        self.0.shut_down();
        self.0.device_mut().shut_down();
    }
}

impl AsRenderer for GlBackend {
    type Device = GlDevice;

    fn renderer(&self) -> &Renderer<GlDevice> {
        &self.0
    }

    fn renderer_mut(&mut self) -> &mut Renderer<GlDevice> {
        &mut self.0
    }
}
