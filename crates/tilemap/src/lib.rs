//! Tilesets and layered tile maps, as plain data. Never draws, and reads no file or clock.
//!
//! A [`Map`] has a [`Projection`], some [`Tileset`]s and [`Layer`]s of tiles, terrain, grid values, objects or
//! pictures. Its top-left corner is the world's origin and y is up, so rows go to negative y.
//!
//! ```
//! use std::time::Duration;
//! use sprigg_animation::{Repeat, Step, Timeline};
//! use sprigg_grid::{CellIndex, Grid, MapCell, MapRect, PixelSize, WorldPoint};
//! use sprigg_tilemap::{Layer, Map, Projection, Tile, TileAnimation, TileLayer, Tileset, TilesetIndex};
//!
//! let size = PixelSize::new(16, 16);
//! let ripple = [2, 3].map(|cell| Step::new(CellIndex(cell), Duration::from_millis(250)));
//! let mut tileset = Tileset::builder(Grid::builder(size).columns(4).build()?);
//! tileset.add_animation(TileAnimation::new("water", CellIndex(2), Timeline::new(ripple, Repeat::Forever)?));
//!
//! let mut sea = TileLayer::new();
//! sea.fill(MapRect::new(MapCell::new(-50, -50), 100, 100), Tile::new(TilesetIndex(0), CellIndex(2)));
//!
//! let mut map = Map::new(Projection::orthogonal(size).unwrap());
//! map.tilesets.push(tileset.build()?.into());
//! map.layers.push(Layer::new("sea", sea));
//!
//! let cell = map.projection.cell_at(WorldPoint::new(-20.0, -40.0));
//! assert_eq!(cell, MapCell::new(-2, 2));
//! let tile = map.layer("sea").and_then(Layer::tiles).and_then(|tiles| tiles.get(cell)).unwrap();
//! assert_eq!(map.frame_of(tile, Duration::from_millis(300)), Some(CellIndex(3)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod area;
mod builder;
mod chunk;
mod cover;
mod enumeration;
mod error;
mod framing;
mod grid_layer;
mod layer;
mod map;
mod mode;
mod object;
mod object_index;
mod object_layer;
mod orientation;
mod outline;
mod pages;
mod painting;
mod pieces;
mod placement;
mod projection;
mod query;
mod solids;
mod terrain_layer;
mod terrain_options;
mod terrain_store;
mod tile;
mod tile_animation;
mod tile_data;
mod tile_layer;
mod tileset;
mod world;

// The crates whose types appear in this API, so that one dependency is enough.
pub use sprigg_animation as animation;
pub use sprigg_autotile as autotile;
pub use sprigg_grid as grid;
pub use sprigg_pixels as pixels;
pub use sprigg_sheet as sheet;

pub use builder::{TilesetBuilder, TilesetError};
pub use chunk::{Chunk, ChunkId, Revision};
pub use enumeration::Enumeration;
pub use error::MapError;
pub use framing::{Fit, ObjectPicture};
pub use grid_layer::{GridLayer, GridRules, GridValue};
pub use layer::{Group, ImageLayer, Layer, LayerContent};
pub use map::Map;
pub use mode::LayerMode;
pub use object::{Object, ObjectId, ObjectText, Shape};
pub use object_layer::{ObjectLayer, ObjectOrder};
pub use orientation::{Orientation, RenderOrder, Stagger};
pub use outline::Outline;
pub use pieces::{Piece, Pieces};
pub use placement::TileAlignment;
pub use projection::Projection;
pub use query::{Collider, Holder, Placed};
pub use solids::Solids;
pub use sprigg_sheet::{Property, PropertyValues};
pub use terrain_layer::TerrainLayer;
pub use terrain_options::TerrainOptions;
pub use tile::{Tile, TilesetIndex};
pub use tile_animation::TileAnimation;
pub use tile_data::{Properties, TileData};
pub use tile_layer::TileLayer;
pub use tileset::{SelectError, Tileset};
pub use world::{Level, World};
