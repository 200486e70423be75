//! Preparing, uploading and looking up, against a backend that records.
#![cfg(test)]

mod imports;
mod lookup;
mod prepare;
mod spy;
mod tree;
mod upload;
