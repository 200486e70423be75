use std::fmt;

/// The bytes that one thing takes in a pack. See [`Pack::write_to`](crate::Pack::write_to).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Share {
    /// What sort of thing it is.
    pub kind: ShareKind,
    /// Its id or path. A page or a font's file has that of the first thing that uses it.
    pub name: String,
    /// How many other assets, fonts or images use the same bytes.
    pub other_users: usize,
    /// What it takes, as stored.
    pub bytes: u64,
}

/// The sorts of [`Share`]. Displays as a few words, such as `atlas pages`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum ShareKind {
    /// The pixels of an atlas page.
    AtlasPage,
    /// The pixels of a loose image, or of an asset that was not packed.
    WholeImage,
    /// A bitmap font with its pages, or an outline font or its file.
    Font,
    /// A map's layers.
    Map,
    /// A plain file.
    PlainFile,
    /// Anything else: a sheet with its masks, a tileset, a shader or a path.
    Definition,
}

impl fmt::Display for ShareKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::AtlasPage => "atlas pages",
            Self::WholeImage => "whole images",
            Self::Font => "fonts",
            Self::Map => "maps",
            Self::PlainFile => "plain files",
            Self::Definition => "definitions",
        })
    }
}
