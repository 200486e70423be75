//! Preparing, uploading and looking up, against a backend that records.
#![cfg(test)]

mod bake;
mod fonts;
mod imports;
mod lookup;
mod packing;
mod prepare;
mod spy;
mod tree;
mod unload;
mod upload;
