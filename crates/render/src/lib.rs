//! Turns sprites and tiles into ordered, batched draw lists for any [`Backend`]. Never knows
//! OpenGL or a file.
//!
//! ```
//! use sprigg_grid::{Anchor, Grid, PixelSize, WorldPoint};
//! use sprigg_material::Sampling;
//! use sprigg_pixels::{Color, Image};
//! use sprigg_render::backend::Recorder;
//! use sprigg_render::{Backend, Camera, Catalog, DrawList, Pass, Placement};
//! use sprigg_sheet::{FrameIndex, Sheet};
//!
//! let mut backend = Recorder::new(); // or a real one
//! let image = Image::filled(PixelSize::new(32, 16), Color::WHITE);
//! let grid = Grid::builder(PixelSize::new(16, 16)).columns(2).build()?;
//! let sheet = Sheet::from_grid(image.size(), grid, Anchor::Center).build()?;
//!
//! let catalog = Catalog::new();
//! let coin = catalog.add_sprite(sheet, [backend.create_texture(&image, Sampling::CRISP)?], None)?;
//!
//! let camera = Camera::new(PixelSize::new(320, 180));
//! let mut list = DrawList::new(&catalog);
//! let mut painter = list.pass(Pass::new(&camera).clear(Color::BLACK));
//! for n in 0..1000 {
//!     let at = Placement::at(WorldPoint::new(n as f32, 90.0)).flip_x(n % 2 == 0);
//!     painter.sprite(coin.id(), FrameIndex(n % 2), at)?;
//! }
//! let stats = backend.draw(&list, sprigg_render::Output::Screen)?;
//! assert_eq!((stats.sprites, stats.draw_calls), (1000, 1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Later draws cover earlier ones. Neighbouring draws from up to eight textures become one instanced call, and
//! sprites that are out of view are left out.
//!
//! A whole tile map is one call, [`Painter::map`], whose cost follows the screen and not the map.
//! So is a [`SpriteLayer`], whose sprites stay with the backend and animate there.
//!
//! With the feature `text`, a painter also draws strings in any font of `sprigg-text`.

pub mod backend;
mod camera;
mod catalog;
pub mod device;
mod error;
mod follow;
#[cfg(feature = "text")]
mod lettering;
mod list;
mod matrix;
mod placement;
mod retained;
mod shading;
mod texture;

// The crates whose types appear in this API, so that one dependency is enough.
pub use sprigg_diagnostic as diagnostic;
pub use sprigg_grid as grid;
#[cfg(feature = "lights")]
pub use sprigg_lights as lights;
pub use sprigg_material as material;
#[cfg(feature = "particles")]
pub use sprigg_particles as particles;
pub use sprigg_pixels as pixels;
pub use sprigg_sheet as sheet;
#[cfg(feature = "text")]
pub use sprigg_text as text;
pub use sprigg_tilemap as tilemap;

pub use backend::interface::{Backend, BackendId, FrameStats, Output};
pub use camera::{Camera, ScreenPoint};
pub use catalog::{Catalog, Sprite, SpriteId, Tiles, TilesId};
pub use error::RenderError;
pub use follow::Follower;
#[cfg(feature = "text")]
pub use lettering::{Label, TextPlacement};
pub use list::{
    Art, Constraints, DrawList, Join, MapArt, MapOptions, NineSlice, Painter, Pass, Scissor, SortOrder,
    Stroke, Vertex,
};
pub use placement::Placement;
pub use retained::{InstanceId, Playback, SpriteLayer};
pub use shading::{
    Effect, ImageBinding, Material, Program, ShaderError, ShaderProblem, Style, Value, Values,
};
pub use texture::{Target, Texture};
