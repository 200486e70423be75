//! Every file that incoming assets refer to, each once.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Index;
use std::path::{Path, PathBuf};

use sprigg_diagnostic::Diagnostic;
use sprigg_source::{Directory, Limits, Source};

use crate::stage::Bytes;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FileIndex(usize);

pub(crate) struct File {
    /// Absolute, with the names of any links.
    pub(crate) path: PathBuf,
    pub(crate) bytes: Bytes,
    pub(crate) digest: u64,
    /// What its properties name and, if a property names it, what it is read with.
    pub(crate) needs: Vec<FileIndex>,
    /// The highest folder that the paths to those pass through.
    pub(crate) top: PathBuf,
    /// Where it really is, if it was not given and is not beneath the folder of a file that was.
    pub(crate) outside: Option<PathBuf>,
}

#[derive(Default)]
pub(crate) struct Files {
    all: Vec<File>,
    by_path: HashMap<PathBuf, FileIndex>,
    /// With no links in them.
    given_folders: HashSet<PathBuf>,
    given: HashSet<PathBuf>,
}

impl Files {
    pub(super) fn new<'a>(given: impl Iterator<Item = &'a Path>) -> Self {
        let mut files = Self::default();
        for file in given.map(absolute) {
            files.given_folders.extend(file.parent().and_then(|folder| folder.canonicalize().ok()));
            files.given.insert(file);
        }
        files
    }

    pub(super) fn read(
        &mut self,
        folder: &Directory,
        path: &str,
        limits: &Limits,
    ) -> Result<FileIndex, Diagnostic> {
        let whole = folder.path_of(path);
        if let Some(&known) = self.by_path.get(&whole) {
            return Ok(known);
        }
        let bytes =
            folder.read(path, limits).map_err(|error| error.into_diagnostic(&folder.display(path)))?;
        let file = self.add(whole.clone(), bytes.into());
        let is_outside = |real: &PathBuf| !real.ancestors().any(|above| self.given_folders.contains(above));
        let outside =
            whole.canonicalize().ok().filter(|real| !self.given.contains(&whole) && is_outside(real));
        self.all[file.0].outside = outside;
        self.by_path.insert(whole, file);
        Ok(file)
    }

    /// Reads a file that an option names.
    pub(super) fn read_given(&mut self, file: &Path, limits: &Limits) -> Result<FileIndex, Diagnostic> {
        self.given.insert(absolute(file));
        self.read(&Directory::new(file).unconfined(), "", limits)
    }

    /// Adds a file that is on no disk.
    pub(super) fn add(&mut self, path: PathBuf, bytes: Bytes) -> FileIndex {
        let top = path.parent().unwrap_or(&path).to_owned();
        self.all.push(File { path, digest: digest(&bytes), bytes, needs: Vec::new(), top, outside: None });
        FileIndex(self.all.len() - 1)
    }

    pub(super) fn link(&mut self, file: FileIndex, needs: Vec<FileIndex>, top: PathBuf) {
        let file = &mut self.all[file.0];
        file.needs.extend(needs);
        if file.top.starts_with(&top) {
            file.top = top;
        }
    }

    /// These files and all that they need, in that order, except by way of those that `is_wanted` refuses.
    pub(crate) fn closure(
        &self,
        start: &[FileIndex],
        mut is_wanted: impl FnMut(FileIndex) -> bool,
    ) -> Vec<FileIndex> {
        let (mut seen, mut all, mut next) = (HashSet::new(), Vec::new(), 0);
        let mut more = start;
        loop {
            all.extend(more.iter().copied().filter(|&file| seen.insert(file) && is_wanted(file)));
            let Some(&file) = all.get(next) else { return all };
            (more, next) = (&self[file].needs, next + 1);
        }
    }
}

impl Index<FileIndex> for Files {
    type Output = File;

    fn index(&self, index: FileIndex) -> &File {
        &self.all[index.0]
    }
}

pub(super) fn absolute(file: &Path) -> PathBuf {
    Directory::new(file).path_of("")
}

/// The highest folder that any of a folder's paths passes through.
pub(super) fn top(folder: &Directory, paths: &[String]) -> PathBuf {
    let climb = |path: &String| path.split('/').take_while(|&name| name == "..").count();
    folder.path_of(&"../".repeat(paths.iter().map(climb).max().unwrap_or(0)))
}

/// For finding equal files. It is never stored.
pub(crate) fn digest(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    hasher.finish()
}
