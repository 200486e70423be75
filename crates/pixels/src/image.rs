use std::fmt;

use sprigg_grid::{PixelPoint, PixelRect, PixelSize};

use crate::Color;

/// A rectangle of [`Color`]s, top row first, with nothing between rows.
///
/// ```
/// use sprigg_grid::{PixelPoint, PixelSize};
/// use sprigg_pixels::{Color, Image};
///
/// let mut image = Image::filled(PixelSize::new(2, 1), Color::CLEAR);
/// image.set(PixelPoint::new(1, 0), Color::rgb(255, 128, 0));
/// assert_eq!(image.bytes(), [0, 0, 0, 0, 255, 128, 0, 255]);
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Image {
    size: PixelSize,
    bytes: Vec<u8>,
}

impl Image {
    /// An image of one colour.
    pub fn filled(size: PixelSize, color: Color) -> Self {
        Self { size, bytes: <[u8; 4]>::from(color).repeat(size.area() as usize) }
    }

    /// Asks `color` for each pixel, row by row.
    pub fn from_fn(size: PixelSize, mut color: impl FnMut(PixelPoint) -> Color) -> Self {
        let mut bytes = Vec::with_capacity(size.area() as usize * 4);
        for y in 0..size.height {
            bytes.extend((0..size.width).flat_map(|x| <[u8; 4]>::from(color(PixelPoint::new(x, y)))));
        }
        Self { size, bytes }
    }

    /// Takes red, green, blue and alpha bytes, or gives `None` unless there are four for each pixel.
    pub fn from_bytes(size: PixelSize, bytes: Vec<u8>) -> Option<Self> {
        (size.area().checked_mul(4) == Some(bytes.len() as u64)).then_some(Self { size, bytes })
    }

    /// The width and height.
    pub const fn size(&self) -> PixelSize {
        self.size
    }

    /// Red, green, blue and alpha for each pixel.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The bytes, to change in place.
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.bytes
    }

    /// The bytes, without a copy.
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    /// A pixel, or `None` outside the image.
    #[inline]
    pub fn get(&self, at: PixelPoint) -> Option<Color> {
        Some(self.bytes.as_chunks::<4>().0[self.index(at)?].into())
    }

    /// Sets a pixel. Outside the image, nothing happens.
    #[inline]
    pub fn set(&mut self, at: PixelPoint, color: Color) {
        if let Some(index) = self.index(at) {
            self.bytes.as_chunks_mut().0[index] = color.into();
        }
    }

    /// Every pixel, row by row.
    pub fn pixels(&self) -> impl ExactSizeIterator<Item = Color> {
        self.bytes.as_chunks::<4>().0.iter().map(|&pixel| pixel.into())
    }

    /// Replaces every pixel with what `convert` makes of it.
    pub fn map_pixels(&mut self, mut convert: impl FnMut(Color) -> Color) {
        for pixel in self.bytes.as_chunks_mut::<4>().0 {
            *pixel = convert((*pixel).into()).into();
        }
    }

    /// Copies `other` over this image, with its top left at `at`. Nothing is blended, and what
    /// falls outside is left out.
    pub fn paste(&mut self, at: PixelPoint, other: &Self) {
        let length = other.size.width.min(self.size.width.saturating_sub(at.x)) as usize * 4;
        if length == 0 {
            return;
        }
        let rows = self.bytes.chunks_exact_mut(self.size.width as usize * 4).skip(at.y as usize);
        for (row, source) in rows.zip(other.bytes.chunks_exact(other.size.width as usize * 4)) {
            row[at.x as usize * 4..][..length].copy_from_slice(&source[..length]);
        }
    }

    /// Swaps the top and the bottom, as between images and OpenGL.
    pub fn flip_rows(&mut self) {
        let mut rows = self.bytes.chunks_exact_mut((self.size.width as usize * 4).max(1));
        while let (Some(top), Some(bottom)) = (rows.next(), rows.next_back()) {
            top.swap_with_slice(bottom);
        }
    }

    #[inline]
    fn index(&self, at: PixelPoint) -> Option<usize> {
        let inside = PixelRect::from(self.size).contains(at);
        inside.then(|| at.y as usize * self.size.width as usize + at.x as usize)
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({})", self.size)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pixels_are_addressed_from_the_top_left_and_flip_by_rows() {
        let mut image = Image::from_fn(PixelSize::new(2, 3), |at| Color::rgb(at.x as u8, at.y as u8, 0));
        assert_eq!(image.bytes()[12..16], [1, 1, 0, 255]);
        assert_eq!(image.get(PixelPoint::new(2, 0)), None);
        image.flip_rows();
        assert!(image.pixels().map(|pixel| pixel.g).eq([2, 2, 1, 1, 0, 0]));
    }

    #[test]
    fn pasting_leaves_out_what_falls_outside() {
        let mut image = Image::filled(PixelSize::new(3, 2), Color::CLEAR);
        let patch = Image::from_fn(PixelSize::new(3, 3), |at| Color::rgb((at.x + 1) as u8, 0, 0));
        image.paste(PixelPoint::new(1, 1), &patch);
        image.paste(PixelPoint::new(9, 0), &patch);
        assert!(image.pixels().map(|pixel| pixel.r).eq([0, 0, 0, 0, 1, 2]));
    }

    #[test]
    fn bytes_must_match_the_size() {
        assert_eq!(Image::from_bytes(PixelSize::new(2, 1), vec![0; 7]), None);
        assert_eq!(Image::from_bytes(PixelSize::new(1 << 31, 1 << 31), vec![]), None);
    }
}
