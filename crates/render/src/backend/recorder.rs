use sprigg_grid::{PixelPoint, PixelSize};
use sprigg_material::{MaterialRecipe, ProgramRecipe, ShaderSource};
use sprigg_pixels::{Color, Image};

use super::{EffectInputs, Handle, Pool, Resource, Shaders, Tier};
use crate::device::{AsRenderer, Device, Frame, Reading, Renderer, Textures};
use crate::{Program, RenderError};

/// A backend that checks and keeps what it is given, counts what it would draw, and draws nothing.
/// For tests and servers.
#[derive(Debug)]
pub struct Recorder(Renderer<Keeper>);

impl Default for Recorder {
    fn default() -> Self {
        Self::new()
    }
}

impl Recorder {
    /// A backend that holds nothing.
    pub fn new() -> Self {
        Self(Renderer::new(Keeper::default()))
    }

    /// The sources that a program was made from.
    ///
    /// # Errors
    /// If another backend made it.
    pub fn sources(&self, program: &Program) -> Result<&ProgramRecipe, RenderError> {
        self.0.device().programs.get(program.handle())
    }

    /// How many textures and targets still have a handle.
    pub fn texture_count(&mut self) -> usize {
        self.0.texture_count()
    }
}

impl AsRenderer for Recorder {
    type Device = Keeper;

    fn renderer(&self) -> &Renderer<Keeper> {
        &self.0
    }

    fn renderer_mut(&mut self) -> &mut Renderer<Keeper> {
        &mut self.0
    }
}

#[derive(Debug, Default)]
pub struct Keeper {
    programs: Pool<ProgramRecipe>,
    shaders: Pool<()>,
}

impl Device for Keeper {
    type Texture = Image;

    fn max_texture_side(&self) -> u32 {
        // What most desktop drivers allow.
        16_384
    }

    fn screen_size(&self) -> Option<PixelSize> {
        Some(PixelSize::new(1, 1))
    }

    fn create_texture(&mut self, image: &Image) -> Result<Image, RenderError> {
        Ok(image.clone())
    }

    fn write_texture(
        &mut self,
        texture: &mut Image,
        at: PixelPoint,
        image: &Image,
    ) -> Result<(), RenderError> {
        texture.paste(at, image);
        Ok(())
    }

    fn draw(&mut self, _: &Frame<'_>, _: &mut Textures<Image>) -> Result<(), RenderError> {
        Ok(())
    }

    fn create_target(&mut self, size: PixelSize) -> Result<Image, RenderError> {
        Ok(Image::filled(size, Color::CLEAR))
    }

    fn read_texture(&mut self, texture: &Image) -> Reading {
        Box::pin(std::future::ready(Ok(texture.clone())))
    }

    fn tier(&self) -> Tier {
        Tier::Batches
    }

    fn shaders(&self) -> Option<&dyn Shaders> {
        Some(self)
    }

    fn shaders_mut(&mut self) -> Option<&mut dyn Shaders> {
        self.programs.collect().for_each(drop);
        self.shaders.collect().for_each(drop);
        Some(self)
    }
}

impl Shaders for Keeper {
    fn check_material(&self, _: &MaterialRecipe) -> Result<(), RenderError> {
        Ok(())
    }

    fn create_program(&mut self, recipe: &ProgramRecipe) -> Result<Handle, RenderError> {
        Ok(self.programs.insert(recipe.clone()))
    }

    fn create_material(&mut self, program: &Handle, _: &MaterialRecipe) -> Result<Handle, RenderError> {
        self.programs.get(program)?;
        Ok(self.shaders.insert(()))
    }

    fn create_effect(&mut self, _: &ShaderSource) -> Result<(Handle, EffectInputs), RenderError> {
        Ok((self.shaders.insert(()), EffectInputs::default()))
    }

    fn check_handle(&self, shader: &Handle) -> Result<(), RenderError> {
        self.shaders.get(shader).map(drop)
    }
}
