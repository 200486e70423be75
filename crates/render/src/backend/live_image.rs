use parking_lot::Mutex;
use sprigg_grid::{PixelPoint, PixelRect, PixelSize};
use sprigg_pixels::Image;

use crate::RenderError;

/// A picture that belongs to no backend, such as a page of cached glyphs. Each renderer keeps a copy, or makes a target.
///
/// Only parts that nothing draws yet are painted, so a queued list keeps the pixels that it was given.
#[derive(Debug)]
pub(crate) struct LiveImage(Mutex<Contents>, pub(super) Option<PixelSize>);

#[derive(Debug)]
struct Contents {
    image: Image,
    /// Every part painted so far. Each brings something new, so the image's size bounds their number.
    patches: Vec<PixelRect>,
}

impl LiveImage {
    pub(crate) const fn new(image: Image) -> Self {
        Self(Mutex::new(Contents { image, patches: Vec::new() }), None)
    }

    pub(crate) fn target(size: PixelSize) -> Self {
        Self(Self::new(Image::filled(PixelSize::default(), sprigg_pixels::Color::CLEAR)).0, Some(size))
    }

    #[cfg(feature = "text")]
    pub(crate) fn paint(&self, at: PixelPoint, patch: &Image) {
        let Contents { image, patches } = &mut *self.0.lock();
        image.paste(at, patch);
        patches.push(PixelRect::new(at.x, at.y, patch.size().width, patch.size().height));
    }

    /// Shows `read` the whole image, and gives the number of patches in it too.
    pub(super) fn whole<T>(&self, read: impl FnOnce(&Image) -> T) -> (T, usize) {
        let contents = self.0.lock();
        (read(&contents.image), contents.patches.len())
    }

    /// Gives `write` each patch after the first `known`, and returns how many there now are.
    pub(super) fn patches_after(
        &self,
        known: usize,
        mut write: impl FnMut(PixelPoint, &Image) -> Result<(), RenderError>,
    ) -> Result<usize, RenderError> {
        let Contents { image, patches } = &*self.0.lock();
        for &rect in &patches[known..] {
            if let Some(patch) = image.crop(rect) {
                write(rect.origin(), &patch)?;
            }
        }
        Ok(patches.len())
    }
}
