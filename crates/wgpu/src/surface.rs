use sprigg_grid::PixelSize;
use sprigg_render::{Backend, RenderError};
use wgpu::CurrentSurfaceTexture;

use crate::gpu::{Gpu, driver};
use crate::pipelines::begin_pass;
use crate::{Attachments, WgpuBackend};

/// A backend whose screen is shown in a window or on a canvas of yours.
#[derive(Debug)]
pub struct WgpuSurface {
    backend: WgpuBackend,
    surface: wgpu::Surface<'static>,
    wanted: wgpu::SurfaceConfiguration,
    is_configured: bool,
}

impl WgpuSurface {
    /// Finds a device for a window. It shows nothing until it has been [given a size](Self::resize).
    ///
    /// # Errors
    /// If no driver can draw there.
    pub async fn new(window: impl Into<wgpu::SurfaceTarget<'static>>) -> Result<Self, RenderError> {
        let instance = Gpu::instance();
        let surface = instance.create_surface(window).map_err(driver)?;
        let (gpu, adapter) = Gpu::request(&instance, Some(&surface)).await?;
        let wanted = surface.get_default_config(&adapter, 0, 0);
        let mut wanted = wanted.ok_or_else(|| driver("the driver cannot draw in this window"))?;
        let plain = wanted.format.remove_srgb_suffix();
        if surface.get_capabilities(&adapter).formats.contains(&plain) {
            wanted.format = plain;
        }
        wanted.present_mode = wgpu::PresentMode::AutoVsync;
        Ok(Self { backend: WgpuBackend::on(gpu), surface, wanted, is_configured: false })
    }

    /// The backend, to load and draw with.
    pub const fn backend(&mut self) -> &mut WgpuBackend {
        &mut self.backend
    }

    /// Sets whether presenting waits for the display, as it does at first.
    pub const fn set_vsync(&mut self, vsync: bool) {
        self.wanted.present_mode =
            if vsync { wgpu::PresentMode::AutoVsync } else { wgpu::PresentMode::AutoNoVsync };
        self.is_configured = false;
    }

    /// Says how large the window is, in physical pixels.
    ///
    /// # Errors
    /// If the device has no room for such a screen.
    pub fn resize(&mut self, size: PixelSize) -> Result<(), RenderError> {
        let [width, height] = [size.width, size.height].map(|side| side.min(self.backend.max_texture_side()));
        self.backend.set_screen_size(PixelSize::new(width, height))?;
        (self.wanted.width, self.wanted.height, self.is_configured) = (width, height, false);
        Ok(())
    }

    /// Shows what was last drawn to the screen. A window that is hidden or changing misses the frame.
    ///
    /// # Errors
    /// If the driver fails.
    pub fn present(&mut self) -> Result<(), RenderError> {
        let Some(frame) = self.next_frame()? else { return Ok(()) };
        let view = frame.texture.create_view(&wgpu::TextureViewDescriptor::default());
        let mut encoder =
            self.backend.device().create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        let mut pass = begin_pass(&mut encoder, &view, Some(wgpu::Color::BLACK), None);
        self.backend.render(&mut pass, Attachments::new(self.wanted.format))?;
        drop(pass);
        self.backend.queue().submit([encoder.finish()]);
        self.backend.queue().present(frame);
        Ok(())
    }

    fn next_frame(&mut self) -> Result<Option<wgpu::SurfaceTexture>, RenderError> {
        if self.wanted.width == 0 || self.wanted.height == 0 {
            return Ok(None);
        }
        for _ in 0..2 {
            if !std::mem::replace(&mut self.is_configured, true) {
                self.surface.configure(self.backend.device(), &self.wanted);
            }
            match self.surface.get_current_texture() {
                CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame) => {
                    return Ok(Some(frame));
                }
                CurrentSurfaceTexture::Outdated => self.is_configured = false,
                CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => break,
                CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                    return Err(driver("cannot show the frame: the window's surface has been lost"));
                }
            }
        }
        Ok(None)
    }
}
