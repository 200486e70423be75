//! Preparing, uploading and looking up, against a backend that records.
#![cfg(test)]

mod bake;
mod corpus;
mod fonts;
mod holding;
mod imports;
mod large;
#[cfg(feature = "tiled")]
mod levels;
mod lookup;
#[cfg(feature = "tiled")]
mod maps;
mod packing;
mod prepare;
mod spy;
mod tree;
mod unload;
mod upload;
