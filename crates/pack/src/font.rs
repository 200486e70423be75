use std::fmt;
use std::sync::Arc;

use sprigg_text::BitmapFont;

/// The plain value behind a font, whatever files it came from.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum FontModel {
    /// TrueType or OpenType faces.
    Outline(OutlineFont),
    /// Ready-made pictures. It has every one of its pages.
    Bitmap(BitmapFont),
}

/// The files of an outline font. A pack never looks inside them, so it opens in a build with no shaper.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OutlineFont {
    /// From 1 to [`MAX_FACES`](Self::MAX_FACES), in the order that they are tried.
    pub faces: Vec<FontFace>,
    /// Whether the font that comes with sprigg must follow them. That one is not stored.
    pub last_resort: bool,
}

impl OutlineFont {
    /// The most faces that one font may have.
    pub const MAX_FACES: usize = 256;

    /// These faces, and then the last resort.
    pub fn new(faces: impl IntoIterator<Item = FontFace>) -> Self {
        Self { faces: faces.into_iter().collect(), last_resort: true }
    }
}

/// One face of an [`OutlineFont`].
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct FontFace {
    /// The whole of its file. Equal files are stored once, and are shared when read back.
    pub file: Arc<[u8]>,
    /// Which face of that file it is, counting from 0.
    pub index: u32,
}

impl FontFace {
    /// A face of a file.
    pub fn new(file: impl Into<Arc<[u8]>>, index: u32) -> Self {
        Self { file: file.into(), index }
    }
}

impl fmt::Debug for FontFace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FontFace").field("bytes", &self.file.len()).field("index", &self.index).finish()
    }
}
