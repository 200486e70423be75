use sprigg_grid::PixelSize;
use sprigg_render::RenderError;
use sprigg_render::device::{AsRenderer, Device, Renderer};

use crate::device::WgpuDevice;
use crate::gpu::Gpu;
use crate::player::{Player, Screen};

/// The wgpu [`Backend`](sprigg_render::Backend). [The crate's example](crate) draws into your own render pass.
#[derive(Debug)]
pub struct WgpuBackend(Renderer<WgpuDevice>);

/// What a render pass of yours draws into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Attachments {
    pub(crate) format: wgpu::TextureFormat,
    pub(crate) samples: u32,
    pub(crate) depth: Option<wgpu::TextureFormat>,
}

impl Attachments {
    /// One colour attachment with one sample a pixel. An sRGB or floating-point format is taken to hold linear light.
    pub const fn new(format: wgpu::TextureFormat) -> Self {
        Self { format, samples: 1, depth: None }
    }

    /// Sets how many samples each pixel has.
    pub const fn samples(mut self, samples: u32) -> Self {
        self.samples = samples;
        self
    }

    /// Says that the pass has a depth or stencil attachment. sprigg neither reads nor changes it.
    pub const fn depth(mut self, format: wgpu::TextureFormat) -> Self {
        self.depth = Some(format);
        self
    }
}

impl WgpuBackend {
    /// Starts on your device, which needs no features and only wgpu's downlevel limits. Its errors stay yours to handle.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self::on(Gpu::new(device.clone(), queue.clone()))
    }

    /// Starts on a device of its own, which needs no display. wgpu's variables apply, such as `WGPU_BACKEND`.
    ///
    /// # Errors
    /// If no driver gives a device.
    pub async fn request() -> Result<Self, RenderError> {
        Ok(Self::on(Gpu::request(&Gpu::instance(), None).await?.0))
    }

    pub(crate) fn on(gpu: Gpu) -> Self {
        Self(Renderer::new(WgpuDevice { player: Player::new(&gpu), gpu, screen_size: None, screen: None }))
    }

    /// The device that it draws with.
    pub fn device(&self) -> &wgpu::Device {
        &self.0.device().gpu.device
    }

    /// The queue that it submits to.
    pub fn queue(&self) -> &wgpu::Queue {
        &self.0.device().gpu.queue
    }

    /// Gives it a screen for [`Output::Screen`](sprigg_render::Output::Screen). Make it the size of the viewport that
    /// you will [render](Self::render) into. It may be empty, as a minimised window is.
    ///
    /// # Errors
    /// If a side is longer than a texture's may be.
    pub fn set_screen_size(&mut self, size: PixelSize) -> Result<(), RenderError> {
        let device = self.0.device_mut();
        let max_side = device.max_texture_side();
        if size.width.max(size.height) > max_side {
            return Err(RenderError::BadTextureSize { size, max_side });
        }
        if device.screen_size != Some(size) {
            let texture = (!size.is_empty()).then(|| device.create_target(size)).transpose()?;
            device.screen = texture.map(|texture| Screen {
                source: device.player.blit.source(&device.gpu, &texture.base.1),
                texture,
                is_cleared: false,
            });
            device.screen_size = Some(size);
        }
        Ok(())
    }

    /// Draws what was last drawn to the screen into your pass, filling its viewport. Submit that pass before the next
    /// draw to the screen. The pass's pipeline and its bind group 0 are changed.
    ///
    /// If the list cleared the screen, its picture replaces yours. Otherwise it is blended over yours.
    ///
    /// # Errors
    /// If there is no screen, or the device cannot draw into such attachments.
    pub fn render(
        &mut self,
        pass: &mut wgpu::RenderPass<'_>,
        attachments: Attachments,
    ) -> Result<(), RenderError> {
        let WgpuDevice { gpu, player, screen_size, screen } = self.0.device_mut();
        screen_size.ok_or(RenderError::NoScreen)?;
        screen.iter().try_for_each(|it| player.blit.show(gpu, pass, &it.source, !it.is_cleared, attachments))
    }
}

impl AsRenderer for WgpuBackend {
    type Device = WgpuDevice;

    fn renderer(&self) -> &Renderer<WgpuDevice> {
        &self.0
    }

    fn renderer_mut(&mut self) -> &mut Renderer<WgpuDevice> {
        &mut self.0
    }
}
