//! Finds the files to pack and reads them, in an order that owes nothing to the command line's.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use sprigg::diagnostic::{Diagnostic, Report};
use sprigg::export::{Input, Naming};
use sprigg::import::codes::{INVALID_SHEET, NOT_A_SHEET, UNSUPPORTED_FORMAT, UNUSED_OPTION};
use sprigg::import::{
    AssetKind, FormatId, Formats, IMAGE_EXTENSIONS, Imported, Importer, SheetOption, SheetOptions, Survey,
};
use sprigg::source::paths::{file_name, has_extension, without_extension};
use sprigg::source::{Directory, LimitExceeded, Limits, Source, is_hidden};

use super::output::{self, Output};
use crate::input::{self, Kind, shown};
use crate::progress::Line;
use crate::{console, files, sheet_flags, tile_frames};

pub(super) struct Found {
    /// Named by its path within the folder that was given, or else by its file's name.
    pub(super) input: Input,
    pub(super) applicable_options: BTreeSet<SheetOption>,
    warnings: Report,
    /// Every file that it was read from, with links followed. Its own is the first.
    pub(super) files: Vec<PathBuf>,
}

/// Sheets sort before images, which may turn out to be their pages.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    is_image: bool,
    name: String,
    real: PathBuf,
    is_from_folder: bool,
    path: PathBuf,
}

/// A file that another one needs, such as an export's image or a linked page, is not packed by itself as well.
pub(super) fn read(
    given: &[PathBuf],
    output: &Output,
    options: &SheetOptions,
    limits: &Limits,
) -> anyhow::Result<Vec<Found>> {
    let mut report = Report::new();
    let (candidates, mut others) = candidates(given, limits, &mut report)?;
    let candidates = without_atlases(candidates, output, limits)?;
    let (here, mut survey) = (Directory::new("").unconfined(), Survey::default());
    for file in candidates.iter().filter(|file| file.is_image) {
        survey.add(&sprigg::edit::path_from(&here, &file.real));
    }
    check_pixels(survey.total(limits.total_pixels, &here, limits), limits)?;
    let (mut sheets, mut parts, mut pixels) = (Vec::<Found>::new(), BTreeSet::new(), 0);
    let (mut folders, line) = (BTreeMap::new(), Line::new());
    for (done, file) in candidates.iter().enumerate() {
        line.show("reading files", done, candidates.len());
        if parts.contains(&file.real) {
            continue;
        }
        let parent = file.path.parent().unwrap_or(&file.path);
        match file.read(folders.entry(parent).or_insert_with(|| crate::tree::around(parent)), options, limits)
        {
            Ok(found) => {
                pixels += found.input.sheet.pages().iter().map(|page| page.area()).sum::<u64>();
                check_pixels(pixels, limits)?;
                report.extend(found.warnings.iter().filter(|it| it.code() != UNUSED_OPTION).cloned());
                if found.files.len() > 1 {
                    parts.extend(found.files[1..].iter().cloned());
                }
                sheets.push(found);
            }
            // A folder of art holds other JSON too, such as manifests and maps.
            Err(problems)
                if file.is_from_folder
                    && matches!(problems.codes()[..], [NOT_A_SHEET | UNSUPPORTED_FORMAT]) =>
            {
                others.push(file.path.clone());
            }
            Err(problems) => report.extend(problems),
        }
    }
    drop(line);
    if report.has_errors() {
        return Err(report.into());
    }
    console::problems(&report);
    others.retain(|file| !parts.contains(&output::resolved(file)));
    name_the_rest(others);
    // A file may have been read alone before the one that needs it.
    let mut needed = BTreeSet::new();
    sheets.reverse();
    sheets.retain(|found| {
        let stands_alone = !needed.contains(&found.files[0]);
        needed.extend(found.files[1..].iter().cloned());
        stands_alone
    });
    Ok(sheets)
}

/// Names the files of the folders that were not packed.
fn name_the_rest(mut files: Vec<PathBuf>) {
    files.sort_unstable();
    files.dedup();
    let (pictures, others): (Vec<_>, Vec<_>) = files.iter().partition(|file| files::is_other_picture(file));
    for picture in pictures {
        console::warning(&format!(
            "left out {}, whose format sprigg does not read; save it as PNG",
            shown(picture)
        ));
    }
    if !others.is_empty() {
        let (total, names) =
            (console::count(others.len(), "file"), console::some_of(others.iter().map(|it| shown(it))));
        console::note(&format!("left out {total} with no frames: {names}"));
    }
}

fn check_pixels(pixels: u64, limits: &Limits) -> Result<(), Diagnostic> {
    Ok(LimitExceeded::check(pixels, "pixels in one atlas", "total_pixels", limits.total_pixels)?)
}

