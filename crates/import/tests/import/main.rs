//! Files as people save them, and as accidents leave them.
#![cfg(test)]

#[cfg(all(feature = "gif", feature = "png", feature = "sheet"))]
mod animation;
#[cfg(feature = "png")]
mod images;
#[cfg(feature = "terrain-csv")]
mod terrain;
