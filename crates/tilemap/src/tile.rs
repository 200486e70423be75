use std::fmt;
use std::num::NonZeroU32;

use sprigg_grid::{CellIndex, TileFlip};

const CELL_BITS: u32 = 19;
const HORIZONTAL: u32 = 1 << 31;
const VERTICAL: u32 = 1 << 30;
const DIAGONAL: u32 = 1 << 29;
const ROTATED_120: u32 = 1 << 28;
const FLAGS: u32 = HORIZONTAL | VERTICAL | DIAGONAL | ROTATED_120;

/// A place in [`Map::tilesets`](crate::Map::tilesets).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TilesetIndex(pub u16);

/// What a map holds in a cell: a cell of one of its tilesets, perhaps flipped.
///
/// A `Tile` and an `Option<Tile>` both take four bytes.
///
/// A map can use 511 tilesets, and 524,288 cells of each.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(NonZeroU32);

impl Tile {
    /// How many tilesets a map can use.
    pub const MAX_TILESETS: u16 = 511;
    /// How many cells of one tileset a map can use.
    pub const MAX_CELLS: u32 = 1 << CELL_BITS;

    /// An unflipped tile, or `None` past [`MAX_TILESETS`](Self::MAX_TILESETS) or
    /// [`MAX_CELLS`](Self::MAX_CELLS).
    #[inline]
    pub const fn new(tileset: TilesetIndex, cell: CellIndex) -> Option<Self> {
        if tileset.0 >= Self::MAX_TILESETS || cell.0 >= Self::MAX_CELLS {
            return None;
        }
        Self::from_bits((tileset.0 as u32 + 1) << CELL_BITS | cell.0)
    }

    /// Which of the map's tilesets it is from.
    #[inline]
    pub const fn tileset(self) -> TilesetIndex {
        TilesetIndex(((self.0.get() & !FLAGS) >> CELL_BITS) as u16 - 1)
    }

    /// Which cell of that tileset it is.
    #[inline]
    pub const fn cell(self) -> CellIndex {
        CellIndex(self.0.get() % Self::MAX_CELLS)
    }

    /// How it is mirrored. On a hexagonal map, the diagonal flip is a turn of 60° clockwise.
    #[inline]
    pub fn flip(self) -> TileFlip {
        TileFlip::new(self.has(HORIZONTAL), self.has(VERTICAL), self.has(DIAGONAL))
    }

    /// The same tile with `flip` in place of its own.
    #[inline]
    #[must_use]
    pub fn with_flip(self, flip: TileFlip) -> Self {
        self.with(HORIZONTAL, flip.horizontal())
            .with(VERTICAL, flip.vertical())
            .with(DIAGONAL, flip.diagonal())
    }

    /// Whether it is turned 120° clockwise. Only hexagonal maps heed this.
    #[inline]
    pub const fn is_rotated_120(self) -> bool {
        self.has(ROTATED_120)
    }

    /// The same tile, turned 120° or not.
    #[inline]
    #[must_use]
    pub fn with_rotation_120(self, rotated: bool) -> Self {
        self.with(ROTATED_120, rotated)
    }

    /// The tile as a number, for saving. It is never 0, which can stand for an empty cell.
    ///
    /// From the top: the horizontal, vertical and diagonal flips and the turn, as in Tiled; nine
    /// bits for the tileset plus one; nineteen for the cell.
    #[inline]
    pub const fn to_bits(self) -> u32 {
        self.0.get()
    }

    /// Undoes [`to_bits`](Self::to_bits), or gives `None` if the bits name no tileset.
    #[inline]
    pub const fn from_bits(bits: u32) -> Option<Self> {
        match NonZeroU32::new(bits) {
            Some(some) if bits & !FLAGS >= Self::MAX_CELLS => Some(Self(some)),
            _ => None,
        }
    }

    #[inline]
    const fn has(self, flag: u32) -> bool {
        self.0.get() & flag != 0
    }

    #[inline]
    fn with(self, flag: u32, on: bool) -> Self {
        NonZeroU32::new(self.0.get() & !flag | if on { flag } else { 0 }).map_or(self, Self)
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tile({}:{}", self.tileset().0, self.cell())?;
        let names = [(HORIZONTAL, " h"), (VERTICAL, " v"), (DIAGONAL, " d"), (ROTATED_120, " 120")];
        names.iter().filter(|(flag, _)| self.has(*flag)).try_for_each(|(_, name)| f.write_str(name))?;
        f.write_str(")")
    }
}
