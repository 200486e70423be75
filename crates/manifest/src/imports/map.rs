use crate::GraphicsPath;

/// One of the `maps` of [`Imports`](crate::Imports).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MapImport {
    /// A Tiled map, in XML or JSON.
    pub path: GraphicsPath,
    /// Words for people.
    pub description: Option<String>,
}

impl MapImport {
    /// The file, with no description.
    pub const fn new(path: GraphicsPath) -> Self {
        Self { path, description: None }
    }
}

/// One of the `tilesets` of [`Imports`](crate::Imports).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TilesetImport {
    /// A Tiled tileset, in XML or JSON.
    pub path: GraphicsPath,
    /// Words for people.
    pub description: Option<String>,
}

impl TilesetImport {
    /// The file, with no description.
    pub const fn new(path: GraphicsPath) -> Self {
        Self { path, description: None }
    }
}
