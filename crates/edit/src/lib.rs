//! Changes a graphics tree on disk, all or nothing: imports other tools' files, adds files, and adds, changes
//! or removes entries.
//!
//! An [`Edit`] locks the tree against other edits and plans in memory. [`Edit::commit`] checks the tree as it
//! would be, and only then writes. This crate draws nothing and prints nothing.
//!
//! ```
//! use sprigg_edit::{Edit, Entry, ImportOptions, Incoming, IfTaken};
//! use sprigg_edit::source::{Directory, Limits};
//! # use sprigg_edit::import::{encode_png, grid::PixelSize, pixels::{Color, Image}};
//! # let folder = tempfile::tempdir()?;
//! # let (file, root) = (folder.path().join("BigCoin.png"), folder.path().join("graphics"));
//! # std::fs::write(&file, encode_png(&Image::filled(PixelSize::new(8, 8), Color::WHITE))?)?;
//!
//! let incoming = Incoming::read(&[file], &ImportOptions::default(), &Limits::default())?;
//! let mut edit = Edit::open(&Directory::new(&root), "", &Limits::default())?;
//! let imported = edit.import(&incoming, &"game".parse()?, None, IfTaken::Refuse)?;
//! let id = &imported.assets[0].id;
//! assert_eq!(id, "game:big_coin");
//!
//! let Some(Entry::Sprite(mut coin)) = edit.entry(id) else { unreachable!() };
//! coin.description = Some("Worth ten".into());
//! edit.set_entry(id.clone(), Entry::Sprite(coin));
//! edit.commit()?;
//! assert!(root.join("game/big_coin.png").exists());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod disk;
mod draft;
mod edit;
mod entry;
mod incoming;
mod paths;
mod plan;
mod reader;
mod splice;
mod stage;
mod survey;

// The crates whose types appear in this API, so that one dependency is enough.
pub use sprigg_diagnostic as diagnostic;
pub use sprigg_import as import;
pub use sprigg_manifest as manifest;
pub use sprigg_source as source;

pub use edit::{Committed, Edit};
pub use entry::Entry;
pub use incoming::{ImportOptions, Incoming, Numbered};
#[doc(hidden)]
pub use paths::path_from;
pub use plan::{IfTaken, Imported, ImportedAsset};

/// The problems met in changing a tree.
pub mod codes {
    sprigg_diagnostic::codes! {
        /// The tree already has this id, for other art or with other options. Choose another name, keep both,
        /// or replace the asset.
        ID_TAKEN = Error "id-taken";
        /// A file cannot have the path that it needs: something else is there, or has a name that differs only
        /// in letter case or in how its accents are stored, which Windows and macOS take for the same name.
        /// Rename one of them.
        NAME_CLASH = Error "name-clash";
        /// An asset would read a file that was not given with it, as a sequence does with every numbered image
        /// beside it. Give that file too, or move it away.
        STRAY_FILE = Error "stray-file";
        /// What was asked for cannot be put in a tree, such as one name for several assets.
        INVALID_IMPORT = Error "invalid-import";
        /// The tree cannot be written: permission is lacking, the disk is full, or a link leads out of it.
        /// Nothing was changed.
        UNWRITABLE_TREE = Error "unwritable-tree";
        /// Another program changed a file while the edit was being planned. Nothing was written; try again.
        CHANGED_MEANWHILE = Error "changed-meanwhile";
    }
}
