use std::fmt;

use sprigg_grid::TileFlip;

use crate::Diagonals;

/// A compass direction on a map, where north is up. As a number, its slot in a
/// [`Signature`](crate::Signature).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// Up.
    North,
    /// Up and right.
    NorthEast,
    /// Right.
    East,
    /// Down and right.
    SouthEast,
    /// Down.
    South,
    /// Down and left.
    SouthWest,
    /// Left.
    West,
    /// Up and left.
    NorthWest,
}

impl Direction {
    /// Slot order: clockwise from north.
    pub const ALL: [Self; 8] = [
        Self::North,
        Self::NorthEast,
        Self::East,
        Self::SouthEast,
        Self::South,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
    ];

    /// The name that manifests use, such as `north_east`.
    pub const fn name(self) -> &'static str {
        ["north", "north_east", "east", "south_east", "south", "south_west", "west", "north_west"]
            [self as usize]
    }

    /// Whether this points at a corner rather than an edge.
    pub const fn is_diagonal(self) -> bool {
        self as u8 % 2 == 1
    }

    /// The step to the neighbouring cell as `(columns, rows)`. Rows grow southward.
    pub const fn offset(self) -> (i32, i32) {
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)][self as usize]
    }

    /// Where this side of a tile ends up when the tile is mirrored or turned.
    #[must_use]
    pub fn flipped(self, flip: TileFlip) -> Self {
        let (columns, rows) = self.offset();
        Self::ALL.into_iter().find(|other| other.offset() == flip.offset(columns, rows)).unwrap_or(self)
    }

    /// The set of neighbours that must all connect for this one to count.
    pub(crate) fn needs(self, diagonals: Diagonals) -> u8 {
        let bit = self.bit();
        let gated = self.is_diagonal() && diagonals == Diagonals::RequireCardinals;
        if gated { bit | bit.rotate_left(1) | bit.rotate_right(1) } else { bit }
    }

    /// This direction's bit in a set of directions.
    pub(crate) const fn bit(self) -> u8 {
        1 << self as u8
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
