//! Preparing, uploading and looking up, against a backend that records.
#![cfg(test)]

mod bake;
mod fonts;
mod imports;
mod lookup;
#[cfg(feature = "tiled")]
mod maps;
mod packing;
mod prepare;
mod spy;
mod tree;
mod unload;
mod upload;
