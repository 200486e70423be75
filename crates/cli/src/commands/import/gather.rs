//! Reads the files given, and works out which of them belong together.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use sprigg::diagnostic::{Diagnostic, Report};
use sprigg::import::codes::NOT_A_SHEET;
use sprigg::import::{FontFormat, ImportedTileset, SheetFormat, SheetOptions, TiledKind, read_sheet};
use sprigg::source::{Directory, Limits, ReadError, Source};

use super::names::series;
use crate::font_file::{self, FontFileFlags};
use crate::{files, limits, sheet_flags, tiled_file};

const IMAGE_EXTENSIONS: [&str; 6] = ["png", "jpg", "jpeg", "bmp", "gif", "tga"];

/// One asset to import.
pub(super) struct Found {
    /// The absolute path of every file that it needs. The first is the one to list.
    pub(super) files: Vec<PathBuf>,
    pub(super) content: Content,
    pub(super) warnings: Report,
}

pub(super) enum Content {
    Sheet(Box<Sheet>),
    Font(FontFormat),
    Map,
    Tileset(Box<ImportedTileset>),
}

pub(super) struct Sheet {
    /// The palette that was given, if it was used. It is not among the files, since nothing finds it by its place.
    pub(super) palette: Option<PathBuf>,
    pub(super) format: SheetFormat,
    /// They name no palette.
    pub(super) options: SheetOptions,
}

impl Content {
    pub(super) const fn noun(&self) -> &'static str {
        match self {
            Self::Sheet(_) => "sprite",
            Self::Font(_) => "font",
            Self::Map => "map",
            Self::Tileset(_) => "tileset",
        }
    }
}

impl Found {
    pub(super) fn is_sequence(&self) -> bool {
        matches!(&self.content, Content::Sheet(sheet) if sheet.options.sequence)
    }
}

/// A file that another one needs, such as a linked page or an export's image, makes no asset of its own.
/// A map's tileset does, since only an asset has rules that a game can find.
pub(super) fn read(
    given: &[PathBuf],
    options: &SheetOptions,
    font_flags: &FontFileFlags,
    finds_sequences: bool,
) -> Result<Vec<Found>, Report> {
    let mut seen = BTreeSet::new();
    let given = given.iter().map(PathBuf::as_path).filter(|file| seen.insert(absolute(file)));
    let (images, mut others): (Vec<_>, Vec<_>) = given.partition(|file| is_image(file));
    others.sort_by_cached_key(|file| tiled_file::kind_on_disk(file) == Some(TiledKind::Template));
    let (mut all, mut problems) = (Vec::new(), Report::new());
    let mut add = |all: &mut Vec<Found>, files: &[&Path]| {
        let kind = Some(files[0]).filter(|file| !is_image(file)).and_then(tiled_file::kind_on_disk);
        if kind != Some(TiledKind::Tileset)
            && all.iter().any(|found| found.files.contains(&absolute(files[0])))
        {
            return;
        }
        let read = kind.map(|kind| tiled(files[0], kind)).or_else(|| font(files[0], font_flags));
        match read.unwrap_or_else(|| sheet(files, options)) {
            Ok(new) => {
                all.retain(|old| {
                    matches!(old.content, Content::Tileset(_)) || !new.files.contains(&old.files[0])
                });
                all.push(new);
            }
            Err(report) => problems.extend(report),
        }
    };
    for file in others {
        add(&mut all, &[file]);
    }

    let pages: BTreeSet<_> = all.iter().flat_map(|found| &found.files).collect();
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for file in images.into_iter().filter(|file| !pages.contains(&absolute(file))) {
        let whole = absolute(file);
        let series = series(&whole)
            .filter(|_| finds_sequences && font_flags.widths.is_none() && options.grid.is_none());
        groups.entry(series.ok_or(whole)).or_default().push(file);
    }
    for files in groups.values() {
        add(&mut all, files);
    }
    if problems.has_errors() { Err(problems) } else { Ok(all) }
}

fn tiled(file: &Path, kind: TiledKind) -> Result<Found, Report> {
    let on_disk = |files: &[String], folder: &Directory| files.iter().map(|it| folder.path_of(it)).collect();
    match kind {
        TiledKind::Map => {
            let (read, folder) = tiled_file::map(file, false)?;
            Ok(Found { files: on_disk(&read.files, &folder), content: Content::Map, warnings: read.warnings })
        }
        TiledKind::Tileset => {
            let (read, folder) = tiled_file::tileset(file, false)?;
            let (files, warnings) = (on_disk(&read.files, &folder), read.warnings.clone());
            Ok(Found { files, content: Content::Tileset(read.into()), warnings })
        }
        _ => Err(Diagnostic::new(NOT_A_SHEET, tiled_file::lone_template(file).to_string()).into()),
    }
}

/// Reads a file if it is a font. One that cannot be opened is left for the reader of sheets to explain.
fn font(file: &Path, flags: &FontFileFlags) -> Option<Result<Found, Report>> {
    let is_font = || files::read(file, &limits::chosen()).is_ok_and(|bytes| font_file::is_font(file, &bytes));
    (flags.widths.is_some() || is_font()).then(|| {
        let (read, folder) = flags.read(file, false)?;
        let files = read.files.iter().map(|file| folder.path_of(file)).collect();
        Ok(Found { files, content: Content::Font(read.format), warnings: read.warnings })
    })
}

/// Reads one file, or several in one folder as a sequence.
fn sheet(files: &[&Path], options: &SheetOptions) -> Result<Found, Report> {
    let name = |file: &Path| file.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let folder =
        Directory::new(files[0].parent().filter(|_| files[0].file_name().is_some()).unwrap_or(files[0]))
            .unconfined();
    let (mut options, limits) = (sheet_flags::for_folder(options, &folder), limits::chosen());
    let read = if files.len() > 1 {
        options.sequence = true;
        let frames = Frames { folder: &folder, names: files.iter().map(|file| name(file)).collect() };
        read_sheet(&frames, &name(files[0]), &options, &limits)?
    } else {
        read_sheet(&folder, &name(files[0]), &options, &limits)?
    };
    let given =
        options.palette.take().and_then(|path| folder.find(&path, &limits)).map(|path| folder.path_of(&path));
    let mut files: Vec<_> = read.files.iter().map(|file| folder.path_of(file)).collect();
    let palette = files
        .iter()
        .rposition(|file| Some(file) == given.as_ref())
        .filter(|&at| at > 0)
        .map(|at| files.remove(at));
    let content = Content::Sheet(Sheet { palette, format: read.format, options }.into());
    Ok(Found { files, content, warnings: read.warnings })
}

fn absolute(file: &Path) -> PathBuf {
    Directory::new(file).path_of("")
}

fn is_image(file: &Path) -> bool {
    file.extension().is_some_and(|end| IMAGE_EXTENSIONS.iter().any(|known| end.eq_ignore_ascii_case(known)))
}

/// A folder that lists only the frames given, whatever else is beside them.
struct Frames<'a> {
    folder: &'a Directory,
    names: BTreeSet<String>,
}

impl Source for Frames<'_> {
    fn list(&self, _: &Limits, _: &mut Report) -> Vec<String> {
        self.names.iter().cloned().collect()
    }

    fn read(&self, path: &str, limits: &Limits) -> Result<Cow<'_, [u8]>, ReadError> {
        self.folder.read(path, limits)
    }

    fn root(&self) -> &[String] {
        self.folder.root()
    }

    fn display(&self, path: &str) -> String {
        self.folder.display(path)
    }
}
