//! A folder for files that find one another by their places.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use sprigg_diagnostic::{Diagnostic, Report, quote};
use sprigg_manifest::Id;
use sprigg_source::{Source, fold_name};

use super::Planner;
use crate::codes::INVALID_IMPORT;
use crate::incoming::{Asset, FileIndex, Form, digest, word};
use crate::paths::{join, split};

/// How many folders with a copy of one of its files an asset tries, so that the time for each asset is bounded.
const MOST_TRIED: usize = 16;

/// A folder of the tree, laid out as one on disk is.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Mirror {
    folder: String,
    original: PathBuf,
}

impl Mirror {
    fn path_of(&self, file: &Path) -> Option<String> {
        let names = file.strip_prefix(&self.original).ok()?.iter().map(|name| name.to_str());
        Some(join(&self.folder, &names.collect::<Option<Vec<_>>>()?.join("/")))
    }
}

#[derive(Default)]
pub(super) struct Bundles {
    /// The files that are in a folder with all that they need.
    placed: HashMap<Mirror, HashMap<FileIndex, String>>,
    /// Where each group's last asset went.
    by_group: HashMap<usize, Mirror>,
    /// The files in the namespace's folders, by folded name. They move to `by_content` when that name is wanted.
    unread: Option<HashMap<String, Vec<String>>>,
    by_content: HashMap<String, HashMap<u64, Vec<String>>>,
}

