//! Asking the system to watch folders, and turning what it says into a source's paths.
//!
//! Only folders are watched, since editors replace files. The system is given real paths, with no links in them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

use notify::event::ModifyKind;
use notify::{
    Config, ErrorKind, Event, EventHandler, EventKind, EventKindMask, PollWatcher, RecommendedWatcher,
    RecursiveMode, Watcher,
};
use sprigg_diagnostic::Diagnostic;
use sprigg_source::paths::folder_of;
use sprigg_source::{Directory, Source};

use super::place::{Place, real_path};
use super::reads::prefix;
use crate::codes;

/// How many places are looked at in one go, so that a tree of many links costs no more than one of few.
const PLACES_AT_ONCE: usize = 32;

pub(super) struct Disk {
    directory: Directory,
    system: Box<dyn Watcher + Send>,
    /// A tree's root, while it is watched with all that is beneath it.
    root: Option<Place>,
    /// Those that are watched singly.
    folders: BTreeSet<PathBuf>,
    /// What the source calls each folder or linked file that the root does not account for.
    names: BTreeMap<PathBuf, BTreeSet<String>>,
    /// Where each of those names led when it was followed.
    places: BTreeMap<String, Place>,
    /// The first of them to look at next time.
    next_place: String,
    /// Polling goes on whatever happens, and would meet a lasting error again at every look.
    errors_end_watches: bool,
    /// Why saves may go unheard.
    pub(super) problem: Option<Diagnostic>,
}

impl Disk {
    pub(super) fn new(
        directory: Directory,
        poll: Option<Duration>,
        handler: impl EventHandler,
    ) -> notify::Result<Self> {
        let config = Config::default().with_follow_symlinks(false).with_event_kinds(EventKindMask::CORE);
        let system: Box<dyn Watcher + Send> = match poll {
            Some(interval) => Box::new(PollWatcher::new(handler, config.with_poll_interval(interval))?),
            None => Box::new(RecommendedWatcher::new(handler, config)?),
        };
        Ok(Self {
            directory,
            system,
            root: None,
            folders: BTreeSet::new(),
            names: BTreeMap::new(),
            places: BTreeMap::new(),
            next_place: String::new(),
            errors_end_watches: poll.is_none(),
            problem: None,
        })
    }

    /// Watches the whole tree or, while that is missing, for its coming.
    pub(super) fn follow_root(&mut self) {
        if self.root.is_some() {
            return;
        }
        let mut place = self.place_of("");
        if !place.is_folder() {
            self.follow("");
            place = self.place_of("");
        }
        if place.is_folder() {
            self.names.entry(place.real.clone()).or_default().insert(String::new());
            self.watch(&place.real, RecursiveMode::Recursive);
            self.root = Some(place);
        }
    }

    pub(super) fn follow_file(&mut self, path: &str) {
        self.follow_folder(folder_of(path));
        if self.directory.path_of(path).is_symlink() {
            self.follow(path);
        }
    }

    pub(super) fn follow_folder(&mut self, folder: &str) {
        let real = real_path(&self.directory.path_of(folder));
        // On Windows, joining would resolve a `..`, and a folder above the root would seem to be within it.
        let is_within = |root: &Place| real.starts_with(&root.real) && root.real.join(folder) == real;
        if !self.root.as_ref().is_some_and(is_within) {
            self.follow(folder);
        }
    }

    fn follow(&mut self, path: &str) {
        if !self.directory.admits(path) {
            return;
        }
        let place = self.place_of(path);
        self.watch_nearest(&place.real);
        self.names.entry(place.real.clone()).or_default().insert(path.into());
        // The older one stays, since other files may have been read from there.
        self.places.entry(path.into()).or_insert(place);
    }

    fn place_of(&self, path: &str) -> Place {
        Place::of(&self.directory.path_of(path))
    }

    /// The source's paths that have come to lead somewhere else, with no word from the system.
    pub(super) fn strays(&mut self) -> Vec<String> {
        let mut paths = Vec::new();
        if let Some(root) = self.root.as_ref().filter(|&root| *root != self.place_of("")) {
            let real = root.real.clone();
            self.release(&real);
            self.unname(&real, "");
            paths.push(String::new());
        }
        let turn = self.places.range(std::mem::take(&mut self.next_place)..).take(PLACES_AT_ONCE + 1);
        let mut turn: Vec<_> = turn.map(|(path, _)| path.clone()).collect();
        self.next_place = turn.drain(turn.len().min(PLACES_AT_ONCE)..).next().unwrap_or_default();
        for path in turn {
            let is_astray = self.places[&path] != self.place_of(&path);
            let Some(old) = is_astray.then(|| self.places.remove(&path)).flatten() else { continue };
            if old.is_replaced() {
                paths.extend(self.paths_of(&old.folder));
                self.release(&old.folder);
            }
            self.unname(&old.real, &path);
            paths.push(path);
        }
        self.forget_places(&paths);
        paths
    }

    fn unname(&mut self, real: &Path, path: &str) {
        if self.names.get_mut(real).is_some_and(|names| names.remove(path) && names.is_empty()) {
            self.names.remove(real);
        }
    }

