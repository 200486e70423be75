//! One folder for the Tiled files that share others, however many commands import them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use sprigg::diagnostic::quote;
use sprigg::manifest::{Id, Imports};
use sprigg::source::Source;

use super::gather::Found;
use super::place::{Folder, common_folders};
use super::stage::Stage;
use super::{Import, names};
use crate::{files, limits};

/// The part of the tree that a namespace's files go in, as it was before this import.
pub(super) struct Earlier<'a> {
    pub(super) stage: &'a Stage,
    pub(super) imports: &'a Imports,
    pub(super) home: &'a str,
}

/// Assets that are to have one folder.
struct Group<'a> {
    members: Vec<(&'a Id, &'a Found)>,
    files: Vec<PathBuf>,
}

impl Import {
    /// For each asset that shares files with others, of this import or an earlier one, the folder of them all.
    pub(super) fn shared_folders(
        &self,
        earlier: &Earlier<'_>,
        ids: &[Id],
        all: &[Found],
        notes: &mut Vec<String>,
    ) -> anyhow::Result<Vec<Option<Folder>>> {
        let mut folders = vec![None; all.len()];
        for indices in groups(all) {
            let members: Vec<_> = indices.iter().map(|&at| (&ids[at], &all[at])).collect();
            let files = members.iter().flat_map(|(_, found)| found.files.clone()).collect();
            let group = Group { members, files };
            if group.files.iter().all(|file| earlier.stage.tree().relative(file).is_some()) {
                continue;
            }
            let folder = if let Some(folder) = earlier.folder_for(&group) {
                self.check_shared(earlier, &group, &folder)?;
                notes.extend(earlier.note_joining(&group, &folder));
                Some(folder)
            } else {
                notes.extend(earlier.note_second_copy(&group));
                group.new_folder()?
            };
            for at in indices {
                folders[at].clone_from(&folder);
            }
        }
        Ok(folders)
    }

    fn check_shared(&self, earlier: &Earlier<'_>, group: &Group<'_>, folder: &Folder) -> anyhow::Result<()> {
        for file in group.members.iter().flat_map(|(_, found)| &found.files[1..]) {
            let Some(path) = folder.path_of(earlier.home, file) else { continue };
            ensure!(
                self.force || earlier.is_copy(&path, file) != Some(false),
                "{} exists and is different; replace it for all that use it with `--force`, which loses any \
                 edits made to it, or choose another `--namespace`",
                quote(&earlier.stage.display(&path))
            );
        }
        Ok(())
    }
}

/// The indices of the maps and listed tilesets, joined wherever they have a file in common.
fn groups(all: &[Found]) -> Vec<Vec<usize>> {
    let mut groups = Vec::<Vec<usize>>::new();
    for (index, found) in all.iter().enumerate().filter(|(_, found)| found.is_listed_tiled()) {
        let shares = |&other: &usize| all[other].files.iter().any(|file| found.files.contains(file));
        let joined =
            groups.extract_if(.., |group| group.iter().any(shares)).flatten().chain([index]).collect();
        groups.push(joined);
    }
    groups
}

impl Group<'_> {
    /// A folder named after the first file that the members share, if there are several members.
    fn new_folder(&self) -> anyhow::Result<Option<Folder>> {
        let files = &self.files;
        let Some(shared) = (0..files.len()).find(|&at| files[at + 1..].contains(&files[at])) else {
            return Ok(None);
        };
        let stem = names::word(&files[shared].file_stem().unwrap_or_default().to_string_lossy());
        let base = common_folders(files).next().context("its files are on several drives")?;
        Ok(Some(Folder { name: format!("{}.maps", stem.as_deref().unwrap_or("shared")), base: base.into() }))
    }
}

impl Earlier<'_> {
    /// The folder that the group is listed in already, or else one with a copy of one of its files in its place.
    /// A tree does not record where its files came from, so that is how a project is known again.
    fn folder_for(&self, group: &Group<'_>) -> Option<Folder> {
        let candidates: Vec<_> = self.folders(common_folders(&group.files)).collect();
        let is_listed_in = |folder: &Folder, (id, found): &(&Id, &Found)| {
            self.listed(id)
                .is_some_and(|it| Some(it) == folder.path_of(self.home, &found.files[0]).as_deref())
        };
        // Another project's map may have the same name and the same tileset.
        let has_room = |folder: &&Folder| {
            let is_free = |found: &Found| self.holds(folder, &found.files[0]) != Some(false);
            group.members.iter().all(|member| is_listed_in(folder, member) || is_free(member.1))
        };
        let mut usable = candidates.iter().filter(has_room);
        let own = usable.clone().find(|folder| group.members.iter().any(|it| is_listed_in(folder, it)));
        let has_copy = |folder: &&Folder| group.files.iter().any(|it| self.holds(folder, it) == Some(true));
        own.or_else(|| usable.find(has_copy)).cloned()
    }

    fn note_joining(&self, group: &Group<'_>, folder: &Folder) -> Option<String> {
        let (id, _) = group.members.iter().find(|(id, _)| self.listed(id).is_none())?;
        let shown = quote(&self.stage.display(&format!("{}/{}", self.home, folder.name)));
        Some(format!("`{id}` is in {shown}, to share the files that are there"))
    }

    /// Where a folder has one of the group's files, but the rest would lie outside it.
    fn note_second_copy(&self, group: &Group<'_>) -> Option<String> {
        let path = group.members.iter().flat_map(|(_, found)| &found.files[1..]).find_map(|file| {
            let is_too_deep = |base: &&Path| !group.files.iter().all(|it| it.starts_with(base));
            let folders = self.folders(file.ancestors().skip(1).filter(is_too_deep));
            let mut paths = folders.filter_map(|folder| folder.path_of(self.home, file));
            paths.find(|path| self.is_copy(path, file) == Some(true))
        })?;
        let (id, shown) = (group.members[0].0, quote(&self.stage.display(&path)));
        Some(format!(
            "`{id}` needs files from outside the folder of {shown}, so it has a second copy; to share one, import \
             all that use it in one command with `--force`"
        ))
    }

    /// Each folder that has a listed map or tileset, as a copy of each of `bases`.
    fn folders<'a>(&'a self, bases: impl Iterator<Item = &'a Path>) -> impl Iterator<Item = Folder> {
        let paths = self.imports.maps.values().map(|it| it.path.as_str());
        let names: BTreeSet<_> = paths
            .chain(self.imports.tilesets.values().map(|it| it.path.as_str()))
            .filter_map(|path| Some(path.strip_prefix(self.home)?.strip_prefix('/')?.split_once('/')?.0))
            .collect();
        bases.flat_map(move |base| {
            names.clone().into_iter().map(move |name| Folder { name: name.into(), base: base.into() })
        })
    }

    fn listed(&self, id: &Id) -> Option<&str> {
        let map = self.imports.maps.get(id).map(|it| it.path.as_str());
        map.or_else(|| Some(self.imports.tilesets.get(id)?.path.as_str()))
    }

    fn holds(&self, folder: &Folder, file: &Path) -> Option<bool> {
        self.is_copy(&folder.path_of(self.home, file)?, file)
    }

    /// `None` if the tree has nothing at `path`.
    fn is_copy(&self, path: &str, file: &Path) -> Option<bool> {
        let (tree, limits) = (self.stage.tree(), limits::chosen());
        if !tree.path_of(path).is_file() {
            return None;
        }
        let copy = tree.read(path, &limits).ok()?;
        Some(files::read(file, &limits).is_ok_and(|bytes| bytes == *copy))
    }
}
