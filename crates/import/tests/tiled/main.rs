//! Tiled's maps, tilesets and templates.
#![cfg(test)]
#![cfg(all(feature = "tiled", feature = "png"))]

mod corpus;
mod damage;
mod files;
mod fixtures;
mod layers;
mod objects;
mod problems;
mod tilesets;
mod wang;
