//! What reading any file gives.

use std::fmt;

use sprigg_diagnostic::Report;

use crate::{ImportedFont, ImportedMap, ImportedSheet, ImportedTileset, ImportedWorld};

/// A format's stable name for scripts, such as `aseprite-json`. One [`Format`](crate::Format) may have one for each
/// of its dialects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FormatId(pub &'static str);

impl FormatId {
    /// One image, whole or cut by a grid.
    pub const IMAGE: Self = Self("image");
    /// Numbered images.
    pub const IMAGE_SEQUENCE: Self = Self("image-sequence");
    /// A TrueType or OpenType font, or a collection of them.
    pub const OUTLINE: Self = Self("outline");
}

impl fmt::Display for FormatId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0)
    }
}

/// What a file holds. Displays as a noun, such as `map`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AssetKind {
    /// Frames, or one image.
    Sheet,
    /// A font.
    Font,
    /// A tileset.
    Tileset,
    /// A map, or a world of them.
    Map,
}

impl fmt::Display for AssetKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["sheet", "font", "tileset", "map"][*self as usize])
    }
}

/// A file as plain values.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Imported {
    /// Frames, or one image.
    Sheet(Box<ImportedSheet>),
    /// A font.
    Font(Box<ImportedFont>),
    /// A tileset.
    Tileset(Box<ImportedTileset>),
    /// A map, with its tilesets.
    Map(Box<ImportedMap>),
    /// Maps with their places.
    World(Box<ImportedWorld>),
}

macro_rules! of_each {
    ($imported:expr, $it:ident => $get:expr) => {
        match $imported {
            Imported::Sheet($it) => $get,
            Imported::Font($it) => $get,
            Imported::Tileset($it) => $get,
            Imported::Map($it) => $get,
            Imported::World($it) => $get,
        }
    };
}

impl Imported {
    /// The source's path of every file that it was read from, its own first.
    pub fn files(&self) -> &[String] {
        of_each!(self, it => &it.files)
    }

    /// What is legal but suspect.
    pub const fn warnings(&self) -> &Report {
        of_each!(self, it => &it.warnings)
    }

    pub(super) fn origin(&mut self) -> (&mut FormatId, &mut Vec<String>, &mut Report) {
        of_each!(self, it => (&mut it.format, &mut it.files, &mut it.warnings))
    }
}
