use sprigg_grid::{PixelRect, PixelSize};

use crate::Image;

impl Image {
    /// A copy of `area`, or `None` unless it lies wholly in the image.
    pub fn crop(&self, area: PixelRect) -> Option<Self> {
        if !self.size().contains(area) {
            return None;
        }
        let mut bytes = Vec::with_capacity(area.size().area() as usize * 4);
        self.rows(area).for_each(|row| bytes.extend_from_slice(row.as_flattened()));
        Self::from_bytes(area.size(), bytes)
    }

    /// The smallest rectangle around the pixels of `area` that are not wholly clear, or `None` if
    /// there are none. It is counted from the image's corner, not the area's.
    pub fn visible_bounds(&self, area: PixelRect) -> Option<PixelRect> {
        let visible = |pixel: &[u8; 4]| pixel[3] != 0;
        let (mut left, mut right, mut top, mut bottom) = (u32::MAX, 0, None, 0);
        for (y, row) in self.rows(area).enumerate() {
            if let Some(first) = row.iter().position(visible) {
                left = left.min(first as u32);
                right = right.max(row.iter().rposition(visible)? as u32);
                top.get_or_insert(y as u32);
                bottom = y as u32;
            }
        }
        top.map(|top| PixelRect::new(area.x + left, area.y + top, right - left + 1, bottom - top + 1))
    }

    /// A copy turned a quarter turn clockwise: the top row becomes the right column.
    #[must_use]
    pub fn turned_clockwise(&self) -> Self {
        let PixelSize { width, height } = self.size();
        let mut turned = Self::filled(PixelSize::new(height, width), crate::Color::CLEAR);
        let pixels = turned.bytes_mut().as_chunks_mut::<4>().0;
        for (x, row) in (0..height as usize).rev().zip(self.rows(self.size().into())) {
            for (y, &pixel) in row.iter().enumerate() {
                pixels[y * height as usize + x] = pixel;
            }
        }
        turned
    }

    /// The rows of `area` from the top, borrowed, as red, green, blue and alpha bytes. What falls
    /// outside the image is left out.
    pub fn rows(&self, area: PixelRect) -> impl Iterator<Item = &[[u8; 4]]> {
        let width = self.size().width;
        let columns = area.x.min(width) as usize..area.right().min(width.into()) as usize;
        let rows = self.bytes().as_chunks::<4>().0.chunks_exact(width.max(1) as usize);
        rows.skip(area.y as usize).take(area.height as usize).map(move |row| &row[columns.clone()])
    }
}

#[cfg(test)]
mod tests {
    use sprigg_grid::PixelPoint;

    use super::*;
    use crate::Color;

    fn numbered() -> Image {
        Image::from_fn(PixelSize::new(3, 2), |at| Color::rgb((at.y * 3 + at.x) as u8, 0, 0))
    }

    #[test]
    fn a_crop_must_lie_in_the_image() {
        let crop = numbered().crop(PixelRect::new(1, 0, 2, 2)).unwrap();
        assert!(crop.pixels().map(|pixel| pixel.r).eq([1, 2, 4, 5]));
        assert_eq!(numbered().crop(PixelRect::new(2, 0, 2, 1)), None);
        assert_eq!(numbered().crop(PixelRect::new(3, 0, 0, 2)).unwrap().size(), PixelSize::new(0, 2));
    }

    #[test]
    fn the_top_row_turns_into_the_right_column() {
        let turned = numbered().turned_clockwise();
        assert_eq!(turned.size(), PixelSize::new(2, 3));
        assert!(turned.pixels().map(|pixel| pixel.r).eq([3, 0, 4, 1, 5, 2]));
    }

    #[test]
    fn bounds_go_around_any_alpha_within_the_area() {
        let mut image = Image::filled(PixelSize::new(6, 5), Color::rgba(9, 9, 9, 0));
        image.set(PixelPoint::new(4, 1), Color::rgba(0, 0, 0, 1));
        image.set(PixelPoint::new(2, 3), Color::rgb(0, 0, 0));
        assert_eq!(image.visible_bounds(image.size().into()), Some(PixelRect::new(2, 1, 3, 3)));
        assert_eq!(image.visible_bounds(PixelRect::new(3, 1, u32::MAX, 9)), Some(PixelRect::new(4, 1, 1, 1)));
        assert_eq!(image.visible_bounds(PixelRect::new(0, 0, 2, 5)), None);
        assert_eq!(image.visible_bounds(PixelRect::new(9, 9, 2, 5)), None);
    }
}
