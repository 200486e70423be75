//! Loads graphics trees, and keeps what was loaded. Never knows which backend it is given.
//!
//! Loading has two halves. A [`Loader`] *prepares*: it reads, checks and decodes, on any thread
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
//! [`Assets::load`] does both halves in one call. Textures are PNG; the features `jpeg`, `bmp`,
//! `gif` and `tga` add those formats. The features `aseprite`, `atlas-json` and `record` add those to
//! what a `sprigg-imports.json` may list, and to what [`Assets::import`] reads with no tree.

mod assets;
mod convert;
mod decode;
mod error;
mod file;
mod imports;
mod loader;
mod paths;
mod pool;
mod prepared;
mod shaders;
mod upload;

pub use assets::Assets;
pub use error::AssetError;
pub use file::SourceFile;
pub use loader::Loader;
pub use pool::Progress;
pub use prepared::{Model, Prepared, PreparedAsset};
pub use upload::UploadReport;
