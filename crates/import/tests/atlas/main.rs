//! JSON atlases and plain images as sheets.
#![cfg(test)]
#![cfg(all(feature = "atlas-json", feature = "png"))]

mod aseprite;
mod corpus;
mod files;
mod fixtures;
mod images;
mod numbering;
mod options;
mod packer;
mod problems;
