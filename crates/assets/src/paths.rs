//! Finding things by path, across every tree that has been loaded.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use sprigg_prepare::internal::full_path;
use sprigg_source::paths::file_name;
use sprigg_source::{Source, compose_name, same_but_for_composition};

use crate::{AssetError, SourceFile};

/// Values by the file that they came from.
#[derive(Debug)]
pub(crate) struct PathMap<T> {
    /// By file name with its accents composed, then by full path.
    by_name: HashMap<String, BTreeMap<String, (SourceFile, T)>>,
    roots: BTreeSet<Vec<String>>,
}

impl<T> Default for PathMap<T> {
    fn default() -> Self {
        Self { by_name: HashMap::new(), roots: BTreeSet::new() }
    }
}

impl<T> PathMap<T> {
    /// Replaces what was there for the same file.
    pub(crate) fn insert(&mut self, file: SourceFile, value: T) {
        if !self.roots.contains(file.source.root()) {
            self.roots.insert(file.source.root().to_vec());
        }
        let full = full_path(file.source.root(), Path::new(file.path()));
        self.by_name.entry(key(&full)).or_default().insert(full, (file, value));
    }

    /// Takes an entry out, by its [`full_path`].
    pub(crate) fn remove(&mut self, full: &str) -> Option<SourceFile> {
        let namesakes = self.by_name.get_mut(&key(full))?;
        let (file, _) = namesakes.remove(full)?;
        if namesakes.is_empty() {
            self.by_name.remove(&key(full));
        }
        Some(file)
    }

    pub(crate) fn get(&self, source: &dyn Source, path: &str) -> Option<&T> {
        self.exact(&full_path(source.root(), Path::new(path))).map(|(_, value)| value)
    }

    /// Everything with this file name, in order of path.
    pub(crate) fn named(&self, name: &str) -> impl Iterator<Item = &(SourceFile, T)> {
        self.by_name.get(&compose_name(name)).into_iter().flat_map(BTreeMap::values)
    }

    /// An exact path wins; failing that, a bare file name is accepted if only one file has it.
    pub(crate) fn find(&self, kind: &'static str, query: &Path) -> Result<&(SourceFile, T), AssetError> {
        let roots = self.roots.iter().map(Vec::as_slice).chain([&[][..]]);
        let exact: BTreeSet<_> = roots.map(|root| full_path(root, query)).collect();
        let mut matches: Vec<_> = exact.iter().filter_map(|full| self.alike(full)).collect();
        let name = query.to_string_lossy();
        if matches.is_empty() {
            matches.extend(self.named(&name));
        }
        match matches[..] {
            [only] => Ok(only),
            [] => {
                let files = self.by_name.values().flat_map(BTreeMap::values).map(|(file, _)| file.path());
                let (paths, names): (BTreeSet<_>, BTreeSet<_>) = files.map(|it| (it, file_name(it))).unzip();
                Err(AssetError::not_found(kind, &name, paths.into_iter().chain(names)))
            }
            _ => {
                let matches = matches.iter().map(|(file, _)| file.to_string()).collect();
                Err(AssetError::ambiguous(&name, matches))
            }
        }
    }

    fn exact(&self, full: &str) -> Option<&(SourceFile, T)> {
        self.by_name.get(&key(full))?.get(full)
    }

    /// A program's text has composed accents, whichever system named the file.
    fn alike(&self, full: &str) -> Option<&(SourceFile, T)> {
        let namesakes = self.by_name.get(&key(full)).filter(|_| !full.is_ascii()).into_iter().flatten();
        let mut alike = namesakes.filter(|(other, _)| same_but_for_composition(other, full));
        self.exact(full).or_else(|| alike.next().map(|(_, entry)| entry))
    }
}

fn key(path: &str) -> String {
    compose_name(file_name(path))
}
