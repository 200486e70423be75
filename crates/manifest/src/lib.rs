//! Reads, checks and writes graphics manifests, version 2.0: the indexes of a `graphics` tree, and the sprites,
//! tilesets, programs and materials that they list. It does the same for sprigg's own [`Imports`] files.
//!
//! Reading never stops at the first mistake. It gives back whatever was readable, with a report of every
//! problem; where one value is broken, the checks that depend on it are skipped rather than failed.
//!
//! To make or edit a document in code, use a [`SpriteDraft`] or a [`ShaderDraft`]. Only a checked document can
//! be written, so what is written is valid.
//!
//! This crate never decodes an image: [`Batch::check_images`] is told their sizes. Nor does it compile a
//! shader or interpret a material's `bindings`: [`Batch::locate`] places what a backend finds there.
//!
//! ```
//! use sprigg_manifest::Batch;
//! use sprigg_manifest::grid::PixelSize;
//! use sprigg_manifest::source::{Limits, Memory};
//!
//! let index = r#"{ "version": "2.0", "manifests": ["hero.json"] }"#;
//! let hero = r#"{
//!   "$schema": "sprite-tileset.schema.json",
//!   "asset_class": "sprite-tileset", "version": "2.0", "namespace": "game",
//!   "defaults": { "sprite": { "pivot": { "x": 0.5, "y": 1 } }, "tileset": { "pivot": { "x": 0, "y": 0 } } },
//!   "sprites": { "hero": {
//!     "texture": "textures/hero.png",
//!     "grid": { "origin": { "x": 0, "y": 0 }, "frame": { "width": 16, "height": 24 },
//!               "spacing": { "x": 0, "y": 0 }, "rows": 1, "columns": 4, "cell_order": "row-major" }
//!   } }
//! }"#;
//! let source = Memory::new()
//!     .with("graphics-manifests.json", index.as_bytes())
//!     .with("hero.json", hero.as_bytes())
//!     .with("textures/hero.png", Vec::new());
//!
//! let (batch, report) = Batch::read(&source, &Limits::default());
//! assert!(report.is_empty(), "{report}");
//! let hero = batch.entries().next().unwrap();
//! assert_eq!((hero.asset.id().as_str(), hero.texture), ("game:hero", "textures/hero.png"));
//!
//! let report = batch.check_images(|_path| Ok(PixelSize::new(48, 24)));
//! assert!(report.to_string().contains("needs an image of 64 x 24 pixels"));
//! ```

mod asset;
mod batch;
mod clip;
pub mod codes;
mod document;
mod draft;
mod imports;
mod index;
mod json;
mod name;
mod read;
mod shader;
mod write;

// The crates whose types appear in this API, so that one dependency is enough.
pub use sprigg_animation as animation;
pub use sprigg_autotile as autotile;
pub use sprigg_diagnostic as diagnostic;
pub use sprigg_grid as grid;
pub use sprigg_material as material;
pub use sprigg_sheet as sheet;
pub use sprigg_source as source;

pub use asset::{Asset, AssetClip, Definition};
pub use batch::{Batch, BatchEntry, BatchImport, BatchMaterial, BatchProgram};
pub use clip::{Clip, Profile, ProfileClip, TileClip};
pub use document::{Autotile, Defaults, Document, Entry, EntryView, Sprite, SpriteDocument, Tileset};
pub use draft::{ShaderDraft, SpriteDraft};
pub use imports::{
    FontImport, ImportFace, ImportPlatform, Imports, MapImport, SettingsImport, SpriteImport, TilesetImport,
};
pub use index::Index;
pub use name::{GraphicsPath, Id, Name, Namespace, ParseError};
pub use shader::{Material, Program, ShaderDocument};

/// The one version of the manifest format that is read and written.
pub const VERSION: &str = "2.0";
