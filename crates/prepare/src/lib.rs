//! Checks, decodes and packs graphics trees, bakes them, and opens packs. It needs no renderer, so a build script or a
//! server can use it alone. A game takes `sprigg-assets`, which re-exports all of this and uploads the result.
//!
//! ```
//! use sprigg_prepare::source::{Directory, Limits};
//! use sprigg_prepare::{Loader, Prepared};
//!
//! # let graphics = concat!(env!("CARGO_MANIFEST_DIR"), "/../../graphics");
//! let baked = Loader::new(Directory::new(graphics)).bake()?;
//! let pack = Prepared::from_pack("game.sprigg", baked.bytes(), &Limits::default())?;
//! assert!(pack.sheet("island:gardener")?.clip_facing("walk", "south").is_ok());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Without the default feature `sources`, packs are all that is read, and no decoder is linked. PNG and BMFont need
//! nothing more; each other format has the feature that `sprigg-import` gives it. A pack's maps and bitmap fonts need
//! none. Outline fonts need `shaping`, and `fallback-font` for their last resort; baking ASCII fonts needs
//! `ascii-font`. The feature `render` adds checking shaders on a backend, and `reload` the thread that rebuilds.

mod cut;
mod error;
mod fetch;
mod file;
mod fonts;
mod kind;
mod maps;
mod pack_files;
mod prepared;
mod settings;
#[cfg(feature = "render")]
mod shaders;
#[cfg(feature = "sources")]
mod sources;
mod summary;
mod unpack;
#[cfg(feature = "reload")]
mod watch;

// The crates whose types appear in this API, so that one dependency is enough.
pub use {
    sprigg_atlas as atlas, sprigg_diagnostic as diagnostic, sprigg_grid as grid, sprigg_material as material,
    sprigg_pack as pack, sprigg_pixels as pixels, sprigg_sheet as sheet, sprigg_source as source,
    sprigg_text as text, sprigg_tilemap as tilemap,
};
#[cfg(feature = "sources")]
pub use {sprigg_import as import, sprigg_manifest as manifest};

pub use error::AssetError;
pub use fetch::Download;
pub use file::SourceFile;
pub use fonts::PreparedFont;
pub use maps::{PreparedMap, PreparedWorld};
pub use prepared::{Prepared, PreparedAsset};
pub use settings::PreparedSettings;
#[cfg(feature = "sources")]
pub use sources::*;
pub use sprigg_pack::{Model, PackForm, Share, ShareKind};
pub use summary::{PageSummary, Summary};
#[cfg(feature = "reload")]
pub use watch::WatchOptions;

/// What `sprigg-assets` builds on. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::cut::{Cut, Shape};
    pub use crate::file::full_path;
    pub use crate::fonts::Usable;
    pub use crate::kind::{Kind, failed_lookup};
    #[cfg(feature = "lights")]
    pub use crate::settings::light_of;
    #[cfg(feature = "particles")]
    pub use crate::settings::made_of;
    #[cfg(feature = "reload")]
    pub use crate::watch::{Listing, Rebuilder, Update};
}

/// The problems met in packing and watching a tree, and in loading sprites by path.
pub mod codes {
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
        /// An emitter or a light has a key that is unknown, or a value of the wrong kind or out of its range; or an emitter
        /// names a sprite or a clip that the tree lacks. For a light that is placed in a map it is a warning.
        BAD_SETTING = Error "bad-setting";
        /// A file that is named as a normal map or a glow map cannot follow its art, so it is only an image. Give it the
        /// size of the image that it lies beside. For an Aseprite file of several frames, use a layer.
        UNUSED_LIGHT_MAP = Warning "unused-light-map";
        /// The backend refused something that was reloaded, so its last good version stays. It may be larger
        /// than the backend's textures can be, or name a material that could not be built.
        CANNOT_UPLOAD = Error "cannot-upload";
        /// The system would not watch a folder, so saves there go unnoticed. On Linux, raise
        /// `fs.inotify.max_user_watches`; anywhere, `WatchOptions::poll` does without the system's help.
        CANNOT_WATCH = Warning "cannot-watch";

        /// A sprite's path has no extension, or one that no factory is registered for. Correct the path, turn on
        /// the format's Cargo feature, or register a factory of your own with `SpriteCache::register`.
        NO_FACTORY = Error "no-factory";
        /// A factory or an edit made a sheet whose parts do not fit together, or whose images are not the number
        /// and size of its pages: mend the code that made it. Or a pack's asset is one that a sprite cache does
        /// not take: load it with `Assets`.
        INVALID_SPRITE = Error "invalid-sprite";
        /// A sprite's picture is too large for the pages of its atlas class, or the class's options leave no room
        /// on a page. Change the class's options, or load the sprite in another class.
        NO_ROOM_IN_CLASS = Error "no-room-in-class";
    }
}
