use std::collections::BTreeSet;

use sprigg_grid::TileFlip;

use crate::WangTile;

/// The ways in which a set's tiles may be mirrored or turned to stand in for others.
///
/// ```
/// use sprigg_autotile::{Transformations, WangTile};
/// use sprigg_grid::{CellIndex, TileFlip};
///
/// let north_end = WangTile::new(CellIndex(0), [1, 0, 0, 0, 0, 0, 0, 0]);
/// let ends = Transformations::new().rotate(true).expand([north_end]);
/// assert_eq!(ends.len(), 4);
/// assert_eq!((ends[1].flip, ends[1].signature), (TileFlip::CLOCKWISE, [0, 0, 1, 0, 0, 0, 0, 0].into()));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
#[expect(clippy::struct_excessive_bools, reason = "the switches are independent")]
pub struct Transformations {
    horizontal: bool,
    vertical: bool,
    rotate: bool,
    prefer_untransformed: bool,
}

impl Transformations {
    /// Allows nothing.
    pub const fn new() -> Self {
        Self { horizontal: false, vertical: false, rotate: false, prefer_untransformed: false }
    }

    /// Sets whether left and right may be swapped.
    pub const fn flip_horizontally(self, horizontal: bool) -> Self {
        Self { horizontal, ..self }
    }

    /// Sets whether top and bottom may be swapped.
    pub const fn flip_vertically(self, vertical: bool) -> Self {
        Self { vertical, ..self }
    }

    /// Sets whether tiles may be turned by quarters.
    pub const fn rotate(self, rotate: bool) -> Self {
        Self { rotate, ..self }
    }

    /// Sets whether a transformed tile is used only for signatures that no tile has as it was drawn.
    pub const fn prefer_untransformed(self, prefer_untransformed: bool) -> Self {
        Self { prefer_untransformed, ..self }
    }

    /// The tiles as given, followed by each one's allowed variants, which keep its weight.
    pub fn expand(self, tiles: impl IntoIterator<Item = WangTile>) -> Vec<WangTile> {
        let (mut tiles, flips) = (Vec::from_iter(tiles), self.flips());
        let drawn: BTreeSet<_> = tiles.iter().map(|tile| tile.signature).collect();
        let variants: Vec<_> = tiles
            .iter()
            .flat_map(|tile| flips[1..].iter().map(|&flip| tile.flipped(flip)))
            .filter(|variant| !(self.prefer_untransformed && drawn.contains(&variant.signature)))
            .collect();
        tiles.extend(variants);
        tiles
    }

    /// The order takes part in the draw, so saved worlds depend on it.
    fn flips(self) -> Vec<TileFlip> {
        let mut flips = vec![TileFlip::NONE];
        if self.rotate {
            flips.extend([TileFlip::CLOCKWISE, TileFlip::HALF_TURN, TileFlip::COUNTERCLOCKWISE]);
        }
        for (allowed, mirror) in
            [(self.horizontal, TileFlip::HORIZONTAL), (self.vertical, TileFlip::VERTICAL)]
        {
            if allowed && !flips.contains(&mirror) {
                flips.extend(flips.clone().into_iter().map(|flip| flip.then(mirror)));
            }
        }
        flips
    }
}
