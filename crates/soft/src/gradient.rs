//! How values given at a triangle's corners vary across the output.

use std::array::from_fn;

use crate::projection::Point;

/// A linear function of the output's x and y.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gradient {
    pub(crate) per_x: f64,
    pub(crate) per_y: f64,
    origin: f64,
}

impl Gradient {
    /// The value at the centre of a pixel.
    #[inline]
    pub(crate) fn at(self, x: usize, y: usize) -> f64 {
        self.origin + self.per_x * (f64::from(x as u32) + 0.5) + self.per_y * (f64::from(y as u32) + 0.5)
    }
}

/// The plane of a triangle. It is worked out before clipping, and holds even for corners behind the eye.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plane {
    /// The inverse of the matrix of the corners' x, y and w.
    weights: [[f64; 3]; 3],
    /// Under perspective, 1/w: what every gradient's value must be divided by.
    pub(crate) divisor: Option<Gradient>,
}

impl Plane {
    /// `None` if the triangle is seen edge on.
    pub(crate) fn through(corners: [Point; 3]) -> Option<Self> {
        let is_flat = corners.iter().all(|corner| corner[3] == corners[0][3]);
        let rows = corners.map(|[x, y, _, w]| if is_flat { [x / w, y / w, 1.0] } else { [x, y, w] });
        let cross = |a: [f64; 3], b: [f64; 3]| -> [f64; 3] {
            [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
        };
        let cofactors = [cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1])];
        let scale = (0..3).map(|n| rows[0][n] * cofactors[0][n]).sum::<f64>().recip();
        let plane = Self { weights: cofactors.map(|row| row.map(|entry| entry * scale)), divisor: None };
        scale.is_finite().then(|| Self { divisor: (!is_flat).then(|| plane.gradient([1.0; 3])), ..plane })
    }

    pub(crate) fn gradient(&self, values: [f64; 3]) -> Gradient {
        let [per_x, per_y, origin] =
            from_fn(|term| (0..3).map(|corner| values[corner] * self.weights[corner][term]).sum());
        Gradient { per_x, per_y, origin }
    }

    /// What to multiply gradients' values by at a pixel.
    #[inline]
    pub(crate) fn depth(&self, x: usize, y: usize) -> f64 {
        self.divisor.map_or(1.0, |divisor| divisor.at(x, y).recip())
    }
}
