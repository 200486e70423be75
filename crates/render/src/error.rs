use std::fmt;

use sprigg_grid::{PixelRect, PixelSize};
use sprigg_material::MaterialError;

use crate::ShaderError;
use crate::device::Ability;

/// Why something could not be made, recorded or drawn. A draw that fails records nothing.
#[derive(Clone, PartialEq)]
#[non_exhaustive]
pub enum RenderError {
    /// The id's handles have all been dropped, it is from another catalog, or it was added after
    /// the list was begun.
    StaleId,
    /// A sprite or tileset has no frame or cell of this number.
    #[non_exhaustive]
    NoSuchFrame {
        /// The number asked for.
        index: u32,
        /// How many there are.
        count: u32,
    },
    /// A sprite has no frame of this name.
    NoSuchName(String),
    /// The id's sprite has been removed from its layer, or it is of another layer.
    StaleInstance,
    /// A [`Playback`](crate::Playback) names a clip that its sprite lacks.
    NoSuchClip,
    /// A [`Playback`](crate::Playback) follows a slice that its sprite lacks.
    NoSuchSlice,
    /// A [`SpriteLayer`](crate::SpriteLayer) holds as many sprites, or steps of clips, as a backend can.
    LayerFull,
    /// The textures given are not the pages that a sheet or tileset describes.
    WrongPages,
    /// A [`MapArt`](crate::MapArt) lacks a tileset or an image of its map. The text says which.
    MissingArt(String),
    /// A number that must be finite is infinite, or not a number.
    NotFinite,
    /// Vertices, a rectangle or a size cannot be drawn as given. The text says why.
    BadGeometry(&'static str),
    /// A draw's values do not suit its material or effect.
    Values(MaterialError),
    /// A material has no parameter with this key, under which the draw gives it its image.
    NoImageParameter(String),
    /// Text is drawn with a material, in a style [without an image](crate::Style::without_image).
    #[cfg(feature = "text")]
    TextNeedsImage,
    /// Text cannot be laid out, or its glyphs cannot be put on pages.
    #[cfg(feature = "text")]
    Text(sprigg_text::TextError),
    /// Two of a draw's samplers are on this texture unit, or there is no such unit.
    BadUnit(u32),
    /// A draw's state is not what its pass demands. The text says how.
    Constraint(String),
    /// A pass reads the target that it draws into.
    Feedback,
    /// An update reaches outside its texture.
    #[non_exhaustive]
    OutsideTexture {
        /// The pixels that it would change.
        rect: PixelRect,
        /// The texture's size.
        texture: PixelSize,
    },
    /// The catalog holds as many frames as a backend's table can.
    CatalogFull,
    /// A handle was made by another backend.
    ForeignHandle,
    /// The backend has been shut down.
    ShutDown,
    /// A texture would be empty, or larger than the backend allows.
    BadTextureSize {
        /// The size asked for.
        size: PixelSize,
        /// The longest side allowed.
        max_side: u32,
    },
    /// The backend is headless, so it can draw only to a [`Target`](crate::Target).
    NoScreen,
    /// The backend cannot run custom shaders.
    NoShaders,
    /// The backend's device has declared that it cannot do this.
    Lacks(Ability),
    /// The backend cannot block until pixels come back, as on WebGPU.
    CannotWait,
    /// A program or a material has mistakes.
    Shader(ShaderError),
    /// The driver refused or failed. The text is its own.
    Driver(String),
}

impl fmt::Display for RenderError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::StaleId => f.write_str(
                "the id is not in this draw list's catalog: keep its handle alive, and begin the list after loading",
            ),
            Self::NoSuchFrame { index, count } => write!(f, "cannot draw frame {index}: there are only {count}"),
            Self::StaleInstance => f.write_str("the sprite is not in this layer: it has been removed, or is another's"),
            Self::NoSuchClip => f.write_str("the sprite lacks the clip to play: make the `Playback` from its sheet"),
            Self::NoSuchSlice => f.write_str("the sprite lacks the slice to follow"),
            Self::LayerFull => f.write_str("a layer holds about 16 million sprites and 2 million steps of clips at most"),
            Self::NoSuchName(name) => write!(f, "the sprite has no frame called {name:?}"),
            Self::WrongPages => f.write_str("the textures do not match the pages in number and size"),
            Self::MissingArt(what) => write!(f, "cannot draw the map: its `MapArt` lacks {what}"),
            Self::NotFinite => f.write_str("a coordinate is infinite or not a number"),
            Self::BadGeometry(message) => f.write_str(message),
            Self::Values(error) => error.fmt(f),
            Self::BadUnit(unit) => write!(f, "cannot use texture unit {unit}: each sampler needs its own, below {}", crate::ImageBinding::UNITS),
            Self::NoImageParameter(key) => write!(f, "the material has no parameter {key:?} for the draw's image: see `Style::image_as` and `Style::without_image`"),
            #[cfg(feature = "text")]
            Self::TextNeedsImage => f.write_str("a material needs an image key to draw text, so that each glyph can bind its page: see `Style::image_as`"),
            #[cfg(feature = "text")]
            Self::Text(error) => error.fmt(f),
            Self::Feedback => f.write_str("a pass cannot read the target that it draws into"),
            Self::OutsideTexture { rect, texture } => write!(f, "cannot update {rect} of a texture of {texture}"),
            Self::CatalogFull => write!(f, "a catalog holds at most {} frames", crate::catalog::MAX_FRAMES),
            Self::ForeignHandle => f.write_str("the handle was made by another backend"),
            Self::ShutDown => f.write_str("the backend has been shut down"),
            Self::BadTextureSize { size, max_side } => {
                write!(f, "cannot make a texture of {size} pixels: each side must be from 1 to {max_side}")
            }
            Self::NoScreen => f.write_str("this backend has no screen: draw to a target"),
            Self::NoShaders => f.write_str("this backend cannot run custom shaders: they need OpenGL or wgpu"),
            Self::Lacks(ability) => write!(f, "this backend cannot {ability}"),
            Self::CannotWait => f.write_str("this backend cannot wait for pixels: await `Backend::start_reading`"),
            Self::Shader(error) => error.fmt(f),
            Self::Constraint(message) | Self::Driver(message) => f.write_str(message),
        }
    }
}

/// The same as `Display`, since this is what a `main` that returns an error prints.
impl fmt::Debug for RenderError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for RenderError {}

#[cfg(feature = "text")]
impl From<sprigg_text::TextError> for RenderError {
    fn from(error: sprigg_text::TextError) -> Self {
        Self::Text(error)
    }
}

impl From<MaterialError> for RenderError {
    fn from(error: MaterialError) -> Self {
        Self::Values(error)
    }
}
