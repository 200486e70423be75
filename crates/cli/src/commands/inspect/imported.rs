//! Sheets in other tools' formats, alone or listed in a tree. Their images may be missing.

use std::path::Path;

use sprigg::assets::Loader;
use sprigg::diagnostic::Report;
use sprigg::import::{ImportedSheet, read_sheet};
use sprigg::manifest::{BatchImport, Id, SpriteImport};
use sprigg::source::{Directory, Limits, Source};

use super::drawable::{self, Extras};
use super::item::{Details, Item};
use crate::sheet_flags::SheetFlags;
use crate::{console, input};

pub(super) fn file(path: &Path, flags: &SheetFlags, limits: &Limits) -> anyhow::Result<Item> {
    let mut options = flags.options(limits)?;
    options.allow_missing_images = true;
    let (sheet, folder) = input::sheet(path, flags, &options, limits)?;
    console::problems(&sheet.warnings);
    let details = details(&sheet, &folder, None);
    Ok(Item { id: None, document: path.to_string_lossy().into_owned(), description: None, details })
}

pub(super) fn entry(
    entry: &BatchImport<'_, SpriteImport>,
    root: &Directory,
    limits: &Limits,
    report: &mut Report,
) -> Option<Item> {
    let options = Loader::new(root.clone()).limits(limits.clone()).import_options(entry);
    let mut options = options.map_err(|problems| report.extend(problems)).ok()?;
    options.allow_missing_images = true;
    let read = read_sheet(root, entry.path, &options, limits);
    let problems = read.as_ref().map_or_else(|problems| problems, |sheet| &sheet.warnings);
    report.extend(problems.iter().map(|problem| entry.locate(problem.clone())));
    Some(Item {
        details: details(&read.ok()?, root, entry.written.shader.as_ref().map(Id::as_str)),
        id: Some(entry.id.to_string()),
        document: root.display(entry.document),
        description: entry.written.description.clone(),
    })
}

fn details(sheet: &ImportedSheet, source: &Directory, material: Option<&str>) -> Details {
    let shown = |path: &String| source.display(path);
    let extras = Extras {
        format: Some(sheet.format),
        files: sheet.files.iter().map(shown).collect(),
        pages: sheet.pages.iter().map(|page| (page.path.as_ref().map(shown), page.image.is_none())).collect(),
        material,
        ..Extras::default()
    };
    Details::Sheet(drawable::sheet(&sheet.sheet, &extras).into())
}
