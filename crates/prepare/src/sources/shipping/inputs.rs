//! A tree as a bake sees it.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use parking_lot::Mutex;
use sprigg_diagnostic::Report;
use sprigg_manifest::{Imports, Index};
use sprigg_source::{Limits, ReadError, Source, paths};

use super::Shipping;
use crate::Loader;
use crate::sources::contents::is_png;

/// A source that offers nothing that must not ship, and remembers what it gave.
pub(crate) struct Inputs {
    source: Arc<dyn Source>,
    pub(super) shipping: Shipping,
    pub(super) is_full: bool,
    /// Every file of the tree, offered or not.
    pub(super) scanned: Mutex<Vec<String>>,
    pub(crate) files: Mutex<BTreeSet<String>>,
    pub(crate) folders: Mutex<BTreeSet<String>>,
}

impl Inputs {
    pub(crate) fn new(loader: &Loader) -> Self {
        let source = loader.source.for_one_load().unwrap_or_else(|| loader.source.clone());
        let (scanned, files, folders) = Default::default();
        Self { source, shipping: loader.shipping.clone(), is_full: loader.is_full(), scanned, files, folders }
    }
}

/// Whether a full load starts from this file.
pub(super) fn is_list(path: &str) -> bool {
    [Index::FILE_NAME, Imports::FILE_NAME].contains(&paths::file_name(path))
}

impl Source for Inputs {
    /// Only what a load would take unasked is held back. The rest is judged when it is read, or not at all.
    fn list(&self, limits: &Limits, report: &mut Report) -> Vec<String> {
        self.folders.lock().insert(String::new());
        let mut problems = Report::new();
        let mut files = self.source.list(limits, &mut problems);
        self.scanned.lock().clone_from(&files);
        let excluded: BTreeSet<_> =
            files.iter().filter(|path| self.shipping.excludes(path)).map(|path| self.display(path)).collect();
        report
            .extend(problems.into_iter().filter(|it| it.file().is_none_or(|file| !excluded.contains(file))));
        files.retain(|path| {
            !(is_png(path) || (self.is_full && is_list(path))) || self.shipping.bars(path).is_none()
        });
        files
    }

    fn list_folder(&self, folder: &str, limits: &Limits) -> Vec<String> {
        self.folders.lock().insert(folder.into());
        self.source.list_folder(folder, limits)
    }

    fn list_starting(&self, start: &str, limits: &Limits) -> Vec<String> {
        self.folders.lock().insert(paths::folder_of(start).into());
        self.source.list_starting(start, limits)
    }

    /// Cargo would watch all that is beneath a folder, which for one above the tree includes its own output.
    fn list_ending(&self, folder: &str, extension: &str, limits: &Limits) -> Vec<String> {
        self.source.list_ending(folder, extension, limits)
    }

    /// A file that was only tried is not remembered: Cargo takes a missing file as always changed.
    fn read(&self, path: &str, limits: &Limits) -> Result<Cow<'_, [u8]>, ReadError> {
        // A path may leave the root and come back.
        if self.shipping.excludes(&paths::shortest(self.root(), path)) {
            return Err(ReadError::Excluded);
        }
        self.source.read(path, limits).inspect(|_| _ = self.files.lock().insert(path.into()))
    }

    fn root(&self) -> &[String] {
        self.source.root()
    }

    fn display(&self, path: &str) -> String {
        self.source.display(path)
    }

    fn find(&self, path: &str, limits: &Limits) -> Option<String> {
        self.source.find(path, limits)
    }
}
