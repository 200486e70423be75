//! Arithmetic on rectangles of cells and of the world.

use std::hash::{BuildHasher, Hasher, RandomState};
use std::ops::Range;

use sprigg_grid::{MapCell, MapRect, WorldPoint, WorldRect};

/// The cells in these ranges that `i32` can name.
pub(crate) fn from_ranges(columns: Range<i64>, rows: Range<i64>) -> MapRect {
    let cut = |range: Range<i64>| {
        let (start, end) = (range.start.max(i32::MIN.into()), range.end.min(1 << 31));
        (start < end).then(|| (start as i32, u32::try_from(end - start).unwrap_or(u32::MAX)))
    };
    cut(columns).zip(cut(rows)).map_or_else(MapRect::default, |((column, columns), (row, rows))| {
        MapRect::new(MapCell::new(column, row), columns, rows)
    })
}

/// Its columns, and its rows.
pub(crate) fn ranges(area: MapRect) -> [Range<i64>; 2] {
    let range = |start: i32, count: u32| i64::from(start)..i64::from(start) + i64::from(count);
    [range(area.origin().column, area.columns()), range(area.origin().row, area.rows())]
}

/// The squares of `side` cells that `area` overlaps, counted in squares.
pub(crate) fn squares_over(area: MapRect, side: u32) -> MapRect {
    let [columns, rows] = ranges(area).map(|range| {
        let square = |at: i64| at.div_euclid(side.into());
        if range.is_empty() { 0..0 } else { square(range.start)..square(range.end - 1) + 1 }
    });
    from_ranges(columns, rows)
}

/// The least rectangle that holds both, neither of which is empty.
pub(crate) fn union(a: MapRect, b: MapRect) -> MapRect {
    let (a, b) = (ranges(a), ranges(b));
    let [columns, rows] = [0, 1].map(|axis| a[axis].start.min(b[axis].start)..a[axis].end.max(b[axis].end));
    from_ranges(columns, rows)
}

pub(crate) fn around(points: impl IntoIterator<Item = WorldPoint>) -> Option<WorldRect> {
    points.into_iter().map(|point| WorldRect { min: point, max: point }).reduce(|a, b| WorldRect {
        min: WorldPoint::new(a.min.x.min(b.min.x), a.min.y.min(b.min.y)),
        max: WorldPoint::new(a.max.x.max(b.max.x), a.max.y.max(b.max.y)),
    })
}

pub(crate) fn grown(rect: WorldRect, x: f32, y: f32) -> WorldRect {
    WorldRect {
        min: WorldPoint::new(rect.min.x - x, rect.min.y - y),
        max: WorldPoint::new(rect.max.x + x, rect.max.y + y),
    }
}

/// Edges count, or points and level lines could never be found.
pub(crate) fn touches(a: WorldRect, b: WorldRect) -> bool {
    a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y
}

/// Hashes a cell with two multiplications. It is seeded, so that a file cannot choose to collide.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CellHasher(u64);

impl Default for CellHasher {
    fn default() -> Self {
        Self(RandomState::new().hash_one(0))
    }
}

impl BuildHasher for CellHasher {
    type Hasher = Self;

    #[inline]
    fn build_hasher(&self) -> Self {
        *self
    }
}

impl Hasher for CellHasher {
    #[inline]
    fn write_i32(&mut self, value: i32) {
        let product = u128::from(self.0 ^ u64::from(value as u32)) * 0x9e37_79b9_7f4a_7c15;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.write_i32(byte.into());
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
