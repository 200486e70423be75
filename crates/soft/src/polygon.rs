//! Which pixels a convex shape covers.

use std::array::from_fn;
use std::ops::Range;

use sprigg_render::backend::{DEPTH, MOST_CORNERS, Outline, settled_corner};

use crate::gradient::{Gradient, Plane};
use crate::projection::Point;

/// Edges are traced in this many steps a pixel.
const STEPS: i64 = 256;
/// Shapes are cut this many pixels from the origin: beyond any output, yet edge arithmetic fits 64 bits.
const REACH: f64 = (1 << 20) as f64;
/// Rows whose ends are found together.
const BLOCK: usize = 32;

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
#[inline(always)]
pub(crate) fn scan(corners: &[Point], bounds: &Bounds, mut span: impl FnMut(usize, Range<usize>)) {
    let mut snapped = [[0; 2]; MOST_CORNERS];
    let (count, rows, depth) = snap_outline(corners, bounds, &mut snapped);
    for start in rows.clone().step_by(BLOCK) {
        let (rows, mut ends) = (start..rows.end.min(start + BLOCK), [[i32::MAX, i32::MIN]; BLOCK]);
        let mut previous = snapped[count - 1];
        for &corner in &snapped[..count] {
            trace(std::mem::replace(&mut previous, corner), corner, &rows, &mut ends);
        }
        for (row, &[left, right]) in rows.zip(&ends) {
            let mut columns = within([left.into(), right.into()], &bounds.columns);
            if let Some(depth) = &depth {
                columns = between_near_and_far(depth, row, columns);
            }
            if !columns.is_empty() {
                span(row, columns);
            }
        }
    }
}

/// Pixel by pixel, since new corners on the cut would be rounded.
#[cold]
fn between_near_and_far(depth: &Gradient, row: usize, mut columns: Range<usize>) -> Range<usize> {
    let shows = |column: &usize| depth.at(*column, row).abs() <= DEPTH;
    columns.find(shows).map_or(0..0, |first| first..columns.rfind(shows).unwrap_or(first) + 1)
}

/// Snaps the corners of what may be visible. Returns how many there are, the rows that they may cover, and their
/// depth if near or far may cut them.
fn snap_outline(
    corners: &[Point],
    bounds: &Bounds,
    snapped: &mut [[i64; 2]],
) -> (usize, Range<usize>, Option<Gradient>) {
    let is_plain = |&[x, y, z, w]: &Point| w == 1.0 && z.abs() <= 1.0 && x.abs() <= REACH && y.abs() <= REACH;
    let mut depth = None;
    let count = if corners.iter().all(is_plain) {
        for (snapped, &[x, y, ..]) in snapped.iter_mut().zip(corners) {
            *snapped = [x, y].map(|pixels| snap(settled_corner(pixels)));
        }
        corners.len()
    } else {
        let settled = corners.iter().map(|&[x, y, z, w]| {
            let [x, y] = if w > 0.0 { [x, y].map(|place| settled_corner(place / w) * w) } else { [x, y] };
            [x, y, z, w]
        });
        // Near and far themselves cut pixel by pixel.
        let Some(outline) = Outline::visible(settled, REACH, 4.0) else { return (0, 0..0, None) };
        let first = from_fn(|n| outline.corners()[n]);
        depth = Plane::through(first.map(|[x, y, _, w]| [x / w, y / w, 0.0, 1.0]))
            .map(|plane| plane.gradient(first.map(|[.., z, w]| z / w)));
        for (snapped, [x, y, _, w]) in snapped.iter_mut().zip(outline.corners()) {
            *snapped = [snap(x / w), snap(y / w)];
        }
        outline.corners().len()
    };
    let extent = |axis: usize| {
        let (low, high) = snapped[..count].iter().fold((i64::MAX, i64::MIN), |(low, high), corner| {
            (low.min(corner[axis]), high.max(corner[axis]))
        });
        [first_pixel(low, 1), first_pixel(high, 1)]
    };
    (
        count,
        if within(extent(0), &bounds.columns).is_empty() { 0..0 } else { within(extent(1), &bounds.rows) },
        depth,
    )
}

/// Widens the `ends` of each of `rows` that an edge crosses, to take in the first pixel at or past it.
#[inline]
fn trace(from: [i64; 2], to: [i64; 2], rows: &Range<usize>, ends: &mut [[i32; 2]]) {
    let ([x0, y0], [x1, y1]) = if from[1] < to[1] { (from, to) } else { (to, from) };
    let crossed = within([first_pixel(y0, 1), first_pixel(y1, 1)], rows);
    if crossed.is_empty() {
        return;
    }
    // A quotient and its remainder are stepped, which is as exact as dividing for each row.
    let (divisor, step) = ((y1 - y0) * STEPS, (x1 - x0) * STEPS);
    let first = x0 * (y1 - y0) + (x1 - x0) * (crossed.start as i64 * STEPS - y0) + divisor - 1;
    let (mut crossing, mut rest) = (first.div_euclid(divisor), first.rem_euclid(divisor));
    let (whole, part) = (step.div_euclid(divisor), step.rem_euclid(divisor));
    for [left, right] in &mut ends[crossed.start - rows.start..crossed.end - rows.start] {
        (*left, *right) = ((*left).min(crossing as i32), (*right).max(crossing as i32));
        let carry = i64::from(rest + part >= divisor);
        (crossing, rest) = (crossing + whole + carry, rest + part - carry * divisor);
    }
}