/// The files to read, and the others that the folders hold.
fn candidates(
    given: &[PathBuf],
    limits: &Limits,
    report: &mut Report,
) -> anyhow::Result<(Vec<Candidate>, Vec<PathBuf>)> {
    let (mut found, mut others) = (Vec::new(), Vec::new());
    for path in given {
        if path.is_dir() {
            let names = crate::tree::around(path).list(limits, report).into_iter();
            let is_art = |name: &str| match Formats::new().named(name) {
                Some(format) if format.kind() == AssetKind::Sheet && format.refusal().is_none() => true,
                // Other programs' files end as tilesets do.
                _ => has_extension(name, &["tsx", "tsj", "xml"]) && is_tileset(&path.join(name), limits),
            };
            let (art, rest): (Vec<_>, Vec<_>) =
                names.filter(|name| !is_hidden(name)).partition(|name| is_art(name));
            others.extend(rest.iter().map(|name| path.join(name)));
            found.extend(art.into_iter().map(|name| Candidate::new(path.join(&name), name, true)));
        } else {
            ensure!(
                !Kind::is_pack(path),
                "{} is a baked pack; give the files that it came from",
                shown(path)
            );
            input::refuse_frameless(path, input::kind(path)?)?;
            let name = input::file_name(path)?;
            found.push(Candidate::new(path.clone(), name.into(), false));
        }
    }
    found.sort_unstable();
    found.dedup_by(|a, b| a.name == b.name && a.real == b.real);
    Ok((found, others))
}

/// Leaves out the atlases that this command wrote earlier, unless one is asked for by name.
fn without_atlases(
    mut candidates: Vec<Candidate>,
    output: &Output,
    limits: &Limits,
) -> anyhow::Result<Vec<Candidate>> {
    let earlier: BTreeSet<_> = output.earlier().map(output::resolved).collect();
    let mut written = earlier.clone();
    for file in candidates.iter().filter(|file| has_extension(&file.name, &["json"])) {
        if earlier.contains(&file.real) {
            // Its frames would be lost. Its image, though, is only what `*.png` finds on a second run.
            ensure!(file.is_from_folder, files::overwrites(&file.path));
        } else if file.is_from_folder && output::is_ours(&file.path, limits) {
            console::note(&format!("left out {}, which `sprigg pack` wrote", shown(&file.path)));
            written.extend([file.real.clone(), output::resolved(&file.path.with_extension("png"))]);
        }
    }
    let is_asked_for = |file: &Candidate| !file.is_from_folder && !file.is_image;
    candidates.retain(|file| is_asked_for(file) || !written.contains(&file.real));
    Ok(candidates)
}

impl Candidate {
    fn new(path: PathBuf, name: String, is_from_folder: bool) -> Self {
        let real = fs::canonicalize(&path).unwrap_or_else(|_| path.clone());
        Self { is_image: has_extension(&name, IMAGE_EXTENSIONS), name, real, is_from_folder, path }
    }

    fn read(&self, folder: &Directory, options: &SheetOptions, limits: &Limits) -> Result<Found, Report> {
        let mut options = sheet_flags::for_folder(options, folder);
        let stem = without_extension(&self.name).trim_end_matches(')');
        options.sequence &= stem.ends_with(|letter: char| letter.is_ascii_digit());
        let kind = if !self.is_image && is_tileset(&self.path, limits) {
            AssetKind::Tileset
        } else {
            AssetKind::Sheet
        };
        let read = Importer::new(&Formats::new(), folder, limits)
            .sheet_options(&options)
            .read(file_name(&self.name), Some(kind))?;
        let (files, warnings) = (self.with_others(read.files(), folder), read.warnings().clone());
        let (sheet, pages, naming, applicable_options) = match read {
            Imported::Sheet(read) => {
                let read = read.refuse_losses()?;
                let naming = match read.format {
                    _ if read.is_atlas => Naming::Own,
                    FormatId::IMAGE_SEQUENCE => Naming::Sequence,
                    _ => Naming::Numbered,
                };
                (
                    read.sheet,
                    read.pages.into_iter().filter_map(|it| it.image).collect(),
                    naming,
                    read.applicable_options,
                )
            }
            Imported::Tileset(read) => {
                let (sheet, tiles) = tile_frames::sheet(&self.name, &read.tileset).map_err(|cause| {
                    Diagnostic::new(INVALID_SHEET, cause.to_string()).in_file(self.path.to_string_lossy())
                })?;
                (
                    sheet,
                    read.images.into_iter().filter_map(|it| it.image).collect(),
                    Naming::Tiles(tiles),
                    BTreeSet::new(),
                )
            }
            _ => return Err(Diagnostic::new(NOT_A_SHEET, "this file has no frames").into()),
        };
        let mut input = Input::new(&self.name, sheet, pages);
        (input.label, input.naming) = (self.path.to_string_lossy().into_owned(), naming);
        Ok(Found { input, applicable_options, warnings, files })
    }

    fn with_others(&self, files: &[String], folder: &Directory) -> Vec<PathBuf> {
        let others = files.iter().map(|file| output::resolved(&folder.path_of(file)));
        [self.real.clone()].into_iter().chain(others.filter(|file| *file != self.real)).collect()
    }
}

/// By its content alone.
fn is_tileset(path: &Path, limits: &Limits) -> bool {
    let (formats, file) = (Formats::new(), Directory::new(path).unconfined());
    Importer::new(&formats, &file, limits)
        .format_of("")
        .is_some_and(|format| format.kind() == AssetKind::Tileset)
}
