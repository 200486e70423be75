//! A small picture to draw on. Points are `(x, y)` from the top left; drawing off the edge is ignored.

use image::RgbaImage;

use super::palette::{CLEAR, Color, color_of};

pub(super) type Point = (i32, i32);

#[derive(Clone)]
pub(super) struct Canvas(RgbaImage);

impl Canvas {
    pub(super) fn new(width: i32, height: i32) -> Self {
        Self(RgbaImage::new(width as u32, height as u32))
    }

    pub(super) fn from_fn(width: i32, height: i32, color: impl Fn(i32, i32) -> Color) -> Self {
        Self(RgbaImage::from_fn(width as u32, height as u32, |x, y| color(x as i32, y as i32)))
    }

    /// Reads pixel maps that stand side by side, with blanks between them.
    pub(super) fn strip(maps: &str) -> Vec<Self> {
        let rows: Vec<Vec<&str>> = maps.trim().lines().map(|row| row.split_whitespace().collect()).collect();
        let frame = |index: usize| {
            let width = rows[0][index].len();
            assert!(rows.iter().all(|row| row[index].len() == width), "map {index} is ragged:{maps}");
            Self::from_fn(width as i32, rows.len() as i32, |x, y| {
                color_of(rows[y as usize][index].as_bytes()[x as usize].into())
            })
        };
        (0..rows[0].len()).map(frame).collect()
    }

    /// Reads one pixel map, whose rows may be parted by any white space.
    pub(super) fn parse(map: &str) -> Self {
        Self::strip(&map.split_whitespace().collect::<Vec<_>>().join("\n")).remove(0)
    }

    pub(super) fn width(&self) -> i32 {
        self.0.width() as i32
    }

    pub(super) fn height(&self) -> i32 {
        self.0.height() as i32
    }

    pub(super) fn get(&self, (x, y): Point) -> Color {
        self.0.get_pixel_checked(x as u32, y as u32).copied().unwrap_or(CLEAR)
    }

    /// Replaces a pixel, unless `color` is clear.
    pub(super) fn set(&mut self, (x, y): Point, color: Color) {
        if let Some(pixel) = self.0.get_pixel_mut_checked(x as u32, y as u32).filter(|_| color != CLEAR) {
            *pixel = color;
        }
    }

    /// Fills a rectangle by a function of the position within it.
    pub(super) fn paint(&mut self, (left, top): Point, size: Point, color: impl Fn(i32, i32) -> Color) {
        for y in 0..size.1 {
            for x in 0..size.0 {
                self.set((left + x, top + y), color(x, y));
            }
        }
    }

    pub(super) fn rect(&mut self, at: Point, size: Point, color: Color) {
        self.paint(at, size, |_, _| color);
    }

    /// Fills an ellipse about the top left corner of the pixel `center`.
    pub(super) fn ellipse(&mut self, center: Point, (rx, ry): Point, color: Color) {
        self.paint((center.0 - rx, center.1 - ry), (2 * rx, 2 * ry), |x, y| {
            let (dx, dy) = ((2 * (x - rx) + 1) * ry, (2 * (y - ry) + 1) * rx);
            if dx * dx + dy * dy <= (2 * rx * ry).pow(2) { color } else { CLEAR }
        });
    }

    pub(super) fn stamp(&mut self, at: Point, other: &Self) {
        self.paint(at, (other.width(), other.height()), |x, y| other.get((x, y)));
    }

    /// Stamps a pixel map.
    pub(super) fn draw(&mut self, at: Point, map: &str) {
        self.stamp(at, &Self::parse(map));
    }

    /// Adds a line around everything opaque, growing by a pixel on each side.
    pub(super) fn outlined(&self, line: Color) -> Self {
        let opaque = |at| self.get(at)[3] == u8::MAX;
        Self::from_fn(self.width() + 2, self.height() + 2, |x, y| {
            let (x, y) = (x - 1, y - 1);
            let beside = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].into_iter().any(opaque);
            if beside && !opaque((x, y)) { line } else { self.get((x, y)) }
        })
    }

    pub(super) fn mirrored(&self) -> Self {
        Self(image::imageops::flip_horizontal(&self.0))
    }

    /// Replaces the first colour of each pair by the second.
    pub(super) fn recolored(&self, swaps: &[(Color, Color)]) -> Self {
        Self::from_fn(self.width(), self.height(), |x, y| {
            let color = self.get((x, y));
            swaps.iter().find(|swap| swap.0 == color).map_or(color, |swap| swap.1)
        })
    }

    pub(super) fn into_image(self) -> RgbaImage {
        self.0
    }
}

/// A repeatable stand-in for a random number in `0..limit`.
pub(super) fn scatter((x, y): Point, limit: i32) -> i32 {
    let mut bits = (x as u32).wrapping_mul(0x9E37_79B1) ^ (y as u32).wrapping_mul(0x85EB_CA6B);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x2C1B_3C6D);
    ((bits >> 12) % limit as u32) as i32
}

/// Nearly the sine of `turns` whole turns. `f32::sin` may round differently on each platform.
pub(super) fn wave(turns: f32) -> f32 {
    let t = 2.0 * (turns - turns.floor()) - 1.0;
    -4.0 * t * (1.0 - t.abs())
}

pub(super) fn length(x: f32, y: f32) -> f32 {
    (x * x + y * y).sqrt()
}
