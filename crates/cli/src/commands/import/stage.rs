//! A tree as it will be: the files on disk, with changes that are not yet written laid over them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, ensure};
use atomic_write_file::AtomicWriteFile;
use sprigg::diagnostic::{Report, Text, quote};
use sprigg::manifest::{Imports, Index};
use sprigg::source::{Directory, Limits, ReadError, Source};

use crate::{files, limits};

#[derive(Clone)]
pub(super) struct Stage {
    tree: Directory,
    overwrites: bool,
    /// What each file held when it was first looked at, if it existed.
    originals: BTreeMap<String, Option<Arc<[u8]>>>,
    changes: BTreeMap<String, Arc<[u8]>>,
}

impl Stage {
    pub(super) const fn new(tree: Directory, overwrites: bool) -> Self {
        Self { tree, overwrites, originals: BTreeMap::new(), changes: BTreeMap::new() }
    }

    pub(super) const fn tree(&self) -> &Directory {
        &self.tree
    }

    /// The imports file at `path`, if there is one. One with errors is refused, since writing it back would
    /// lose its broken entries.
    pub(super) fn imports(&mut self, path: &str) -> anyhow::Result<Option<Imports>> {
        let Some(bytes) = self.original(path)? else { return Ok(None) };
        let (imports, report) = Imports::read(&Text::decode(self.display(path), &bytes)?, &limits::chosen());
        if report.has_errors() { Err(report.into()) } else { Ok(imports) }
    }

    /// The index at `path`, or an empty one if there is none. One with errors is refused likewise.
    pub(super) fn index(&mut self, path: &str) -> anyhow::Result<Index> {
        let Some(bytes) = self.original(path)? else { return Ok(Index::default()) };
        let (index, report) = Index::read(&Text::decode(self.display(path), &bytes)?, &limits::chosen());
        if report.has_errors() { Err(report.into()) } else { Ok(index.unwrap_or_default()) }
    }

    pub(super) fn copy(&mut self, from: &Path, path: &str) -> anyhow::Result<()> {
        self.put(path, files::read(from, &limits::chosen())?)
    }

    pub(super) fn put(&mut self, path: &str, bytes: Vec<u8>) -> anyhow::Result<()> {
        let original = self.original(path)?;
        if original.as_deref() == Some(&bytes) {
            return Ok(());
        }
        ensure!(
            original.is_none() || self.overwrites,
            "{} exists and is different, and `--force` would lose any edits made to it; to change only an asset's \
             options, edit `{}`, or to keep both, choose another `--name`",
            quote(&self.display(path)),
            Imports::FILE_NAME
        );
        self.replace(path, bytes)
    }

    pub(super) fn replace(&mut self, path: &str, bytes: Vec<u8>) -> anyhow::Result<()> {
        self.original(path)?;
        self.changes.insert(path.into(), bytes.into());
        Ok(())
    }

    /// Writes every change, or undoes those that were written.
    pub(super) fn commit(&self) -> anyhow::Result<()> {
        let mut changes = Vec::from_iter(&self.changes);
        // The lists go last, so that even a killed import never lists what is not there.
        changes
            .sort_by_key(|(path, _)| path.ends_with(Imports::FILE_NAME) || path.ends_with(Index::FILE_NAME));
        let (mut folders, mut written) = (Vec::new(), Vec::new());
        let outcome = changes.into_iter().try_for_each(|(path, bytes)| {
            let (file, name) = (self.tree.path_of(path), quote(&self.display(path)));
            ensure!(
                self.on_disk(path)? == self.originals[path],
                "{name} changed during the import; try again"
            );
            make_parents(&file, &mut folders)
                .and_then(|()| write(&file, bytes))
                .with_context(|| format!("cannot write {name}"))?;
            written.push((file, &self.originals[path]));
            Ok(())
        });
        if outcome.is_err() {
            // The first failure is the one to report.
            for (file, original) in written {
                let _ = original.as_ref().map_or_else(|| fs::remove_file(&file), |bytes| write(&file, bytes));
            }
            for folder in folders.iter().rev() {
                let _ = fs::remove_dir(folder);
            }
        }
        outcome
    }

    fn original(&mut self, path: &str) -> anyhow::Result<Option<Arc<[u8]>>> {
        if !self.originals.contains_key(path) {
            self.originals.insert(path.into(), self.on_disk(path)?);
        }
        Ok(self.originals[path].clone())
    }

    fn on_disk(&self, path: &str) -> anyhow::Result<Option<Arc<[u8]>>> {
        if !self.tree.path_of(path).exists() {
            return Ok(None);
        }
        let bytes = self.tree.read(path, &limits::chosen());
        Ok(Some(bytes.map_err(|error| error.into_diagnostic(&self.display(path)))?.into()))
    }
}

fn make_parents(file: &Path, made: &mut Vec<PathBuf>) -> io::Result<()> {
    let missing: Vec<_> = file.ancestors().skip(1).take_while(|folder| !folder.exists()).collect();
    for folder in missing.into_iter().rev() {
        fs::create_dir(folder)?;
        made.push(folder.into());
    }
    Ok(())
}

fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = AtomicWriteFile::open(fs::canonicalize(path).unwrap_or_else(|_| path.into()))?;
    file.write_all(bytes)?;
    file.commit()
}

impl Source for Stage {
    fn list(&self, limits: &Limits, report: &mut Report) -> Vec<String> {
        let mut files =
            if self.tree.path_of("").exists() { self.tree.list(limits, report) } else { Vec::new() };
        files.extend(self.changes.keys().cloned());
        files.sort_unstable();
        files.dedup();
        files
    }

    fn list_folder(&self, folder: &str, limits: &Limits) -> Vec<String> {
        let mut files = self.tree.list_folder(folder, limits);
        let is_in_it = |path: &&String| path.rsplit_once('/').map_or("", |(parent, _)| parent) == folder;
        files.extend(self.changes.keys().filter(is_in_it).cloned());
        files.sort_unstable();
        files.dedup();
        files
    }

    fn read(&self, path: &str, limits: &Limits) -> Result<Cow<'_, [u8]>, ReadError> {
        self.changes.get(path).map_or_else(|| self.tree.read(path, limits), |bytes| Ok(Cow::Borrowed(bytes)))
    }

    fn root(&self) -> &[String] {
        self.tree.root()
    }

    fn display(&self, path: &str) -> String {
        self.tree.display(path)
    }

    fn find(&self, path: &str, limits: &Limits) -> Option<String> {
        if self.changes.contains_key(path) {
            return Some(path.into());
        }
        let lower = path.to_lowercase();
        self.tree
            .find(path, limits)
            .or_else(|| self.changes.keys().find(|real| real.to_lowercase() == lower).cloned())
    }
}
