//! A tree as it will be: the files on disk, with changes that are not yet written laid over them.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use sprigg_diagnostic::{Diagnostic, Report, quote};
use sprigg_source::{Directory, Limits, ReadError, Source, fold_name};

use crate::codes::NAME_CLASH;
use crate::disk::Step;
use crate::paths::{join, split};

pub(crate) type Bytes = Arc<[u8]>;

/// What is at a path, for someone who would put a file there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    Vacant,
    File,
    Folder,
    /// A link to a file in the tree.
    Link,
    /// A name that is spelt otherwise, a link that leads out, or a file where a folder is needed.
    Blocked,
}

/// The names in one folder, by their folded forms.
type Names = HashMap<String, Vec<(String, Slot)>>;

#[derive(Clone, Debug)]
pub(crate) struct Stage {
    pub(crate) tree: Directory,
    pub(crate) limits: Limits,
    /// The root, with no link in its path.
    real_root: PathBuf,
    /// By folder, then by name.
    changes: BTreeMap<String, BTreeMap<String, Step>>,
    /// The paths of the files that are written, by their folded forms.
    spellings: HashMap<String, String>,
    /// The folders that have been looked in, with what is planned for them.
    folders: HashMap<String, Names>,
}

impl Stage {
    pub(crate) fn new(tree: &Directory, real_root: PathBuf, limits: &Limits) -> Self {
        let (changes, spellings, folders) = Default::default();
        Self { tree: tree.remembering(), limits: limits.clone(), real_root, changes, spellings, folders }
    }

    pub(crate) fn changes(&self) -> impl Iterator<Item = &Step> {
        self.changes.values().flat_map(BTreeMap::values)
    }

    pub(crate) fn change(&self, path: &str) -> Option<&Step> {
        let (folder, name) = split(path);
        self.changes.get(folder)?.get(name)
    }

    /// One name for a file, whichever links lead to it.
    pub(crate) fn identity(&self, path: &str) -> PathBuf {
        let whole = self.tree.path_of(path);
        whole.canonicalize().unwrap_or(whole)
    }

    pub(crate) fn shown(&self, path: &str) -> String {
        quote(&self.display(path))
    }

