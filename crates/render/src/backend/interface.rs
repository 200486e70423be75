use sprigg_grid::PixelSize;
use sprigg_material::{MaterialRecipe, ProgramRecipe, Sampling};
use sprigg_pixels::Image;

use super::unique_number;
use crate::{DrawList, Material, Program, RenderError, Target, Texture};

/// Something that holds textures and plays draw lists. It stays on the thread that made it.
///
/// Every method refuses a handle from another backend.
pub trait Backend {
    /// Tells this backend from every other.
    fn id(&self) -> BackendId;

    /// The longest side that a texture or target may have.
    fn max_texture_side(&self) -> u32;

    /// Makes a texture from a straight-alpha image.
    ///
    /// # Errors
    /// If the image is empty or too large, or the driver fails.
    fn create_texture(&mut self, image: &Image, sampling: Sampling) -> Result<Texture, RenderError>;

    /// Makes a clear texture to draw into.
    ///
    /// # Errors
    /// If the size is empty or too large, or the driver fails.
    fn create_target(&mut self, size: PixelSize, sampling: Sampling) -> Result<Target, RenderError>;

    /// Reads a texture back, with straight alpha. This waits for all drawing to finish.
    ///
    /// # Errors
    /// If the handle is foreign, or the driver fails.
    fn read_texture(&mut self, texture: &Texture) -> Result<Image, RenderError>;

    /// Checks what can be checked of a material without building anything.
    ///
    /// # Errors
    /// If the backend runs no custom shaders, or the material's bindings for it are wrong.
    fn check_material(&self, _recipe: &MaterialRecipe) -> Result<(), RenderError> {
        Err(RenderError::NoShaders)
    }

    /// Whether programs and materials can be made.
    fn has_shaders(&self) -> bool {
        false
    }

    /// Compiles and links a program.
    ///
    /// # Errors
    /// If the backend runs no custom shaders, or the sources have mistakes.
    fn create_program(&mut self, _recipe: &ProgramRecipe) -> Result<Program, RenderError> {
        Err(RenderError::NoShaders)
    }

    /// Checks a material against a program, and binds its parameters.
    ///
    /// # Errors
    /// If the backend runs no custom shaders, or the two disagree.
    fn create_material(
        &mut self,
        _program: &Program,
        _recipe: &MaterialRecipe,
    ) -> Result<Material, RenderError> {
        Err(RenderError::NoShaders)
    }

    /// Plays a list's passes in order, and frees whatever has lost its last handle.
    ///
    /// # Errors
    /// If the list uses a foreign handle, there is no screen to draw to, or the driver fails.
    fn draw(&mut self, list: &DrawList, output: Output<'_>) -> Result<FrameStats, RenderError>;

    /// Draws a list on a clear background, and gives the picture with straight alpha.
    ///
    /// # Errors
    /// As for making a target and drawing.
    fn picture(&mut self, list: &DrawList, size: PixelSize) -> Result<Image, RenderError> {
        let target = self.create_target(size, Sampling::CRISP)?;
        self.draw(list, Output::Target(&target))?;
        self.read_texture(target.texture())
    }
}

/// The identity of one [`Backend`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BackendId(u64);

impl BackendId {
    /// An id that no other backend has.
    pub fn unique() -> Self {
        Self(unique_number())
    }
}

/// Where [`Backend::draw`] puts its picture.
#[derive(Clone, Copy, Debug)]
pub enum Output<'a> {
    /// The window.
    Screen,
    /// A texture.
    Target(&'a Target),
}

/// What one [`Backend::draw`] did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameStats {
    /// Calls that drew something.
    pub draw_calls: usize,
    /// Instanced sprites and tiles.
    pub sprites: usize,
    /// Bytes of instances and tables sent to the driver.
    pub uploaded_bytes: usize,
}
