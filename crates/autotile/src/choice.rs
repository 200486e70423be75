use sprigg_grid::{CellIndex, TileFlip};

/// The tile that a rule chose, before any animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Choice {
    /// Its picture.
    pub cell: CellIndex,
    /// How to mirror or turn the picture.
    pub flip: TileFlip,
}

/// The picture as it was drawn.
impl From<CellIndex> for Choice {
    fn from(cell: CellIndex) -> Self {
        Self { cell, flip: TileFlip::NONE }
    }
}