impl Planner<'_> {
    /// Gives the tree's path for each of the asset's own files.
    pub(super) fn place_bundle(&mut self, at: usize, id: &Id) -> Result<Vec<String>, Diagnostic> {
        let asset = &self.incoming.assets[at];
        let (number, top, shared) = match self.groups.of(at) {
            Some((number, group)) => (number, group.top.clone(), group.shared),
            None => (at, asset.top.clone(), None),
        };
        let (old, group) = (self.old_mirror(asset, id), self.bundles.by_group.get(&number).cloned());
        let old = old.filter(|it| self.may_mingle && top.starts_with(&it.original));
        let mirror = if let Some(group) = group.filter(|it| self.fits(asset, it, old.as_ref() == Some(it))) {
            group
        } else if let Some(old) = old.filter(|it| self.fits(asset, it, true) && self.make_way(asset, id, it))
        {
            old
        } else if let Some(joined) = self.join_copies(asset, id, &top) {
            joined
        } else {
            let stem = shared.and_then(|file| self.incoming.files[file].path.file_stem());
            // No id has a dot, so no asset will want this folder for itself.
            let name = stem.and_then(|it| word(&it.to_string_lossy())).map(|word| (word, ".maps"));
            let (stem, ending) = name.unwrap_or_else(|| (id.name().into(), ""));
            Mirror { folder: self.vacant_path(&stem, ending)?, original: top }
        };
        self.bundles.by_group.insert(number, mirror.clone());
        self.fill(asset, &mirror)
    }

    /// Whether the asset that has `id` is this one, in the files that its properties name too. If it only lacks
    /// some of those, they are added.
    pub(super) fn completes(&mut self, asset: &Asset, id: &Id) -> Result<bool, Diagnostic> {
        if asset.files.iter().all(|&file| self.incoming.files[file].needs.is_empty()) {
            return Ok(true);
        }
        let Some(mirror) = self.old_mirror(asset, id).filter(|it| self.fits(asset, it, true)) else {
            return Ok(false);
        };
        self.fill(asset, &mirror).map(|_| true)
    }

    /// The folder that the asset with this id is in.
    fn old_mirror(&self, asset: &Asset, id: &Id) -> Option<Mirror> {
        let old = &self.survey.members[*self.own.get(id)?].named[0];
        // The asset's own file may have been renamed.
        self.align(split(old).0, self.incoming.files[asset.files[0]].path.parent()?)
    }

    /// The mirror in which `folder` stands for `original`, reaching as high as their names agree.
    fn align(&self, mut folder: &str, mut original: &Path) -> Option<Mirror> {
        folder.strip_prefix(&self.home)?.strip_prefix('/')?;
        while split(folder).0 != self.home && original.file_name().is_some_and(|it| it == split(folder).1) {
            (folder, original) = (split(folder).0, original.parent()?);
        }
        Some(Mirror { folder: folder.into(), original: original.into() })
    }

    /// The asset's files, with all that they need, but for those that a mirror is known to have.
    fn unplaced(&self, asset: &Asset, mirror: &Mirror) -> Vec<FileIndex> {
        let placed = self.bundles.placed.get(mirror);
        self.incoming.files.closure(&asset.files, |file| !placed.is_some_and(|it| it.contains_key(&file)))
    }

    /// Only in its own folder may an asset take a name as it is spelt there.
    fn fits(&mut self, asset: &Asset, mirror: &Mirror, is_own: bool) -> bool {
        let incoming = self.incoming;
        asset.top.starts_with(&mirror.original)
            && self.unplaced(asset, mirror).into_iter().all(|file| {
                let Some(path) = mirror.path_of(&incoming.files[file].path) else { return false };
                let path = if is_own { self.draft.stage.spell(&path) } else { path };
                incoming.files[file].top.starts_with(&mirror.original)
                    && (self.is_vacant(&path) || self.holds(&path, file) || self.is_spare(&path))
            })
    }

    /// Deletes the frames that a sequence no longer has, unless something else uses one.
    fn make_way(&mut self, asset: &Asset, id: &Id, mirror: &Mirror) -> bool {
        if !asset.form.is_sequence()
            || !self.draft.imports.value.sprites.get(id).is_some_and(|old| old.options.sequence)
        {
            return true;
        }
        let frames = asset.files.iter().filter_map(|&file| mirror.path_of(&self.incoming.files[file].path));
        let frames: HashSet<_> = frames.map(|path| fold_name(&path)).collect();
        let mut stale = self.survey.files(self.own[id]);
        stale.retain(|path| !frames.contains(&fold_name(path)));
        stale.iter().all(|path| self.is_spare(path))
            && stale.iter().all(|it| self.draft.stage.remove(it).is_ok())
    }

    /// Finds a folder that has a copy of one of the asset's files, and room for the rest.
    fn join_copies(&mut self, asset: &Asset, id: &Id, top: &Path) -> Option<Mirror> {
        if !self.may_mingle || asset.form.is_sequence() {
            return None;
        }
        let mut copies: Vec<_> = asset.files.iter().map(|&file| (self.copies(file), file)).collect();
        // The rarest file says most about where the asset belongs.
        copies.sort_by_key(|(paths, _)| paths.len());
        let mut seen = HashSet::new();
        let copies = copies.iter().flat_map(|(paths, file)| paths.iter().map(move |path| (path, *file)));
        let mirrors = copies.filter_map(|(path, file)| {
            Some((path, self.align(split(path).0, self.incoming.files[file].path.parent()?)?))
        });
        let mirrors: Vec<_> = mirrors.filter(|(_, it)| seen.insert(it.clone())).take(MOST_TRIED).collect();
        let found =
            mirrors.iter().find(|(_, it)| top.starts_with(&it.original) && self.fits(asset, it, false));
        let stage = &self.draft.stage;
        if let Some((_, mirror)) = found {
            self.notes.push(format!(
                "`{id}` is in {}, to share the files that are there",
                stage.shown(&mirror.folder)
            ));
        } else if let Some((path, _)) = mirrors
            .iter()
            .find(|(path, _)| !self.survey.lacks(path))
            .filter(|_| matches!(asset.form, Form::Map))
        {
            self.notes.push(format!(
                "`{id}` has a second copy of {}, as its other files differ from those there or lie outside that \
                 folder; if they are one project's, import all its maps in one command with `--force`",
                stage.shown(path)
            ));
        }
        found.map(|(_, mirror)| mirror.clone())
    }

    /// The latest files in the namespace's folders that have the name and content of this one.
    fn copies(&mut self, file: FileIndex) -> Vec<String> {
        let (stage, file, Bundles { unread, by_content, .. }) =
            (&self.draft.stage, &self.incoming.files[file], &mut self.bundles);
        let unread = unread.get_or_insert_with(|| {
            let (mut by_name, start) = (HashMap::<_, Vec<_>>::new(), join(&self.home, ""));
            for path in
                stage.list(&stage.limits, &mut Report::new()).into_iter().filter(|it| it.starts_with(&start))
            {
                by_name.entry(fold_name(split(&path).1)).or_default().push(path);
            }
            by_name
        });
        let name = fold_name(&file.path.file_name().unwrap_or_default().to_string_lossy());
        let (paths, known) = (unread.remove(&name).unwrap_or_default(), by_content.entry(name).or_default());
        for path in paths {
            if let Some(bytes) = stage.bytes(&path) {
                known.entry(digest(&bytes)).or_default().push(path);
            }
        }
        known.get(&file.digest).into_iter().flatten().rev().take(MOST_TRIED).cloned().collect()
    }

    fn fill(&mut self, asset: &Asset, mirror: &Mirror) -> Result<Vec<String>, Diagnostic> {
        for file in self.unplaced(asset, mirror) {
            let original = &self.incoming.files[file].path;
            let path = mirror.path_of(original).ok_or_else(|| {
                let shown = quote(&original.to_string_lossy());
                Diagnostic::new(
                    INVALID_IMPORT,
                    format!("{shown} is on another drive, or its path is not Unicode"),
                )
            })?;
            // Readers find a file in any spelling, so equal files of one name can be one.
            let spelt = self.draft.stage.spell(&path);
            let path = if self.is_vacant(&spelt) || self.is_spare(&spelt) || self.holds(&spelt, file) {
                spelt
            } else {
                path
            };
            if let Some(unread) =
                self.bundles.unread.as_mut().filter(|_| self.draft.stage.bytes(&path).is_none())
            {
                unread.entry(fold_name(split(&path).1)).or_default().push(path.clone());
            }
            self.copy(file, &path)?;
            self.bundles.placed.entry(mirror.clone()).or_default().insert(file, path);
        }
        Ok(asset.files.iter().map(|file| self.bundles.placed[mirror][file].clone()).collect())
    }
}
