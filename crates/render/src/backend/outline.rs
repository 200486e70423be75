//! Cutting a convex shape to what can be seen.

use std::array::from_fn;

/// What is deeper than this either way is beyond near or far. It has the slack that `sprigg_finished` allows.
pub const DEPTH: f64 = 1.000_016;
/// Each of six cuts adds at most one corner to a quad. The rest is slack for rounding.
pub const MOST_CORNERS: usize = 12;

/// Corners that are homogeneous x, y, z and w, and then whatever else varies across the shape.
#[derive(Debug)]
pub struct Outline<const N: usize> {
    corners: [[f64; N]; MOST_CORNERS],
    count: usize,
}

impl<const N: usize> Outline<N> {
    const EMPTY: Self = Self { corners: [[0.0; N]; MOST_CORNERS], count: 0 };

    /// The part of a shape that is within `reach` of zero each way and no deeper than `depth`, if there is one.
    #[inline]
    pub fn visible(corners: impl IntoIterator<Item = [f64; N]>, reach: f64, depth: f64) -> Option<Self> {
        let mut outline = Self::EMPTY;
        corners.into_iter().for_each(|corner| outline.push(corner));
        if !outline.corners().iter().all(|corner| corner[..4].iter().all(|it| it.is_finite())) {
            return None;
        }
        for (axis, limit) in [(2, -depth), (2, depth), (0, -reach), (0, reach), (1, -reach), (1, reach)] {
            outline.cut(axis, limit);
        }
        (outline.count >= 3 && outline.corners().iter().all(|corner| corner[3] > 0.0)).then_some(outline)
    }

    /// At least three, in order.
    pub fn corners(&self) -> &[[f64; N]] {
        &self.corners[..self.count]
    }

    fn push(&mut self, corner: [f64; N]) {
        if let Some(slot) = self.corners.get_mut(self.count) {
            *slot = corner;
            self.count += 1;
        }
    }

    /// Removes what lies further from zero than `limit` times w.
    #[inline]
    fn cut(&mut self, axis: usize, limit: f64) {
        let room = |point: &[f64; N]| point[3] - point[axis] / limit;
        if self.corners().iter().all(|corner| room(corner) >= 0.0) {
            return;
        }
        let whole = std::mem::replace(self, Self::EMPTY);
        let mut previous = whole.corners[whole.count - 1];
        for &corner in whole.corners() {
            let is_inside = room(&corner) >= 0.0;
            if is_inside != (room(&previous) >= 0.0) {
                // Always from the inside, so that shapes that share this edge get the very same point.
                let (inside, outside) = if is_inside { (corner, previous) } else { (previous, corner) };
                let part = room(&inside) / (room(&inside) - room(&outside));
                let mut crossing: [f64; N] = from_fn(|n| inside[n] + (outside[n] - inside[n]) * part);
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
