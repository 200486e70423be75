use std::convert::identity;
use std::num::NonZeroUsize;
use std::thread::available_parallelism;

use sprigg_grid::{PixelPoint, PixelSize};
use sprigg_material::{Mipmaps, Sampling};
use sprigg_pixels::{Color, Image};
use sprigg_render::backend::{
    Batch, Content, FrameQuad, FrameTable, LayerSprites, Pool, RecordedPass, Recording, Resource,
    check_patch, check_texture_size,
};
use sprigg_render::{Backend, BackendId, DrawList, FrameStats, Output, RenderError, Target, Texture};

use crate::bitmap::Bitmap;
use crate::crew::Crew;
use crate::stage::{Art, Stage, Workshop};
use crate::texture::SoftTexture;

/// What most desktop drivers allow, so that the same art loads on either backend.
const MAX_SIDE: u32 = 16_384;
/// Beyond this, more threads gain little, and the game has uses for them.
const MOST_DEFAULT_THREADS: NonZeroUsize = NonZeroUsize::new(8).unwrap();

/// Draws on the CPU. Once its buffers have grown to fit, a frame allocates nothing.
#[derive(Debug)]
pub struct SoftBackend {
    id: BackendId,
    textures: Pool<SoftTexture>,
    screen: Option<Bitmap>,
    frames: Vec<FrameQuad>,
    frame_table: FrameTable,
    workshop: Workshop,
}

impl Default for SoftBackend {
    fn default() -> Self {
        Self::new()
    }
}

impl SoftBackend {
    /// A backend that draws only to targets, until it is [given a screen](Self::set_screen_size).
    pub fn new() -> Self {
        Self {
            id: BackendId::unique(),
            textures: Pool::new(),
            screen: None,
            frames: Vec::new(),
            frame_table: FrameTable::new(),
            workshop: Workshop::new(
                available_parallelism().unwrap_or(NonZeroUsize::MIN).min(MOST_DEFAULT_THREADS),
            ),
        }
    }

    /// The most threads that draw a frame, the caller's included. At first, one for each core, up to eight.
    pub const fn threads(&self) -> NonZeroUsize {
        self.workshop.crew.size()
    }

    /// Sets the most threads that draw a frame, the caller's included. The picture is the same for any.
    ///
    /// The others belong to this backend. They start with the first pass that is large enough to share,
    /// sleep between frames and end when it is dropped. Any that cannot be started are done without.
    pub fn set_threads(&mut self, threads: NonZeroUsize) {
        if threads != self.threads() {
            self.workshop.crew = Crew::new(threads);
        }
    }

    #[cfg(test)]
    pub(crate) const fn set_width(&mut self, width: crate::vector::Width) {
        self.workshop.width = width;
    }

    /// Gives it a screen for [`Output::Screen`], which starts clear whenever its size changes. It may
    /// be empty, as a minimised window is.
    ///
    /// # Errors
    /// If a side is longer than a texture's may be.
    pub fn set_screen_size(&mut self, size: PixelSize) -> Result<(), RenderError> {
        if size.width.max(size.height) > MAX_SIDE {
            return Err(RenderError::BadTextureSize { size, max_side: MAX_SIDE });
        }
        if self.screen.as_ref().map(Bitmap::size) != Some(size) {
            self.screen = Some(Bitmap::clear(size));
        }
        Ok(())
    }

    /// The screen's picture with straight alpha, if there is a screen.
    pub fn read_screen(&self) -> Option<Image> {
        self.screen.as_ref().map(|screen| screen.to_image(Color::unpremultiply))
    }

    /// Copies the screen, as it looks over black, into a window's buffer of the same size: `0x00RRGGBB`
    /// for each pixel, from the top left. Whatever one has beyond the other's length is left out.
    pub fn copy_screen(&self, buffer: &mut [u32]) {
        let Some(screen) = self.screen.as_ref().filter(|screen| screen.width > 0) else { return };
        for (to, from) in buffer.chunks_mut(screen.width).zip(screen.pixels.rchunks(screen.width)) {
            for (to, from) in to.iter_mut().zip(from) {
                *to = ((from & 0xff) << 16) | (from & 0xff00) | ((from >> 16) & 0xff);
            }
        }
    }

    fn bitmap(&mut self, output: Output<'_>) -> Result<&mut Bitmap, RenderError> {
        match output.target() {
            None => self.screen.as_mut().ok_or(RenderError::NoScreen),
            Some(target) => Ok(self.textures.get_mut(target.texture().handle())?.image_mut()),
        }
    }

    fn check(&self, output: Output<'_>, batch: Option<&Batch<'_>>) -> Result<(), RenderError> {
        let is_ours = |texture: &Texture| self.textures.get(texture.handle()).map(drop);
        match (batch, output.target()) {
            (Some(batch), _) if batch.shader().is_some() => Err(RenderError::NoShaders),
            (Some(batch), _) => batch.textures().try_for_each(is_ours),
            (None, Some(target)) => is_ours(target.texture()),
            (None, None) => self.screen.as_ref().map(drop).ok_or(RenderError::NoScreen),
        }
    }

