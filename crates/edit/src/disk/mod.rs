//! All that writes to the disk.
//!
//! A writer keeps its lock and its unfinished work in one folder of the tree, which is
//! [litter](sprigg_source::is_litter) by its name and is gone when the writer is.

mod journal;
mod lock;

use std::io;
use std::path::{Path, PathBuf};

use sprigg_diagnostic::{Diagnostic, quote};
use sprigg_manifest::GraphicsPath;

pub(crate) use self::journal::{Journal, Step};
pub(crate) use self::lock::Lock;
use crate::codes::UNWRITABLE_TREE;

const WORK: &str = ".~sprigg-edit";

/// The start of the paths of the copies that stand in for files while those are replaced.
pub(crate) const STAND_INS: &str = ".~sprigg-edit/old/";

fn cannot_write(shown: &str, cause: &io::Error) -> Diagnostic {
    Diagnostic::new(UNWRITABLE_TREE, format!("cannot write {}: {cause}", quote(shown)))
}

/// Where one of a tree's paths leads, if that is inside it. `root` has no link in it, and nor has the result.
fn inside(root: &Path, path: &str) -> io::Result<PathBuf> {
    let outside = || io::Error::other("it leads out of the tree");
    let mut real = root.to_owned();
    for name in path.parse::<GraphicsPath>().map_err(|_| outside())?.segments() {
        real.push(name);
        if real.is_symlink() {
            real = real.canonicalize()?;
        }
    }
    if real.starts_with(root) { Ok(real) } else { Err(outside()) }
}

/// The folders that must be made for `folder` to exist, deepest first.
fn missing_folders(folder: &Path) -> impl Iterator<Item = &Path> {
    folder.ancestors().take_while(|folder| folder.symlink_metadata().is_err())
}
