//! Where an asset's files go in the tree.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use sprigg::diagnostic::quote;
use sprigg::manifest::{GraphicsPath, Id};
use sprigg::source::{Directory, Source};

use super::gather::Found;
use super::stage::Stage;

/// A folder in a namespace's home, laid out as `base` is on disk.
#[derive(Clone)]
pub(super) struct Folder {
    pub(super) name: String,
    pub(super) base: PathBuf,
}

impl Folder {
    /// The tree's path for the copy of `file`.
    pub(super) fn path_of(&self, home: &str, file: &Path) -> Option<String> {
        Some(format!("{home}/{}/{}", self.name, Directory::new(&self.base).relative(file)?))
    }
}

/// The folders that hold all of `files`, deepest first.
pub(super) fn common_folders(files: &[PathBuf]) -> impl Iterator<Item = &Path> {
    let above = files.iter().take(1).flat_map(|file| file.ancestors().skip(1));
    above.filter(|folder| files.iter().all(|file| file.starts_with(folder)))
}

/// Stages copies of an asset's files unless it is in the tree, and gives the tree's path for each.
///
/// Several files get a folder of their own, laid out as they were beneath the deepest folder that holds
/// them all. So they still find one another, and no name in them can lead out of it. Assets with files in common
/// have one such folder, which is `shared`.
pub(super) fn asset(
    stage: &mut Stage,
    found: &Found,
    home: &str,
    id: &Id,
    shared: Option<Folder>,
) -> anyhow::Result<Vec<String>> {
    let inside: Option<Vec<_>> = found.files.iter().map(|file| stage.tree().relative(file)).collect();
    if let Some(paths) = inside {
        return Ok(paths);
    }
    let is_alone = shared.is_none() && found.files.len() == 1 && !found.is_sequence();
    let own = || Some(Folder { name: id.name().into(), base: common_folders(&found.files).next()?.into() });
    let folder = shared.or_else(own).context("its files are on several drives")?;
    let copy = |file: &PathBuf| {
        let path = if is_alone {
            // Named as its id is, so that namesakes from different folders do not collide.
            let extension = file.extension().map(|end| format!(".{}", end.to_string_lossy()));
            format!("{home}/{}{}", id.name(), extension.unwrap_or_default())
        } else {
            folder.path_of(home, file).context("a file's name is not Unicode")?
        };
        stage.copy(file, &path)?;
        Ok(path)
    };
    found.files.iter().map(copy).collect()
}

/// Stages a copy at `path` of a file that an entry names, such as a palette, unless it is in the tree.
/// Gives the tree's path for it.
pub(super) fn companion(stage: &mut Stage, file: &Path, path: String) -> anyhow::Result<String> {
    match stage.tree().relative(Directory::new(file).path_of("")) {
        Some(path) => Ok(path),
        None => stage.copy(file, &path).map(|()| path),
    }
}

pub(super) fn listed(path: &str) -> anyhow::Result<GraphicsPath> {
    path.parse().with_context(|| format!("cannot list {}", quote(path)))
}

/// Refuses an asset that would `read` other files in the tree than the `paths` that it was imported with.
pub(super) fn check_no_strays(stage: &Stage, read: &[String], paths: &[String]) -> anyhow::Result<()> {
    if let Some(stray) = read.iter().find(|file| !paths.contains(file)) {
        let [main, stray] = [&paths[0], stray].map(|path| quote(&stage.display(path)));
        bail!("{main} would also read {stray}, which is not being imported; give that too, or move it away");
    }
    Ok(())
}
