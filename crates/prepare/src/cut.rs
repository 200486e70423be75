//! Taking a picture off its page, and describing it where it lands. Whole loads and the sprite cache both do.

use std::sync::Arc;

use sprigg_atlas::Location;
use sprigg_grid::{PageIndex, PixelPoint};
use sprigg_pixels::{HitMask, Image, Silhouette, SilhouetteOptions};
use sprigg_sheet::{Picture, PictureIndex, Sheet, SheetError};

/// A picture on its way to a packer, which takes only upright rectangles.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Cut {
    picture: Picture,
    /// Whether a picture that came trimmed goes back on its canvas.
    restores: bool,
}

#[doc(hidden)]
impl Cut {
    /// Without `trim`, it takes the whole canvas, even if less is stored.
    pub fn new(picture: Picture, trim: bool) -> Self {
        Self { picture, restores: !trim && picture.content().size() != picture.logical_size() }
    }

    /// The picture whose canvas is exactly what the packer is given.
    pub const fn source(self) -> Picture {
        let stored = Picture::new(self.picture.page(), self.picture.rect());
        match (self.restores, self.picture.is_turned()) {
            (true, _) => self.picture,
            (false, true) => stored.turned(),
            (false, false) => stored,
        }
    }

    /// Whether the page holds the pixels just as they are wanted.
    pub const fn is_plain(self) -> bool {
        !(self.restores || self.picture.is_turned())
    }

    /// The same, for a page that has been cropped to its rectangle.
    #[cfg(feature = "sources")]
    pub(crate) fn at_origin(self) -> Self {
        let upright = Picture::new(self.picture.page(), self.picture.rect().size().into());
        let stored = if self.picture.is_turned() { upright.turned() } else { upright };
        Self { picture: stored.trimmed(self.picture.content().origin(), self.picture.logical_size()), ..self }
    }

    #[cfg(feature = "sources")]
    pub(crate) fn pixels_on_canvas(self, page: &Image) -> Image {
        self.picture.extract(page)
    }

    pub fn pixels(self, page: &Image) -> Image {
        let cropped = self.is_plain().then(|| page.crop(self.picture.rect()));
        cropped.flatten().unwrap_or_else(|| self.source().extract(page))
    }

    /// The picture, once the packer has placed those pixels.
    pub fn moved(self, page: PageIndex, location: &Location) -> Picture {
        let (upright, kept) = (Picture::new(page, location.rect()), location.content());
        let picture = if location.is_turned() { upright.turned() } else { upright };
        let from = if self.restores { PixelPoint::ZERO } else { self.picture.content().origin() };
        let (offset, size) = (PixelPoint::new(from.x + kept.x, from.y + kept.y), self.picture.logical_size());
        if kept.size() == size { picture } else { picture.trimmed(offset, size) }
    }
}

/// The hit mask and silhouette of a picture's content, to share among equal pictures.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Shape {
    mask: Option<Arc<HitMask>>,
    silhouette: Option<Arc<Silhouette>>,
}

#[doc(hidden)]
impl Shape {
    pub fn new(content: &Image, threshold: Option<u8>, tracing: Option<&SilhouetteOptions>) -> Self {
        Self {
            mask: threshold.map(|threshold| Arc::new(HitMask::new(content, threshold))),
            silhouette: tracing.and_then(|options| Silhouette::trace(content, options)).map(Arc::new),
        }
    }

    pub fn give_to(&self, sheet: &mut Sheet, picture: PictureIndex) -> Result<(), SheetError> {
        self.mask.iter().try_for_each(|mask| sheet.set_mask(picture, mask.clone()))?;
        self.silhouette.iter().try_for_each(|mesh| sheet.set_silhouette(picture, mesh.clone()))
    }
}
