//! The edges between solid cells and empty ones.

use std::ops::Range;

use sprigg_grid::{MapCell, Walls, WorldPoint, WorldRect, WorldVector};

use crate::beam::TOUCHING;
use crate::{Edge, Occluder};

/// A word holds so many cells of a row, and a neighbour on each side.
const STRIP: i32 = 62;
/// One light looks at no more cells than this, each way from its middle.
const FARTHEST: i32 = 1024;

impl<F: Fn(MapCell) -> bool> Occluder for Walls<F> {
    fn edges(&self, near: WorldRect, eye: Option<WorldPoint>, add: &mut dyn FnMut(Edge)) {
        let (origin, cell) = (self.origin(), self.cell_size());
        let span = |from: f32, to: f32, side: f32| {
            let [from, to] = [from, to].map(|at| ((at / side).floor() as i32).clamp(-1 << 29, 1 << 29));
            from.max(from.midpoint(to) - FARTHEST)..to.min(from.midpoint(to) + FARTHEST) + 1
        };
        let (columns, rows) = (
            span(near.min.x - origin.x, near.max.x - origin.x, cell.x),
            span(origin.y - near.max.y, origin.y - near.min.y, cell.y),
        );
        let corner = |[column, row]: [i32; 2]| {
            WorldPoint::new(origin.x + column as f32 * cell.x, origin.y - row as f32 * cell.y)
        };
        // A torch that hangs on a wall shines out of its own cell.
        let cell_at = |at: WorldPoint| {
            MapCell::new(
                ((at.x - origin.x) / cell.x).floor() as i32,
                ((origin.y - at.y) / cell.y).floor() as i32,
            )
        };
        let around = eye.map(|eye| [-TOUCHING, TOUCHING].map(|by| cell_at(eye + WorldVector::new(by, by))));
        let niche = around.and_then(|[one, other]| (one == other).then_some(one));
        trace(columns, rows, |cell| self.is_solid(cell) && Some(cell) != niche, |edge| add(edge.map(corner)));
    }
}

/// Gives each straight run of edges once, from one corner to another. With rows going down, solid cells are on its left.
pub(crate) fn trace(
    columns: Range<i32>,
    rows: Range<i32>,
    is_solid: impl Fn(MapCell) -> bool,
    mut add: impl FnMut([[i32; 2]; 2]),
) {
    for first in columns.clone().step_by(STRIP as usize) {
        let width = STRIP.min(columns.end - first);
        let (left, inner) = (first - 1, ((1_u64 << width) - 1) << 1);
        let read = |row| {
            (0..width + 2)
                .fold(0, |word, bit| word | u64::from(is_solid(MapCell::new(left + bit, row))) << bit)
        };
        // For left sides and for right ones: the columns where one is under way, and the row at which each began.
        let (mut above, mut open, mut starts) = (read(rows.start - 1), [0; 2], [[0; 64]; 2]);
        for row in rows.start..=rows.end {
            let here = read(row);
            runs(here & !above & inner).for_each(|run| add([[left + run.end, row], [left + run.start, row]]));
            runs(above & !here & inner).for_each(|run| add([[left + run.start, row], [left + run.end, row]]));
            for (side, neighbors) in [here << 1, here >> 1].into_iter().enumerate() {
                let now = if row < rows.end { here & !neighbors & inner } else { 0 };
                for bit in runs(open[side] & !now).flatten() {
                    let ends = [starts[side][bit as usize], row].map(|row| [left + bit + side as i32, row]);
                    add([ends[side], ends[1 - side]]);
                }
                runs(now & !open[side]).flatten().for_each(|bit| starts[side][bit as usize] = row);
                open[side] = now;
            }
            above = here;
        }
    }
}

/// The runs of ones in a word whose highest bit is clear.
fn runs(mut word: u64) -> impl Iterator<Item = Range<i32>> {
    std::iter::from_fn(move || {
        let start = Some(word.trailing_zeros()).filter(|_| word != 0)?;
        let end = start + (word >> start).trailing_ones();
        word &= u64::MAX << end;
        Some(start as i32..end as i32)
    })
}
