//! Stands in for a window, with any backend.

#![expect(unsafe_code, reason = "the frame is read back as the peers read theirs, through OpenGL")]

use glow::HasContext;
use sprigg::prelude::*;
use sprigg::soft::SoftBackend;
use sprigg::window::Headless;

use crate::game::{Result, SIZE};

pub(crate) trait Screen {
    fn backend(&mut self) -> &mut dyn Backend;

    fn renderer(&self) -> String;

    /// Returns when the frame has been drawn.
    fn wait(&self);

    /// The frame's RGBA rows, from the bottom.
    fn pixels(&mut self, list: &DrawList) -> Result<Vec<u8>>;
}

pub(crate) struct Gl {
    headless: Headless,
    gl: glow::Context,
}

impl Gl {
    pub(crate) fn new() -> Result<Self> {
        let mut headless = Headless::new()?;
        headless.make_current()?;
        // SAFETY: the context is current, and is the only one that this program makes.
        let (gl, framebuffer) = unsafe {
            let gl = glow::Context::from_loader_function_cstr(|name| headless.function(name));
            let (framebuffer, color) = (gl.create_framebuffer()?, Some(gl.create_renderbuffer()?));
            gl.bind_renderbuffer(glow::RENDERBUFFER, color);
            gl.renderbuffer_storage(glow::RENDERBUFFER, glow::RGBA8, SIZE.width as i32, SIZE.height as i32);
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer));
            gl.framebuffer_renderbuffer(
                glow::FRAMEBUFFER,
                glow::COLOR_ATTACHMENT0,
                glow::RENDERBUFFER,
                color,
            );
            (gl, framebuffer)
        };
        headless.backend().set_screen_framebuffer(Some(framebuffer.0));
        headless.backend().set_screen_size(SIZE);
        Ok(Self { headless, gl })
    }

    fn read(&self, size: PixelSize, rgba: &mut [u8]) {
        assert_eq!(rgba.len(), (size.width * size.height * 4) as usize);
        let (width, height, into) =
            (size.width as i32, size.height as i32, glow::PixelPackData::Slice(Some(rgba)));
        // SAFETY: the context is current, the slice fits, and the backend leaves the screen bound.
        unsafe { self.gl.read_pixels(0, 0, width, height, glow::RGBA, glow::UNSIGNED_BYTE, into) };
    }
}

impl Screen for Gl {
    fn backend(&mut self) -> &mut dyn Backend {
        self.headless.backend()
    }

    fn renderer(&self) -> String {
        // SAFETY: the context is current.
        unsafe { self.gl.get_parameter_string(glow::RENDERER) }
    }

    fn wait(&self) {
        self.read(PixelSize::new(1, 1), &mut [0; 4]);
    }

    fn pixels(&mut self, _: &DrawList) -> Result<Vec<u8>> {
        let mut rgba = Image::filled(SIZE, Color::CLEAR).into_bytes();
        self.read(SIZE, &mut rgba);
        Ok(rgba)
    }
}

pub(crate) struct Soft(SoftBackend);

impl Soft {
    pub(crate) fn new() -> Result<Self> {
        let mut backend = SoftBackend::new();
        backend.set_screen_size(SIZE)?;
        Ok(Self(backend))
    }
}

impl Screen for Soft {
    fn backend(&mut self) -> &mut dyn Backend {
        &mut self.0
    }

    fn renderer(&self) -> String {
        "cpu".into()
    }

    /// This backend has finished when its `draw` returns.
    fn wait(&self) {}

    fn pixels(&mut self, _: &DrawList) -> Result<Vec<u8>> {
        let mut picture = self.0.read_screen().expect("the screen has a size");
        picture.flip_rows();
        Ok(picture.into_bytes())
    }
}

#[cfg(feature = "wgpu")]
pub(crate) struct Wgpu(sprigg::wgpu::WgpuBackend);

#[cfg(feature = "wgpu")]
impl Wgpu {
    pub(crate) fn new() -> Result<Self> {
        let mut backend = pollster::block_on(sprigg::wgpu::WgpuBackend::request())?;
        backend.set_screen_size(SIZE)?;
        Ok(Self(backend))
    }
}

#[cfg(feature = "wgpu")]
impl Screen for Wgpu {
    fn backend(&mut self) -> &mut dyn Backend {
        &mut self.0
    }

    fn renderer(&self) -> String {
        self.0.device().adapter_info().name
    }

    fn wait(&self) {
        _ = self.0.device().poll(sprigg::wgpu::wgpu::PollType::wait_indefinitely());
    }

    fn pixels(&mut self, list: &DrawList) -> Result<Vec<u8>> {
        let mut picture = self.0.picture(list, SIZE)?;
        picture.flip_rows();
        Ok(picture.into_bytes())
    }
}
