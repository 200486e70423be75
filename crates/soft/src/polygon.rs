//! Which pixels a convex shape covers.

use std::array::from_fn;
use std::ops::Range;

use crate::projection::Point;

/// Corners snap to this many steps a pixel, as on most drivers.
const STEPS: i64 = 256;
/// Shapes are cut this many pixels from the origin: beyond any output, yet edge arithmetic fits 64 bits.
const REACH: f64 = (1 << 20) as f64;
/// Each of six cuts adds at most one corner to a quad. The rest is slack for rounding.
const MOST_CORNERS: usize = 12;

/// The columns and rows that may be drawn, from the bottom left.
#[derive(Clone, Debug)]
pub(crate) struct Bounds {
    pub(crate) columns: Range<usize>,
    pub(crate) rows: Range<usize>,
}

/// A coordinate in steps from the centre of the first pixel.
#[inline]
fn snap(pixels: f64) -> i64 {
    // The cast rounds towards zero, so it is given a positive number.
    ((pixels.clamp(-REACH, REACH) + REACH) * STEPS as f64 + 0.5) as i64 - REACH as i64 * STEPS - STEPS / 2
}

/// The first pixel whose centre is at or past `steps / divisor`.
#[inline]
fn first_pixel(steps: i64, divisor: i64) -> i64 {
    (steps + divisor * STEPS - 1).div_euclid(divisor * STEPS)
}

#[inline]
fn within(pixels: [i64; 2], allowed: &Range<usize>) -> Range<usize> {
    let [start, end] = pixels.map(|pixel| pixel.max(allowed.start as i64).min(allowed.end as i64) as usize);
    start..end
}

/// The pixels between two edges of an upright rectangle, by the same rule as for any other shape.
#[inline]
pub(crate) fn covered([first, second]: [f64; 2], allowed: &Range<usize>) -> Range<usize> {
    let (first, second) = (first_pixel(snap(first), 1), first_pixel(snap(second), 1));
    within([first.min(second), first.max(second)], allowed)
}

/// Calls `span` with each row and its covered columns, for up to four corners in either order.
///
/// A pixel centre on a left or bottom edge is covered, and one on a right or top edge is not.
pub(crate) fn scan(corners: &[Point], bounds: &Bounds, mut span: impl FnMut(usize, Range<usize>)) {
    let Some(outline) = Outline::visible(corners) else { return };
    let mut snapped = [[0; 2]; MOST_CORNERS];
    for (snapped, [x, y, _, w]) in snapped.iter_mut().zip(outline.corners()) {
        *snapped = [snap(x / w), snap(y / w)];
    }
    let snapped = &snapped[..outline.count];
    let extent = |axis: usize| {
        let (low, high) = snapped.iter().fold((i64::MAX, i64::MIN), |(low, high), corner| {
            (low.min(corner[axis]), high.max(corner[axis]))
        });
        [first_pixel(low, 1), first_pixel(high, 1)]
    };
    if within(extent(0), &bounds.columns).is_empty() {
        return;
    }
    for row in within(extent(1), &bounds.rows) {
        let y = row as i64 * STEPS;
        let (mut left, mut right, mut previous) = (i64::MAX, i64::MIN, snapped[snapped.len() - 1]);
        for &corner in snapped {
            if (corner[1] <= y) != (previous[1] <= y) {
                let ([x0, y0], [x1, y1]) =
                    if corner[1] <= y { (corner, previous) } else { (previous, corner) };
                let crossing = first_pixel(x0 * (y1 - y0) + (x1 - x0) * (y - y0), y1 - y0);
                (left, right) = (left.min(crossing), right.max(crossing));
            }
            previous = corner;
        }
        let columns = within([left, right], &bounds.columns);
        if !columns.is_empty() {
            span(row, columns);
        }
    }
}

#[derive(Default)]
struct Outline {
    corners: [Point; MOST_CORNERS],
    count: usize,
}

impl Outline {
    /// The part of a shape that is between near and far, and within reach.
    fn visible(corners: &[Point]) -> Option<Self> {
        if !corners.as_flattened().iter().all(|coordinate| coordinate.is_finite()) {
            return None;
        }
        let mut outline = Self::default();
        for &corner in corners {
            outline.push(corner);
        }
        for (axis, limit) in [(2, -1.0), (2, 1.0), (0, -REACH), (0, REACH), (1, -REACH), (1, REACH)] {
            outline.cut(axis, limit);
        }
        (outline.count >= 3 && outline.corners().iter().all(|corner| corner[3] > 0.0)).then_some(outline)
    }

    fn corners(&self) -> &[Point] {
        &self.corners[..self.count]
    }

    fn push(&mut self, corner: Point) {
        if let Some(slot) = self.corners.get_mut(self.count) {
            *slot = corner;
            self.count += 1;
        }
    }

    /// Removes what lies further from zero than `limit` times w.
    #[inline]
    fn cut(&mut self, axis: usize, limit: f64) {
        let room = |point: &Point| point[3] - point[axis] / limit;
        if self.corners().iter().all(|corner| room(corner) >= 0.0) {
            return;
        }
        let whole = std::mem::take(self);
        let mut previous = whole.corners[whole.count - 1];
        for &corner in whole.corners() {
            let is_inside = room(&corner) >= 0.0;
            if is_inside != (room(&previous) >= 0.0) {
                // Always from the inside, so that shapes that share this edge get the very same point.
                let (inside, outside) = if is_inside { (corner, previous) } else { (previous, corner) };
                let part = room(&inside) / (room(&inside) - room(&outside));
                let mut crossing: Point = from_fn(|n| inside[n] + (outside[n] - inside[n]) * part);
                crossing[axis] = limit * crossing[3];
                self.push(crossing);
            }
            if is_inside {
                self.push(corner);
            }
            previous = corner;
        }
    }
}
