use sprigg_grid::{PixelPoint, PixelSize};
use sprigg_material::{MaterialRecipe, ProgramRecipe, Sampling, ShaderSource};
use sprigg_pixels::{Color, Image};

use super::{Pool, Recording, Resource, check_patch, check_texture_size};
use crate::{
    Backend, BackendId, DrawList, Effect, FrameStats, Material, Output, Program, RenderError, Target, Texture,
};

/// A backend that checks and keeps what it is given, counts what it would draw, and draws nothing.
/// For tests and servers.
#[derive(Debug)]
pub struct Recorder {
    id: BackendId,
    textures: Pool<Image>,
    programs: Pool<ProgramRecipe>,
    shaders: Pool<()>,
}

impl Default for Recorder {
    fn default() -> Self {
        Self::new()
    }
}

impl Recorder {
    /// A backend that holds nothing.
    pub fn new() -> Self {
        Self { id: BackendId::unique(), textures: Pool::new(), programs: Pool::new(), shaders: Pool::new() }
    }

    /// The sources that a program was made from.
    ///
    /// # Errors
    /// If another backend made it.
    pub fn sources(&self, program: &Program) -> Result<&ProgramRecipe, RenderError> {
        self.programs.get(program.handle())
    }

    fn collect(&mut self) {
        self.textures.collect().for_each(drop);
        self.programs.collect().for_each(drop);
        self.shaders.collect().for_each(drop);
    }

    /// How many textures and targets still have a handle.
    pub fn texture_count(&mut self) -> usize {
        self.collect();
        self.textures.count()
    }
}

impl Backend for Recorder {
    fn id(&self) -> BackendId {
        self.id
    }

    fn max_texture_side(&self) -> u32 {
        // What most desktop drivers allow.
        16_384
    }

    fn create_texture(&mut self, image: &Image, sampling: Sampling) -> Result<Texture, RenderError> {
        check_texture_size(image.size(), self.max_texture_side())?;
        Ok(self.textures.insert(image.clone()).into_texture(image.size(), sampling))
    }

    fn update_texture(
        &mut self,
        texture: &mut Texture,
        at: PixelPoint,
        image: &Image,
    ) -> Result<(), RenderError> {
        check_patch(texture.size(), at, image.size())?;
        if !texture.handle().is_unique() {
            let copy = self.read_texture(texture)?;
            self.textures.insert(copy).replace_in(texture);
        }
        self.write_texture(texture, at, image)
    }

    fn write_texture(&mut self, texture: &Texture, at: PixelPoint, image: &Image) -> Result<(), RenderError> {
        let held = self.textures.get_mut(texture.handle())?;
        check_patch(held.size(), at, image.size())?;
        held.paste(at, image);
        Ok(())
    }

    fn create_target(&mut self, size: PixelSize, sampling: Sampling) -> Result<Target, RenderError> {
        check_texture_size(size, self.max_texture_side())?;
        Ok(self.textures.insert(Image::filled(size, Color::CLEAR)).into_target(size, sampling))
    }

    fn read_texture(&mut self, texture: &Texture) -> Result<Image, RenderError> {
        self.textures.get(texture.handle()).cloned()
    }

    fn has_shaders(&self) -> bool {
        true
    }

    fn check_material(&self, _: &MaterialRecipe) -> Result<(), RenderError> {
        Ok(())
    }

    fn create_program(&mut self, recipe: &ProgramRecipe) -> Result<Program, RenderError> {
        Ok(self.programs.insert(recipe.clone()).into_program())
    }

    fn create_material(
        &mut self,
        program: &Program,
        recipe: &MaterialRecipe,
    ) -> Result<Material, RenderError> {
        self.sources(program)?;
        Ok(self.shaders.insert(()).into_material(program, recipe))
    }

    fn create_effect(&mut self, source: &ShaderSource) -> Result<Effect, RenderError> {
        Ok(self.shaders.insert(()).into_effect(source, Vec::new()))
    }

    fn draw(&mut self, list: &DrawList, output: Output<'_>) -> Result<FrameStats, RenderError> {
        self.collect();
        self.textures.mirror(list, |page| Ok(page.clone()), |copy, at, patch| copy.paste(at, &patch))?;
        let mut stats = FrameStats::default();
        Recording::open(list, output, |output, batch| {
            let Some(batch) = batch else {
                return output
                    .target()
                    .map_or(Ok(()), |target| self.textures.get(target.texture().handle()).map(drop));
            };
            stats.count(batch);
            batch.shader().map(|handle| self.shaders.get(handle)).transpose()?;
            batch.textures().try_for_each(|texture| self.textures.get(texture.handle()).map(drop))
        })?;
        Ok(stats)
    }
}
