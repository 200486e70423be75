use crate::{Direction, TerrainId};

/// What the selector asks a sampler about: a place beside the tile being chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Site {
    /// Where it lies from the tile's centre.
    pub direction: Direction,
    /// What kind of place it is.
    pub kind: SiteKind,
}

/// The kinds of [`Site`]. Tiles that share an edge or a corner must be told the same about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SiteKind {
    /// A neighbouring cell, for bitmask rules.
    Cell,
    /// One of the tile's own edges, for Wang edge and mixed rules.
    Edge,
    /// One of the tile's own corners, for Wang corner and mixed rules.
    Corner,
}

/// A sampler's answer about a [`Site`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sample {
    /// The terrain there, which may be [`TerrainId::EMPTY`].
    Known(TerrainId),
    /// The site is beyond the edge of the world.
    Outside,
    /// The site exists but cannot be read yet, as in a chunk that is still loading.
    Unknown,
}
