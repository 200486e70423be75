use std::fmt;
use std::ops::Range;

use sprigg_grid::{PixelPoint, PixelSize};
use sprigg_pixels::{Color, Image};

/// Red in the lowest byte, then green, blue and alpha.
pub(crate) type Pixel = u32;

pub(crate) fn pack(color: Color) -> Pixel {
    Pixel::from_le_bytes(color.into())
}

/// Pixels with the bottom row first, so that y goes up as it does in clip space and in `uv`.
#[derive(Clone, Default)]
pub(crate) struct Bitmap {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) pixels: Vec<Pixel>,
}

impl Bitmap {
    pub(crate) fn clear(size: PixelSize) -> Self {
        let (width, height) = (size.width as usize, size.height as usize);
        Self { width, height, pixels: vec![0; width * height] }
    }

    pub(crate) const fn size(&self) -> PixelSize {
        PixelSize::new(self.width as u32, self.height as u32)
    }

    #[inline]
    pub(crate) fn span(&mut self, y: usize, columns: Range<usize>) -> &mut [Pixel] {
        &mut self.pixels[y * self.width + columns.start..][..columns.len()]
    }

    /// Overwrites the pixels under an image, which must fit. `at` counts from the top left.
    pub(crate) fn paste(&mut self, at: PixelPoint, image: &Image) {
        let (left, mut colors) = (at.x as usize, image.pixels());
        for y in (0..self.height - at.y as usize).rev().take(image.size().height as usize) {
            let span = self.span(y, left..left + image.size().width as usize);
            span.iter_mut().zip(&mut colors).for_each(|(pixel, color)| *pixel = pack(color));
        }
    }

    pub(crate) fn to_image(&self, convert: impl Fn(Color) -> Color) -> Image {
        Image::from_fn(self.size(), |at| {
            let pixel = self.pixels[(self.height - 1 - at.y as usize) * self.width + at.x as usize];
            convert(pixel.to_le_bytes().into())
        })
    }
}

impl fmt::Debug for Bitmap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Bitmap({})", self.size())
    }
}
