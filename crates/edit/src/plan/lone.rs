//! A name, in the namespace's own folder, for a file that only an entry refers to.

use std::collections::HashMap;

use sprigg_diagnostic::Diagnostic;
use sprigg_manifest::Id;

use super::Planner;
use crate::incoming::{Asset, FileIndex, digest};
use crate::paths::{ending, join, numbered};
use crate::stage::Slot;

/// What is known of the names `hero.png`, `hero_2.png` and so on.
#[derive(Default)]
pub(super) struct Namesakes {
    /// How many of them are taken.
    taken: usize,
    by_content: HashMap<u64, String>,
}

impl Planner<'_> {
    /// Places an asset's only file. It is named as its id is, unless an equal namesake is there to share.
    pub(super) fn place_main_file(&mut self, asset: &Asset, id: &Id) -> Result<String, Diagnostic> {
        let (file, ending) = (asset.files[0], ending(&self.incoming.files[asset.files[0]].path));
        let old = self.old_paths(id).into_iter().next().filter(|old| old.ends_with(&ending));
        let namesake = join(&self.home, &format!("{}{ending}", asset.word));
        // One that is given a name is meant to be a thing apart.
        if old.is_none() && self.request.name.is_none() && self.holds(&namesake, file) {
            return self.copy(file, &namesake).map(|()| namesake);
        }
        self.place_lone(file, (id.name(), &ending), old)
    }

    /// Places a palette, a platform pack or a fallback font, unless it is in the tree.
    pub(super) fn place_companion(
        &mut self,
        file: FileIndex,
        (stem, ending): (&str, &str),
        id: &Id,
    ) -> Result<String, Diagnostic> {
        if let Some(path) = self.path_in_tree(file) {
            self.claim(&path);
            return Ok(path);
        }
        let wanted = join(&self.home, &format!("{stem}{ending}"));
        self.place_lone(file, (stem, ending), self.old_paths(id).into_iter().find(|old| *old == wanted))
    }

    /// The first of `stem`, `stem_2` and so on that nothing has, as a file or a folder.
    pub(super) fn vacant_path(&mut self, stem: &str, ending: &str) -> Result<String, Diagnostic> {
        if !matches!(self.draft.stage.slot(&self.home), Slot::Folder | Slot::Vacant) {
            return Err(self.draft.stage.in_the_way(&join(&self.home, &format!("{stem}{ending}"))));
        }
        let mut known = self.namesakes.remove(&format!("{stem}{ending}")).unwrap_or_default();
        loop {
            let name = numbered(stem, known.taken + 1);
            let path = join(&self.home, &format!("{name}{ending}"));
            if !is_device(&name) && self.is_vacant(&path) {
                self.namesakes.insert(format!("{stem}{ending}"), known);
                return Ok(path);
            }
            known.taken += 1;
            if let Some(bytes) = self.draft.stage.bytes(&path) {
                known.by_content.entry(digest(&bytes)).or_insert(path);
            }
        }
    }

    /// `old` is where the asset had such a file.
    fn place_lone(
        &mut self,
        file: FileIndex,
        (stem, ending): (&str, &str),
        old: Option<String>,
    ) -> Result<String, Diagnostic> {
        let is_home = |path: &String| path.starts_with(&join(&self.home, ""));
        let old =
            old.filter(is_home).filter(|it| self.holds(it, file) || self.is_spare(it) || self.is_vacant(it));
        let path = if let Some(old) = old {
            old
        } else {
            let vacant = self.vacant_path(stem, ending)?;
            let equal =
                self.namesakes[&format!("{stem}{ending}")].by_content.get(&self.incoming.files[file].digest);
            equal.cloned().filter(|path| self.holds(path, file)).unwrap_or(vacant)
        };
        self.copy(file, &path).map(|()| path)
    }

    /// The files that the entry with this id names, if there is one.
    fn old_paths(&self, id: &Id) -> Vec<String> {
        self.own.get(id).map(|&at| self.survey.members[at].named.clone()).unwrap_or_default()
    }
}

/// Windows keeps these names for itself, whatever their extension.
fn is_device(stem: &str) -> bool {
    matches!(
        stem.to_ascii_lowercase().as_bytes(),
        b"aux" | b"con" | b"nul" | b"prn" | [b'c', b'o', b'm', b'1'..=b'9'] | [b'l', b'p', b't', b'1'..=b'9']
    )
}
