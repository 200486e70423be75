//! Draws ground and path tiles.
//!
//! A border tile is coloured by each pixel's distance from the border. Along a tile's edge that distance
//! depends only on the two corners there, which is what makes any two matching tiles join.

use super::canvas::{Canvas, length, wave};
use super::palette::{
    CLAY, CLEAR, Color, DEEP, DIRT, DUNE, FERN, GRASS, LAGOON, LEAF, LIME, MOSS, SAND, SHALLOWS, SHELF, WHITE,
};

pub(super) const TILE: i32 = 16;
/// The [`Border::swell`] of each border's two variants.
pub(super) const SWELLS: [f32; 2] = [1.2, -1.2];

/// One way to draw a border between two terrains.
#[derive(Clone, Copy)]
pub(super) struct Border {
    /// Where the higher terrain is: bits for north-east, south-east, south-west and north-west.
    pub(super) corners: u8,
    /// How far, in pixels, the higher terrain swells in the middle of the tile.
    pub(super) swell: f32,
}

impl Border {
    /// How far a pixel lies inside the higher terrain; negative outside it.
    fn depth(self, x: i32, y: i32) -> f32 {
        let (x, y) = (x as f32 + 0.5, y as f32 + 0.5);
        let around = |corners: u8| {
            let offsets = [(16.0 - x, y), (16.0 - x, 16.0 - y), (x, 16.0 - y), (x, y)];
            let set = offsets.into_iter().enumerate().filter(|(bit, _)| corners >> bit & 1 == 1);
            // Between a circle and a diamond, so that a diagonal coast ripples and does not step.
            set.map(|(_, (dx, dy))| 8.0 - 0.75 * length(dx, dy) - 0.25 * (dx + dy)).fold(f32::MIN, f32::max)
        };
        let plain = match self.corners {
            0b0011 => x - 8.0,
            0b0110 => y - 8.0,
            0b1100 => 8.0 - x,
            0b1001 => 8.0 - y,
            corners if corners.count_ones() == 3 => -around(!corners),
            corners => around(corners),
        };
        plain + self.swell * wave(x / 32.0) * wave(y / 32.0)
    }
}

/// A pattern from -1 to 1 that repeats with the tiles and drifts as `time` goes from 0 to 1.
fn ripple(x: i32, y: i32, time: f32) -> f32 {
    f32::midpoint(wave(x as f32 / 16.0 + time), wave(y as f32 / 16.0 - time))
}

/// Deep water meeting the shallows.
pub(super) fn shelf(border: Border, time: f32) -> Canvas {
    Canvas::from_fn(TILE, TILE, |x, y| match border.depth(x, y) + 1.2 * ripple(x, y, time) {
        1.5.. => SHALLOWS,
        -4.0.. => SHELF,
        -5.5.. if (x + y) % 2 == 0 => SHELF,
        _ => DEEP,
    })
}

/// The shallows lapping at the sand.
pub(super) fn shore(border: Border, time: f32) -> Canvas {
    Canvas::from_fn(TILE, TILE, |x, y| {
        let depth = border.depth(x, y);
        let waterline = -0.8 + 1.3 * wave(time) + 0.7 * ripple(x, y, time);
        let breaker = -6.6 + 4.6 * (time + 0.875).fract();
        let breaking = (depth - breaker).abs() < 0.5 && ripple(x + 5, y, 0.0) > -0.2;
        match depth - waterline {
            0.0.. if depth > 2.4 => SAND,
            0.0.. => DUNE,
            -1.7.. => WHITE,
            _ if breaking && depth > -6.0 => WHITE,
            _ if breaking || depth > -5.6 + 0.4 * wave(time) + 0.7 * ripple(x, y, time) => LAGOON,
            _ => SHALLOWS,
        }
    })
}

/// Turf on a low bank above the sand.
pub(super) fn bank(border: Border) -> Canvas {
    let turf = |x: i32, y: i32| {
        let tufts = 0.55 * wave(x as f32 * 3.0 / 16.0) + 0.45 * wave(y as f32 * 3.0 / 16.0);
        border.depth(x, y) + tufts > -1.0
    };
    Canvas::from_fn(TILE, TILE, |x, y| match turf(x, y) {
        true if !turf(x, y + 1) || !turf(x - 1, y) || !turf(x + 1, y) => FERN,
        true if !turf(x, y + 2) || !turf(x, y - 1) => LEAF,
        true if !turf(x, y - 2) => LIME,
        true => GRASS,
        false if turf(x, y - 1) => MOSS,
        false if turf(x, y - 3) => CLAY,
        false if turf(x, y - 5) || turf(x - 1, y) || turf(x + 1, y) => DUNE,
        false => SAND,
    })
}

/// A path that leaves by the sides in `mask`: bits for north, east, south and west.
pub(super) fn path(mask: u8) -> Canvas {
    let inside = |x: i32, y: i32| {
        let (dx, dy) = (x as f32 - 7.5, y as f32 - 7.5);
        let arms = [(dx, dy.max(0.0)), (dx.min(0.0), dy), (dx, dy.min(0.0)), (dx.max(0.0), dy)];
        let open = arms.into_iter().enumerate().filter(|(bit, _)| mask >> bit & 1 == 1);
        let distance = open.map(|(_, (x, y))| length(x, y)).fold(length(dx, dy), f32::min);
        distance < 6.0 + 0.5 * wave(x as f32 * 3.0 / 16.0) + 0.5 * wave(y as f32 / 8.0 + 0.2)
    };
    let mut tile = Canvas::from_fn(TILE, TILE, |x, y| match inside(x, y) {
        true if !inside(x, y - 1) => CLAY,
        true => DIRT,
        false if inside(x, y + 1) || inside(x - 1, y) || inside(x + 1, y) => LEAF,
        false => CLEAR,
    });
    let shift = i32::from(mask) % 3;
    tile.draw((5 + shift, 5), "AA DD");
    tile.set((10, 8 + shift), CLAY);
    tile.set((5, 10 - shift), SAND);
    tile
}

/// A tile of one colour with a pixel map on it.
pub(super) fn plain(color: Color, detail: Option<&Canvas>, at: (i32, i32)) -> Canvas {
    let mut tile = Canvas::from_fn(TILE, TILE, |_, _| color);
    if let Some(detail) = detail {
        tile.stamp(at, detail);
    }
    tile
}
