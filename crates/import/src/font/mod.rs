//! From any file that holds a font to a [`Font`].

#[cfg(feature = "bmfont")]
pub(crate) mod bmfont;
#[cfg(feature = "shaping")]
pub(crate) mod outline;
#[cfg(feature = "two-bank-font")]
pub(crate) mod two_bank;

use sprigg_diagnostic::{Diagnostic, Report};
use sprigg_source::{Limits, Source};
use sprigg_text::{Font, TextError};

use crate::{FormatId, Formats, Imported, Importer, Job, Probe, codes};

/// The families of sprigg's own font formats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FontFormat {
    /// A BMFont descriptor, in any encoding.
    BmFont,
    /// A two-bank font's widths.
    TwoBank,
    /// A TrueType or OpenType font, or a collection of them.
    Outline,
}

impl FontFormat {
    /// The family of a format, if it has one.
    pub fn of(format: FormatId) -> Option<Self> {
        let all = [("bmfont", Self::BmFont), ("two-bank", Self::TwoBank), ("outline", Self::Outline)];
        all.into_iter().find(|(start, _)| format.0.starts_with(start)).map(|(_, family)| family)
    }

    /// What kind of font a file holds, by its content. Binary widths have no signature, so they are never found.
    pub fn detect(bytes: &[u8]) -> Option<Self> {
        Self::of(Formats::new().of(&Probe::new("", bytes))?.id())
    }
}

/// A font, and where it came from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ImportedFont {
    /// What the file turned out to be.
    pub format: FormatId,
    /// The font, with its pages if it is a bitmap font.
    pub font: Font,
    /// The source's path of each page's image, or `None` where that is missing.
    pub pages: Vec<Option<String>>,
    /// The source's path of every file that was read, the first one first.
    pub files: Vec<String>,
    /// What is legal but suspect.
    pub warnings: Report,
}

/// What a font's file does not say. Each format ignores those that are not for it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FontOptions {
    /// Whether a page's image may be missing. That is then only a warning, and the font can lay out
    /// text but not draw it.
    pub allow_missing_images: bool,
    /// For a TrueType or OpenType collection: which face to take, from 0.
    pub face: u32,
    /// For a two-bank font: the source's path of its image. Binary widths have no signature, so only
    /// this marks them as a font. JSON widths otherwise use the image that they name.
    pub image: Option<String>,
}

/// Reads a font in one of sprigg's own formats, with its images. It is short for [`Importer::font`].
///
/// ```
/// # #[cfg(feature = "bmfont")] {
/// use sprigg_import::{FontOptions, read_font};
/// use sprigg_source::{Limits, Memory};
/// use sprigg_text::TextStyle;
///
/// let file = "common lineHeight=12\nchar id=65 xadvance=10\nkerning first=65 second=65 amount=-2";
/// let source = Memory::new().with("tiny.fnt", file.as_bytes());
/// let mut options = FontOptions::default();
/// options.allow_missing_images = true;
/// let imported = read_font(&source, "tiny.fnt", &options, &Limits::default())?;
/// assert_eq!(imported.font.measure("AA", &TextStyle::new())?.x, 18.0);
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// With every problem found, if any is an error.
pub fn read_font(
    source: &dyn Source,
    path: &str,
    options: &FontOptions,
    limits: &Limits,
) -> Result<ImportedFont, Report> {
    Importer::new(&Formats::new(), source, limits).font_options(options).font(path)
}

impl Job<'_> {
    /// Makes the font that a format gives. `pages` has the source's path of each page's image.
    pub fn font(
        &mut self,
        font: Result<impl Into<Font>, TextError>,
        pages: Vec<Option<String>>,
    ) -> Option<Imported> {
        // An earlier error has said why the font cannot be made.
        self.report.sort();
        (!self.report.has_errors()).then_some(())?;
        let font =
            self.check(font.map_err(|error| Diagnostic::new(codes::INVALID_FONT, error.to_string())))?;
        let (format, font, (files, warnings)) = (self.format, font.into(), Default::default());
        Some(Imported::Font(Box::new(ImportedFont { format, font, pages, files, warnings })))
    }
}

/// Says why a file is no font.
pub(crate) fn explain(job: &mut Job<'_>, bytes: &[u8]) -> Option<Imported> {
    let (message, advice) = match bytes {
        [] => ("the file is empty", "export or copy it again"),
        [b'w', b'O', b'F', b'F' | b'2', ..] => ("this is a WOFF web font", "convert it to TTF or OTF"),
        _ if bytes.starts_with(b"version https://git-lfs") => {
            ("this is a Git LFS pointer, not the font itself", "run `git lfs pull`")
        }
        _ => (
            "the file is not a font that sprigg reads",
            "use TTF, OTF, TTC, or BMFont in text, XML or binary; if these are a two-bank font's widths, name \
             its image as the font, and this file as its `--widths` (`widths` in an imports file)",
        ),
    };
    job.check(Err(Diagnostic::new(codes::NOT_A_FONT, message).with_advice(advice)))
}
