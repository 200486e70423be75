use sprigg_grid::PixelSize;
use sprigg_material::Sampling;
use sprigg_pixels::Image;

use crate::{DrawList, RenderError, Target, Texture};

/// Something that holds textures and plays draw lists. It stays on the thread that made it.
///
/// Every method refuses a handle from another backend.
pub trait Backend {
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