    /// The rebuild follows whatever it needs at and beneath these paths afresh.
    fn forget_places(&mut self, paths: &[String]) {
        for path in paths {
            let start = prefix(path);
            let later = self.places.range(start.clone()..).map(|(other, _)| other);
            let beneath: Vec<_> = later.take_while(|other| other.starts_with(&start)).cloned().collect();
            for other in beneath.iter().chain([path]) {
                self.places.remove(other);
            }
        }
    }

    /// Watches the nearest folder at or above `real` that exists. It then looks again, for one made meanwhile.
    fn watch_nearest(&mut self, real: &Path) {
        while let Some(folder) = real.ancestors().find(|folder| folder.is_dir())
            && self.root.as_ref().is_none_or(|root| !folder.starts_with(&root.real))
            && self.folders.insert(folder.into())
        {
            self.watch(folder, RecursiveMode::NonRecursive);
        }
    }

    fn watch(&mut self, folder: &Path, mode: RecursiveMode) {
        match self.system.watch(folder, mode) {
            Err(error) if folder.is_dir() => self.complain(&error),
            _ => {}
        }
    }

    fn complain(&mut self, error: &notify::Error) {
        let problem = Diagnostic::new(codes::CANNOT_WATCH, format!("some saves may go unnoticed: {error}"));
        self.problem = Some(problem.in_file(self.directory.display("")));
    }

    /// The source's paths that an event is about.
    pub(super) fn interpret(&mut self, event: notify::Result<Event>) -> Vec<String> {
        let event = match event {
            Ok(event) if event.need_rescan() => return vec![String::new()],
            Ok(event) => event,
            Err(error) => return self.recover(&error),
        };
        let mut paths = Vec::new();
        for real in &event.paths {
            match event.kind {
                EventKind::Access(_) => {}
                // Some systems say this of a folder whenever a file in it changes.
                EventKind::Modify(kind) if !matches!(kind, ModifyKind::Name(_)) && real.is_dir() => {}
                _ => {
                    paths.extend(self.paths_of(real));
                    self.release(real);
                }
            }
        }
        // On Windows, a folder that has been deleted may linger for as long as it is watched.
        let is_empty = |real: &PathBuf| !real.read_dir().is_ok_and(|mut entries| entries.next().is_some());
        if cfg!(windows)
            && let Some(real) = self.root.as_ref().map(|root| root.real.clone()).filter(is_empty)
        {
            self.release(&real);
            paths.push(String::new());
        }
        self.forget_places(&paths);
        paths
    }

    /// On Windows an error ends its watch, as when too much changes at once. So every watch is given up, and the
    /// rebuild asks for each again.
    fn recover(&mut self, error: &notify::Error) -> Vec<String> {
        let is_gone = match &error.kind {
            ErrorKind::Io(cause) => cause.kind() == std::io::ErrorKind::NotFound,
            kind => matches!(kind, ErrorKind::PathNotFound | ErrorKind::WatchNotFound),
        };
        if matches!(error.kind, ErrorKind::MaxFilesWatch) {
            self.complain(error);
        } else if !is_gone && self.errors_end_watches {
            self.release(Path::new(""));
            let paths = std::mem::take(&mut self.places).into_keys().chain([String::new()]);
            return paths.collect();
        }
        Vec::new()
    }

    fn paths_of(&self, real: &Path) -> Vec<String> {
        let beneath = self.names.range(real.to_owned()..).take_while(|(other, _)| other.starts_with(real));
        let mut paths: Vec<_> = beneath.flat_map(|(_, names)| names).cloned().collect();
        if let Some((folder, name)) = real.parent().zip(real.file_name().and_then(|name| name.to_str())) {
            paths.extend(self.names.get(folder).into_iter().flatten().map(|folder| prefix(folder) + name));
        }
        if let Some(inside) = self.root.as_ref().and_then(|root| real.strip_prefix(&root.real).ok()) {
            let names: Option<Vec<_>> = inside.iter().map(|name| name.to_str()).collect();
            paths.extend(names.map(|names| names.join("/")));
        }
        paths
    }

    /// A watch does not pass to a folder that takes another's place. The rebuild asks for it again.
    fn release(&mut self, real: &Path) {
        let lost: Vec<_> = self.folders.extract_if(.., |folder| folder.starts_with(real)).collect();
        let root = self.root.take_if(|root| root.real.starts_with(real));
        for folder in lost.into_iter().chain(root.map(|root| root.real)) {
            // The system may have dropped it already.
            let _ = self.system.unwatch(&folder);
        }
    }
}

#[cfg(test)]
#[test]
fn after_an_error_everything_is_watched_and_read_again() {
    let folder = tempfile::tempdir().expect("a folder");
    let mut disk = Disk::new(Directory::new(folder.path()), None, |_| {}).expect("a watcher");
    disk.follow_root();
    assert_eq!(disk.interpret(Err(notify::Error::path_not_found())), [""; 0]);
    assert_eq!(disk.interpret(Err(notify::Error::generic("too many changes"))), [""]);
    assert!(disk.root.is_none());
    disk.follow_root();
    assert!(disk.root.is_some());
}
