use sprigg_grid::PixelSize;
use sprigg_material::Sampling;
use sprigg_pixels::{Color, Image};

use super::{Batch, Pool, Recording, check_texture_size};
use crate::{Backend, DrawList, FrameStats, Output, RenderError, Target, Texture};

/// A backend that checks and keeps what it is given, counts what it would draw, and draws nothing.
/// For tests and servers.
#[derive(Debug, Default)]
pub struct Recorder {
    textures: Pool<Image>,
}

impl Recorder {
    /// A backend that holds nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many textures and targets still have a handle.
    pub fn texture_count(&mut self) -> usize {
        self.textures.collect().for_each(drop);
        self.textures.count()
    }
}

impl Backend for Recorder {
    fn max_texture_side(&self) -> u32 {
        // What most desktop drivers allow.
        16_384
    }

    fn create_texture(&mut self, image: &Image, sampling: Sampling) -> Result<Texture, RenderError> {
        check_texture_size(image.size(), self.max_texture_side())?;
        Ok(Texture::from_handle(self.textures.insert(image.clone()), image.size(), sampling))
    }

    fn create_target(&mut self, size: PixelSize, sampling: Sampling) -> Result<Target, RenderError> {
        check_texture_size(size, self.max_texture_side())?;
        self.create_texture(&Image::filled(size, Color::CLEAR), sampling).map(Target::from_texture)
    }

    fn read_texture(&mut self, texture: &Texture) -> Result<Image, RenderError> {
        self.textures.get(texture.handle()).cloned()
    }

    fn draw(&mut self, list: &DrawList, output: Output<'_>) -> Result<FrameStats, RenderError> {
        if let Output::Target(target) = output {
            self.textures.get(target.texture().handle())?;
        }
        let mut stats = FrameStats::default();
        for batch in Recording::new(list).passes().flat_map(|pass| pass.batches()) {
            let Batch::Sprites(sprites) = batch;
            self.textures.get(sprites.texture.handle())?;
            stats.draw_calls += 1;
            stats.sprites += sprites.instances.len();
        }
        self.textures.collect().for_each(drop);
        Ok(stats)
    }
}
