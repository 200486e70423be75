//! Gathers frames that arrive as separate images onto a few pages, so that they draw in few calls.

use std::collections::HashMap;

use sprigg_grid::{PixelPoint, PixelRect, PixelSize};
use sprigg_pixels::{Color, Image};
use sprigg_sheet::{Picture, PictureIndex, SheetBuilder};

use super::ImportedPage;

/// What every driver can hold. A larger frame has a page to itself.
const PAGE_SIDE: u32 = 2048;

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
}

impl Shelves {
    /// An empty page takes anything.
    fn place(&mut self, size: PixelSize) -> Option<PixelPoint> {
        let fits = |at: PixelPoint| {
            let all = PixelRect::new(at.x, at.y, size.width, size.height);
            [all, self.used.into()]
                .into_iter()
                .all(|rect| PixelSize::new(PAGE_SIDE, PAGE_SIDE).contains(rect))
        };
        let places = [self.next, PixelPoint::new(0, self.used.height)];
        let at = places.into_iter().find(|&at| self.used == PixelSize::default() || fits(at))?;
        self.next = PixelPoint::new(at.x + size.width, at.y);
        self.used =
            PixelSize::new(self.used.width.max(self.next.x), self.used.height.max(at.y + size.height));
        Some(at)
    }
}
