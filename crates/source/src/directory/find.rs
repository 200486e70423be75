//! Finding a file whose path is spelt with other capitals or accents.

use std::collections::BTreeMap;
use std::fs;

use super::{Directory, child};
use crate::{fold_name, same_but_for_composition};

/// Links that differ only in case could otherwise double the candidates at every segment.
const MOST_CANDIDATES: usize = 8;

/// The names in a folder, by their folded forms.
pub(super) type Spellings = BTreeMap<String, Vec<String>>;

impl Directory {
    pub(super) fn real_spelling(&self, path: &str) -> Option<String> {
        if self.is_spelled_exactly(path) {
            return Some(path.into());
        }
        let mut candidates = vec![String::new()];
        for name in path.split('/') {
            let next = candidates.iter().flat_map(|folder| self.spellings(folder, name));
            candidates = next.take(MOST_CANDIDATES).collect();
        }
        candidates.into_iter().find(|candidate| self.reach(candidate).is_ok_and(|real| real.is_file()))
    }

    /// Whether a file is known to have this very path without listing its folders, which for each of a
    /// folder's files in turn would take quadratic time.
    fn is_spelled_exactly(&self, path: &str) -> bool {
        let mut folder = String::new();
        let is_exact = |name: &str| {
            let is_exact = self.is_named_exactly(&folder, name);
            folder = child(&folder, name);
            is_exact
        };
        self.reach(path).is_ok_and(|real| real.is_file()) && path.split('/').all(is_exact)
    }

    /// For a name that is known to open.
    fn is_named_exactly(&self, folder: &str, name: &str) -> bool {
        let reach = |name: &str| self.reach(&child(folder, name)).ok();
        let mut others = [name.to_ascii_uppercase(), name.to_ascii_lowercase()].into_iter();
        let Some(other) = others.find(|other| other != name) else {
            return name.is_ascii() && !matches!(name, "" | ".");
        };
        if reach(&other).is_some_and(|real| !real.exists()) {
            return true;
        }
        // The file system may ignore case. These two give a name as it is stored.
        cfg!(any(windows, target_os = "macos"))
            && reach(name).and_then(|real| real.canonicalize().ok()).is_some_and(|real| real.ends_with(name))
    }

    /// The entries of `folder` that `name` could mean, the closest first.
    fn spellings(&self, folder: &str, name: &str) -> Vec<String> {
        let path = child(folder, name);
        // A path may leave the root for an allowed folder, though the folders on that way cannot be listed.
        if self.bounds().ok().flatten().is_some_and(|bounds| bounds.is_only_a_way(&self.path_of(&path))) {
            return vec![path];
        }
        let listed = self.recall(|memo| &memo.spellings, folder, || self.names_in(folder));
        let mut names = listed.get(&fold_name(name)).cloned().unwrap_or_default();
        names.sort_by_cached_key(|real| (real != name, !same_but_for_composition(real, name), real.clone()));
        // Not every name that opens is listed so: `..`, or an accent that this file system takes in either form.
        if names.first().is_none_or(|real| real != name && same_but_for_composition(real, name))
            && self.reach(&path).is_ok_and(|real| real.exists())
        {
            return vec![path];
        }
        names.iter().map(|real| child(folder, real)).collect()
    }

    fn names_in(&self, folder: &str) -> Spellings {
        let entries = self.reach(folder).ok().and_then(|real| fs::read_dir(real).ok());
        let mut names = Spellings::new();
        for entry in entries.into_iter().flatten().map_while(Result::ok) {
            if let Ok(name) = entry.file_name().into_string() {
                names.entry(fold_name(&name)).or_default().push(name);
            }
        }
        names
    }
}
