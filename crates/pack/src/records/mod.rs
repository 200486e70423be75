//! How each model is stored. Every one is read back through its own checked constructor.

mod font;
mod geometry;
mod grid_layer;
mod map;
mod map_extras;
mod material;
mod object;
mod page;
mod sheet;
mod terrain_layer;
mod tile_layer;
mod tileset;
mod time;
mod user_data;
mod world;

pub(crate) use self::page::PageRecord;
pub(crate) use map_extras::MapExtras;
