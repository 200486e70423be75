//! Files as people save them, and as accidents leave them.
#![cfg(test)]

#[cfg(feature = "png")]
mod images;
#[cfg(feature = "terrain-csv")]
mod terrain;
