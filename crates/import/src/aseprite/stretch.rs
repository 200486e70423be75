//! Shows pixels that are not square as blocks of square ones, as the editor does.

use sprigg_grid::{PixelPoint, PixelSize};
use sprigg_pixels::{Color, Image};
use sprigg_sheet::{CanvasPoint, CanvasRect, SliceKey};

pub(crate) const fn size(size: PixelSize, pixel: PixelSize) -> PixelSize {
    PixelSize::new(size.width.saturating_mul(pixel.width), size.height.saturating_mul(pixel.height))
}

pub(crate) fn image(image: Image, pixel: PixelSize) -> Image {
    if pixel.area() == 1 {
        return image;
    }
    let source = |at: PixelPoint| PixelPoint::new(at.x / pixel.width, at.y / pixel.height);
    Image::from_fn(size(image.size(), pixel), |at| image.get(source(at)).unwrap_or(Color::CLEAR))
}

pub(crate) fn key(key: &mut SliceKey, pixel: PixelSize) {
    let point = |x: i32, y: i32| {
        CanvasPoint::new(
            x.saturating_mul(pixel.width.cast_signed()),
            y.saturating_mul(pixel.height.cast_signed()),
        )
    };
    let rect = |rect: CanvasRect| {
        let (at, sides) = (point(rect.x, rect.y), size(PixelSize::new(rect.width, rect.height), pixel));
        CanvasRect::new(at.x, at.y, sides.width, sides.height)
    };
    (key.bounds, key.center) = (rect(key.bounds), key.center.map(rect));
    key.pivot = key.pivot.map(|pivot| point(pivot.x, pivot.y));
}
