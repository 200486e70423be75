use std::sync::Arc;
use std::task::{Poll, Waker};

use parking_lot::Mutex;
use sprigg_grid::{PixelPoint, PixelRect, PixelSize};
use sprigg_pixels::{Color, Image};
use sprigg_render::RenderError;
use wgpu::{TextureFormat, TextureUsages};

use crate::blit::Blit;
use crate::gpu::{Gpu, Serial, driver};

/// Blending is in gamma space, so nothing is converted.
pub(crate) const COLOR_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
pub(crate) const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth24Plus;

/// A view that a shader can be given.
#[derive(Debug)]
pub(crate) struct View(pub(crate) Serial, pub(crate) wgpu::TextureView);

/// A texture of any format. One of colour is bottom row first, as on OpenGL, so that shaders read both alike.
#[derive(Debug)]
pub struct GpuTexture {
    raw: wgpu::Texture,
    /// Its largest level alone.
    pub(crate) base: View,
    /// Mipmaps are made when a sampler first needs them.
    mipmaps: Option<Mipmaps>,
    /// A target gets one when a draw first tests depth.
    pub(crate) depth: Option<wgpu::TextureView>,
}

#[derive(Debug)]
struct Mipmaps {
    all: View,
    /// For each smaller level: the one before it as a source, and itself.
    steps: Vec<(wgpu::BindGroup, wgpu::TextureView)>,
    are_stale: bool,
}

fn allocate(
    gpu: &Gpu,
    size: PixelSize,
    format: TextureFormat,
    levels: u32,
) -> Result<wgpu::Texture, RenderError> {
    let copied = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
    let wanted = wgpu::TextureDescriptor {
        label: Some("sprigg"),
        size: extent(size),
        mip_level_count: levels,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: match format {
            COLOR_FORMAT => copied | TextureUsages::RENDER_ATTACHMENT,
            DEPTH_FORMAT => TextureUsages::RENDER_ATTACHMENT,
            _ => copied,
        },
        view_formats: &[],
        texture_binding_view_dimension: None,
    };
    gpu.attempt("make a texture", |device| device.create_texture(&wanted))
}

const fn extent(PixelSize { width, height }: PixelSize) -> wgpu::Extent3d {
    wgpu::Extent3d { width, height, depth_or_array_layers: 1 }
}

fn level(texture: &wgpu::Texture, base_mip_level: u32) -> wgpu::TextureView {
    texture.create_view(&wgpu::TextureViewDescriptor {
        base_mip_level,
        mip_level_count: Some(1),
        ..Default::default()
    })
}

impl GpuTexture {
    /// It starts as zeros.
    pub(crate) fn new(gpu: &Gpu, size: PixelSize, format: TextureFormat) -> Result<Self, RenderError> {
        let raw = allocate(gpu, size, format, 1)?;
        Ok(Self { base: View(Serial::new(), level(&raw, 0)), raw, mipmaps: None, depth: None })
    }

    pub(crate) fn blank(gpu: &Gpu) -> Result<Self, RenderError> {
        Self::new(gpu, PixelSize::new(1, 1), COLOR_FORMAT)
    }

    pub(crate) fn size(&self) -> PixelSize {
        PixelSize::new(self.raw.width(), self.raw.height())
    }

    pub(crate) fn view(&self, with_mipmaps: bool) -> &View {
        self.mipmaps.as_ref().filter(|_| with_mipmaps).map_or(&self.base, |mipmaps| &mipmaps.all)
    }

    pub(crate) const fn will_change(&mut self) {
        if let Some(mipmaps) = &mut self.mipmaps {
            mipmaps.are_stale = true;
        }
    }

    /// `rect` counts rows as they are stored.
    pub(crate) fn write(&self, gpu: &Gpu, rect: PixelRect, bytes: &[u8]) {
        let origin = wgpu::Origin3d { x: rect.x, y: rect.y, z: 0 };
        let bytes_per_row = Some((bytes.len() / rect.height as usize) as u32);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
        let place = wgpu::TexelCopyTextureInfo { origin, ..self.raw.as_image_copy() };
        gpu.queue.write_texture(place, bytes, layout, extent(rect.size()));
    }

    pub(crate) fn paste(&mut self, gpu: &Gpu, at: PixelPoint, image: &Image) {
        let (mut bottom_up, PixelSize { width, height }) = (image.clone(), image.size());
        bottom_up.flip_rows();
        self.will_change();
        self.write(
            gpu,
            PixelRect::new(at.x, self.raw.height() - at.y - height, width, height),
            bottom_up.bytes(),
        );
    }

