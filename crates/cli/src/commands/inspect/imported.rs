//! Sheets, tilesets and maps in other tools' formats, alone or listed in a tree. What they name may be missing.

use std::collections::BTreeMap;
use std::path::Path;

use sprigg::diagnostic::Report;
use sprigg::import::{AssetKind, Imported, Missing};
use sprigg::manifest::{Batch, BatchImport, Id};
use sprigg::source::{Directory, Limits, Source};

use super::drawable::{self, Extras};
use super::item::{Details, Item};
use super::{map, tileset, world};
use crate::sheet_flags::SheetFlags;
use crate::{console, input, limits, progress};

pub(super) fn file(
    path: &Path,
    kind: AssetKind,
    flags: &SheetFlags,
    limits: &Limits,
) -> anyhow::Result<Item> {
    let (read, folder) = if kind == AssetKind::Sheet {
        let mut options = flags.options(limits)?;
        options.allow_missing_images = true;
        input::sheet(path, flags, &options).map(|(sheet, folder)| (Imported::Sheet(sheet.into()), folder))?
    } else {
        input::import(path, |importer, _, name| importer.missing(Missing::Anything).open(name))?
    };
    console::problems(read.warnings());
    let details = details(&read, &folder, None);
    Ok(Item { id: None, document: path.to_string_lossy().into_owned(), description: None, details })
}

pub(super) fn entries(batch: &Batch, root: &Directory, report: &mut Report) -> Vec<Item> {
    let (loader, mut list) = (limits::loader(root.clone()), List { root, report, items: Vec::new() });
    let importer = loader.importer().missing(Missing::Anything);
    for entry in
        progress::counted("reading sprites", batch.imported_sprites().collect::<Vec<_>>().into_iter())
    {
        let Ok(options) = loader.import_options(&entry).map_err(|problems| list.report.extend(problems))
        else {
            continue;
        };
        let read = importer.sheet_options(&options).read(entry.path, Some(AssetKind::Sheet));
        list.add(&entry, entry.written.description.as_ref(), entry.written.shader.as_ref(), read);
    }
    // Many maps share a tileset, which is read and warned of once.
    let mut known = BTreeMap::new();
    for entry in batch.imported_tilesets() {
        let read = importer.read(entry.path, Some(AssetKind::Tileset));
        if let Some(Imported::Tileset(read)) =
            list.add(&entry, entry.written.description.as_ref(), None, read)
        {
            known.insert(entry.path.to_owned(), read.into());
        }
    }
    for entry in batch.imported_maps() {
        let read = importer.sharing(&|path| known.get(path).cloned()).read(entry.path, Some(AssetKind::Map));
        if let Some(Imported::Map(read)) = list.add(&entry, entry.written.description.as_ref(), None, read) {
            known.extend(read.tilesets.into_iter().filter_map(|it| Some((it.path.clone()?, it))));
        }
    }
    list.items
}

struct List<'a> {
    root: &'a Directory,
    report: &'a mut Report,
    items: Vec<Item>,
}

impl List<'_> {
    fn add<T>(
        &mut self,
        entry: &BatchImport<'_, T>,
        description: Option<&String>,
        material: Option<&Id>,
        read: Result<Imported, Report>,
    ) -> Option<Imported> {
        let problems = read.as_ref().map_or_else(|problems| problems, Imported::warnings);
        self.report.extend(problems.iter().map(|problem| entry.locate(problem.clone())));
        let (read, id) = (read.ok()?, Some(entry.id.to_string()));
        let (document, details) =
            (self.root.display(entry.document), details(&read, self.root, material.map(Id::as_str)));
        self.items.push(Item { id, document, description: description.cloned(), details });
        Some(read)
    }
}

fn details(read: &Imported, source: &Directory, material: Option<&str>) -> Details {
    let shown = |path: &String| source.display(path);
    match read {
        Imported::Map(read) => Details::Map(map::tiled(read, source).into()),
        Imported::World(read) => {
            let find = |map: &str| {
                read.maps.get(map).map(|it| (&it.map, it.files.first().map_or(map.into(), shown)))
            };
            Details::World(world::describe(
                (&read.world, &read.others),
                read.format.0,
                read.files.iter().map(shown).collect(),
                find,
            ))
        }
        Imported::Tileset(read) => Details::Tileset(tileset::tiled(read, source).into()),
        Imported::Sheet(read) => {
            let extras = Extras {
                format: Some(read.format),
                files: read.files.iter().map(shown).collect(),
                pages: read
                    .pages
                    .iter()
                    .map(|page| (page.path.as_ref().map(shown), page.image.is_none()))
                    .collect(),
                material,
                ..Extras::default()
            };
            Details::Sheet(drawable::sheet(&read.sheet, &extras).into())
        }
        _ => unreachable!("fonts are read apart"),
    }
}
