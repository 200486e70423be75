//! Reads the files given, and works out which of them belong together.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use sprigg::diagnostic::Report;
use sprigg::import::{SheetFormat, SheetOptions, read_sheet};
use sprigg::source::{Directory, Limits, ReadError, Source};

use super::names::series;
use crate::sheet_flags;

const IMAGE_EXTENSIONS: [&str; 6] = ["png", "jpg", "jpeg", "bmp", "gif", "tga"];

/// One sprite to import.
pub(super) struct Found {
    /// The absolute path of every file that it needs. The first is the one to list.
    pub(super) files: Vec<PathBuf>,
    /// The palette that was given, if it was used. It is not among the files, since nothing finds it by its place.
    pub(super) palette: Option<PathBuf>,
    pub(super) format: SheetFormat,
    /// They name no palette.
    pub(super) options: SheetOptions,
    pub(super) warnings: Report,
}

/// A file that another one needs, such as a linked page or an export's image, makes no sprite of its own.
pub(super) fn read(
    given: &[PathBuf],
    options: &SheetOptions,
    finds_sequences: bool,
) -> Result<Vec<Found>, Report> {
    let mut seen = BTreeSet::new();
    let given = given.iter().map(PathBuf::as_path).filter(|file| seen.insert(absolute(file)));
    let (images, others): (Vec<_>, Vec<_>) = given.partition(|file| is_image(file));
    let (mut sheets, mut problems) = (Vec::new(), Report::new());
    let mut add = |sheets: &mut Vec<Found>, files: &[&Path]| {
        if sheets.iter().any(|sheet| sheet.files.contains(&absolute(files[0]))) {
            return;
        }
        match one(files, options) {
            Ok(new) => {
                sheets.retain(|old| !new.files.contains(&old.files[0]));
                sheets.push(new);
            }
            Err(report) => problems.extend(report),
        }
    };
    for file in others {
        add(&mut sheets, &[file]);
    }

    let pages: BTreeSet<_> = sheets.iter().flat_map(|sheet| &sheet.files).collect();
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for file in images.into_iter().filter(|file| !pages.contains(&absolute(file))) {
        let whole = absolute(file);
        let series = series(&whole).filter(|_| finds_sequences && options.grid.is_none());
        groups.entry(series.ok_or(whole)).or_default().push(file);
    }
    for files in groups.values() {
        add(&mut sheets, files);
    }
    if problems.has_errors() { Err(problems) } else { Ok(sheets) }
}

/// Reads one file, or several in one folder as a sequence.
fn one(files: &[&Path], options: &SheetOptions) -> Result<Found, Report> {
    let name = |file: &Path| file.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let folder =
        Directory::new(files[0].parent().filter(|_| files[0].file_name().is_some()).unwrap_or(files[0]));
    let (mut options, limits) = (sheet_flags::for_folder(options, &folder), Limits::default());
    let read = if files.len() > 1 {
        options.sequence = true;
        let frames = Frames { folder: &folder, names: files.iter().map(|file| name(file)).collect() };
        read_sheet(&frames, &name(files[0]), &options, &limits)?
    } else {
        read_sheet(&folder, &name(files[0]), &options, &limits)?
    };
    let given = options.palette.take().and_then(|path| folder.find(&path)).map(|path| folder.path_of(&path));
    let mut files: Vec<_> = read.files.iter().map(|file| folder.path_of(file)).collect();
    let palette = files
        .iter()
        .rposition(|file| Some(file) == given.as_ref())
        .filter(|&at| at > 0)
        .map(|at| files.remove(at));
    Ok(Found { files, palette, format: read.format, options, warnings: read.warnings })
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
