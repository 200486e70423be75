//! Packs sheets into an atlas that other engines read: TexturePacker's hash JSON, with an image for each page. It opens
//! no file, and encodes no image.
//!
//! ```
//! use sprigg_export::atlas::{self, AtlasOptions};
//! use sprigg_export::grid::{Anchor, PixelSize};
//! use sprigg_export::pixels::{Color, Image};
//! use sprigg_export::sheet::Sheet;
//! use sprigg_export::source::Limits;
//! use sprigg_export::{Input, PageNames, Sprites};
//!
//! let size = PixelSize::new(8, 8);
//! let sheet = Sheet::from_rects(size, [size.into()], Anchor::Center).build()?;
//! let coin = Input::new("coin.png", sheet, vec![Image::filled(size, Color::WHITE)]);
//!
//! let sprites = Sprites::new(vec![coin], &Limits::default())?;
//! let atlas = atlas::pack(&sprites.items().collect::<Vec<_>>(), &AtlasOptions::new())?;
//! let files = sprites.json(&atlas, &PageNames { stem: "game".into(), first: "game.json".into() })?;
//! assert!(str::from_utf8(&files[0])?.contains(r#""image": "game.png""#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod extras;
mod input;
pub mod json;
mod pages;
mod sprites;

// The crates whose types appear in this API, so that one dependency is enough.
pub use {
    sprigg_atlas as atlas, sprigg_grid as grid, sprigg_pixels as pixels, sprigg_sheet as sheet,
    sprigg_source as source,
};

pub use input::{ExportError, Input, Naming};
pub use pages::{APP, PageNames};
pub use sprites::Sprites;
