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
use sprigg_source::{Directory, Source};

use super::reads::{folder_of, prefix};
use crate::codes;

pub(super) struct Disk {
    directory: Directory,
    system: Box<dyn Watcher + Send>,
    /// A tree's root, while it is watched with all that is beneath it.
    root: Option<PathBuf>,
    /// Those that are watched singly.
    folders: BTreeSet<PathBuf>,
    /// What the source calls each folder or linked file that the root does not account for.
    names: BTreeMap<PathBuf, BTreeSet<String>>,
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
            problem: None,
        })
    }

    /// Watches the whole tree or, while that is missing, for its coming.
    pub(super) fn follow_root(&mut self) {
        if self.root.is_some() {
            return;
        }
        let real = real_path(&self.directory.path_of(""));
        if !real.is_dir() {
            self.follow_folder("");
        }
        if real.is_dir() {
            self.names.entry(real.clone()).or_default().insert(String::new());
            self.watch(&real, RecursiveMode::Recursive);
            self.root = Some(real);
        }
    }

    pub(super) fn follow_file(&mut self, path: &str) {
        self.follow_folder(folder_of(path));
        let file = self.directory.path_of(path);
        if let Ok(target) = file.read_link() {
            let real =
                file.canonicalize().unwrap_or_else(|_| real_path(&file.with_file_name("").join(target)));
            self.watch_nearest(&real);
            self.names.entry(real).or_default().insert(path.into());
        }
    }

    pub(super) fn follow_folder(&mut self, folder: &str) {
        let real = real_path(&self.directory.path_of(folder));
        if self.root.as_ref().is_none_or(|root| root.join(folder) != real) {
            self.watch_nearest(&real);
            self.names.entry(real).or_default().insert(folder.into());
        }
    }

    /// Watches the nearest folder at or above `real` that exists. It then looks again, for one made meanwhile.
    fn watch_nearest(&mut self, real: &Path) {
        while let Some(folder) = real.ancestors().find(|folder| folder.is_dir())
            && self.root.as_ref().is_none_or(|root| !folder.starts_with(root))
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
            Err(error) => {
                // The others come of files that went away while they were being looked at.
                if matches!(error.kind, ErrorKind::MaxFilesWatch) {
                    self.complain(&error);
                }
                return Vec::new();
            }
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
        paths
    }

    fn paths_of(&self, real: &Path) -> Vec<String> {
        let beneath = self.names.range(real.to_owned()..).take_while(|(other, _)| other.starts_with(real));
        let mut paths: Vec<_> = beneath.flat_map(|(_, names)| names).cloned().collect();
        if let Some((folder, name)) = real.parent().zip(real.file_name().and_then(|name| name.to_str())) {
            paths.extend(self.names.get(folder).into_iter().flatten().map(|folder| prefix(folder) + name));
        }
        if let Some(inside) = self.root.as_ref().and_then(|root| real.strip_prefix(root).ok()) {
            let names: Option<Vec<_>> = inside.iter().map(|name| name.to_str()).collect();
            paths.extend(names.map(|names| names.join("/")));
        }
        paths
    }

    /// A watch does not pass to a folder that takes another's place. The rebuild asks for it again.
    fn release(&mut self, real: &Path) {
        let lost: Vec<_> = self.folders.extract_if(.., |folder| folder.starts_with(real)).collect();
        for folder in lost.into_iter().chain(self.root.take_if(|root| root.starts_with(real))) {
            // The system may have dropped it already.
            let _ = self.system.unwatch(&folder);
        }
    }
}

/// Follows the links in as much of a path as exists.
fn real_path(path: &Path) -> PathBuf {
    let follow = |start: &Path| {
        let mut real = start.canonicalize().ok()?;
        real.extend(path.strip_prefix(start).ok()?);
        Some(real)
    };
    path.ancestors().find_map(follow).unwrap_or_else(|| path.into())
}
