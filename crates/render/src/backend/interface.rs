use sprigg_grid::{PixelPoint, PixelSize};
use sprigg_material::{MaterialRecipe, ProgramRecipe, Sampling, ShaderSource};
use sprigg_pixels::Image;

use super::{Batch, Content, unique_number};
use crate::device::Reading;
use crate::{DrawList, Effect, Material, Program, RenderError, Target, Texture};

/// Something that holds textures and plays draw lists. It stays on the thread that made it.
///
/// Every method refuses a handle from another backend.
///
/// To draw with another API, implement [`Device`](crate::device::Device). Implement this only to wrap a backend.
///
/// ```
/// # use sprigg_render::{*, grid::*, pixels::Color};
/// fn screenshot(backend: &mut dyn Backend, list: &DrawList) -> Result<pixels::Image, RenderError> {
///     backend.picture(list, PixelSize::new(1280, 720))
/// }
/// ```
pub trait Backend {
    /// Tells this backend from every other.
    fn id(&self) -> BackendId;

    /// The longest side that a texture or target may have.
    fn max_texture_side(&self) -> u32;

    /// Makes a texture from a straight-alpha image, exactly as it is. If it will be smoothed, call
    /// [`Image::spread_color`] first, or its clear pixels may show as a dark rim.
    ///
    /// # Errors
    /// If the image is empty or too large, or the driver fails.
    fn create_texture(&mut self, image: &Image, sampling: Sampling) -> Result<Texture, RenderError>;

    /// Overwrites part of a texture with a straight-alpha image whose top left goes at `at`.
    ///
    /// Clones of the handle, such as a draw list's, keep the old pixels: if there are any, `texture`
    /// becomes a copy first. To avoid that each frame, [`begin`](DrawList::begin) the list before this.
    ///
    /// # Errors
    /// If the image reaches outside the texture, or the driver fails.
    fn update_texture(
        &mut self,
        texture: &mut Texture,
        at: PixelPoint,
        image: &Image,
    ) -> Result<(), RenderError>;

    /// Overwrites part of a texture in place, whoever else holds it: every clone of the handle sees
    /// the new pixels, and so does a list that was recorded before this and is played after it.
    ///
    /// It is for regions that nothing draws yet, such as the free part of a live atlas page. To learn
    /// when nothing can draw a region any more, see [`Texture::with_guard`]. For anything else, use
    /// [`update_texture`](Self::update_texture).
    ///
    /// # Errors
    /// If the image reaches outside the texture, or the driver fails.
    fn write_texture(&mut self, texture: &Texture, at: PixelPoint, image: &Image) -> Result<(), RenderError>;

    /// Makes a clear texture to draw into.
    ///
    /// # Errors
    /// If the size is empty or too large, or the driver fails.
    fn create_target(&mut self, size: PixelSize, sampling: Sampling) -> Result<Target, RenderError>;

    /// Reads a texture back, with straight alpha. This waits for all drawing to finish.
    ///
    /// # Errors
    /// If the handle is foreign, the driver fails, or the backend cannot wait, as on WebGPU.
    fn read_texture(&mut self, texture: &Texture) -> Result<Image, RenderError>;

    /// Starts to read a texture back as it is now, and lets the game go on meanwhile where the backend can.
    fn start_reading(&mut self, texture: &Texture) -> Reading {
        Box::pin(std::future::ready(self.read_texture(texture)))
    }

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

    /// Compiles an effect.
    ///
    /// # Errors
    /// If the backend runs no custom shaders, or the source has mistakes.
    fn create_effect(&mut self, _source: &ShaderSource) -> Result<Effect, RenderError> {
        Err(RenderError::NoShaders)
    }

    /// Plays a list's passes in order, and frees whatever has lost its last handle.
    ///
    /// # Errors
    /// If the list uses a foreign handle or a shader that the backend cannot run, a pass reads its own
    /// target, or there is no screen to draw to. Nothing is then drawn. Also if the driver fails.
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
    pub(crate) fn unique() -> Self {
        Self(unique_number())
    }
}

/// Where [`Backend::draw`] puts the passes that name no target of their own.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Output<'a> {
    /// The window.
    Screen,
    /// A texture.
    Target(&'a Target),
}

impl<'a> Output<'a> {
    /// The target, unless this is the screen.
    pub const fn target(self) -> Option<&'a Target> {
        match self {
            Self::Screen => None,
            Self::Target(target) => Some(target),
        }
    }
}

/// What one [`Backend::draw`] did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameStats {
    /// Calls that drew something. A [`Device`](crate::device::Device) from outside is given a mesh for each change of texture
    /// within one.
    pub draw_calls: usize,
    /// Instanced sprites and tiles, the culled ones included.
    pub sprites: usize,
    /// How many of those were out of view, and so were neither sorted, sent nor drawn.
    pub culled: usize,
    /// Chunks of plain tile layers, whose tiles are not counted as sprites.
    pub chunks: usize,
    /// Bytes of instances, vertices, tables, edits to layers, new chunks and new glyphs that OpenGL or wgpu was sent.
    pub uploaded_bytes: usize,
}

impl FrameStats {
    pub(crate) fn count(&mut self, batch: &Batch<'_>) {
        self.draw_calls += 1;
        match &batch.content {
            Content::Sprites(sprites) | Content::Generated(sprites, ..) => {
                self.sprites += sprites.instances.len();
            }
            Content::Layer(layer) => self.sprites += layer.count,
            Content::Tiles(tiles) => self.chunks += tiles.chunks.len(),
            Content::Triangles(_) | Content::Packet(_) => {}
        }
    }
}
