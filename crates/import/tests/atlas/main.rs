//! Atlases and plain images as sheets.
#![cfg(test)]
#![cfg(all(feature = "atlas-json", feature = "png"))]

mod aseprite;
mod corpus;
mod files;
mod fixtures;
mod images;
#[cfg(feature = "atlas-text")]
mod libgdx;
mod numbering;
mod options;
mod packer;
#[cfg(feature = "atlas-text")]
mod plist;
mod problems;
mod refusals;
#[cfg(feature = "atlas-text")]
mod sparrow;
