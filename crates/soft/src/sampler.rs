//! Reads textures. Places are in texels of the full-size image, from its bottom left.

use bytemuck::cast;
use sprigg_material::{Filter, Mipmaps, Sampling, Wrap};
use wide::{f32x4, u32x4};

use crate::bitmap::{Bitmap, Pixel};
use crate::flat::Flat;
use crate::gradient::{Gradient, Plane};

/// A texture with the way that it is read.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sampler<'a> {
    pub(crate) levels: &'a [Bitmap],
    pub(crate) sampling: Sampling,
}

/// The filter and the mipmap that suit some scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Detail {
    pub(crate) filter: Filter,
    level: usize,
    /// How much of the next level is mixed in, of 256.
    next: u32,
}

impl Detail {
    pub(crate) const CRISP: Self = Self { filter: Filter::Nearest, level: 0, next: 0 };
}

/// Where each pixel of one shape reads its texture.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mapping<'a> {
    sampler: Sampler<'a>,
    plane: &'a Plane,
    place: [Gradient; 2],
    /// For each axis, the lowest and highest place that a sprite may read. A mesh has none.
    frame: Option<[[f64; 2]; 2]>,
    /// The same everywhere, unless there is perspective.
    detail: Detail,
}

impl<'a> Sampler<'a> {
    /// `shrink` is the square of how many texels one pixel spans.
    #[inline]
    pub(crate) fn detail(self, shrink: f64) -> Detail {
        // Rounding in the matrices must not make a draw at its own size count as smaller.
        const SAME_SIZE: f64 = 1.002;
        if shrink <= SAME_SIZE {
            return Detail { filter: self.sampling.magnification, ..Detail::CRISP };
        }
        let level = || (shrink.log2() / 2.0).min((self.levels.len() - 1) as f64);
        let steps = match self.sampling.mipmaps {
            Mipmaps::None => 0,
            Mipmaps::Nearest => ((level() - 0.5).ceil() as usize) << 8,
            _ => (level() * 256.0 + 0.5) as usize,
        };
        Detail { filter: self.sampling.minification, level: steps >> 8, next: steps as u32 & 255 }
    }

    /// Maps a triangle's corners to places in the texture.
    pub(crate) fn map(
        self,
        plane: &'a Plane,
        corners: [[f64; 2]; 3],
        frame: Option<[[f64; 2]; 2]>,
    ) -> Mapping<'a> {
        let [u, v] = [0, 1].map(|axis| plane.gradient(corners.map(|corner| corner[axis])));
        let detail = self.detail(shrink([u.per_x, v.per_x], [u.per_y, v.per_y]));
        Mapping { sampler: self, plane, place: [u, v], frame, detail }
    }

    #[inline]
    pub(crate) fn read(self, place: [f64; 2], Detail { filter, level, next }: Detail) -> Pixel {
        let read = |level: usize| {
            let (full, bitmap, [mut u, mut v]) = (&self.levels[0], &self.levels[level], place);
            if level > 0 {
                u *= bitmap.width as f64 / full.width as f64;
                v *= bitmap.height as f64 / full.height as f64;
            }
            let wraps = [self.sampling.wrap_u, self.sampling.wrap_v];
            if filter == Filter::Nearest {
                nearest(bitmap, [u, v], wraps)
            } else {
                linear(bitmap, [u, v], wraps)
            }
        };
        if next == 0 { read(level) } else { mix(read(level), read(level + 1), next) }
    }
}

impl<'a> Mapping<'a> {
    /// A faster way to read, for a sprite with no perspective that needs no mipmap. `near` is a column
    /// close to it.
    #[inline]
    pub(crate) fn flat(&self, near: f64) -> Option<Flat<'a>> {
        let (None, Some(frame), Detail { filter, level: 0, next: 0 }) =
            (self.plane.divisor, self.frame, self.detail)
        else {
            return None;
        };
        Some(Flat::new(&self.sampler.levels[0], self.place, frame, filter, near))
    }

    /// Where a pixel reads, and how.
    #[inline]
    pub(crate) fn locate(&self, x: usize, y: usize) -> ([f64; 2], Detail) {
        let ([u, v], depth) = (self.place, self.plane.depth(x, y));
        let place = [u.at(x, y) * depth, v.at(x, y) * depth];
        let detail = self.plane.divisor.map_or(self.detail, |divisor| {
            let across = [u.per_x - place[0] * divisor.per_x, v.per_x - place[1] * divisor.per_x];
            let up = [u.per_y - place[0] * divisor.per_y, v.per_y - place[1] * divisor.per_y];
            self.sampler.detail(shrink(across, up) * depth * depth)
        });
        (place, detail)
    }

    /// Reads a texel for each pixel of a span that starts at `x`.
    pub(crate) fn span(&self, x: usize, y: usize, span: &mut [Pixel]) {
        for (x, pixel) in (x..).zip(span) {
            let (mut place, detail) = self.locate(x, y);
            if let Some(frame) = self.frame {
                place = [0, 1].map(|axis| place[axis].max(frame[axis][0]).min(frame[axis][1]));
            }
            *pixel = self.sampler.read(place, detail);
        }
    }
}

/// The texels of a frame along one axis, for evenly spaced pixels, in 32.32 fixed point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Walk {
    start: i64,
    step: i64,
    limits: [i64; 2],
}

