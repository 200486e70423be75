//! Says what a `PATH` on the command line is, and reads the kinds that stand alone.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};
use serde::de::IgnoredAny;
use sprigg::assets::{Loader, Packing, Prepared};
use sprigg::diagnostic::{Diagnostic, Report, Text, did_you_mean, quote};
use sprigg::import::codes::NOT_AN_IMAGE;
use sprigg::import::{ImportedSheet, SheetOptions, TiledKind, read_sheet};
use sprigg::manifest::codes::{UNKNOWN_MATERIAL, UNKNOWN_PROGRAM};
use sprigg::manifest::{Document, Imports, Index};
use sprigg::pack::Pack;
use sprigg::source::{Directory, Limits};

use crate::sheet_flags::SheetFlags;
use crate::usage::Usage;
use crate::{console, files, font_file, progress, sheet_flags, tiled_file, tree};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Tree,
    Pack,
    Index,
    Imports,
    Manifest,
    Sheet,
    Font,
    /// One of Tiled's files, as is a `Tileset`.
    Map,
    Tileset,
}

impl Kind {
    /// Indexes and imports files go by name, as they do in a tree. The rest go by content.
    pub(crate) fn of(path: &Path, limits: &Limits) -> anyhow::Result<Self> {
        if path.is_dir() {
            return Ok(Self::Tree);
        }
        if is_pack(path) {
            return Ok(Self::Pack);
        }
        // A pipe can be read only once, and has no folder in which a sheet's images could lie.
        if !path.is_file() {
            return Ok(Self::Manifest);
        }
        Ok(match path.file_name().and_then(|name| name.to_str()) {
            Some(Index::FILE_NAME) => Self::Index,
            Some(Imports::FILE_NAME) => Self::Imports,
            _ => {
                let bytes = files::read(path, limits)?;
                match tiled_file::kind(path, &bytes) {
                    Some(TiledKind::Map) => Self::Map,
                    Some(TiledKind::Tileset) => Self::Tileset,
                    Some(_) => return Err(tiled_file::lone_template(path)),
                    None if is_manifest(&bytes) => Self::Manifest,
                    None if font_file::is_font(path, &bytes) => Self::Font,
                    None => Self::Sheet,
                }
            }
        })
    }
}

/// By its first bytes. Its name only decides who explains a file that is missing, or too damaged to recognise.
pub(crate) fn is_pack(path: &Path) -> bool {
    let mut start = [0; Pack::MAGIC.len()];
    let has_magic = path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == Pack::MAGIC;
    has_magic
        || (!path.is_dir() && path.extension().is_some_and(|end| end.eq_ignore_ascii_case(Pack::EXTENSION)))
}

/// Loads a tree for a command that takes one asset from it, and so has no use for atlas pages or masks.
pub(crate) fn prepare(loader: Loader) -> Result<Prepared, Report> {
    progress::shown(loader.packing(Packing::off()).hit_threshold(None), Loader::prepare)
}

/// The files that a tree's or a pack's assets were read from.
pub(crate) fn files_of(root: &Path, tree: &Prepared) -> Vec<PathBuf> {
    let files = (tree.assets().iter().flat_map(|asset| asset.files.iter().chain([&asset.document])))
        .chain(tree.maps().iter().flat_map(|map| &map.files))
        .chain(tree.fonts().iter().flat_map(|font| &font.files));
    files.map(|file| root.join(file)).chain([root.into()]).collect()
}

#[expect(clippy::zero_sized_map_values, reason = "a set would be read from an array, not an object")]
fn is_manifest(bytes: &[u8]) -> bool {
    const HINTS: [&str; 6] = ["namespace", "sprites", "tilesets", "programs", "materials", "manifests"];
    let Ok(text) = Text::decode("", bytes) else { return false };
    match serde_json::from_str::<BTreeMap<String, IgnoredAny>>(text.as_str()) {
        Ok(root) => {
            let has = |key| root.contains_key(key);
            let is_sheet = ["frames", "textures", "w", "h"].into_iter().any(has);
            has("asset_class") || (!is_sheet && HINTS.into_iter().any(has))
        }
        // Either reader reports the syntax error; a manifest's goes on to find more.
        Err(_) => text.as_str().trim_start().starts_with('{') && text.as_str().contains("asset_class"),
    }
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
    limits: &Limits,
) -> anyhow::Result<(ImportedSheet, Directory)> {
    let name = path.file_name().and_then(|name| name.to_str());
    let name = name.with_context(|| format!("the name of {} is not Unicode; rename it", shown(path)))?;
    let folder = tree::around(path.parent().unwrap_or(path));
    let options = sheet_flags::for_folder(options, &folder);
    let sheet = progress::during("reading the sheet", || read_sheet(&folder, name, &options, limits))
        .map_err(|report| unreadable(path, report))?;
    flags.check(&shown(path), |option| sheet.applicable_options.contains(&option))?;
    Ok((sheet, folder))
}

fn unreadable(path: &Path, report: Report) -> anyhow::Error {
    const CLAIMS: [&str; 8] = ["png", "apng", "gif", "jpg", "jpeg", "bmp", "tga", "json"];
    let claims = path.extension().is_some_and(|end| CLAIMS.iter().any(|it| end.eq_ignore_ascii_case(it)));
    // Whatever is not recognised is tried as an image last, which says little of a table or a script.
    if report.codes() == [NOT_AN_IMAGE] && !claims { unknown_kind(path) } else { report.into() }
}

fn unknown_kind(path: &Path) -> anyhow::Error {
    anyhow!(
        "{} is not a sprite sheet, an image, a font, a map, a tileset, a graphics tree or a manifest",
        shown(path)
    )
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
    let alone =
        [(Kind::Sheet, "sheet"), (Kind::Font, "font"), (Kind::Map, "map"), (Kind::Tileset, "tileset")];
    let noun = alone.into_iter().find(|(alone, _)| *alone == kind).map(|(_, noun)| noun);
    let path = shown(path);
    match noun {
        Some(noun) if asset.is_some() => {
            Err(Usage(format!("{path} is one {noun}, with no assets to choose from; leave out `--asset`")))
        }
        _ if kind == Kind::Sheet => Ok(()),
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
