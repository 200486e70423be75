//! Gathers frames that arrive as separate images onto a few pages, so that they draw in few calls.

use std::collections::HashMap;

use sprigg_grid::{PixelPoint, PixelRect, PixelSize};
use sprigg_pixels::{Color, Image};
use sprigg_sheet::{Picture, PictureIndex, SheetBuilder};

use super::ImportedPage;

/// What every driver can hold. A larger frame has a page to itself.
const PAGE_SIDE: u32 = 2048;

/// A page may be this much larger than twice its pictures. Without a bound, one tall and one wide line would take
/// a whole page.
const SPARE_PIXELS: u64 = 1 << 16;

/// Frames' images, with equal ones kept once.
#[derive(Default)]
pub(super) struct Gatherer {
    pictures: HashMap<Image, PictureIndex>,
}

impl Gatherer {
    /// The index that the picture will have in a builder that has no others.
    pub(super) fn add(&mut self, image: Image) -> PictureIndex {
        let next = PictureIndex(self.pictures.len() as u32);
        *self.pictures.entry(image).or_insert(next)
    }

    /// Lays the pictures out in rows, in the order added, and adds them and their pages to `builder`.
    pub(super) fn finish(self, builder: &mut SheetBuilder) -> Vec<ImportedPage> {
        let mut images: Vec<_> = self.pictures.into_iter().collect();
        images.sort_unstable_by_key(|(_, index)| *index);
        let mut images = images.into_iter().map(|(image, _)| image).peekable();
        let mut pages = Vec::new();
        while images.peek().is_some() {
            let (mut shelves, mut placed) = (Shelves::default(), Vec::new());
            while let Some(at) = images.peek().and_then(|image| shelves.place(image.size())) {
                placed.extend(images.next().map(|image| (at, image)));
            }
            let (page, mut pixels) =
                (builder.add_page(shelves.used), Image::filled(shelves.used, Color::CLEAR));
            for (at, image) in placed {
                pixels.paste(at, &image);
                builder.add_picture(Picture::new(
                    page,
                    PixelRect::new(at.x, at.y, image.size().width, image.size().height),
                ));
            }
            pages.push(ImportedPage { path: None, image: Some(pixels) });
        }
        pages
    }
}

#[derive(Default)]
struct Shelves {
    next: PixelPoint,
    used: PixelSize,
    filled: u64,
}

impl Shelves {
    /// An empty page takes anything.
    fn place(&mut self, size: PixelSize) -> Option<PixelPoint> {
        let filled = self.filled + size.area();
        let grown = |at: PixelPoint| {
            let (right, bottom) = (at.x.saturating_add(size.width), at.y.saturating_add(size.height));
            (at, PixelSize::new(self.used.width.max(right), self.used.height.max(bottom)))
        };
        let fits = |page: PixelSize| {
            page.width.max(page.height) <= PAGE_SIDE && page.area() <= 2 * filled + SPARE_PIXELS
        };
        let places = [self.next, PixelPoint::new(0, self.used.height)].map(grown);
        let (at, used) = places.into_iter().find(|&(_, page)| self.filled == 0 || fits(page))?;
        *self = Self { next: PixelPoint::new(at.x + size.width, at.y), used, filled };
        Some(at)
    }
}
