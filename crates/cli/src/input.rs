//! Says what a `PATH` on the command line is, and reads the kinds that stand alone.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};
pub(crate) use sprigg::assets::PathKind as Kind;
use sprigg::assets::{Loader, Packing, Prepared};
use sprigg::diagnostic::{Diagnostic, Report, Text, did_you_mean, quote};
use sprigg::import::{AssetKind, Formats, ImportedSheet, Importer, SheetOptions};
use sprigg::manifest::Document;
use sprigg::manifest::codes::{UNKNOWN_MATERIAL, UNKNOWN_PROGRAM};
use sprigg::source::{Directory, Limits};

use crate::sheet_flags::SheetFlags;
use crate::usage::Usage;
use crate::{console, files, limits, progress, sheet_flags, tree};

pub(crate) fn kind(path: &Path) -> Result<Kind, Diagnostic> {
    Kind::of(path, &Formats::new(), &limits::chosen())
}

pub(crate) fn file_name(path: &Path) -> anyhow::Result<&str> {
    let name = path.file_name().and_then(|name| name.to_str());
    name.with_context(|| format!("the name of {} is not Unicode; rename it", shown(path)))
}

/// Has `read` take a file that stands alone, by its name. The paths that it gives are those of the folder.
pub(crate) fn import<T>(
    path: &Path,
    read: impl FnOnce(Importer<'_>, &Directory, &str) -> Result<T, Report>,
) -> anyhow::Result<(T, Directory)> {
    let (name, folder) = (file_name(path)?, tree::around(path.parent().unwrap_or(path)));
    let work = || read(Importer::new(&Formats::new(), &folder, &limits::chosen()), &folder, name);
    Ok((progress::during("reading", work)?, folder))
}

pub(crate) fn refuse_frameless(path: &Path, kind: Kind) -> anyhow::Result<()> {
    let (kind, command) = match kind {
        Kind::Asset(AssetKind::Sheet | AssetKind::Tileset) => return Ok(()),
        Kind::Asset(kind @ AssetKind::Font) => (kind, "see it with `sprigg text --font`"),
        Kind::Asset(kind) => (kind, "draw it with `sprigg render`"),
        _ => return Ok(()),
    };
    bail!("{} is a {kind}, which has no frames; {command}", shown(path))
}

/// Opens a pack, or [prepares](prepare) a tree.
pub(crate) fn tree_or_pack(root: &Path) -> Result<Prepared, Report> {
    if Kind::is_pack(root) {
        Prepared::open_pack(root, &limits::chosen())
    } else {
        prepare(limits::loader(tree::open(root)))
    }
}

/// Loads a tree for a command that takes one asset from it, and so has no use for atlas pages or masks.
pub(crate) fn prepare(loader: Loader) -> Result<Prepared, Report> {
    progress::shown(loader.packing(Packing::off()).hit_threshold(None), Loader::prepare)
}

/// The files that a tree's or a pack's assets were read from.
pub(crate) fn files_of(root: &Path, tree: &Prepared) -> Vec<PathBuf> {
    let files = (tree.assets().iter().flat_map(|asset| asset.files.iter().chain([&asset.document])))
        .chain(tree.maps().iter().flat_map(|map| &map.files))
        .chain(tree.worlds().iter().flat_map(|world| &world.files))
        .chain(tree.fonts().iter().flat_map(|font| &font.files));
    files.map(|file| root.join(file)).chain([root.into()]).collect()
}

/// The tree that a file belongs to or, outside any, the file's own folder.
pub(crate) fn root_of(file: &Path) -> Directory {
    let folder = file.parent().unwrap_or(file);
    tree::open(tree::enclosing(folder).as_deref().unwrap_or(folder))
}

/// Whether another index may well define what a part of a tree lacks.
pub(crate) fn may_be_defined_elsewhere(problem: &Diagnostic) -> bool {
    [UNKNOWN_MATERIAL, UNKNOWN_PROGRAM].contains(&problem.code())
}

/// Reads a sheet file with the `options` that its `flags` make, and refuses a flag that does not apply to it.
/// The sheet's paths are those of the folder that comes with it.
pub(crate) fn sheet(
    path: &Path,
    flags: &SheetFlags,
    options: &SheetOptions,
) -> anyhow::Result<(ImportedSheet, Directory)> {
    let (sheet, folder) = import(path, |importer, folder, name| {
        importer.sheet_options(&sheet_flags::for_folder(options, folder)).sheet(name)
    })?;
    flags.check(&shown(path), |option| sheet.applicable_options.contains(&option))?;
    Ok((sheet, folder))
}

/// Reads one manifest and shows its warnings.
pub(crate) fn manifest(path: &Path, limits: &Limits) -> anyhow::Result<Document> {
    let text = Text::decode(path.to_string_lossy(), &files::read(path, limits)?);
    // A page of syntax errors would not help someone who piped in a picture or a table.
    let text = text.ok().filter(|text| text.as_str().trim_start().starts_with('{'));
    let Some(text) = text else { bail!("{} is not a manifest; name a sheet by its own path", shown(path)) };
    let (document, mut report) = Document::read(&text, limits);
    report.sort();
    match document {
        Some(document) if !report.has_errors() => {
            console::problems(&report);
            Ok(document)
        }
        _ => Err(report.into()),
    }
}

/// Refuses what makes sense only for another kind of `PATH`. A sheet's flags are checked when it is read.
pub(crate) fn check_flags(
    path: &Path,
    kind: Kind,
    asset: Option<&str>,
    flags: &SheetFlags,
) -> Result<(), Usage> {
    let noun = if let Kind::Asset(kind) = kind { Some(kind) } else { None };
    let path = shown(path);
    match noun {
        Some(noun) if asset.is_some() => {
            Err(Usage(format!("{path} is one {noun}, with no assets to choose from; leave out `--asset`")))
        }
        Some(AssetKind::Sheet) => Ok(()),
        Some(noun) => flags.check(&format!("{path}, which is a {noun}"), |_| false),
        None => flags.check(&format!("{path}, which says how its own assets are read"), |_| false),
    }
}

pub(crate) fn unknown_asset(path: &Path, id: &str, known: &[&str]) -> anyhow::Error {
    let in_another_namespace =
        known.iter().copied().find(|it| it.rsplit(':').next() == id.rsplit(':').next());
    let hint = match did_you_mean(id, known.iter().copied()).or(in_another_namespace) {
        Some(meant) => format!("; did you mean {}?", quote(meant)),
        None if known.is_empty() => ", nor any other".into(),
        None => format!("; it has {}", console::some_of(known.iter().map(|id| quote(id)))),
    };
    anyhow!("{} has no asset {}{hint}", shown(path), quote(id))
}

/// A path as a message quotes it.
pub(crate) fn shown(path: &Path) -> String {
    quote(&path.to_string_lossy())
}
