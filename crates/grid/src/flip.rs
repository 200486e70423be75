use std::fmt;

use crate::{Transform, WorldPoint, WorldVector};

/// One of the eight ways to mirror or turn a tile in its place.
///
/// As in Tiled, it is three switches applied in order: the diagonal one swaps the picture's x and
/// y, then the horizontal one swaps left and right, then the vertical one top and bottom.
///
/// ```
/// use sprigg_grid::TileFlip;
///
/// assert_eq!(TileFlip::DIAGONAL.then(TileFlip::HORIZONTAL), TileFlip::CLOCKWISE);
/// assert_eq!(TileFlip::CLOCKWISE.then(TileFlip::CLOCKWISE), TileFlip::new(true, true, false));
/// assert_eq!(TileFlip::CLOCKWISE.offset(0, -1), (1, 0)); // the top edge ends up on the right
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TileFlip(u8);

impl TileFlip {
    /// As drawn.
    pub const NONE: Self = Self(0);
    /// Left and right swapped.
    pub const HORIZONTAL: Self = Self(1);
    /// Top and bottom swapped.
    pub const VERTICAL: Self = Self(2);
    /// The top-right and bottom-left corners swapped.
    pub const DIAGONAL: Self = Self(4);
    /// A quarter turn clockwise.
    pub const CLOCKWISE: Self = Self::new(true, false, true);
    /// A half turn.
    pub const HALF_TURN: Self = Self::new(true, true, false);
    /// A quarter turn the other way.
    pub const COUNTERCLOCKWISE: Self = Self::new(false, true, true);
    /// All eight, in the order of their [`bits`](Self::bits).
    pub const ALL: [Self; 8] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    /// A flip from its three switches.
    #[inline]
    pub const fn new(horizontal: bool, vertical: bool, diagonal: bool) -> Self {
        Self(horizontal as u8 | (vertical as u8) << 1 | (diagonal as u8) << 2)
    }

    /// The flip with these [`bits`](Self::bits). Higher bits are ignored.
    #[inline]
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits & 7)
    }

    /// The sum of 1 for horizontal, 2 for vertical and 4 for diagonal.
    #[inline]
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// Whether left and right are swapped.
    #[inline]
    pub const fn horizontal(self) -> bool {
        self.0 & 1 != 0
    }

    /// Whether top and bottom are swapped.
    #[inline]
    pub const fn vertical(self) -> bool {
        self.0 & 2 != 0
    }

    /// Whether x and y are swapped, and so the tile's width and height.
    #[inline]
    pub const fn diagonal(self) -> bool {
        self.0 & 4 != 0
    }

    /// This flip followed by `next`.
    #[must_use]
    pub const fn then(self, next: Self) -> Self {
        let (horizontal, vertical) = self.mirrors(next.diagonal());
        Self(Self::new(horizontal, vertical, self.diagonal()).0 ^ next.0)
    }

    /// The flip that undoes this one.
    #[must_use]
    pub const fn inverse(self) -> Self {
        let (horizontal, vertical) = self.mirrors(self.diagonal());
        Self::new(horizontal, vertical, self.diagonal())
    }

    /// Where a step from the picture's centre ends up. As in an image, y grows downward.
    #[inline]
    pub const fn offset(self, x: i32, y: i32) -> (i32, i32) {
        let (x, y) = if self.diagonal() { (y, x) } else { (x, y) };
        (
            if self.horizontal() { x.wrapping_neg() } else { x },
            if self.vertical() { y.wrapping_neg() } else { y },
        )
    }

    /// The same movement in the world, where y is up, for a tile centred on the origin.
    #[inline]
    pub const fn to_transform(self) -> Transform {
        let (right, up) = (self.offset(1, 0), self.offset(0, -1));
        Transform {
            x_axis: WorldVector::new(right.0 as f32, -right.1 as f32),
            y_axis: WorldVector::new(up.0 as f32, -up.1 as f32),
            origin: WorldPoint::ZERO,
        }
    }

    const fn mirrors(self, swapped: bool) -> (bool, bool) {
        if swapped { (self.vertical(), self.horizontal()) } else { (self.horizontal(), self.vertical()) }
    }
}

impl fmt::Debug for TileFlip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = [
            "NONE",
            "HORIZONTAL",
            "VERTICAL",
            "HALF_TURN",
            "DIAGONAL",
            "CLOCKWISE",
            "COUNTERCLOCKWISE",
            "DIAGONAL.then(HALF_TURN)",
        ];
        f.pad(names[usize::from(self.0)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn composing_is_doing_one_and_then_the_other() {
        for first in TileFlip::ALL {
            assert_eq!(first.then(first.inverse()), TileFlip::NONE);
            for second in TileFlip::ALL {
                let (x, y) = first.offset(1, 2);
                assert_eq!(first.then(second).offset(1, 2), second.offset(x, y));
                assert_eq!(first.then(second).to_transform(), second.to_transform() * first.to_transform());
            }
        }
    }

    #[test]
    fn clockwise_in_the_picture_is_clockwise_in_the_world() {
        let turned = TileFlip::CLOCKWISE.to_transform();
        assert_eq!(turned.vector(WorldVector::new(1.0, 2.0)), WorldVector::new(2.0, -1.0));
    }
}