    pub(crate) fn copy(&self, gpu: &Gpu) -> Result<Self, RenderError> {
        let (copy, size) = (Self::new(gpu, self.size(), COLOR_FORMAT)?, self.raw.size());
        gpu.submit(|it| it.copy_texture_to_texture(self.raw.as_image_copy(), copy.raw.as_image_copy(), size));
        Ok(copy)
    }

    /// Copies part of `other` to the same place in this. `rect` counts rows as they are stored.
    pub(crate) fn take_from(&self, encoder: &mut wgpu::CommandEncoder, other: &Self, rect: PixelRect) {
        let origin = wgpu::Origin3d { x: rect.x, y: rect.y, z: 0 };
        let [from, to] =
            [other, self].map(|it| wgpu::TexelCopyTextureInfo { origin, ..it.raw.as_image_copy() });
        encoder.copy_texture_to_texture(from, to, extent(rect.size()));
    }

    /// Says whether the depth is new, and so must be cleared.
    pub(crate) fn give_depth(&mut self, gpu: &Gpu) -> Result<bool, RenderError> {
        let is_new = self.depth.is_none();
        if is_new {
            self.depth = Some(level(&allocate(gpu, self.size(), DEPTH_FORMAT, 1)?, 0));
        }
        Ok(is_new)
    }

    pub(crate) fn make_mipmaps(
        &mut self,
        gpu: &Gpu,
        blit: &mut Blit,
        encoder: &mut wgpu::CommandEncoder,
    ) -> Result<(), RenderError> {
        if self.mipmaps.is_none() {
            let levels = self.raw.width().max(self.raw.height()).ilog2() + 1;
            let raw = allocate(gpu, self.size(), COLOR_FORMAT, levels)?;
            encoder.copy_texture_to_texture(self.raw.as_image_copy(), raw.as_image_copy(), raw.size());
            let steps =
                (1..levels).map(|n| (blit.source(gpu, &level(&raw, n - 1)), level(&raw, n))).collect();
            let all = View(Serial::new(), raw.create_view(&wgpu::TextureViewDescriptor::default()));
            self.mipmaps = Some(Mipmaps { all, steps, are_stale: true });
            (self.base, self.raw) = (View(Serial::new(), level(&raw, 0)), raw);
        }
        if let Some(mipmaps) = self.mipmaps.as_mut().filter(|mipmaps| mipmaps.are_stale) {
            mipmaps
                .steps
                .iter()
                .try_for_each(|(larger, smaller)| blit.halve(gpu, encoder, larger, smaller))?;
            mipmaps.are_stale = false;
        }
        Ok(())
    }

    pub(crate) fn read(
        &self,
        gpu: &Gpu,
    ) -> Result<impl Future<Output = Result<Image, RenderError>> + use<>, RenderError> {
        let size = self.size();
        let (row, stride) =
            (4 * size.width, (4 * size.width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT));
        let buffer = gpu.buffer(u64::from(stride) * u64::from(size.height), wgpu::BufferUsages::MAP_READ)?;
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
        let place = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        gpu.submit(|encoder| encoder.copy_texture_to_buffer(self.raw.as_image_copy(), place, extent(size)));
        let (mapping, gpu) = (map(&buffer, gpu.device.clone()), gpu.clone());
        Ok(async move {
            let mapped = mapping.await;
            gpu.report().and(mapped)?;
            let (mut image, bytes) =
                (Image::filled(size, Color::CLEAR), buffer.get_mapped_range(..).map_err(driver)?);
            for (to, from) in image.bytes_mut().chunks_mut(row as usize).zip(bytes.rchunks(stride as usize)) {
                to.copy_from_slice(&from[..to.len()]);
            }
            Ok(image)
        })
    }
}

fn map(buffer: &wgpu::Buffer, device: wgpu::Device) -> impl Future<Output = Result<(), RenderError>> + use<> {
    let state = Arc::new(Mutex::new((None, Waker::noop().clone())));
    let shared = Arc::clone(&state);
    buffer.map_async(wgpu::MapMode::Read, .., move |outcome| {
        let waker = std::mem::replace(&mut *shared.lock(), (Some(outcome), Waker::noop().clone())).1;
        waker.wake();
    });
    std::future::poll_fn(move |context| {
        // Outside a browser, nothing happens unless the device is asked.
        if !cfg!(target_family = "wasm") {
            device.poll(wgpu::PollType::Poll).map_err(driver)?;
            context.waker().wake_by_ref();
        }
        let (outcome, waker) = &mut *state.lock();
        waker.clone_from(context.waker());
        outcome.take().map_or(Poll::Pending, |outcome| Poll::Ready(outcome.map_err(driver)))
    })
}
