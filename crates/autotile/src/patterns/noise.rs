//! The two sources of variety. They give LDtk's numbers to the last bit, so neither can ever change.

use sprigg_grid::MapCell;

use super::gradients::GRADIENTS;

/// Perlin noise, which lets a [rule](super::PatternRule::noise) apply in patches that cover about half of a map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Noise {
    /// Added to the map's seed.
    pub seed: u32,
    /// Patches are about one over this many cells wide.
    pub scale: f64,
    /// How many layers of ever finer detail it has, up to [`MAX_OCTAVES`](Self::MAX_OCTAVES).
    pub octaves: u8,
}

impl Noise {
    /// The most octaves.
    pub const MAX_OCTAVES: u8 = 32;

    /// Its value in a cell of a map with this seed. A rule applies where that is not negative.
    ///
    /// ```
    /// # use sprigg_autotile::{Noise, grid::MapCell};
    /// let noise = Noise { seed: 1_234_567, scale: 0.2, octaves: 2 };
    /// assert!((noise.at(0, MapCell::new(3, 7)) - 0.413_129_552_234).abs() < 1e-9);
    /// ```
    pub fn at(&self, seed: u32, cell: MapCell) -> f64 {
        let (mut x, mut y) = (f64::from(cell.column) * self.scale, f64::from(cell.row) * self.scale);
        let (mut sum, mut weights, mut weight) = (0.0, 0.0, 1.0);
        for octave in 0..self.octaves {
            sum += weight * layer(seed.wrapping_add(self.seed).wrapping_add(octave.into()), x, y);
            weights += weight;
            (x, y, weight) = (x * 2.0, y * 2.0, weight / 2.0);
        }
        if self.octaves == 0 { 0.0 } else { sum / weights }
    }
}

#[inline]
fn layer(seed: u32, x: f64, y: f64) -> f64 {
    const PERIOD: u32 = 50;
    let split = |at: f64| {
        // `floor` is a call into the C library on the oldest x86-64 processors that we build for.
        let whole = (at as i64).saturating_sub((at < (at as i64) as f64).into());
        let near = whole.rem_euclid(PERIOD.into()) as u32;
        ([near, if near + 1 == PERIOD { 0 } else { near + 1 }], at - whole as f64)
    };
    let ((columns, x), (rows, y)) = (split(x), split(y));
    let corner = |i: u8, j: u8| {
        let hash = seed
            .wrapping_mul(1013)
            .wrapping_add(1619 * columns[usize::from(i)] + 31337 * rows[usize::from(j)]);
        let [across, down] = GRADIENTS[(hash ^ hash >> 8) as usize & 255];
        2.12 * across * (x - f64::from(i)) + 2.12 * down * (y - f64::from(j))
    };
    let blend = |a: f64, b: f64, t: f64| a + t * t * t * (t * (t * 6.0 - 15.0) + 10.0) * (b - a);
    blend(blend(corner(0, 0), corner(1, 0), x), blend(corner(0, 1), corner(1, 1), x), y)
}

/// A number below `count`, which is not 0.
#[inline]
pub(super) fn roll(seed: u32, cell: MapCell, count: u32) -> u32 {
    let place = cell.column.wrapping_mul(374_761_393).wrapping_add(cell.row.wrapping_mul(668_265_263));
    let a = place.wrapping_add_unsigned(seed);
    // LDtk runs as JavaScript, where this product loses its low bits.
    let b = (f64::from(a ^ a >> 13) * 1_274_126_177.0) as i64 as i32;
    (b ^ b >> 16).cast_unsigned() % count
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_give_the_editors_numbers() {
        for (seed, x, y, count, rolled) in [
            (0, 0, 0, 100, 0),
            (1, 0, 0, 100, 92),
            (1_234_567, 3, 5, 100, 24),
            (4242, 17, 0, 7, 4),
            (9_999_999, 255, 127, 1000, 374),
        ] {
            assert_eq!(roll(seed, MapCell::new(x, y), count), rolled);
        }
        for (seed, scale, x, y, octaves, value) in
            [(0, 0.5, 1, 1, 1, -0.362_115_61), (19_999_998, 0.25, 198, 121, 3, 0.049_920_128_736)]
        {
            assert!((Noise { seed, scale, octaves }.at(0, MapCell::new(x, y)) - value).abs() < 1e-9);
        }
    }
}
