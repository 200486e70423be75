use sprigg_grid::{PixelPoint, PixelRect, PixelSize};
use sprigg_pixels::{Color, Image};

use crate::PageIndex;

/// One of a sheet's [`Picture`]s, counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PictureIndex(pub u32);

/// Where a frame's pixels are stored, and how to put them back as the artist drew them.
///
/// A packer may cut off clear borders and turn what is left. The *logical size* is that of the
/// original canvas, and is what pivots and flips refer to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Picture {
    page: PageIndex,
    rect: PixelRect,
    turned: bool,
    trim: Option<(PixelPoint, PixelSize)>,
}

impl Picture {
    /// A whole, upright picture that fills `rect` of a page.
    pub const fn new(page: PageIndex, rect: PixelRect) -> Self {
        Self { page, rect, turned: false, trim: None }
    }

    /// Says that the page holds the picture a quarter turn clockwise.
    #[must_use]
    pub const fn turned(self) -> Self {
        Self { turned: true, ..self }
    }

    /// Says that the stored pixels, once upright, start at `offset` on a canvas of `logical_size`.
    #[must_use]
    pub const fn trimmed(self, offset: PixelPoint, logical_size: PixelSize) -> Self {
        Self { trim: Some((offset, logical_size)), ..self }
    }

    pub(crate) const fn on_page(self, page: PageIndex) -> Self {
        Self { page, ..self }
    }

    /// The page that holds it.
    pub const fn page(&self) -> PageIndex {
        self.page
    }

    /// The area that it takes on the page. A turned picture's width is its height here.
    pub const fn rect(&self) -> PixelRect {
        self.rect
    }

    /// Whether the page holds it a quarter turn clockwise.
    pub const fn is_turned(&self) -> bool {
        self.turned
    }

    /// The size of its canvas.
    pub fn logical_size(&self) -> PixelSize {
        self.trim.map_or(self.content().size(), |(_, size)| size)
    }

    /// The picture as the artist drew it, taken from its page: upright, and at its logical size.
    pub fn extract(&self, page: &Image) -> Image {
        let (content, rect) = (self.content(), self.rect);
        Image::from_fn(self.logical_size(), |at| {
            let stored = content.contains(at).then(|| {
                let (x, y) = (at.x - content.x, at.y - content.y);
                let (x, y) = if self.turned { (rect.width - 1 - y, x) } else { (x, y) };
                PixelPoint::new(rect.x.saturating_add(x), rect.y.saturating_add(y))
            });
            stored.and_then(|at| page.get(at)).unwrap_or(Color::CLEAR)
        })
    }

    /// The part of the canvas that is stored, upright.
    pub fn content(&self) -> PixelRect {
        let PixelPoint { x, y } = self.trim.map_or(PixelPoint::ZERO, |(offset, _)| offset);
        let PixelRect { width, height, .. } = self.rect;
        if self.turned { PixelRect::new(x, y, height, width) } else { PixelRect::new(x, y, width, height) }
    }
}
