//! The second scene: spinning, tinted, animated figures from many sheets, sorted by y, over three
//! scrolling tile layers and under lines of text.

use std::f32::consts::TAU;

use super::{Body, CELL, Dice, STEPS, TICKS_PER_STEP};

pub(crate) const SHEETS: u32 = 200;
pub(crate) const TILES: u32 = 256;
pub(crate) const LAYERS: u32 = 3;
/// In tiles.
pub(crate) const MAP_SIDE: u32 = 256;
pub(crate) const GLYPH_WIDTH: u32 = 6;
pub(crate) const GLYPH_HEIGHT: u32 = 8;
pub(crate) const GLYPH_ADVANCE: f32 = 7.0;
pub(crate) const CHARACTERS: std::ops::RangeInclusive<u8> = b'!'..=b'~';

pub(crate) struct Figure {
    /// Its centre.
    pub(crate) body: Body,
    /// Radians, clockwise.
    pub(crate) angle: f32,
    spin: f32,
    pub(crate) tint: [u8; 3],
    pub(crate) sheet: u32,
    /// Ticks that it had played at tick 0.
    pub(crate) phase: u32,
}

impl Figure {
    #[inline]
    pub(crate) fn step(&mut self) {
        self.body.step();
        self.angle = super::wrap(self.angle + self.spin, TAU);
    }
}

pub(crate) fn figures(count: usize) -> impl Iterator<Item = Figure> {
    let mut dice = Dice(2);
    (0..count).map(move |_| Figure {
        body: Body::new(&mut dice),
        angle: dice.below(6283) as f32 / 1000.0,
        spin: (dice.below(200) as f32 - 99.5) / 1000.0,
        tint: [(); 3].map(|()| 128 + dice.below(128) as u8),
        sheet: dice.below(SHEETS),
        phase: dice.below(STEPS * TICKS_PER_STEP),
    })
}

/// How far the map has moved left and up, in pixels.
pub(crate) fn scroll(tick: u32) -> [u32; 2] {
    [tick * 3 % 2048, tick % 2048]
}

/// The ground is full, and the layers above have a third and a ninth of their cells.
pub(crate) fn tile(layer: u32, column: u32, row: u32) -> Option<u32> {
    let dice = mix((layer * MAP_SIDE + row) * MAP_SIDE + column);
    let half = TILES / 2;
    (dice >> 8).is_multiple_of(3_u32.pow(layer)).then_some(dice % half + layer.min(1) * half)
}

/// Fifty lines of forty glyphs, each with its top-left corner.
pub(crate) fn lines() -> Vec<(String, [f32; 2])> {
    let mut dice = Dice(3);
    let mut character = move || char::from(CHARACTERS.start() + dice.below(CHARACTERS.len() as u32) as u8);
    let place = |line: u32| [(16 + line % 2 * 960) as f32, (16 + line / 2 * 28) as f32];
    (0..50).map(|line| ((0..40).map(|_| character()).collect(), place(line))).collect()
}

/// A wedge, so that a wrong turn shows. Its width follows the step.
pub(crate) fn figure_texel(sheet: u32, step: u32, x: u32, y: u32) -> [u8; 4] {
    let half_width = (y + 2) * (STEPS + step) / (2 * STEPS);
    let is_inside = (1..CELL - 1).contains(&y) && (x * 2).abs_diff(CELL - 1) <= half_width.min(CELL - 3);
    let [red, green, blue, _] = mix(sheet + 1).to_le_bytes();
    if is_inside { [red, green / 2 + (y * 8) as u8, blue / 2 + (step * 16) as u8, 255] } else { [0; 4] }
}

/// The first half of the tiles are solid, and the rest are small and translucent.
pub(crate) fn tile_texel(tile: u32, x: u32, y: u32) -> [u8; 4] {
    let [red, green, blue, _] = mix(tile + 1).to_le_bytes();
    if tile < TILES / 2 {
        [red / 8 + x as u8, 64 + green / 8 + y as u8, blue / 8, 255]
    } else if (3..13).contains(&x) && (5..11).contains(&y) {
        [red / 2, green / 2, blue / 2, 192]
    } else {
        [0; 4]
    }
}

/// A pattern of dots for each character.
pub(crate) fn glyph_texel(character: u8, x: u32, y: u32) -> [u8; 4] {
    let is_ink = mix((u32::from(character) * GLYPH_HEIGHT + y) * GLYPH_WIDTH + x) & 1 == 1;
    [255, 255, 255, if is_ink { 255 } else { 0 }]
}

fn mix(value: u32) -> u32 {
    let value = (value ^ value >> 15).wrapping_mul(0x2c1b_3c6d);
    let value = (value ^ value >> 12).wrapping_mul(0x297a_2d39);
    value ^ value >> 15
}
