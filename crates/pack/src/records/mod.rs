//! How each model is stored. Every one is read back through its own checked constructor.

mod font;
mod geometry;
mod material;
mod page;
mod sheet;
mod tileset;
mod time;
mod user_data;
