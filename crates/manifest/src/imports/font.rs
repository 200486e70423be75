use std::num::NonZeroU16;

use crate::GraphicsPath;

/// One of the `fonts` of [`Imports`](crate::Imports). A BMFont ignores the options of outline fonts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FontImport {
    /// An outline font, a BMFont descriptor or, with `widths`, an image. Its content decides the format.
    pub path: GraphicsPath,
    /// Words for people.
    pub description: Option<String>,
    /// For an outline font: which face of the file, counting from 0.
    pub face: u32,
    /// For an outline font: the faces to try, in order, for what it lacks.
    pub fallbacks: Vec<ImportFace>,
    /// For an outline font: whether the font that comes with sprigg is its last face. By default it is.
    pub last_resort: bool,
    /// For an outline font: the pixel height at which to bake it as an ASCII font. It goes with no other option.
    pub ascii_height: Option<NonZeroU16>,
    /// For the image of a two-bank font: the file of its widths. It goes with no other option.
    pub widths: Option<GraphicsPath>,
}

impl FontImport {
    /// The file, with no options.
    pub const fn new(path: GraphicsPath) -> Self {
        Self {
            path,
            description: None,
            face: 0,
            fallbacks: Vec::new(),
            last_resort: true,
            ascii_height: None,
            widths: None,
        }
    }
}

/// One face of an outline font's file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ImportFace {
    /// The file.
    pub path: GraphicsPath,
    /// Which of its faces, counting from 0.
    pub face: u32,
}

impl ImportFace {
    /// The file's first face.
    pub const fn new(path: GraphicsPath) -> Self {
        Self { path, face: 0 }
    }
}
