//! For writing a backend. Implement [`Device`], and a [`Renderer`] makes a [`Backend`](crate::Backend) of it.
//!
//! A device keeps textures and draws triangles. The renderer does the rest: it checks each list, copies glyph pages,
//! frees what has lost its last handle, and works out every corner.
//!
//! ```
//! use sprigg_grid::{PixelPoint, PixelSize, WorldRect};
//! use sprigg_pixels::{Color, Image};
//! use sprigg_render::device::{Device, Frame, Renderer, Textures};
//! use sprigg_render::{Backend, Camera, Catalog, DrawList, Output, Pass, RenderError};
//!
//! const SCREEN: PixelSize = PixelSize::new(64, 64);
//!
//! /// Only notes where it would draw.
//! struct Plotter(Vec<[f32; 2]>);
//!
//! impl Device for Plotter {
//!     type Texture = ();
//!
//!     fn max_texture_side(&self) -> u32 { 4096 }
//!     fn screen_size(&self) -> Option<PixelSize> { Some(SCREEN) }
//!     fn create_texture(&mut self, _: &Image) -> Result<(), RenderError> { Ok(()) }
//!     fn write_texture(&mut self, _: &mut (), _: PixelPoint, _: &Image) -> Result<(), RenderError> { Ok(()) }
//!
//!     fn draw(&mut self, frame: &Frame<'_>, _: &mut Textures<()>) -> Result<(), RenderError> {
//!         for mesh in frame.passes().flat_map(|pass| pass.meshes()) {
//!             self.0.extend(frame.corners()[mesh.corners].iter().map(|corner| corner.position));
//!         }
//!         Ok(())
//!     }
//! }
//!
//! let (mut backend, mut list) = (Renderer::new(Plotter(Vec::new())), DrawList::new(&Catalog::new()));
//! list.pass(Pass::new(&Camera::new(SCREEN))).fill_rect(WorldRect::new(0.0, 0.0, 8.0, 4.0), Color::WHITE)?;
//! backend.draw(&list, Output::Screen)?;
//! assert!(backend.device().0.contains(&[8.0, 60.0]));
//! # Ok::<(), RenderError>(())
//! ```

mod chunk_table;
mod frame;
mod frame_table;
mod mesh;
mod renderer;
mod resolve;
mod spans;
pub(crate) mod tables;

use std::fmt;
use std::pin::Pin;

use sprigg_grid::{PixelPoint, PixelSize};
use sprigg_pixels::Image;

pub use self::frame::{Frame, FramePass};
pub use self::mesh::{Blending, Corner, Factor, Mesh};
pub(crate) use self::renderer::check_size;
pub use self::renderer::{AsRenderer, Renderer, Textures};
use crate::RenderError;
use crate::backend::{Shaders, Tier};

/// Pixels that are on their way back from a device.
pub type Reading = Pin<Box<dyn Future<Output = Result<Image, RenderError>>>>;

/// What a graphics API must do to draw for sprigg.
///
/// Images come and go top row first, and their bytes are stored as they are, with no conversion of alpha or gamma. Every
/// size and place has been checked. A draw that needs what the device [lacks](Self::lacks) never reaches it.
///
/// [The module's example](self) is a whole one.
pub trait Device {
    /// What it keeps for a texture or a target.
    type Texture;

    /// The longest side that a texture or target may have.
    fn max_texture_side(&self) -> u32;

    /// The size of its screen, if it has one.
    fn screen_size(&self) -> Option<PixelSize>;

    /// Makes a texture. How it is sampled comes with each draw.
    ///
    /// # Errors
    /// Here and below, if the driver fails.
    fn create_texture(&mut self, image: &Image) -> Result<Self::Texture, RenderError>;

    /// Overwrites the part of a texture or target whose top left is `at`.
    ///
    /// # Errors
    /// If the driver fails.
    fn write_texture(
        &mut self,
        texture: &mut Self::Texture,
        at: PixelPoint,
        image: &Image,
    ) -> Result<(), RenderError>;

    /// Plays the frame's passes in order. All of its textures are up to date.
    ///
    /// # Errors
    /// If the driver fails.
    fn draw(&mut self, frame: &Frame<'_>, textures: &mut Textures<Self::Texture>) -> Result<(), RenderError>;

    /// Frees a texture or target that nothing will use again, if dropping it does not.
    fn free_texture(&mut self, texture: Self::Texture) {
        drop(texture);
    }

    /// What it cannot draw. A list that needs any of these is refused whole.
    fn lacks(&self) -> &[Ability] {
        &[]
    }

    /// Makes a texture of zeros that a pass can draw into.
    ///
    /// # Errors
    /// If the driver fails, or the device has no targets.
    fn create_target(&mut self, _size: PixelSize) -> Result<Self::Texture, RenderError> {
        Err(RenderError::Lacks(Ability::Targets))
    }

    /// Starts to read a texture back, as it is now. Where that takes no waiting, give a [ready](std::future::ready)
    /// future.
    fn read_texture(&mut self, _texture: &Self::Texture) -> Reading {
        Box::pin(std::future::ready(Err(RenderError::Lacks(Ability::ReadingBack))))
    }

    /// Blocks until every reading is ready, if it can.
    fn wait(&mut self) {}

    /// Makes a texture with the same pixels. Unless the device knows better, that is done by reading it back.
    ///
    /// # Errors
    /// If the driver fails.
    fn copy_texture(&mut self, texture: &Self::Texture) -> Result<Self::Texture, RenderError> {
        let reading = self.read_texture(texture);
        let image = renderer::finish(self, reading)?;
        self.create_texture(&image)
    }

    /// How much of a frame's packing it reads.
    #[doc(hidden)]
    fn tier(&self) -> Tier {
        Tier::Meshes
    }

    /// Its programs, materials and effects, if it has any.
    #[doc(hidden)]
    fn shaders(&self) -> Option<&dyn Shaders> {
        None
    }

    /// The same, to add to.
    #[doc(hidden)]
    fn shaders_mut(&mut self) -> Option<&mut dyn Shaders> {
        None
    }
}

/// Something that a [`Device`] may do without.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ability {
    /// It has this if it implements [`Device::create_target`].
    Targets,
    /// It has this if it implements [`Device::read_texture`].
    ReadingBack,
    /// Sampling with mipmaps. A device makes its own, and again when the texture has changed.
    Mipmaps,
    /// Repeating or mirroring a texture beyond its edges.
    Wrapping,
    /// Heeding a corner's [`w`](Corner::w) and [`depth`](Corner::depth).
    Perspective,
    /// Heeding a mesh's [`mode`](Mesh::mode), which takes reading what has been drawn.
    Mixing,
    /// Drawing looks and a screen's shaded effects. These need a shader each, so only sprigg's own devices can.
    Looks,
}

impl fmt::Display for Ability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Targets => "draw into targets",
            Self::ReadingBack => "read textures back",
            Self::Mipmaps => "sample with mipmaps",
            Self::Wrapping => "repeat or mirror a texture",
            Self::Perspective => "draw in perspective",
            Self::Looks => "draw looks",
            Self::Mixing => "draw a layer in any mode but normal and add",
        })
    }
}
