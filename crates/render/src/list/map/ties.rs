//! Moves too small to see, which make a map's pictures fall on the pixels that Tiled gives them.

use sprigg_grid::{Transform, WorldVector};

use super::view::wide;

/// What backends move every nearest-sampled draw by, up and left: see `Batch::nudge`.
const NUDGE: f64 = crate::backend::NUDGE as f64;

/// What to add to a place in a map so that half a pixel rounds right and down.
///
/// Only the map's own numbers come here. Where the camera makes a tie, maps must round as sprites do,
/// or the two would slip a pixel apart.
pub(super) fn past_half([x, y]: [f64; 2]) -> [f64; 2] {
    let onward = |place: f64| {
        let beyond = place - place.floor() - 0.5;
        if (0.0..2.0 * NUDGE).contains(&beyond) { 2.0 * NUDGE - beyond } else { 0.0 }
    };
    [onward(x), -onward(-y)]
}

/// Settles a picture, placed by its top left, in a layer whose `offset` has not been settled itself.
pub(super) fn settled(mut placed: Transform, offset: [f64; 2]) -> Transform {
    let corner = wide(placed.origin);
    // Quarter turns may leave a rounding error in place of zero.
    let [short, long] = [f32::min, f32::max].map(|pick| pick(placed.x_axis.x.abs(), placed.x_axis.y.abs()));
    // One that is slanted, or scaled by an odd amount, has texel borders at every distance from pixel centres, so the
    // nudge is undone.
    let is_odd = |axis: WorldVector| (axis.length() * 64.0 + 1e-3).fract() > 2e-3;
    let by = if short > long * 1e-5 || is_odd(placed.x_axis) || is_odd(placed.y_axis) {
        [NUDGE, -NUDGE]
    } else {
        past_half([corner[0] + offset[0], corner[1] + offset[1]])
    };
    placed.origin += WorldVector::new(by[0] as f32, by[1] as f32);
    placed
}
