//! The baked `.sprigg` file: a whole graphics tree, ready to upload. Never knows a source format, a
//! file system or a GPU.
//!
//! A [`Pack`] is plain data. [`Pack::to_bytes`] gives the same bytes for the same contents, and
//! [`Pack::from_bytes`] trusts nothing that it has not checked. [`Pack::write_to`] and [`Pack::open`] do the same
//! a page at a time, for a pack that is too large to hold.
//!
//! ```
//! use std::sync::Arc;
//! use sprigg_grid::{Anchor, PixelSize};
//! use sprigg_pack::{PackedAsset, Pack, Page, codes};
//! use sprigg_pixels::{Color, Image};
//! use sprigg_sheet::Sheet;
//! use sprigg_source::Limits;
//!
//! let size = PixelSize::new(16, 16);
//! let page = Arc::new(Page::whole(Image::filled(size, Color::rgb(255, 200, 0))));
//! let sheet = Sheet::from_rects(size, [size.into()], Anchor::Center).build()?;
//! let mut pack = Pack::default();
//! pack.assets.insert("game:coin".into(), PackedAsset::new(sheet, [page]));
//!
//! let mut bytes = pack.to_bytes()?;
//! assert_eq!(Pack::from_bytes("game.sprigg", &bytes, &Limits::default())?, pack);
//!
//! bytes[40] ^= 1;
//! let refusal = Pack::from_bytes("game.sprigg", &bytes, &Limits::default()).unwrap_err();
//! assert_eq!(refusal.code(), codes::DAMAGED_PACK);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod ahead;
mod check;
mod container;
mod contents;
mod deferred;
mod font;
mod read;
mod records;
mod share;
mod small;
mod storage;
mod wire;
mod write;

// The crates whose types appear in this API, so that one dependency is enough.
pub use sprigg_diagnostic as diagnostic;
pub use sprigg_grid as grid;
pub use sprigg_material as material;
pub use sprigg_pixels as pixels;
pub use sprigg_sheet as sheet;
pub use sprigg_source as source;
pub use sprigg_text as text;
pub use sprigg_tilemap as tilemap;

pub use contents::{
    AtlasUse, Model, Pack, PackedAsset, PackedMap, PackedMaterial, PackedSettings, Page, SettingsKind,
};
pub use deferred::Deferred;
pub use font::{FontFace, FontModel, OutlineFont};
pub use share::{Share, ShareKind};
pub use storage::Storage;
pub use write::PackForm;

/// The problems met in reading and writing packs.
pub mod codes {
    sprigg_diagnostic::codes! {
        /// A file does not start as a pack does. Check the path, and make packs with `sprigg bake`.
        NOT_A_PACK = Error "not-a-pack";
        /// A pack has a version, a required section or a keyword that this release does not know. Update sprigg,
        /// or bake the pack again with the release that the game uses.
        UNSUPPORTED_PACK = Error "unsupported-pack";
        /// A pack is cut short, has bytes after its end, or fails a checksum. Copy or bake it again, and see
        /// that nothing on the way treats it as text. Or a large pack was written over while it was open: open it
        /// again.
        DAMAGED_PACK = Error "damaged-pack";
        /// A pack cannot be written. A large one is first made in a temporary file: make room on that disk, or
        /// name another folder in `TMPDIR` (`TMP` on Windows).
        CANNOT_STORE = Error "cannot-store";
        /// A pack is intact, but a record in it breaks the format's rules, or its contents do not agree with
        /// one another. The fault is in the program that made it.
        INVALID_PACK = Error "invalid-pack";
        /// A browser could not download a pack. Put the file where the message says, and serve the page over HTTP:
        /// one that is opened from a disk may fetch nothing.
        CANNOT_FETCH = Error "cannot-fetch";
    }
}
