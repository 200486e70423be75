//! Tiled's maps, tilesets, templates, worlds and projects.
#![cfg(test)]
#![cfg(all(feature = "tiled", feature = "png"))]

mod corpus;
mod damage;
mod files;
mod fixtures;
mod layers;
mod objects;
mod problems;
mod projects;
mod tilesets;
mod wang;
mod worlds;
