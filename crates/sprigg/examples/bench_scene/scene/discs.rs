//! The first scene: blended discs from one image, each moving and at its own phase of an animation.

use super::{Body, CELL, Dice, STEPS, TICKS_PER_STEP};

pub(crate) const ATLAS_SIDE: u32 = 256;
/// Each is a run of cells of the atlas.
pub(crate) const CLIPS: u32 = 32;

pub(crate) struct Disc {
    /// Its top-left corner.
    pub(crate) body: Body,
    pub(crate) clip: u32,
    /// Ticks that it had played at tick 0.
    pub(crate) phase: u32,
}

pub(crate) fn discs(count: usize) -> impl Iterator<Item = Disc> {
    let mut dice = Dice(1);
    (0..count).map(move |_| Disc {
        body: Body::new(&mut dice),
        clip: dice.below(CLIPS),
        phase: dice.below(STEPS * TICKS_PER_STEP),
    })
}

/// Each cell is a soft-edged disc of its own colour.
pub(crate) fn texel(x: u32, y: u32) -> [u8; 4] {
    let (cell, x, y) = (y / CELL * (ATLAS_SIDE / CELL) + x / CELL, x % CELL, y % CELL);
    let from_center = (x * 2).abs_diff(15).pow(2) + (y * 2).abs_diff(15).pow(2);
    let alpha = (256_u32.saturating_sub(from_center) * 2).min(255);
    [cell * 37, cell * 91 + x * 8, y * 16, alpha].map(|value| value as u8)
}
