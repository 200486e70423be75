//! A canvas's WebGL 2 context, which the browser may take away and give back.
#![expect(unsafe_code, reason = "this module hands the context to the backend")]

use std::cell::Cell;
use std::rc::Rc;

use sprigg_gl::{GlBackend, glow_0_18 as glow};
use sprigg_render::RenderError;
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlCanvasElement, WebGl2RenderingContext, WebGlContextAttributes};

use super::page::Listener;
use crate::WindowError;

#[derive(Debug)]
pub(super) struct Context {
    pub(super) backend: GlBackend,
    raw: WebGl2RenderingContext,
    /// Whether the backend's objects have gone with a lost context.
    is_stale: Rc<Cell<bool>>,
    _listener: Listener,
}

impl Context {
    pub(super) fn new(canvas: &HtmlCanvasElement) -> Result<Self, WindowError> {
        let attributes = WebGlContextAttributes::new();
        attributes.set_alpha(false);
        attributes.set_antialias(false);
        let raw = canvas.get_context_with_context_options("webgl2", &attributes).ok().flatten();
        let raw: WebGl2RenderingContext = raw
            .ok_or_else(|| WindowError::no_gl("this browser has no WebGL 2, or has it turned off"))?
            .unchecked_into();
        // SAFETY: a WebGL context needs no making current, and only the backend is given this one.
        let backend = unsafe { GlBackend::from_glow_0_18(glow::Context::from_webgl2_context(raw.clone())) };
        let is_stale = Rc::new(Cell::new(false));
        let flag = Rc::clone(&is_stale);
        let listener = Listener::new(canvas, "webglcontextlost", move |event: Event| {
            // Otherwise the browser would never give it back.
            event.prevent_default();
            flag.set(true);
        });
        Ok(Self { backend: backend.map_err(WindowError::no_gl)?, raw, is_stale, _listener: listener })
    }

    pub(super) fn is_lost(&self) -> bool {
        self.raw.is_context_lost()
    }

    /// Makes the backend's objects again if the context has come back, and says whether it did.
    pub(super) fn recover(&mut self) -> Result<bool, RenderError> {
        if !self.is_stale.get() || self.is_lost() {
            return Ok(false);
        }
        // SAFETY: as when the backend was made. A new table asks for the extensions again.
        unsafe { self.backend.restore_on_glow_0_18(glow::Context::from_webgl2_context(self.raw.clone())) }?;
        self.is_stale.set(false);
        Ok(true)
    }
}

#[cfg(feature = "window")]
impl crate::window::Screen for Context {
    fn backend(&mut self) -> &mut dyn sprigg_render::Backend {
        &mut self.backend
    }

    fn resize(&mut self, size: sprigg_grid::PixelSize) {
        self.backend.set_screen_size(size);
    }

    /// The browser does that when the frame's callback returns.
    fn show(&mut self) -> Result<(), RenderError> {
        Ok(())
    }

    fn is_lost(&self) -> bool {
        self.is_lost()
    }

    fn recover(&mut self) -> Result<bool, RenderError> {
        self.recover()
    }
}
