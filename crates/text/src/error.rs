use std::fmt;
use std::path::PathBuf;

use sprigg_grid::PixelSize;

use crate::GlyphId;

/// Why a font could not be made, or text could not be laid out or put on pages.
#[derive(Clone, PartialEq)]
#[non_exhaustive]
pub enum TextError {
    /// A setting is out of range, or does not suit the font.
    #[non_exhaustive]
    BadOption {
        /// The setting, such as `size`.
        option: &'static str,
        /// What is wrong with its value, and what is allowed.
        problem: String,
    },
    /// A font is unreadable, corrupt or of a kind that cannot be used.
    #[non_exhaustive]
    BadFont {
        /// Its file, if it came from one.
        path: Option<PathBuf>,
        /// What is wrong with it.
        problem: String,
    },
    /// A glyph, with its outline and border, does not fit on a page.
    #[non_exhaustive]
    GlyphTooLarge {
        /// The glyph.
        glyph: GlyphId,
        /// The room that it needs.
        size: PixelSize,
        /// The longest side that a page may have.
        page_side: u32,
    },
    /// One frame's glyphs have filled a [`GlyphCache`](crate::GlyphCache).
    #[non_exhaustive]
    CacheFull {
        /// How many pages it may have.
        pages: u32,
        /// The side of each.
        page_side: u32,
    },
}

impl TextError {
    pub(crate) fn option(option: &'static str, problem: impl Into<String>) -> Self {
        Self::BadOption { option, problem: problem.into() }
    }
}

impl fmt::Display for TextError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadOption { option, problem } => write!(f, "bad text {option}: {problem}"),
            Self::BadFont { path: Some(path), problem } => {
                write!(f, "cannot use the font {}: {problem}", path.display())
            }
            Self::BadFont { path: None, problem } => write!(f, "cannot use the font: {problem}"),
            Self::GlyphTooLarge { glyph, size, page_side } => write!(
                f,
                "glyph {} needs {} x {} px, but a page is at most {page_side} px wide and high",
                glyph.0, size.width, size.height
            ),
            Self::CacheFull { pages, page_side } => write!(
                f,
                "the glyphs of one frame do not fit in the glyph cache ({pages} x {page_side} x {page_side} px): \
                 give it more pages, or prepare large text"
            ),
        }
    }
}

/// The same as `Display`, since this is what a `main` that returns an error prints.
impl fmt::Debug for TextError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for TextError {}