    pub(crate) fn bytes(&self, path: &str) -> Option<Cow<'_, [u8]>> {
        self.read(path, &self.limits).ok()
    }

    pub(crate) fn slot(&mut self, path: &str) -> Slot {
        let (folder, name) = split(path);
        match if folder.is_empty() { Slot::Folder } else { self.slot(folder) } {
            Slot::Vacant => Slot::Vacant,
            Slot::Folder => match self.named(folder, name) {
                Some((spelling, slot)) if spelling == name => slot,
                Some(_) => Slot::Blocked,
                None => Slot::Vacant,
            },
            _ => Slot::Blocked,
        }
    }

    /// The path with each name spelt as the tree already has it.
    pub(crate) fn spell(&mut self, path: &str) -> String {
        path.split('/').fold(String::new(), |folder, name| {
            join(&folder, &self.named(&folder, name).map_or_else(|| name.into(), |(spelling, _)| spelling))
        })
    }

    /// Plans to write a file, over any that is there.
    pub(crate) fn put(&mut self, path: &str, bytes: Bytes) -> Result<(), Diagnostic> {
        let slot = self.slot(path);
        if matches!(slot, Slot::Folder | Slot::Blocked) {
            return Err(self.in_the_way(path));
        }
        self.set(path, slot != Slot::Vacant, Some(bytes))?;
        self.spellings.insert(fold_name(path), path.into());
        let (mut rest, mut kind) = (path, Slot::File);
        while !rest.is_empty() {
            let (folder, name) = split(rest);
            self.names(folder).entry(fold_name(name)).or_insert_with(|| vec![(name.into(), kind)]);
            (rest, kind) = (folder, Slot::Folder);
        }
        Ok(())
    }

    /// Plans to delete a file. Its name stays taken.
    pub(crate) fn remove(&mut self, path: &str) -> Result<(), Diagnostic> {
        self.set(path, true, None)
    }

    /// Explains why nothing can be put at `path`.
    pub(crate) fn in_the_way(&mut self, path: &str) -> Diagnostic {
        let spelt = self.spell(path);
        let mut obstacle = path;
        while !split(obstacle).0.is_empty() && self.slot(split(obstacle).0) != Slot::Folder {
            obstacle = split(obstacle).0;
        }
        let (why, advice) = if spelt != path {
            let why = format!("{} has the same name on Windows and macOS", self.shown(&spelt));
            (why, "rename one of them")
        } else if self.tree.path_of(obstacle).is_symlink() {
            let why = format!("the link {} leads to no such place in the tree", self.shown(obstacle));
            (why, "nothing is written outside a tree; choose another place, or import where the link leads")
        } else {
            (format!("{} is in the way", self.shown(obstacle)), "move it away, or choose another place")
        };
        Diagnostic::new(NAME_CLASH, format!("cannot write {}: {why}", self.shown(path))).with_advice(advice)
    }

    fn set(&mut self, path: &str, exists: bool, new: Option<Bytes>) -> Result<(), Diagnostic> {
        let old = match self.change(path) {
            Some(step) => step.old.clone(),
            None if exists => {
                let bytes = self.tree.read(path, &self.limits);
                Some(bytes.map_err(|error| error.into_diagnostic(&self.display(path)))?.into())
            }
            None => None,
        };
        let (folder, name) = split(path);
        self.changes
            .entry(folder.into())
            .or_default()
            .insert(name.into(), Step { path: path.into(), old, new });
        Ok(())
    }

    fn named(&mut self, folder: &str, name: &str) -> Option<(String, Slot)> {
        let spellings = self.names(folder).get(&fold_name(name))?;
        spellings.iter().min_by_key(|(spelling, _)| (spelling != name, spelling)).cloned()
    }

    fn names(&mut self, folder: &str) -> &mut Names {
        self.folders.entry(folder.into()).or_insert_with(|| {
            let mut names = Names::new();
            for entry in fs::read_dir(self.tree.path_of(folder)).into_iter().flatten().map_while(Result::ok) {
                let inside = || entry.path().canonicalize().ok().filter(|it| it.starts_with(&self.real_root));
                let slot = match entry.file_type() {
                    Ok(kind) if kind.is_file() => Slot::File,
                    Ok(kind) if kind.is_dir() => Slot::Folder,
                    _ => match inside() {
                        Some(target) if target.is_dir() => Slot::Folder,
                        Some(target) if target.is_file() => Slot::Link,
                        _ => Slot::Blocked,
                    },
                };
                let name = entry.file_name().to_string_lossy().into_owned();
                names.entry(fold_name(&name)).or_default().push((name, slot));
            }
            names
        })
    }

    fn is_removed(&self, path: &str) -> bool {
        self.change(path).is_some_and(|step| step.new.is_none())
    }

    fn overlay<'a>(&self, mut files: Vec<String>, changes: impl Iterator<Item = &'a Step>) -> Vec<String> {
        files.extend(changes.map(|step| step.path.clone()).filter(|path| !sprigg_source::is_litter(path)));
        files.retain(|path| !self.is_removed(path));
        files.sort_unstable();
        files.dedup();
        files
    }
}

impl Source for Stage {
    fn list(&self, limits: &Limits, report: &mut Report) -> Vec<String> {
        self.overlay(self.tree.list(limits, report), self.changes())
    }

    fn list_folder(&self, folder: &str, limits: &Limits) -> Vec<String> {
        self.list_starting(&join(folder, ""), limits)
    }

    fn list_starting(&self, start: &str, limits: &Limits) -> Vec<String> {
        let (folder, name) = split(start);
        let later = self.changes.get(folder).into_iter().flat_map(|steps| steps.range(name.to_owned()..));
        let changes = later.map(|(_, step)| step).take_while(|step| step.path.starts_with(start));
        self.overlay(self.tree.list_starting(start, limits), changes)
    }

    fn read(&self, path: &str, limits: &Limits) -> Result<Cow<'_, [u8]>, ReadError> {
        match self.change(path) {
            Some(step) => step.new.as_deref().map(Cow::Borrowed).ok_or(ReadError::NotFound),
            None => self.tree.read(path, limits),
        }
    }

    fn root(&self) -> &[String] {
        self.tree.root()
    }

    fn display(&self, path: &str) -> String {
        self.tree.display(path)
    }

    fn find(&self, path: &str, limits: &Limits) -> Option<String> {
        let planned = self.spellings.get(&fold_name(path));
        let found = match planned {
            Some(exact) if exact == path => Some(exact.clone()),
            _ => self.tree.find(path, limits).or_else(|| planned.cloned()),
        };
        found.filter(|path| !self.is_removed(path))
    }
}
