//! Where bytes come from: a [`Directory`], [`Memory`] or a [`Source`] of your own, read within [`Limits`].
//!
//! This crate knows no file format, and never writes.
//!
//! ```
//! use sprigg_source::{Limits, Memory, Source};
//!
//! let source = Memory::new().with("textures/Hero.png", b"\x89PNG".as_slice());
//! assert_eq!(source.read("textures/Hero.png", &Limits::default())?.len(), 4);
//! assert_eq!(source.find("Textures/hero.png", &Limits::default()).as_deref(), Some("textures/Hero.png"));
//! assert_eq!(source.display("textures/Hero.png"), "graphics/textures/Hero.png");
//! # Ok::<(), sprigg_source::ReadError>(())
//! ```

mod directory;
mod error;
mod limits;
mod litter;
mod memory;
pub mod paths;
mod source;
mod spelling;

// The crates whose types appear in this API, so that one dependency is enough.
pub use sprigg_diagnostic as diagnostic;

pub use directory::Directory;
pub use error::ReadError;
pub use limits::{LimitExceeded, Limits};
pub use litter::{is_hidden, is_litter};
pub use memory::Memory;
pub use source::Source;
pub use spelling::{compose_name, fold_name, same_but_for_composition};

/// The problems met in finding and reading files.
pub mod codes {
    sprigg_diagnostic::codes! {
        /// A file or folder does not exist. Check the spelling of its path, and which folder the path starts
        /// from.
        FILE_NOT_FOUND = Error "file-not-found";
        /// A file or folder exists but cannot be read: permission is lacking, it is of the wrong kind (a
        /// folder, pipe or device in place of a file), or the disk failed.
        UNREADABLE_FILE = Error "unreadable-file";
        /// A path or a link leads out of the tree. Copy the file into the tree and name the copy, or allow its
        /// folder with `--allow DIR` or `Directory::allow`. A tree's own files cannot allow anything.
        ESCAPES_ROOT = Error "escapes-root";
        /// A link leads to no file, or something is a pipe, a socket or a device, so it is left out. Mend it or
        /// remove it.
        SKIPPED_FILE = Warning "skipped-file";
        /// A bake is told to leave out a file that an asset needs. Stop excluding the file, or remove the asset.
        EXCLUDED_FILE = Error "excluded-file";
        /// A file or folder has a name that is not Unicode, so nothing can refer to it and it is left out.
        /// Rename it.
        NON_UNICODE_NAME = Warning "non-unicode-name";
        /// The input is larger than one of the limits that keep a damaged file from exhausting memory. The
        /// message names the limit. If the size is intended, raise that field of `Limits`, or on the
        /// command line pass `--limit NAME=N`.
        LIMIT_EXCEEDED = Error "limit-exceeded";
    }
}
