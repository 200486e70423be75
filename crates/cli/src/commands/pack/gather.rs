//! Finds the files to pack and reads them, in an order that owes nothing to the command line's.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use sprigg::diagnostic::{Diagnostic, Report};
use sprigg::grid::CellIndex;
use sprigg::import::codes::{INVALID_SHEET, NOT_A_SHEET, UNUSED_OPTION};
use sprigg::import::{SheetFormat, SheetOption, SheetOptions, TiledKind, read_sheet};
use sprigg::pixels::Image;
use sprigg::sheet::Sheet;
use sprigg::source::{Directory, LimitExceeded, Limits, Source, is_hidden};

use super::output::{self, Output};
use crate::input::{self, shown};
use crate::progress::Line;
use crate::{console, files, overwrite, sheet_flags, tile_frames, tiled_file};

const IMAGES: [&str; 7] = ["png", "apng", "jpg", "jpeg", "bmp", "gif", "tga"];
const SHEETS: [&str; 6] = ["ase", "aseprite", "json", "fofrm", "frm", "fr0"];
/// Other programs' files end so too, so these are taken only for their content.
const TILESETS: [&str; 3] = ["tsx", "tsj", "xml"];

pub(super) struct Found {
    /// Its path within the folder that was given, or else its file's name.
    pub(super) name: String,
    pub(super) path: PathBuf,
    pub(super) sheet: Sheet,
    pub(super) pages: Vec<Image>,
    pub(super) origin: Origin,
    pub(super) applicable_options: BTreeSet<SheetOption>,
    warnings: Report,
    /// Every file that it was read from, with links followed. Its own is the first.
    pub(super) files: Vec<PathBuf>,
}

#[derive(PartialEq, Eq)]
pub(super) enum Origin {
    Sheet(SheetFormat),
    /// With each frame's tile.
    Tileset(Vec<CellIndex>),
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
    line: &Line,
) -> anyhow::Result<Vec<Found>> {
    let mut report = Report::new();
    let (candidates, mut others) = candidates(given, limits, &mut report)?;
    let candidates = without_atlases(candidates, output, limits)?;
    check_pixels(candidates.iter().filter_map(|file| declared_pixels(&file.real, limits)).sum(), limits)?;
    let (mut sheets, mut parts, mut pixels) = (Vec::<Found>::new(), BTreeSet::new(), 0);
    let mut folders = BTreeMap::new();
    for (done, file) in candidates.iter().enumerate() {
        line.show("reading files", done, candidates.len());
        if parts.contains(&file.real) {
            continue;
        }
        let parent = file.path.parent().unwrap_or(&file.path);
        match file.read(folders.entry(parent).or_insert_with(|| crate::tree::around(parent)), options, limits)
        {
            Ok(found) => {
                pixels += found.sheet.pages().iter().map(|page| page.area()).sum::<u64>();
                check_pixels(pixels, limits)?;
                report.extend(found.warnings.iter().filter(|it| it.code() != UNUSED_OPTION).cloned());
                if found.files.len() > 1 {
                    parts.extend(found.files[1..].iter().cloned());
                }
                sheets.push(found);
            }
            // A folder of art holds other JSON too, such as manifests and maps.
            Err(problems) if file.is_from_folder && problems.codes() == [NOT_A_SHEET] => {
                others.push(file.path.clone());
            }
            Err(problems) => report.extend(problems),
        }
    }
    line.clear();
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

/// What a PNG's header says, so that too many large ones are refused before they take the memory.
fn declared_pixels(file: &Path, limits: &Limits) -> Option<u64> {
    let start = overwrite::start_of(file, 64);
    let (width, height) = png::Decoder::new(Cursor::new(start)).read_header_info().ok()?.size();
    limits.check_image(width, height).ok().map(|()| u64::from(width) * u64::from(height))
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
            let is_tileset = |name: &str| {
                files::read(&path.join(name), limits)
                    .is_ok_and(|it| TiledKind::detect(&it) == Some(TiledKind::Tileset))
            };
            let is_art = |name: &str| {
                ends_in(name, &IMAGES)
                    || ends_in(name, &SHEETS)
                    || (ends_in(name, &TILESETS) && is_tileset(name))
            };
            let (art, rest): (Vec<_>, Vec<_>) =
                names.filter(|name| !is_hidden(name)).partition(|name| is_art(name));
            others.extend(rest.iter().map(|name| path.join(name)));
            found.extend(art.into_iter().map(|name| Candidate::new(path.join(&name), name, true)));
        } else {
            ensure!(
                !input::is_pack(path),
                "{} is a baked pack; give the files that it came from",
                shown(path)
            );
            match tiled_file::kind_on_disk(path) {
                Some(TiledKind::Map) => return Err(tiled_file::map_has_no_frames(path)),
                Some(TiledKind::Template) => return Err(tiled_file::lone_template(path)),
                _ => {}
            }
            let name = path.file_name().unwrap_or(path.as_os_str()).to_str();
            let name =
                name.with_context(|| format!("the name of {} is not Unicode; rename it", shown(path)))?;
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
    for file in candidates.iter().filter(|file| ends_in(&file.name, &["json"])) {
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
        Self { is_image: ends_in(&name, &IMAGES), name, real, is_from_folder, path }
    }

    fn read(&self, folder: &Directory, options: &SheetOptions, limits: &Limits) -> Result<Found, Report> {
        if !self.is_image && tiled_file::kind_on_disk(&self.path) == Some(TiledKind::Tileset) {
            return self.read_tileset();
        }
        let mut options = sheet_flags::for_folder(options, folder);
        let stem = self.name.rsplit_once('.').map_or("", |(stem, _)| stem.trim_end_matches(')'));
        options.sequence &= stem.ends_with(|letter: char| letter.is_ascii_digit());
        let read = read_sheet(folder, self.name.rsplit('/').next().unwrap_or_default(), &options, limits)?;
        let read = read.refuse_losses()?;
        Ok(Found {
            name: self.name.clone(),
            path: self.path.clone(),
            files: self.with_others(&read.files, folder),
            sheet: read.sheet,
            pages: read.pages.into_iter().filter_map(|page| page.image).collect(),
            origin: Origin::Sheet(read.format),
            applicable_options: read.applicable_options,
            warnings: read.warnings,
        })
    }

    fn read_tileset(&self) -> Result<Found, Report> {
        let (read, folder) = tiled_file::tileset(&self.path, false)?;
        let (sheet, tiles) = tile_frames::sheet(&self.name, &read.tileset).map_err(|cause| {
            Diagnostic::new(INVALID_SHEET, cause.to_string()).in_file(self.path.to_string_lossy())
        })?;
        Ok(Found {
            name: self.name.clone(),
            path: self.path.clone(),
            files: self.with_others(&read.files, &folder),
            sheet,
            pages: read.images.into_iter().filter_map(|it| it.image).collect(),
            origin: Origin::Tileset(tiles),
            applicable_options: BTreeSet::new(),
            warnings: read.warnings,
        })
    }

    fn with_others(&self, files: &[String], folder: &Directory) -> Vec<PathBuf> {
        let others = files.iter().map(|file| output::resolved(&folder.path_of(file)));
        [self.real.clone()].into_iter().chain(others.filter(|file| *file != self.real)).collect()
    }
}

fn ends_in(name: &str, extensions: &[&str]) -> bool {
    Path::new(name).extension().is_some_and(|end| extensions.iter().any(|it| end.eq_ignore_ascii_case(it)))
}
