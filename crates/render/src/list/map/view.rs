//! What a pass sees of a layer, and an origin near that to draw from.

use std::array::from_fn;

use sprigg_grid::{Transform, WorldPoint, WorldRect};

use crate::Painter;
use crate::matrix::multiply;

/// Stands in for the horizon, beyond any cell yet finite.
const FAR: f64 = 1e15;

/// The part of the plane that a painter's output shows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct View {
    pub(super) min: [f64; 2],
    pub(super) max: [f64; 2],
    /// What is in the middle of the output.
    pub(super) center: [f64; 2],
}

impl View {
    /// The same view, for something whose origin lies at `origin`.
    pub(super) fn relative_to(self, origin: [f64; 2]) -> Self {
        let [min, max, center] =
            [self.min, self.max, self.center].map(|point| from_fn(|axis| point[axis] - origin[axis]));
        Self { min, max, center }
    }

    /// With `margin` more on each side, and enough again that single precision loses nothing.
    pub(crate) fn rect(self, margin: f32) -> WorldRect {
        let [min, max] = [(self.min, -1.0), (self.max, 1.0)].map(|(corner, way)| {
            WorldPoint::from(corner.map(|edge| (edge + way * (f64::from(margin) + edge.abs() * 2e-7)) as f32))
        });
        WorldRect { min, max }
    }
}

pub(super) fn wide(pair: impl Into<[f32; 2]>) -> [f64; 2] {
    pair.into().map(f64::from)
}

impl Painter<'_> {
    /// `None` if the matrices flatten the plane or are not finite, so that nothing can show.
    pub(crate) fn view(&self) -> Option<View> {
        let (projection, view) = (&self.pass().projection, &self.list.settings[self.setting].view);
        // From x, y and 1 on the plane to x, y and w in clip space.
        let forward = [0, 1, 3].map(|row| {
            [0, 1, 3].map(|column| -> f64 {
                (0..4).map(|n| f64::from(projection[4 * n + row]) * f64::from(view[4 * column + n])).sum()
            })
        });
        let columns: [[f64; 3]; 3] = from_fn(|n| cross(forward[(n + 1) % 3], forward[(n + 2) % 3]));
        let determinant: f64 = (0..3).map(|n| forward[0][n] * columns[0][n]).sum();
        if !determinant.is_normal() {
            return None;
        }
        let under = |[x, y]: [f64; 2]| {
            let [x, y, w] =
                from_fn(|n| (columns[0][n] * x + columns[1][n] * y + columns[2][n]) / determinant);
            (w > 0.0).then(|| [x / w, y / w].map(|place| place.clamp(-FAR, FAR)))
        };
        let (mut min, mut max) = ([FAR; 2], [-FAR; 2]);
        for corner in [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]] {
            let (low, high) = under(corner).map_or(([-FAR; 2], [FAR; 2]), |point| (point, point));
            (min, max) = (from_fn(|n| min[n].min(low[n])), from_fn(|n| max[n].max(high[n])));
        }
        // What lies outside may still cast its shadow in.
        let reach = f64::from(self.finish.reach.length());
        Some(View {
            min: min.map(|it| it - reach),
            max: max.map(|it| it + reach),
            center: under([0.0; 2]).unwrap_or_default(),
        })
    }

    /// A painter whose origin is at `origin` of this one's.
    ///
    /// A layer's offset goes here and not into its tiles, whose edges then stay whole numbers and meet
    /// exactly. The sum is made in double precision, where a far origin and a far camera cancel.
    pub(super) fn moved(&mut self, origin: [f64; 2]) -> Painter<'_> {
        self.scaled_at(origin, 1.0)
    }

    /// Likewise, and whose units are `scale` of this one's.
    pub(super) fn scaled_at(&mut self, origin: [f64; 2], scale: f32) -> Painter<'_> {
        if origin == [0.0; 2] && scale == 1.0 {
            return self.with_setting(self.setting);
        }
        let own = &self.list.settings[self.setting];
        let (mut moved, view) = (own.clone(), &own.view);
        for row in 0..4 {
            let along = |axis: usize| f64::from(view[4 * axis + row]) * origin[axis];
            moved.view[12 + row] = (f64::from(view[12 + row]) + along(0) + along(1)) as f32;
        }
        moved.view[..8].iter_mut().for_each(|factor| *factor *= scale);
        let shift =
            Transform { origin: origin.map(|place| place as f32).into(), ..Transform::scale(scale, scale) }
                .to_matrix();
        moved.style.model = Some(own.style.model.map_or(shift, |model| multiply(&model, &shift)));
        self.with_new_setting(moved)
    }
}

fn cross(a: [f64; 3], b: [f64; 3]) -> [f64; 3] {
    from_fn(|n| a[(n + 1) % 3] * b[(n + 2) % 3] - a[(n + 2) % 3] * b[(n + 1) % 3])
}
