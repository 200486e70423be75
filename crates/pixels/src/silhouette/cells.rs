//! A coarse picture of what must be covered, and its outlines.

use super::plane::{Point, Ring};
use crate::Image;

/// Bounds the work on a large image, at the price of an outline that is up to a cell too wide.
const MAX_CELLS: usize = 96;

/// A grid over the bounds of the grown pixels. A cell is filled if any of them is in it.
#[derive(Clone, PartialEq)]
pub(super) struct Cells {
    /// The pixel at which each column starts and the last one ends; then the same for rows.
    borders: [Vec<i64>; 2],
    filled: Vec<bool>,
}

impl Cells {
    /// Marks each pixel with alpha above `threshold`, and its eight neighbours. `None` if there is none.
    pub(super) fn new(image: &Image, threshold: u8) -> Option<Self> {
        let size = [image.size().width as usize, image.size().height as usize];
        let visible = |pixel: &[u8; 4]| pixel[3] > threshold;
        let rows = || image.bytes().as_chunks::<4>().0.chunks(size[0].max(1)).enumerate();
        let [first, last] = rows()
            .filter_map(|(y, row)| {
                Some([[row.iter().position(visible)?, y], [row.iter().rposition(visible)?, y]])
            })
            .reduce(|[a, b], [c, d]| [[a[0].min(c[0]), a[1]], [b[0].max(d[0]), d[1]]])?;
        let low = first.map(|pixel| pixel.saturating_sub(1));
        let high = [0, 1].map(|axis| (last[axis] + 2).min(size[axis]));
        let step = [0, 1].map(|axis| (high[axis] - low[axis]).div_ceil(MAX_CELLS));
        let borders: [Vec<i64>; 2] = [0, 1].map(|axis| {
            (low[axis]..high[axis]).step_by(step[axis]).chain([high[axis]]).map(|at| at as i64).collect()
        });
        let columns = borders[0].len() - 1;
        let mut filled = vec![false; columns * (borders[1].len() - 1)];
        for (y, row) in rows().take(last[1] + 1).skip(first[1]) {
            let [top, bottom] =
                [y.saturating_sub(1), (y + 1).min(high[1] - 1)].map(|y| (y - low[1]) / step[1]);
            for (column, ends) in borders[0].windows(2).enumerate() {
                let near = (ends[0] as usize).saturating_sub(1)..(ends[1] as usize + 1).min(size[0]);
                if row[near].iter().any(visible) {
                    (top..=bottom).for_each(|row| filled[row * columns + column] = true);
                }
            }
        }
        Some(Self { borders, filled })
    }

    /// Columns and rows.
    pub(super) fn size(&self) -> [i64; 2] {
        self.borders.each_ref().map(|borders| borders.len() as i64 - 1)
    }

    /// Fills every gap of up to `longest` cells between two filled ones of a row, and then of a
    /// column. That joins islands and closes holes.
    pub(super) fn close(&mut self, longest: usize) {
        let [columns, rows] = self.size().map(|count| count as usize);
        for (lines, line_step, length, step) in [(rows, columns, columns, 1), (columns, 1, rows, columns)] {
            for start in (0..lines).map(|line| line * line_step) {
                let mut after_filled = None;
                for at in 0..length {
                    if self.filled[start + at * step]
                        && let Some(gap) = after_filled.replace(at + 1).filter(|gap| at - gap <= longest)
                    {
                        (gap..at).for_each(|at| self.filled[start + at * step] = true);
                    }
                }
            }
        }
    }

    /// The border of every island and hole, in pixels.
    pub(super) fn outlines(&mut self) -> Vec<Ring> {
        self.join_corners();
        let [columns, rows] = self.size();
        let mut seen = vec![false; self.filled.len()];
        let mut rings = Vec::new();
        for start in (0..rows).flat_map(|y| (0..columns).map(move |x| [x, y])) {
            // Every ring runs to the right along the top of some filled cell.
            if seen[self.index(start)] || !self.has(start) || self.has([start[0], start[1] - 1]) {
                continue;
            }
            let (mut ring, mut at, mut heading) = (Ring::new(), start, [1, 0]);
            while !(heading == [1, 0] && std::mem::replace(&mut seen[self.index(at)], true)) {
                at = [at[0] + heading[0], at[1] + heading[1]];
                let inward = [-heading[1], heading[0]];
                let ahead = |side: i64| {
                    self.has([0, 1].map(|axis| at[axis] + (heading[axis] + side * inward[axis] - 1) / 2))
                };
                heading = match (ahead(1), ahead(-1)) {
                    (true, false) => continue,
                    (true, true) => [-inward[0], -inward[1]],
                    (false, _) => inward,
                };
                ring.push([0, 1].map(|axis| self.borders[axis][at[axis] as usize]));
            }
            rings.push(ring);
        }
        rings
    }

    /// Fills in where two cells meet at a corner alone, since rings must not touch.
    fn join_corners(&mut self) {
        let [columns, rows] = self.size().map(|count| count as usize);
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for below in (1..rows).flat_map(|y| y * columns + 1..(y + 1) * columns) {
                let (above, filled) = (below - columns, &mut self.filled);
                if filled[below] != filled[below - 1]
                    && filled[below] == filled[above - 1]
                    && filled[below - 1] == filled[above]
                {
                    (filled[below], filled[below - 1], changed) = (true, true, true);
                }
            }
        }
    }

    fn has(&self, cell: Point) -> bool {
        let [columns, rows] = self.size();
        0 <= cell[0] && cell[0] < columns && 0 <= cell[1] && cell[1] < rows && self.filled[self.index(cell)]
    }

    fn index(&self, [x, y]: Point) -> usize {
        y as usize * (self.borders[0].len() - 1) + x as usize
    }
}
