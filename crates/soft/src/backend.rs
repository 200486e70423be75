use std::num::NonZeroUsize;
use std::thread::available_parallelism;

use sprigg_grid::{PixelPoint, PixelSize};
use sprigg_material::Mipmaps;
use sprigg_pixels::{Color, Image};
use sprigg_render::RenderError;
use sprigg_render::backend::Tier;
use sprigg_render::device::{AsRenderer, Device, Frame, Reading, Renderer, Textures};

use crate::bitmap::Bitmap;
use crate::crew::Crew;
use crate::stage::{Art, Stage, Workshop};
use crate::texture::SoftTexture;

/// What most desktop drivers allow, so that the same art loads on either backend.
const MAX_SIDE: u32 = 16_384;
/// Beyond this, more threads gain little, and the game has uses for them.
const MOST_DEFAULT_THREADS: NonZeroUsize = NonZeroUsize::new(8).unwrap();

/// Draws on the CPU. Once its buffers have grown to fit, a frame allocates nothing.
///
/// It uses AVX-512 or AVX2 where the processor has them, and 128-bit vectors elsewhere. It shares a large pass among threads
/// of its own, one for each core up to eight. The picture is the same, byte for byte, whatever the vectors and threads.
/// Upright art with crisp sampling is the fastest to draw. Rotation and smoothing cost more, and mipmaps and perspective
/// the most.
///
/// ```
/// # use sprigg_soft::{SoftBackend, render::{*, grid::PixelSize, pixels::Color}};
/// let (mut list, size) = (DrawList::new(&Catalog::new()), PixelSize::new(4, 4));
/// list.pass(Pass::new(&Camera::new(size)).clear(Color::WHITE));
/// assert!(SoftBackend::new().picture(&list, size)?.pixels().all(|pixel| pixel == Color::WHITE));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct SoftBackend(Renderer<Cpu>);

impl Default for SoftBackend {
    fn default() -> Self {
        Self::new()
    }
}

impl SoftBackend {
    /// A backend that draws only to targets, until it is [given a screen](Self::set_screen_size).
    pub fn new() -> Self {
        let threads = available_parallelism().unwrap_or(NonZeroUsize::MIN).min(MOST_DEFAULT_THREADS);
        Self(Renderer::new(Cpu { screen: None, workshop: Workshop::new(threads) }))
    }

    /// The most threads that draw a frame, the caller's included. At first, one for each core, up to eight.
    pub const fn threads(&self) -> NonZeroUsize {
        self.0.device().workshop.crew.size()
    }

    /// Sets the most threads that draw a frame, the caller's included. The picture is the same for any.
    ///
    /// The others belong to this backend. They start with the first pass that is large enough to share,
    /// sleep between frames and end when it is dropped. Any that cannot be started are done without.
    pub fn set_threads(&mut self, threads: NonZeroUsize) {
        if threads != self.threads() {
            self.0.device_mut().workshop.crew = Crew::new(threads);
        }
    }

    #[cfg(test)]
    pub(crate) const fn set_width(&mut self, width: crate::vector::Width) {
        self.0.device_mut().workshop.width = width;
    }

    /// Gives it a screen for [`Output::Screen`](sprigg_render::Output::Screen), which starts clear whenever its size changes. It may
    /// be empty, as a minimised window is.
    ///
    /// # Errors
    /// If a side is longer than a texture's may be.
    pub fn set_screen_size(&mut self, size: PixelSize) -> Result<(), RenderError> {
        if size.width.max(size.height) > MAX_SIDE {
            return Err(RenderError::BadTextureSize { size, max_side: MAX_SIDE });
        }
        if self.0.device().screen_size() != Some(size) {
            self.0.device_mut().screen = Some(Bitmap::clear(size));
        }
        Ok(())
    }

    /// The screen's picture with straight alpha, if there is a screen.
    pub fn read_screen(&self) -> Option<Image> {
        self.0.device().screen.as_ref().map(|screen| screen.to_image(Color::unpremultiply_lit))
    }

    /// Copies the screen, as it looks over black, into a window's buffer of the same size: `0x00RRGGBB`
    /// for each pixel, from the top left. Whatever one has beyond the other's length is left out.
    pub fn copy_screen(&self, buffer: &mut [u32]) {
        let Some(screen) = self.0.device().screen.as_ref().filter(|screen| screen.width > 0) else { return };
        for (to, from) in buffer.chunks_mut(screen.width).zip(screen.pixels.rchunks(screen.width)) {
            for (to, from) in to.iter_mut().zip(from) {
                *to = ((from & 0xff) << 16) | (from & 0xff00) | ((from >> 16) & 0xff);
            }
        }
    }
}

impl AsRenderer for SoftBackend {
    type Device = Cpu;

    fn renderer(&self) -> &Renderer<Cpu> {
        &self.0
    }

    fn renderer_mut(&mut self) -> &mut Renderer<Cpu> {
        &mut self.0
    }
}

#[derive(Debug)]
pub struct Cpu {
    screen: Option<Bitmap>,
    workshop: Workshop,
}

impl Device for Cpu {
    type Texture = SoftTexture;

    fn max_texture_side(&self) -> u32 {
        MAX_SIDE
    }

    fn screen_size(&self) -> Option<PixelSize> {
        self.screen.as_ref().map(Bitmap::size)
    }

    fn create_texture(&mut self, image: &Image) -> Result<SoftTexture, RenderError> {
        let mut texture = SoftTexture::clear(image.size());
        texture.image_mut().paste(PixelPoint::ZERO, image);
        Ok(texture)
    }

    fn write_texture(
        &mut self,
        texture: &mut SoftTexture,
        at: PixelPoint,
        image: &Image,
    ) -> Result<(), RenderError> {
        texture.image_mut().paste(at, image);
        Ok(())
    }

    fn draw(&mut self, frame: &Frame<'_>, textures: &mut Textures<SoftTexture>) -> Result<(), RenderError> {
        for pass in frame.passes() {
            for (texture, sampling) in pass.batches().flat_map(|batch| batch.pages()) {
                if sampling.mipmaps != Mipmaps::None {
                    textures[texture].make_mipmaps();
                }
            }
            // A target leaves its place for the pass, which is known not to read it.
            let mut target = pass.target().map(|target| std::mem::take(textures[target].image_mut()));
            let output = target.as_mut().or(self.screen.as_mut()).ok_or(RenderError::NoScreen)?;
            let art = Art { textures, frames: frame.quads(), vertices: frame.list().vertices() };
            let mut stage = Stage::new(&mut self.workshop, art, &pass, output);
            pass.batches()
                .flat_map(|batch| batch.by_page(frame.list()))
                .for_each(|batch| stage.batch(&batch, frame.list()));
            stage.flush();
            if let Some((texture, bitmap)) = pass.target().zip(target) {
                *textures[texture].image_mut() = bitmap;
            }
        }
        Ok(())
    }

    fn create_target(&mut self, size: PixelSize) -> Result<SoftTexture, RenderError> {
        Ok(SoftTexture::clear(size))
    }

    fn read_texture(&mut self, texture: &SoftTexture) -> Reading {
        Box::pin(std::future::ready(Ok(texture.image().to_image(std::convert::identity))))
    }

    fn copy_texture(&mut self, texture: &SoftTexture) -> Result<SoftTexture, RenderError> {
        Ok(texture.clone())
    }

    fn tier(&self) -> Tier {
        Tier::Batches
    }
}
