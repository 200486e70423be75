//! From any file that holds a font to a [`Font`].

#[cfg(feature = "bmfont")]
mod bmfont;
mod detect;
#[cfg(any(feature = "bmfont", feature = "two-bank-font"))]
mod images;
mod job;
#[cfg(feature = "shaping")]
mod outline;
#[cfg(feature = "two-bank-font")]
mod two_bank;

use sprigg_diagnostic::Report;
use sprigg_source::{Limits, Source};
use sprigg_text::Font;

pub use self::detect::FontFormat;
use self::job::Job;

/// A font, and where it came from. Made by [`read_font`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ImportedFont {
    /// What the file turned out to be.
    pub format: FontFormat,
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

/// Reads the font at `path`, and whatever images it names. Its [content](FontFormat::detect) decides
/// the format.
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
    let mut job = Job::new(source, path, options, limits);
    let font = detect::read(&mut job);
    job.finish(font)
}
