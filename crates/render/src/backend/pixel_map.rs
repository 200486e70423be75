//! Where the world lands on an output, worked out alike for every backend.

use std::array::from_fn;

use sprigg_grid::PixelSize;

use super::Instance;

/// The view, the projection, the viewport and a batch's nudge as one column-major matrix. Divided by w, the x and y
/// that it gives are pixels from the output's bottom left.
pub fn pixel_map(projection: &[f32; 16], view: &[f32; 16], output: PixelSize, nudge: f32) -> [[f64; 4]; 4] {
    let [half_width, half_height] = [output.width, output.height].map(|side| f64::from(side) / 2.0);
    let nudge = f64::from(nudge);
    from_fn(|column| {
        let [x, y, z, w]: [f64; 4] = from_fn(|row| {
            (0..4).map(|n| f64::from(projection[4 * n + row]) * f64::from(view[4 * column + n])).sum()
        });
        [(x + w) * half_width - nudge * w, (y + w) * half_height + nudge * w, z, w]
    })
}

/// Where a corner's x or y goes, in pixels, when a backend decides what a shape covers. Its texels and colours stay
/// where they were. `corner.glsl` has the same rule.
///
/// OpenGL promises only sixteenths of a pixel, and leaves open who gets a pixel whose centre is on an edge. So a
/// corner goes to a sixteenth, and never onto a centre: it stays on its own side, or goes left and down from a tie.
#[inline]
pub fn settled_corner(pixels: f64) -> f64 {
    let (nearest, center) = ((pixels * 16.0 + 0.5).floor() / 16.0, pixels.floor() + 0.5);
    match (nearest == center, pixels - center < 1.0 / 512.0) {
        (false, _) => nearest,
        (true, true) => center - 1.0 / 16.0,
        (true, false) => center + 1.0 / 16.0,
    }
}

/// Whether a sprite's edges run along the output's, but for the rounding that a quarter turn leaves. Only then is its
/// silhouette used: on a slanted edge, a mesh's corners would not settle as the quad's do.
pub fn is_upright([right, up, _, origin]: &[[f64; 4]; 4], Instance { axes, .. }: &Instance) -> bool {
    let along =
        |axis: usize, row: usize| right[row] * f64::from(axes[axis]) + up[row] * f64::from(axes[axis + 1]);
    let [a, b] = [0, 2].map(|axis| [0, 1].map(|row| along(axis, row).abs()));
    [right[3], up[3], origin[3]] == [0.0, 0.0, 1.0]
        && (a[0] + b[1]).min(a[1] + b[0]) <= 1e-6 * (a[0] + a[1] + b[0] + b[1])
}
