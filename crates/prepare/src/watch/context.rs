//! Loading through a source that notes what is asked of it, so that no importer need say what it depends on.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use parking_lot::Mutex;
use sprigg_diagnostic::Report;
use sprigg_source::paths::folder_of;
use sprigg_source::{Directory, Limits, ReadError, Source};

use super::disk::Disk;
use super::reads::{ending, listing};
use crate::Loader;

#[derive(Clone)]
pub(super) struct Context {
    pub(super) directory: Directory,
    pub(super) loader: Loader,
    pub(super) disk: Arc<Mutex<Disk>>,
}

impl Context {
    /// Call this before each build, whose look-ups then share one listing of each folder.
    pub(super) fn look_afresh(&mut self) {
        self.directory = self.directory.remembering();
    }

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

    fn note_listing(&self, folder: &str) {
        self.paths.lock().insert(listing(folder));
        self.disk.lock().follow_folder(folder);
    }
}

impl Source for Tracker {
    fn list(&self, limits: &Limits, report: &mut Report) -> Vec<String> {
        let files = self.directory.list(limits, report);
        // A linked folder is not beneath the one that is watched whole.
        let folders: BTreeSet<_> = files.iter().map(|file| folder_of(file)).collect();
        for folder in folders {
            self.disk.lock().follow_folder(folder);
        }
        files
    }

    fn list_folder(&self, folder: &str, limits: &Limits) -> Vec<String> {
        self.note_listing(folder);
        self.directory.list_folder(folder, limits)
    }

    fn list_starting(&self, start: &str, limits: &Limits) -> Vec<String> {
        self.note_listing(folder_of(start));
        self.directory.list_starting(start, limits)
    }

    fn list_ending(&self, folder: &str, extension: &str, limits: &Limits) -> Vec<String> {
        if self.paths.lock().insert(ending(folder, extension)) {
            self.disk.lock().follow_folder(folder);
        }
        self.directory.list_ending(folder, extension, limits)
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
