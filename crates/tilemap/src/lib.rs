//! Tilesets: a grid of tiles, the ones that move, and the rules that choose them. Never draws.
//!
//! ```
//! use std::time::Duration;
//! use sprigg_animation::{Repeat, Step, Timeline};
//! use sprigg_grid::{CellIndex, Grid, PixelSize};
//! use sprigg_tilemap::{TileAnimation, Tileset};
//!
//! let grid = Grid::builder(PixelSize::new(16, 16)).columns(4).build()?;
//! let ripple = [2, 3].map(|cell| Step::new(CellIndex(cell), Duration::from_millis(250)));
//!
//! let mut builder = Tileset::builder(grid);
//! builder.add_animation(TileAnimation::new("water", CellIndex(2), Timeline::new(ripple, Repeat::Forever)?));
//! let tileset = builder.build()?;
//!
//! let now = Duration::from_millis(300);
//! assert_eq!(tileset.cell_at(CellIndex(2), now), Some(CellIndex(3)));
//! assert_eq!(tileset.cell_at(CellIndex(0), now), Some(CellIndex(0)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod animation;
mod area;
mod builder;
mod chunk;
mod cover;
mod layer;
mod map;
mod object;
mod object_index;
mod object_layer;
mod orientation;
mod pages;
mod placement;
mod projection;
mod query;
mod terrain_layer;
mod terrain_settings;
mod terrain_store;
mod tile;
mod tile_data;
mod tile_layer;
mod tileset;

pub use animation::TileAnimation;
pub use builder::{TilesetBuilder, TilesetError};
pub use chunk::{Chunk, ChunkId, Revision};
pub use layer::{Group, ImageLayer, Layer, LayerContent};
pub use map::Map;
pub use object::{Object, ObjectId, ObjectText, Shape};
pub use object_layer::{ObjectLayer, ObjectOrder};
pub use orientation::{Orientation, RenderOrder, Stagger};
pub use placement::Placement;
pub use projection::Projection;
pub use query::{Collider, Holder};
pub use sprigg_sheet::Property;
pub use terrain_layer::TerrainLayer;
pub use terrain_settings::TerrainSettings;
pub use tile::{Tile, TilesetIndex};
pub use tile_data::{Properties, TileData};
pub use tile_layer::TileLayer;
pub use tileset::{SelectError, Tileset};
