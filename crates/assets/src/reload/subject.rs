//! What can be watched, and what its rebuilds hand to the game's thread.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use sprigg_diagnostic::Report;
use sprigg_manifest::{Imports, Index};
use sprigg_source::{Directory, Limits, Source};

use crate::Prepared;

/// Its paths are those of a source. One may be a folder's, and then stands for all that is or was beneath it.
pub(super) trait Subject: Send {
    /// Whether a change there could matter.
    fn cares(&self, path: &str) -> bool;

    /// Whether assets are, or would be, made from what is there. Other saves wait for such a file.
    fn is_input(&self, path: &str) -> bool;

    /// Whether the last build had or wanted something there.
    fn knows(&self, path: &str) -> bool;

    /// Gives `None` if there is nothing to tell. The first call, which has no paths, loads everything.
    fn build(&mut self, changed: &BTreeSet<String>) -> Option<Update>;
}

/// The difference from the last update.
#[derive(Default)]
pub(super) struct Update {
    /// The assets and images that are new, and the documents as they now are.
    pub(super) built: Option<Prepared>,
    pub(super) listing: Listing,
    pub(super) removed: BTreeSet<String>,
    pub(super) removed_images: BTreeSet<String>,
    pub(super) files: BTreeSet<String>,
    /// Every problem that stands.
    pub(super) report: Report,
}

/// What an update says of the files, programs and materials, which it has all of or none.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Listing {
    #[default]
    Unchanged,
    /// A mistake may be hiding some.
    InDoubt,
    Complete,
}

/// The root of the source for a path that the user gave, and the file's name unless it stands for a tree.
pub(super) fn locate(path: &Path) -> (Directory, Option<String>) {
    let is_file = path.is_file() || (!path.exists() && path.extension().is_some());
    let Some((folder, name)) = path.parent().zip(path.file_name()).filter(|_| is_file) else {
        return (Directory::new(path), None);
    };
    let (directory, name) = (Directory::new(folder), name.to_string_lossy().into_owned());
    if !is_document(&directory, &name) {
        return (directory.unconfined(), Some(name));
    }
    // The path as it was given makes for shorter messages, but may start inside the tree.
    let tree = graphics_above(folder).or_else(|| graphics_above(&directory.path_of("")));
    (tree.map_or(directory, Directory::new), None)
}

fn graphics_above(folder: &Path) -> Option<PathBuf> {
    folder.ancestors().find(|folder| folder.ends_with("graphics")).map(PathBuf::from)
}

fn is_document(directory: &Directory, name: &str) -> bool {
    let has_class = || {
        directory.read_text(name, &Limits::default()).is_ok_and(|it| it.as_str().contains("\"asset_class\""))
    };
    [Index::FILE_NAME, Imports::FILE_NAME].contains(&name) || (has_extension(name, &["json"]) && has_class())
}

pub(super) fn has_extension(path: &str, extensions: &[&str]) -> bool {
    Path::new(path).extension().is_some_and(|end| extensions.iter().any(|it| end.eq_ignore_ascii_case(it)))
}
