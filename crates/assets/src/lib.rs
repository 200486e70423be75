//! Loads graphics trees, and keeps what was loaded. Never knows which backend it is given.
//!
//! Loading has two halves. A [`Loader`] *prepares*: it reads, checks, decodes and packs, on any thread
//! and with no backend. [`Assets`] then *uploads* the result, and opens no file.
//!
//! ```
//! use sprigg_assets::{Assets, Loader};
//! use sprigg_render::backend::Recorder;
//! use sprigg_source::Directory;
//!
//! # let graphics = concat!(env!("CARGO_MANIFEST_DIR"), "/../../graphics");
//! let loader = Loader::new(Directory::new(graphics));
//! let prepared = std::thread::spawn(move || loader.prepare()).join().unwrap()?;
//!
//! let mut backend = Recorder::new(); // or a real one
//! let assets = Assets::new();
//! assets.upload(&prepared, &mut backend)?;
//!
//! let gardener = assets.sprite("island:gardener")?;
//! let walk = gardener.sheet().clip_facing("walk", "south")?.cursor();
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Assets::load`] does both halves in one call. To ship, [`bake`] the tree and load the pack instead.
//! With the feature `reload`, `Assets::watch` also takes up each save while the game runs.
//! Without the default feature `sources`, packs are all that is read, and no decoder is linked.
//!
//! Textures are PNG; the features `jpeg`, `bmp`,
//! `gif` and `tga` add those formats. The features `aseprite`, `atlas-json` and `pixel-record` add those to
//! what a `sprigg-imports.json` may list, and to what [`Assets::import`] reads with no tree. The feature
//! `tiled` adds Tiled's maps and tilesets; a pack's need none.
//!
//! A pack's bitmap fonts need no feature. Outline fonts need `shaping`, and `fallback-font` for their last
//! resort. From a tree, BMFont needs none, two-bank fonts `two-bank-font`, and baking ASCII fonts `ascii-font`.

#[cfg(feature = "sources")]
mod arrange;
mod assets;
#[cfg(feature = "sources")]
mod bake;
mod cache;
mod claims;
#[cfg(feature = "sources")]
mod convert;
mod cut;
#[cfg(feature = "sources")]
mod decode;
mod error;
#[cfg(feature = "sources")]
mod fates;
mod fetch;
mod file;
mod fonts;
#[cfg(feature = "sources")]
mod grouping;
#[cfg(feature = "sources")]
mod imports;
mod kind;
#[cfg(feature = "sources")]
mod loader;
mod maps;
mod pack_files;
#[cfg(feature = "sources")]
mod packing;
mod paths;
#[cfg(feature = "sources")]
mod pool;
mod prepared;
#[cfg(feature = "reload")]
mod reload;
#[cfg(feature = "sources")]
mod repack;
mod shaders;
#[cfg(feature = "sources")]
mod shapes;
#[cfg(feature = "sources")]
mod shipping;
#[cfg(feature = "sources")]
mod store;
mod summary;
#[cfg(feature = "sources")]
mod survey;
#[cfg(feature = "tiled")]
mod tiled;
mod unpack;
mod upload;

// The crates whose types appear in this API, so that one dependency is enough.
pub use sprigg_atlas as atlas;
pub use sprigg_diagnostic as diagnostic;
pub use sprigg_grid as grid;
#[cfg(feature = "sources")]
pub use sprigg_import as import;
#[cfg(feature = "sources")]
pub use sprigg_manifest as manifest;
pub use sprigg_material as material;
pub use sprigg_pack as pack;
pub use sprigg_pixels as pixels;
pub use sprigg_render as render;
pub use sprigg_sheet as sheet;
pub use sprigg_source as source;
pub use sprigg_text as text;
pub use sprigg_tilemap as tilemap;

pub use assets::Assets;
#[cfg(feature = "sources")]
pub use bake::{Baked, bake};
pub use cache::{AtlasClassOptions, SheetImages, SpriteCache};
pub use claims::UploadId;
#[cfg(feature = "sources")]
pub use convert::manifest_model;
pub use error::AssetError;
pub use fetch::Download;
pub use file::SourceFile;
pub use fonts::PreparedFont;
#[cfg(feature = "sources")]
pub use fonts::load_font;
#[cfg(feature = "sources")]
pub use loader::Loader;
pub use maps::PreparedMap;
#[cfg(feature = "sources")]
pub use packing::Packing;
#[cfg(feature = "sources")]
pub use pool::{Progress, Stage};
pub use prepared::{Prepared, PreparedAsset};
#[cfg(feature = "reload")]
pub use reload::{Reload, WatchOptions, Watcher};
#[cfg(feature = "sources")]
pub use shipping::{LeftOut, Omission};
pub use sprigg_pack::{Model, PackForm, Share, ShareKind};
pub use summary::{PageSummary, Summary};
pub use upload::UploadReport;

/// The problems met in packing and watching a tree, and in loading sprites by path.
pub mod codes {
    use sprigg_diagnostic::Code;

    pub use self::packing::*;
    pub use crate::cache::codes::*;

    mod packing {
        sprigg_diagnostic::codes! {
            /// Pictures cannot be laid out on atlas pages, usually because the page size leaves no room for
            /// their borders. Ask for larger pages or fewer mipmap levels, or mark the asset standalone.
            CANNOT_PACK = Error "cannot-pack";
            /// An option for packing or baking names no asset or file of the load, and so does nothing. Ids are written
            /// `namespace:name`, paths start from the tree's root, and `*` stands for any text.
            UNMATCHED_PATTERN = Warning "unmatched-pattern";
            /// A bake leaves out something that the game may miss: a hidden index or imports file with its assets, or a
            /// file that a map's property names. Move it out of hiding, or include it.
            NOT_SHIPPED = Warning "not-shipped";
            /// An image that is kept whole, or one frame, has a side over 16,384 pixels. Most backends will refuse it
            /// when it is uploaded. A longer strip is fine once a grid cuts it into frames, and so is an image layer.
            TOO_LONG_FOR_A_TEXTURE = Warning "too-long-for-a-texture";
            /// The backend refused something that was reloaded, so its last good version stays. It may be larger
            /// than the backend's textures can be, or name a material that could not be built.
            CANNOT_UPLOAD = Error "cannot-upload";
            /// The system would not watch a folder, so saves there go unnoticed. On Linux, raise
            /// `fs.inotify.max_user_watches`; anywhere, `WatchOptions::poll` does without the system's help.
            CANNOT_WATCH = Warning "cannot-watch";
        }
    }

    /// Every code of this module.
    pub const ALL: &[Code] = &{
        let mut all = [CANNOT_PACK; packing::ALL.len() + crate::cache::codes::ALL.len()];
        let (first, second) = all.split_at_mut(packing::ALL.len());
        first.copy_from_slice(packing::ALL);
        second.copy_from_slice(crate::cache::codes::ALL);
        all
    };
}
