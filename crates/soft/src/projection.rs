use std::array::from_fn;

use sprigg_grid::PixelSize;
use sprigg_render::backend::pixel_map;

/// Homogeneous x, y, z and w. Divided by w, x and y are pixels from the output's bottom left.
pub(crate) type Point = [f64; 4];

/// A batch's [`pixel_map`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Projection(pub(crate) [Point; 4]);

impl Projection {
    pub(crate) fn new(projection: &[f32; 16], view: &[f32; 16], output: PixelSize, nudge: f32) -> Self {
        Self(pixel_map(projection, view, output, nudge))
    }

    #[inline]
    pub(crate) fn point(&self, position: [impl Into<f64>; 3]) -> Point {
        let ([x, y, z], [right, up, out, origin]) = (position.map(Into::into), &self.0);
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
