//! Who has read which files, and so must be rebuilt when one changes.

use std::collections::{BTreeMap, BTreeSet};

use sprigg_source::paths::folder_of;

/// Importers find files in any spelling, so a change in any spelling concerns them.
pub(super) fn key(path: &str) -> String {
    sprigg_source::fold_name(path)
}

/// The path that stands for the list of a folder's files.
pub(super) fn listing(folder: &str) -> String {
    format!("{folder}/")
}

/// The same, for only the files that have one extension.
pub(super) fn ending(folder: &str, extension: &str) -> String {
    format!("{}*.{extension}", prefix(folder))
}

/// What starts the paths beneath a folder.
pub(super) fn prefix(folder: &str) -> String {
    if folder.is_empty() { String::new() } else { listing(folder) }
}

/// A file that was looked for in vain counts as read.
#[derive(Default)]
pub(super) struct Reads {
    by_reader: BTreeMap<String, BTreeSet<String>>,
    by_key: BTreeMap<String, BTreeSet<String>>,
}

impl Reads {
    pub(super) fn add(&mut self, reader: &str, paths: BTreeSet<String>) {
        for path in &paths {
            self.by_key.entry(key(path)).or_default().insert(reader.into());
        }
        self.by_reader.entry(reader.into()).or_default().extend(paths);
    }

    /// Gives what it had read.
    pub(super) fn remove(&mut self, reader: &str) -> BTreeSet<String> {
        let paths = self.by_reader.remove(reader).unwrap_or_default();
        for key in paths.iter().map(|path| key(path)) {
            if self.by_key.get_mut(&key).is_some_and(|readers| readers.remove(reader) && readers.is_empty()) {
                self.by_key.remove(&key);
            }
        }
        paths
    }

    /// The keys at or beneath a path, with their readers.
    pub(super) fn at(&self, path: &str) -> impl Iterator<Item = (&String, &BTreeSet<String>)> + use<'_> {
        let (exact, start) = (self.by_key.get_key_value(&key(path)), key(&prefix(path)));
        let beneath = self.by_key.range(start.clone()..).take_while(move |(key, _)| key.starts_with(&start));
        exact.into_iter().chain(beneath)
    }

    pub(super) fn touches(&self, path: &str) -> bool {
        self.at(path).next().is_some()
    }

    /// Those who would notice a file's coming or going without having named it.
    pub(super) fn listers(&self, path: &str) -> impl Iterator<Item = &String> + use<'_> {
        self.by_key.get(&key(&listing(folder_of(path)))).into_iter().flatten().chain(self.seekers(path))
    }

    /// Those of them who have looked for its extension.
    pub(super) fn seekers(&self, path: &str) -> impl Iterator<Item = &String> + use<'_> {
        let wanted = path.rsplit_once('.').map(|(_, extension)| key(&ending(folder_of(path), extension)));
        wanted.and_then(|key| self.by_key.get(&key)).into_iter().flatten()
    }

    pub(super) fn is_concerned(&self, path: &str) -> bool {
        self.touches(path) || self.listers(path).next().is_some()
    }

    /// Whether anyone has read a file of exactly this spelling.
    pub(super) fn has(&self, path: &str) -> bool {
        self.by_key.get(&key(path)).into_iter().flatten().any(|reader| self.by_reader[reader].contains(path))
    }
}
