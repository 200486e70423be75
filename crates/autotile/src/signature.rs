use std::fmt;
use std::ops::Index;

use sprigg_grid::TileFlip;

use crate::{Direction, TerrainId};

/// The terrain on a tile's edges and corners, in the order of [`Direction::ALL`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Signature(pub [TerrainId; 8]);

impl Signature {
    /// The signature of the same tile once it is mirrored or turned.
    #[must_use]
    pub fn flipped(self, flip: TileFlip) -> Self {
        Self(Direction::ALL.map(|slot| self[slot.flipped(flip.inverse())]))
    }
}

impl From<[u32; 8]> for Signature {
    fn from(slots: [u32; 8]) -> Self {
        Self(slots.map(TerrainId))
    }
}

impl Index<Direction> for Signature {
    type Output = TerrainId;

    fn index(&self, slot: Direction) -> &TerrainId {
        &self.0[slot as usize]
    }
}

/// As a manifest writes it: `[0, 1, 0, 1, 0, 2, 0, 2]`.
impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.0.map(|id| id.0))
    }
}
