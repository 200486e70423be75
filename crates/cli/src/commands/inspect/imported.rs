//! Sheets in other tools' formats, alone or listed in a tree. Their images may be missing.

use std::path::Path;

use sprigg::diagnostic::{Diagnostic, Report};
use sprigg::import::{GridOptions, ImportedSheet, SheetOptions, read_platform, read_sheet};
use sprigg::manifest::codes::INVALID_VALUE;
use sprigg::manifest::{BatchImport, Id, ImportPlatform};
use sprigg::sheet::{FrameIndex, PlayOrder, Tag};
use sprigg::source::{Directory, Limits, Source};

use super::drawable::{self, Extras};
use super::item::{Details, Item};
use crate::{input, sheet_flags};

pub(super) fn file(path: &Path, mut options: SheetOptions, limits: &Limits) -> anyhow::Result<Item> {
    options.allow_missing_images = true;
    let (sheet, folder) = input::sheet(path, &options, limits)?;
    let details = details(&sheet, &folder, None);
    Ok(Item { id: None, document: path.to_string_lossy().into_owned(), description: None, details })
}

pub(super) fn entry(
    entry: &BatchImport<'_>,
    root: &Directory,
    limits: &Limits,
    report: &mut Report,
) -> Option<Item> {
    let read =
        options(entry, root, limits).and_then(|options| read_sheet(root, entry.path, &options, limits));
    let problems = read.as_ref().map_or_else(|problems| problems, |sheet| &sheet.warnings);
    report.extend(problems.iter().map(|problem| entry.locate(problem.clone())));
    Some(Item {
        details: details(&read.ok()?, root, entry.sprite.shader.as_ref().map(Id::as_str)),
        id: Some(entry.id.to_string()),
        document: root.display(entry.document),
        description: entry.sprite.description.clone(),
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

fn options(entry: &BatchImport<'_>, root: &Directory, limits: &Limits) -> Result<SheetOptions, Report> {
    let (sprite, mut options) = (entry.sprite, SheetOptions::default());
    options.allow_missing_images = true;
    options.pivot = sprite.pivot;
    options.pivot_slice.clone_from(&sprite.pivot_slice);
    options.frame_duration = sprite.frame_duration;
    options.layers.clone_from(&sprite.layers);
    options.exclude_layers.clone_from(&sprite.exclude_layers);
    options.sequence = sprite.sequence;
    options.grid = sprite.grid.map(|written| {
        let mut grid = GridOptions::new(written.frame);
        (grid.margin, grid.spacing, grid.count) = (written.margin, written.spacing, written.count);
        grid
    });
    for (name, written) in &sprite.tags {
        let mut tag = Tag::new(name.as_str(), FrameIndex(written.from)..=FrameIndex(written.to));
        let order = PlayOrder::ALL.iter().find(|order| order.name() == written.order.name());
        (tag.order, tag.repeat) = (order.copied().unwrap_or_default(), written.repeat);
        options.tags.push(tag);
    }
    options.platform_mode.clone_from(&sprite.platform_mode);
    options.ignore_pixel_aspect = sprite.ignore_pixel_aspect;
    (options.directions, options.cycle_colors) = (sprite.directions, sprite.cycle_colors);
    options.state.clone_from(&sprite.state);
    options.action.clone_from(&sprite.action);
    options.palette = entry.palette.map(String::from);
    options.pixel_encoding = sprite.encoding.map(|it| sheet_flags::encoding(it.name()));
    options.byte_order = sprite.byte_order.map(|it| sheet_flags::byte_order(it.name())).unwrap_or_default();
    if let Some(pack) = entry.platform_pack {
        let name = root.display(pack);
        let bytes = root.read(pack, limits).map_err(|cause| cause.into_diagnostic(&name))?;
        options.platform = Some(read_platform(&name, &bytes, limits)?);
    } else if let Some(ImportPlatform::BuiltIn(name)) = &sprite.platform {
        let unknown = Diagnostic::new(INVALID_VALUE, "there is no such platform");
        let platform = sheet_flags::platform(name).map_err(|known| unknown.with_advice(known));
        options.platform = Some(platform.map_err(|problem| entry.locate_platform(problem))?);
    }
    Ok(options)
}