    fn play(
        &mut self,
        recording: Recording<'_>,
        pass: &RecordedPass<'_>,
        output: &mut Bitmap,
        stats: &mut FrameStats,
    ) -> Result<(), RenderError> {
        for (texture, sampling) in pass.batches().filter_map(|batch| sampled(&batch)) {
            if sampling.mipmaps != Mipmaps::None {
                self.textures.get_mut(texture.handle())?.make_mipmaps();
            }
        }
        let art = Art { textures: &self.textures, frames: &self.frames, vertices: recording.vertices() };
        let mut stage = Stage::new(&mut self.workshop, art, pass, output);
        for batch in pass.batches() {
            match &batch.content {
                Content::Sprites(sprites) => {
                    stage.sprites(&batch, sprites.view, (sprites.texture, sprites.sampling), sprites.alpha);
                    stage.add(&recording.instances()[sprites.instances.clone()]);
                }
                Content::Layer(layer @ LayerSprites { sprites, .. }) => {
                    stage.sprites(&batch, sprites.view, (sprites.texture, sprites.sampling), sprites.alpha);
                    layer.instances(|some| stage.add(some));
                }
                Content::Tiles(tiles) => {
                    stage.sprites(&batch, tiles.view, (tiles.texture, tiles.sampling), tiles.alpha);
                    tiles.instances(recording, &self.frames, |row| stage.add(row));
                }
                Content::Triangles(mesh) => {
                    stage.triangles(&batch, mesh.view, mesh.texture, mesh.vertices.clone());
                }
                _ => return Err(RenderError::NoShaders),
            }
            stats.count(&batch);
        }
        stage.flush();
        Ok(())
    }
}

/// The texture that a batch reads, and how.
fn sampled<'a>(batch: &Batch<'a>) -> Option<(&'a Texture, Sampling)> {
    match &batch.content {
        Content::Sprites(sprites) | Content::Layer(LayerSprites { sprites, .. }) => {
            Some((sprites.texture, sprites.sampling))
        }
        Content::Tiles(tiles) => Some((tiles.texture, tiles.sampling)),
        Content::Triangles(mesh) => mesh.texture,
        _ => None,
    }
}

fn texture_of(image: &Image) -> Result<SoftTexture, RenderError> {
    check_texture_size(image.size(), MAX_SIDE)?;
    let mut texture = SoftTexture::clear(image.size());
    texture.image_mut().paste(PixelPoint::new(0, 0), image, identity);
    Ok(texture)
}

impl Backend for SoftBackend {
    fn id(&self) -> BackendId {
        self.id
    }

    fn max_texture_side(&self) -> u32 {
        MAX_SIDE
    }

    fn create_texture(&mut self, image: &Image, sampling: Sampling) -> Result<Texture, RenderError> {
        Ok(self.textures.insert(texture_of(image)?).into_texture(image.size(), sampling))
    }

    fn update_texture(
        &mut self,
        texture: &mut Texture,
        at: PixelPoint,
        image: &Image,
    ) -> Result<(), RenderError> {
        let current = self.textures.get(texture.handle())?;
        check_patch(texture.size(), at, image.size())?;
        if !texture.handle().is_unique() {
            let copy = current.clone();
            self.textures.insert(copy).replace_in(texture);
        }
        self.write_texture(texture, at, image)
    }

    fn write_texture(&mut self, texture: &Texture, at: PixelPoint, image: &Image) -> Result<(), RenderError> {
        let held = self.textures.get_mut(texture.handle())?;
        check_patch(texture.size(), at, image.size())?;
        let convert = if texture.is_premultiplied() { Color::premultiply } else { identity };
        held.image_mut().paste(at, image, convert);
        Ok(())
    }

    fn create_target(&mut self, size: PixelSize, sampling: Sampling) -> Result<Target, RenderError> {
        check_texture_size(size, MAX_SIDE)?;
        let handle = self.textures.insert(SoftTexture::clear(size));
        Ok(handle.into_target(size, sampling))
    }

    fn read_texture(&mut self, texture: &Texture) -> Result<Image, RenderError> {
        let convert = if texture.is_premultiplied() { Color::unpremultiply } else { identity };
        Ok(self.textures.get(texture.handle())?.image().to_image(convert))
    }

    fn draw(&mut self, list: &DrawList, output: Output<'_>) -> Result<FrameStats, RenderError> {
        self.textures.collect().for_each(drop);
        self.textures
            .mirror(list, texture_of, |copy, at, patch| copy.image_mut().paste(at, &patch, identity))?;
        let recording = Recording::open(list, output, |output, batch| self.check(output, batch))?;
        self.frames.resize(self.frames.len().max(recording.frame_count()), FrameQuad::default());
        self.frame_table
            .update(recording, |at, quads| self.frames[at..][..quads.len()].copy_from_slice(quads));

        let mut stats = FrameStats::default();
        for pass in recording.passes() {
            // Out of the pool for the pass, which is known not to read it.
            let mut bitmap = std::mem::take(self.bitmap(pass.output())?);
            let played = self.play(recording, &pass, &mut bitmap, &mut stats);
            *self.bitmap(pass.output())? = bitmap;
            played?;
        }
        Ok(stats)
    }
}
