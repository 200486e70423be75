use std::fmt;

use sprigg_grid::{PixelPoint, PixelRect, PixelSize};

use crate::Image;

/// Which pixels of an image are solid enough to be hit, at one bit for each.
///
/// ```
/// use sprigg_grid::{PixelPoint, PixelSize};
/// use sprigg_pixels::{Color, HitMask, Image};
///
/// let fade = Image::from_fn(PixelSize::new(256, 1), |at| Color::rgba(0, 0, 0, at.x as u8));
/// let mask = HitMask::new(&fade, HitMask::DEFAULT_THRESHOLD);
/// assert!(!mask.contains(PixelPoint::new(127, 0)));
/// assert!(mask.contains(PixelPoint::new(128, 0)));
/// assert!(!mask.contains(PixelPoint::new(256, 0)));
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct HitMask {
    size: PixelSize,
    bits: Box<[u8]>,
}

impl HitMask {
    /// Pixels that are more than half opaque are hit.
    pub const DEFAULT_THRESHOLD: u8 = 127;

    /// Marks the pixels whose alpha is above `threshold`.
    pub fn new(image: &Image, threshold: u8) -> Self {
        let pack = |eight: &[[u8; 4]]| {
            eight.iter().rev().fold(0, |byte, pixel| byte << 1 | u8::from(pixel[3] > threshold))
        };
        Self { size: image.size(), bits: image.bytes().as_chunks().0.chunks(8).map(pack).collect() }
    }

    /// Takes what [`bits`](Self::bits) gave. `None` if the length does not suit `size`, or a spare
    /// bit of the last byte is set.
    pub fn from_bits(size: PixelSize, bits: Vec<u8>) -> Option<Self> {
        let used = size.area() % 8;
        let spare_are_clear = used == 0 || bits.last().is_some_and(|last| last >> used == 0);
        (bits.len() as u64 == size.area().div_ceil(8) && spare_are_clear)
            .then(|| Self { size, bits: bits.into() })
    }

    /// The size of the image.
    pub const fn size(&self) -> PixelSize {
        self.size
    }

    /// One bit for each pixel, top row first, with nothing between rows. Each byte fills from its
    /// lowest bit, and the spare bits of the last are 0.
    pub fn bits(&self) -> &[u8] {
        &self.bits
    }

    /// Whether a pixel is solid. Nothing outside the image is.
    #[inline]
    pub fn contains(&self, at: PixelPoint) -> bool {
        PixelRect::from(self.size).contains(at) && {
            let index = u64::from(at.y) * u64::from(self.size.width) + u64::from(at.x);
            self.bits[(index / 8) as usize] >> (index % 8) & 1 == 1
        }
    }
}

impl fmt::Debug for HitMask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "HitMask({})", self.size)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::Color;

    #[test]
    fn stored_bits_start_low_and_are_checked() {
        let size = PixelSize::new(3, 3);
        let mask = HitMask::from_bits(size, vec![0b1000, 1]).unwrap();
        let hits = (0..9).filter(|index| mask.contains(PixelPoint::new(index % 3, index / 3)));
        assert!(hits.eq([3, 8]));
        for bad in [vec![0], vec![0, 2], vec![0, 0, 0]] {
            assert_eq!(HitMask::from_bits(size, bad), None);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_mask_equals_the_alpha_test(width in 0..12_u32, height in 0..12_u32, alphas: [[u8; 12]; 12], threshold: u8) {
            let size = PixelSize::new(width, height);
            let image = Image::from_fn(size, |at| Color::rgba(255, 0, 9, alphas[at.y as usize][at.x as usize]));
            let mask = HitMask::new(&image, threshold);
            for at in (0..14 * 14).map(|index| PixelPoint::new(index % 14, index / 14)) {
                prop_assert_eq!(mask.contains(at), image.get(at).is_some_and(|pixel| pixel.a > threshold));
            }
            prop_assert_eq!(HitMask::from_bits(size, mask.bits().into()), Some(mask));
        }
    }
}
