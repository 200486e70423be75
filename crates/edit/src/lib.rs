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
//!
//! # What a commit promises
//!
//! - It brings the tree no error, and no grid that leaves art out. Errors that were there before are no obstacle.
//! - No new name differs from another only in letter case or in how its accents are stored.
//! - Nothing is written outside the tree, whatever links it has and whichever folders may be read.
//! - If another program has changed one of its files since they were read, nothing is written.
//! - In a list that someone has laid out, only the text of the changed entries changes, and new ones go last. The file is
//!   written as UTF-8.
//!
//! # Failures and kills
//!
//! An edit keeps its lock and its unfinished files in `.~sprigg-edit`, in the tree's root. Loads, watchers, packs and Git
//! all ignore that folder, and it is removed when the edit ends. The lock is the system's, so a killed writer holds none.
//!
//! New files go into place first, and the list that names them last. Before any file is replaced, its asset is pointed at
//! copies of its old files. So at every moment a load finds the old assets or the new. If a step fails, the edit undoes the
//! others. After a kill, the next edit does, but keeps any file that has been changed since. Until then the tree may hold
//! new files that nothing lists, and entries may name the copies, so do not delete the folder by hand.
//!
//! A tileset that becomes a manifest is written apart from the imports file. If one edit changes several such documents,
//! their renames come last, one after another. A kill between those leaves a tree that loads, with some assets new and the
//! rest old, until the next edit undoes it. An asset that was moving between a manifest and the imports file is then
//! missing.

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
