use std::array::from_fn;

use sprigg_grid::PixelSize;

/// Homogeneous x, y, z and w. Divided by w, x and y are pixels from the output's bottom left.
pub(crate) type Point = [f64; 4];

/// The view, the projection, the viewport and the nudge as one column-major matrix.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Projection([Point; 4]);

impl Projection {
    pub(crate) fn new(projection: &[f32; 16], view: &[f32; 16], output: PixelSize, nudge: f32) -> Self {
        let [half_width, half_height] = [output.width, output.height].map(|side| f64::from(side) / 2.0);
        let nudge = f64::from(nudge);
        Self(from_fn(|column| {
            let [x, y, z, w]: Point = from_fn(|row| {
                (0..4).map(|n| f64::from(projection[4 * n + row]) * f64::from(view[4 * column + n])).sum()
            });
            [(x + w) * half_width - nudge * w, (y + w) * half_height + nudge * w, z, w]
        }))
    }

    #[inline]
    pub(crate) fn point(&self, position: [f32; 3]) -> Point {
        let ([x, y, z], [right, up, out, origin]) = (position.map(f64::from), &self.0);
        from_fn(|n| right[n] * x + up[n] * y + out[n] * z + origin[n])
    }

    /// With no perspective, what x, y and 1 of the plane z = 0 each add to a column, and to a row.
    pub(crate) fn flat(&self) -> Option<[[f64; 3]; 2]> {
        let [right, up, _, origin] = self.0;
        ([right[3], up[3], origin[3]] == [0.0, 0.0, 1.0])
            .then(|| [0, 1].map(|n| [right[n], up[n], origin[n]]))
    }

    /// For an ordinary unturned camera, the scale and offset from x to pixels and from y to pixels. All
    /// of the plane z = 0 is then between near and far.
    pub(crate) fn upright(&self) -> Option<[[f64; 2]; 2]> {
        match self.0 {
            [[x, 0.0, 0.0, 0.0], [0.0, y, 0.0, 0.0], _, [left, bottom, -1.0..=1.0, 1.0]] => {
                Some([[x, left], [y, bottom]])
            }
            _ => None,
        }
    }
}