impl Walk {
    #[inline]
    pub(crate) fn new(start: f64, step: f64, limits: [f64; 2]) -> Self {
        let fixed = |texels: f64| (texels * (1_u64 << 32) as f64) as i64;
        Self { start: fixed(start), step: fixed(step), limits: limits.map(|limit| limit as i64) }
    }

    #[inline]
    fn place(self, pixel: usize) -> i64 {
        // Only a shape far thinner than a pixel can wrap, and then any texel of the frame will do.
        self.start.wrapping_add(self.step.wrapping_mul(pixel as i64))
    }

    #[inline]
    fn within(self, texel: i64) -> usize {
        texel.max(self.limits[0]).min(self.limits[1]) as usize
    }

    /// The nearest texel.
    #[inline]
    pub(crate) fn texel(self, pixel: usize) -> usize {
        self.within(self.place(pixel) >> 32)
    }

    /// The first texel, if so many pixels read one texel each, in order.
    #[inline]
    pub(crate) fn one_to_one(self, pixels: usize) -> Option<usize> {
        let unclamped = Self { limits: [0, i64::from(i32::MAX)], ..self };
        let (first, last) = (self.texel(0), self.texel(pixels - 1));
        let is_whole = (first, last) == (unclamped.texel(0), unclamped.texel(pixels - 1)) && self.start >= 0;
        (is_whole && last == first + pixels - 1).then_some(first)
    }
}

/// Fills a mipmap from the level above it.
pub(crate) fn halve(larger: &Bitmap, smaller: &mut Bitmap) {
    let scale = [larger.width as f64 / smaller.width as f64, larger.height as f64 / smaller.height as f64];
    for (y, row) in smaller.pixels.chunks_mut(smaller.width).enumerate() {
        for (x, pixel) in row.iter_mut().enumerate() {
            let place = [(x as f64 + 0.5) * scale[0], (y as f64 + 0.5) * scale[1]];
            *pixel = linear(larger, place, [Wrap::ClampToEdge; 2]);
        }
    }
}

#[inline]
fn shrink(across: [f64; 2], up: [f64; 2]) -> f64 {
    (across[0] * across[0] + across[1] * across[1]).max(up[0] * up[0] + up[1] * up[1])
}

/// Rounds down, without the library call that `floor` is on most processors.
#[inline]
fn floor(value: f64) -> i64 {
    let whole = value as i64;
    whole.saturating_sub(i64::from(whole as f64 > value))
}

#[inline]
fn wrap(texel: i64, side: usize, wrap: Wrap) -> usize {
    let side = side as i64;
    (match wrap {
        _ if (0..side).contains(&texel) => texel,
        Wrap::Repeat => texel.rem_euclid(side),
        Wrap::MirroredRepeat => {
            let in_pair = texel.rem_euclid(2 * side);
            in_pair.min(2 * side - 1 - in_pair)
        }
        _ => texel.clamp(0, side - 1),
    }) as usize
}

#[inline]
fn nearest(bitmap: &Bitmap, [u, v]: [f64; 2], wraps: [Wrap; 2]) -> Pixel {
    bitmap.pixels
        [wrap(floor(v), bitmap.height, wraps[1]) * bitmap.width + wrap(floor(u), bitmap.width, wraps[0])]
}

#[inline]
fn linear(bitmap: &Bitmap, [u, v]: [f64; 2], wraps: [Wrap; 2]) -> Pixel {
    let between = |place: f64, side: usize, mode: Wrap| {
        let first = floor(place - 0.5);
        let texels = [wrap(first, side, mode), wrap(first.saturating_add(1), side, mode)];
        (texels, ((place - 0.5 - first as f64) as f32).clamp(0.0, 1.0))
    };
    bilinear(bitmap, between(u, bitmap.width, wraps[0]), between(v, bitmap.height, wraps[1]))
}

/// Two neighbouring columns or rows, and how far a place is from the first to the second.
type Between = ([usize; 2], f32);

#[inline]
fn bilinear(bitmap: &Bitmap, ([left, right], across): Between, ([lower, upper], up): Between) -> Pixel {
    // Each channel stays at its own scale, which saves shifting. Alpha is moved clear of the sign bit.
    const MASKS: u32x4 = u32x4::from_array([0xff, 0xff00, 0xff_0000, 0x7f80_0000]);
    const UNITS: f32x4 = f32x4::from_array([1.0, 1.0 / 256.0, 1.0 / 65_536.0, 1.0 / 8_388_608.0]);
    let texel = |column: usize, row: usize| {
        let texel = bitmap.pixels[row * bitmap.width + column];
        f32x4::from_i32x4(cast(u32x4::from_array([texel, texel, texel, texel >> 1]) & MASKS))
    };
    let lerp = |from: f32x4, to: f32x4, part: f32| from + (to - from) * part;
    let row = |row: usize| lerp(texel(left, row), texel(right, row), across);
    // Halves go up, as in drivers. Mipmaps are full of them, and would otherwise drift apart by the level.
    let channels = (lerp(row(lower), row(upper), up) * UNITS + 0.5).fast_trunc_int();
    Pixel::from_le_bytes(channels.to_array().map(|channel| channel as u8))
}

/// `part` of 256 of the way from one colour to another, two channels at a time.
#[inline]
fn mix(from: Pixel, to: Pixel, part: u32) -> Pixel {
    const PAIR: u32 = 0x00ff_00ff;
    let pair = |from: u32, to: u32| (from & PAIR) * (256 - part) + (to & PAIR) * part + 0x0080_0080;
    ((pair(from, to) >> 8) & PAIR) | (pair(from >> 8, to >> 8) & !PAIR)
}
