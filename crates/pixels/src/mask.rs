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
