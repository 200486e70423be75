use std::fmt;

use sprigg_grid::{CellIndex, PixelSize};

use crate::{GridLayer, Projection, Tile, TilesetIndex};

/// Why a part of a map cannot be made.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum MapError {
    /// A [`Projection`] cannot lay out cells of this size.
    BadCellSize(PixelSize),
    /// A [`Tile`] cannot name this cell of this tileset.
    BadTile(TilesetIndex, CellIndex),
    /// The map has no [`GridLayer`] of this name, or none that has values.
    NoGrid(String),
    /// The rules of the layer of this name would give their map too many tiles.
    TooManyPieces(String),
}

impl fmt::Display for MapError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadCellSize(size) => write!(
                f,
                "cannot lay out cells of {size}: each side, and each step from cell to cell, must be from 1 to {} pixels",
                Projection::MAX_SIDE,
            ),
            Self::NoGrid(name) => write!(f, "the map has no layer of grid values that is called {name:?}"),
            Self::TooManyPieces(name) => {
                write!(
                    f,
                    "the rules of the layer {name:?} bring its map to over {} tiles",
                    GridLayer::MAX_PIECES
                )
            }
            Self::BadTile(tileset, cell) => write!(
                f,
                "a map cannot hold cell {} of tileset {}: it has room for {} tilesets of {} cells",
                cell.0,
                tileset.0,
                Tile::MAX_TILESETS,
                Tile::MAX_CELLS,
            ),
        }
    }
}

/// The same as `Display`, since this is what a `main` that returns an error prints.
impl fmt::Debug for MapError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for MapError {}
