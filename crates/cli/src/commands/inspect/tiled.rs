//! Tiled's maps and tilesets, alone or listed in a tree. Their images and templates may be missing.

use std::collections::BTreeMap;
use std::path::Path;

use sprigg::diagnostic::Report;
use sprigg::import::{read_tiled_map_with, read_tiled_tileset};
use sprigg::manifest::{Batch, BatchImport};
use sprigg::source::{Directory, Limits, Source};

use super::item::{Details, Item};
use super::{map, tileset};
use crate::input::Kind;
use crate::{console, tiled_file};

pub(super) fn file(path: &Path, kind: Kind) -> anyhow::Result<Item> {
    let details = if kind == Kind::Map {
        let (read, folder) = tiled_file::map(path, true)?;
        console::problems(&read.warnings);
        Details::Map(map::tiled(&read, &folder).into())
    } else {
        let (read, folder) = tiled_file::tileset(path, true)?;
        console::problems(&read.warnings);
        Details::Tileset(tileset::tiled(&read, &folder).into())
    };
    Ok(Item { id: None, document: path.to_string_lossy().into_owned(), description: None, details })
}

pub(super) fn entries(batch: &Batch, root: &Directory, limits: &Limits, report: &mut Report) -> Vec<Item> {
    let (options, mut items) = (tiled_file::options(true), Vec::new());
    // Many maps share a tileset, which is read and warned of once.
    let mut known = BTreeMap::new();
    for entry in batch.imported_tilesets() {
        let read = read_tiled_tileset(root, entry.path, &options, limits);
        let problems = read.as_ref().map_or_else(|problems| problems, |read| &read.warnings);
        report.extend(problems.iter().map(|problem| entry.locate(problem.clone())));
        let Ok(read) = read else { continue };
        let details = Details::Tileset(tileset::tiled(&read, root).into());
        items.push(item(&entry, entry.written.description.clone(), root, details));
        known.insert(entry.path.to_owned(), read.into());
    }
    for entry in batch.imported_maps() {
        let read =
            read_tiled_map_with(root, entry.path, &options, limits, &mut |path| known.get(path).cloned());
        let problems = read.as_ref().map_or_else(|problems| problems, |read| &read.warnings);
        report.extend(problems.iter().map(|problem| entry.locate(problem.clone())));
        let Ok(read) = read else { continue };
        let details = Details::Map(map::tiled(&read, root).into());
        items.push(item(&entry, entry.written.description.clone(), root, details));
        known.extend(read.tilesets.into_iter().filter_map(|it| Some((it.path.clone()?, it))));
    }
    items
}

fn item<T>(
    entry: &BatchImport<'_, T>,
    description: Option<String>,
    root: &Directory,
    details: Details,
) -> Item {
    Item { id: Some(entry.id.to_string()), document: root.display(entry.document), description, details }
}
