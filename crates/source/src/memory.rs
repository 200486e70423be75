use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use sprigg_diagnostic::Report;

use crate::paths::{fold, folder_of};
use crate::source::closest;
use crate::{Limits, ReadError, Source, fold_name, is_litter};

/// Files held in memory: embedded with `include_bytes!`, downloaded, or made by a test.
///
/// The root is a folder called `graphics` unless [`rooted_at`](Self::rooted_at) says otherwise.
#[derive(Clone, PartialEq, Eq)]
pub struct Memory {
    root: Vec<String>,
    files: BTreeMap<String, Cow<'static, [u8]>>,
    /// Each file's folded path, and its own.
    spellings: BTreeSet<(String, String)>,
}

impl Memory {
    /// An empty `graphics` folder.
    pub fn new() -> Self {
        Self::rooted_at("graphics")
    }

    /// An empty folder at a forward-slash path, such as `game/graphics`.
    pub fn rooted_at(root: &str) -> Self {
        let root = fold([root]).into_iter().map(String::from).collect();
        Self { root, files: BTreeMap::new(), spellings: BTreeSet::new() }
    }

    /// Adds or replaces a file, and gives the tree back.
    #[must_use]
    pub fn with(mut self, path: &str, bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        self.insert(path, bytes);
        self
    }

    /// Adds or replaces the file at a root-relative, forward-slash path.
    pub fn insert(&mut self, path: &str, bytes: impl Into<Cow<'static, [u8]>>) {
        let path = fold([path]).join("/");
        self.spellings.insert((fold_name(&path), path.clone()));
        self.files.insert(path, bytes.into());
    }

    /// Takes a file out, if it is there.
    pub fn remove(&mut self, path: &str) -> Option<Cow<'static, [u8]>> {
        let path = fold([path]).join("/");
        self.spellings.remove(&(fold_name(&path), path.clone()));
        self.files.remove(&path)
    }
}

fn is_listed(path: &str) -> bool {
    !path.starts_with("../") && !is_litter(path)
}

impl Source for Memory {
    fn list(&self, _: &Limits, _: &mut Report) -> Vec<String> {
        self.files.keys().filter(|path| is_listed(path)).cloned().collect()
    }

    fn list_starting(&self, start: &str, _: &Limits) -> Vec<String> {
        let later = self.files.range(start.to_owned()..).map(|(path, _)| path);
        let starting = later.take_while(|path| path.starts_with(start));
        starting.filter(|path| folder_of(path) == folder_of(start) && is_listed(path)).cloned().collect()
    }

    fn read(&self, path: &str, limits: &Limits) -> Result<Cow<'_, [u8]>, ReadError> {
        let bytes = self.files.get(&fold([path]).join("/")).ok_or(ReadError::NotFound)?;
        limits.check_file(bytes.len() as u64)?;
        Ok(Cow::Borrowed(bytes))
    }

    fn root(&self) -> &[String] {
        &self.root
    }

    fn find(&self, path: &str, _: &Limits) -> Option<String> {
        let folded = fold_name(path);
        let later = self.spellings.range((folded.clone(), String::new())..);
        closest(later.take_while(|(other, _)| *other == folded).map(|(_, file)| file), path)
    }
}

impl Default for Memory {
    fn default() -> Self {
        Self::new()
    }
}

impl<P: AsRef<str>, B: Into<Cow<'static, [u8]>>> Extend<(P, B)> for Memory {
    fn extend<I: IntoIterator<Item = (P, B)>>(&mut self, files: I) {
        for (path, bytes) in files {
            self.insert(path.as_ref(), bytes);
        }
    }
}

impl<P: AsRef<str>, B: Into<Cow<'static, [u8]>>> FromIterator<(P, B)> for Memory {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(files: I) -> Self {
        let mut memory = Self::new();
        memory.extend(files);
        memory
    }
}

impl fmt::Debug for Memory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Memory")
            .field("root", &self.root)
            .field("files", &self.files.keys())
            .finish_non_exhaustive()
    }
}
