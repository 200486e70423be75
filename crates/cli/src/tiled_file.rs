//! Knowing and reading Tiled's files. Their paths are those of the folder that comes with each.

use std::path::Path;

use anyhow::anyhow;
use sprigg::diagnostic::Report;
pub(crate) use sprigg::edit::tiled_kind as kind;
use sprigg::import::{
    ImportedMap, ImportedTileset, TiledKind, TiledOptions, read_tiled_map, read_tiled_tileset,
};
use sprigg::source::Directory;

use crate::input::shown;
use crate::{files, limits, progress};

/// A file that cannot be opened is left for another reader to explain.
pub(crate) fn kind_on_disk(path: &Path) -> Option<TiledKind> {
    kind(path, &files::read(path.is_file().then_some(path)?, &limits::chosen()).ok()?)
}

pub(crate) fn options(allow_missing_files: bool) -> TiledOptions {
    let mut options = TiledOptions::default();
    options.allow_missing_files = allow_missing_files;
    options
}

pub(crate) fn map(path: &Path, allow_missing_files: bool) -> Result<(ImportedMap, Directory), Report> {
    let (folder, name) = split(path);
    let read = || read_tiled_map(&folder, &name, &options(allow_missing_files), &limits::chosen());
    Ok((progress::during("reading the map", read)?, folder))
}

pub(crate) fn tileset(
    path: &Path,
    allow_missing_files: bool,
) -> Result<(ImportedTileset, Directory), Report> {
    let (folder, name) = split(path);
    Ok((read_tiled_tileset(&folder, &name, &options(allow_missing_files), &limits::chosen())?, folder))
}

fn split(path: &Path) -> (Directory, String) {
    let (folder, name) = path.parent().zip(path.file_name()).unwrap_or((path, "".as_ref()));
    (crate::tree::around(folder), name.to_string_lossy().into_owned())
}

pub(crate) fn map_has_no_frames(path: &Path) -> anyhow::Error {
    anyhow!("{} is a map, which has no frames; draw it with `sprigg render`", shown(path))
}

pub(crate) fn lone_template(path: &Path) -> anyhow::Error {
    anyhow!("{} is an object template; give a map that uses it", shown(path))
}
