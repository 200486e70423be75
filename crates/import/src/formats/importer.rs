use std::fmt;
use std::sync::{Arc, LazyLock};

use sprigg_diagnostic::{Diagnostic, Report};
use sprigg_source::{Limits, Source};

use super::built_in;
use crate::{
    AssetKind, FontOptions, Format, Formats, Imported, ImportedFont, ImportedMap, ImportedSheet,
    ImportedTileset, Job, Probe, SheetOptions,
};

/// Which of the files that a file names may be missing. That is then only a warning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Missing {
    /// None, as a game needs.
    #[default]
    Nothing,
    /// The pictures of image layers and the maps of a world, which are then left out. The rest can be drawn.
    Scenery,
    /// Those, and other images, palettes and templates. The result can be inspected, but perhaps not drawn.
    Anything,
}

/// Gives a tileset that has been read already, by the source's path of its file.
pub(crate) type Known<'a> = &'a dyn Fn(&str) -> Option<Arc<ImportedTileset>>;

/// Reads files of any format from one source, with whatever files they name. Their content decides the format.
///
/// Each method fails with every problem found, if any is an error.
///
/// ```
/// use sprigg_import::source::{Limits, Memory};
/// use sprigg_import::{Formats, Imported, Importer};
///
/// # #[cfg(feature = "tiled")] {
/// let map = br#"<map width="2" height="1" tilewidth="8" tileheight="8"/>"#;
/// let files = Memory::new().with("cave.xml", map.as_slice());
/// let read = Importer::new(&Formats::new(), &files, &Limits::default()).open("cave.xml")?;
/// assert!(matches!(read, Imported::Map(_)));
/// # }
/// # Ok::<(), sprigg_import::diagnostic::Report>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Importer<'a> {
    pub(crate) formats: &'a Formats,
    pub(crate) source: &'a dyn Source,
    pub(crate) limits: &'a Limits,
    pub(crate) sheet: &'a SheetOptions,
    pub(crate) font: &'a FontOptions,
    pub(crate) missing: Missing,
    pub(crate) known: Known<'a>,
}

#[expect(clippy::missing_errors_doc, reason = "the type says it once for them all")]
impl<'a> Importer<'a> {
    /// One with the default options.
    pub fn new(formats: &'a Formats, source: &'a dyn Source, limits: &'a Limits) -> Self {
        static DEFAULTS: LazyLock<(SheetOptions, FontOptions)> = LazyLock::new(Default::default);
        let (sheet, font) = &*DEFAULTS;
        Self { formats, source, limits, sheet, font, missing: Missing::Nothing, known: &|_| None }
    }

    /// Sets how a file is read if it is a sheet.
    pub const fn sheet_options(self, sheet: &'a SheetOptions) -> Self {
        Self { sheet, ..self }
    }

    /// Sets how a file is read if it is a font.
    pub const fn font_options(self, font: &'a FontOptions) -> Self {
        Self { font, ..self }
    }

    /// Sets which files may be missing.
    pub const fn missing(self, missing: Missing) -> Self {
        Self { missing, ..self }
    }

    /// Has a map ask `known` for each tileset that is a file of its own, by the source's path.
    ///
    /// One that it gives is shared and not read again. Its files count among the map's, but its warnings are not
    /// repeated.
    pub const fn sharing(self, known: &'a dyn Fn(&str) -> Option<Arc<ImportedTileset>>) -> Self {
        Self { known, ..self }
    }

    /// Reads a file as whatever it is.
    pub fn open(self, path: &str) -> Result<Imported, Report> {
        self.read(path, None)
    }

    /// Reads a file that must be of one kind, if that is given.
    pub fn read(self, path: &str, kind: Option<AssetKind>) -> Result<Imported, Report> {
        let mut job = Job::new(self, path);
        let imported = job.run(kind);
        job.finish(imported)
    }

    /// Reads a sheet or an image.
    pub fn sheet(self, path: &str) -> Result<ImportedSheet, Report> {
        let read = self.read(path, Some(AssetKind::Sheet))?;
        if let Imported::Sheet(sheet) = read { Ok(*sheet) } else { Err(self.untrue(path)) }
    }

    /// Reads a font.
    pub fn font(self, path: &str) -> Result<ImportedFont, Report> {
        let read = self.read(path, Some(AssetKind::Font))?;
        if let Imported::Font(font) = read { Ok(*font) } else { Err(self.untrue(path)) }
    }

    /// Reads a tileset.
    pub fn tileset(self, path: &str) -> Result<ImportedTileset, Report> {
        let read = self.read(path, Some(AssetKind::Tileset))?;
        if let Imported::Tileset(tileset) = read { Ok(*tileset) } else { Err(self.untrue(path)) }
    }

    /// Reads a map. For a world, use [`open`](Self::open).
    pub fn map(self, path: &str) -> Result<ImportedMap, Report> {
        let read = self.read(path, Some(AssetKind::Map))?;
        match read {
            Imported::Map(map) => Ok(*map),
            Imported::World(_) => {
                let problem =
                    Diagnostic::new(built_in::code(AssetKind::Map), "expected a map, found a world");
                Err(problem.with_advice("give one of its maps").in_file(self.source.display(path)).into())
            }
            _ => Err(self.untrue(path)),
        }
    }

    /// A file's [links](Format::links), with a warning for each that cannot be found. None of them is opened.
    pub fn links(self, path: &str) -> (Vec<String>, Report) {
        let mut job = Job::new(self, path);
        let bytes = self.source.read(path, self.limits).unwrap_or_default();
        let links = self.formats.of(&Probe::new(path, &bytes)).map(|format| format.links(&mut job, &bytes));
        (links.unwrap_or_default(), job.report)
    }

    /// The format of a file, unless it has none or cannot be opened.
    pub fn format_of(self, path: &str) -> Option<&'a dyn Format> {
        self.formats.of(&Probe::new(path, &self.source.read(path, self.limits).ok()?))
    }

    /// Who reads a file, or says what is wrong with it.
    pub(super) fn choose(
        self,
        file: &Probe<'_>,
        wanted: Option<AssetKind>,
    ) -> Result<&'a dyn Format, Diagnostic> {
        let found = self.formats.of(file);
        // A two-bank font's binary widths can spell any signature, so their exact length counts for more.
        let is_widths = self.font.image.is_some()
            && (file.bytes().len() == 512 || found.is_none_or(|it| it.kind() != AssetKind::Font));
        let format = match (found, wanted) {
            _ if is_widths => &built_in::TWO_BANK,
            (Some(format), Some(kind)) if format.kind() != kind && format.recognizes(file) => {
                let mismatch = || format!("expected a {kind}, found {}", format.title());
                return Err(format
                    .refusal()
                    .unwrap_or_else(|| Diagnostic::new(built_in::code(kind), mismatch())));
            }
            (Some(format), _) if wanted.is_none_or(|kind| kind == format.kind()) => format,
            _ => built_in::last_resort(file, wanted)?,
        };
        format.refusal().map_or(Ok(format), Err)
    }

    fn untrue(self, path: &str) -> Report {
        let message = "the file's format gave another kind of asset than it declares";
        Diagnostic::new(crate::codes::UNSUPPORTED_FORMAT, message).in_file(self.source.display(path)).into()
    }
}

impl fmt::Debug for Importer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Importer").field("root", &self.source.display("")).finish_non_exhaustive()
    }
}
