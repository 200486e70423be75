//! Loading through a source that notes what is asked of it, so that no importer need say what it depends on.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use parking_lot::Mutex;
use sprigg_diagnostic::Report;
use sprigg_source::{Directory, Limits, ReadError, Source};

use super::disk::Disk;
use super::reads::listing;
use crate::Loader;

#[derive(Clone)]
pub(super) struct Context {
    pub(super) directory: Directory,
    pub(super) loader: Loader,
    pub(super) disk: Arc<Mutex<Disk>>,
}

impl Context {
    /// Gives what `work` made, and every path that it asked its loader about.
    pub(super) fn track<T>(&self, work: impl FnOnce(&Loader) -> T) -> (T, BTreeSet<String>) {
        let (directory, disk) = (self.directory.clone(), self.disk.clone());
        let tracker = Arc::new(Tracker { directory, disk, paths: Mutex::default() });
        let mut loader = self.loader.clone();
        loader.source = tracker.clone();
        let made = work(&loader);
        let paths = std::mem::take(&mut *tracker.paths.lock());
        (made, paths)
    }

    /// The same, for one step of a load that reports its own progress.
    pub(super) fn track_step<T>(&self, work: impl FnOnce(&Loader) -> T) -> (T, BTreeSet<String>) {
        self.track(|loader| {
            let mut loader = loader.clone();
            loader.listener = None;
            work(&loader)
        })
    }
}

struct Tracker {
    directory: Directory,
    disk: Arc<Mutex<Disk>>,
    paths: Mutex<BTreeSet<String>>,
}

impl Tracker {
    /// A file is watched before it is opened, so that no save can fall between the two.
    fn note(&self, path: &str) {
        if self.paths.lock().insert(path.into()) {
            self.disk.lock().follow_file(path);
        }
    }
}

impl Source for Tracker {
    fn list(&self, limits: &Limits, report: &mut Report) -> Vec<String> {
        self.directory.list(limits, report)
    }

    fn list_folder(&self, folder: &str, limits: &Limits) -> Vec<String> {
        self.paths.lock().insert(listing(folder));
        self.disk.lock().follow_folder(folder);
        self.directory.list_folder(folder, limits)
    }

    fn read(&self, path: &str, limits: &Limits) -> Result<Cow<'_, [u8]>, ReadError> {
        self.note(path);
        self.directory.read(path, limits)
    }

    fn root(&self) -> &[String] {
        self.directory.root()
    }

    fn display(&self, path: &str) -> String {
        self.directory.display(path)
    }

    fn find(&self, path: &str, limits: &Limits) -> Option<String> {
        self.note(path);
        self.directory.find(path, limits)
    }
}
