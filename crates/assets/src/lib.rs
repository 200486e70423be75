//! Uploads graphics trees, and keeps what was loaded. Never knows which backend it is given.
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
//!
//! The first half is the crate `sprigg-prepare`, all of which is here too, with the same Cargo features.

mod assets;
mod cache;
mod claims;
mod levels;
#[cfg(feature = "sources")]
mod loose;
mod paths;
#[cfg(feature = "reload")]
mod reload;
#[cfg(any(feature = "lights", feature = "particles"))]
mod settings;
mod upload;

pub use assets::Assets;
pub use cache::{AtlasClassOptions, SheetImages, SpriteCache};
pub use claims::UploadId;
pub use levels::{Levels, LoadedLevel};
#[cfg(feature = "reload")]
pub use reload::{Reload, Watcher};
pub use sprigg_prepare::*;
pub use sprigg_render as render;
pub use upload::UploadReport;
