use sprigg_grid::PixelSize;

use crate::bitmap::Bitmap;
use crate::sampler::halve;

/// An image and, once a draw has needed them, its mipmaps.
#[derive(Clone, Debug)]
pub struct SoftTexture {
    /// The image first. Stale mipmaps keep their memory, for a target that changes every frame.
    levels: Vec<Bitmap>,
    has_mipmaps: bool,
}

impl SoftTexture {
    pub(crate) fn clear(size: PixelSize) -> Self {
        Self { levels: vec![Bitmap::clear(size)], has_mipmaps: false }
    }

    pub(crate) fn image(&self) -> &Bitmap {
        &self.levels[0]
    }

    pub(crate) fn image_mut(&mut self) -> &mut Bitmap {
        self.has_mipmaps = false;
        &mut self.levels[0]
    }

    /// The image alone, or with the mipmaps that have been [made](Self::make_mipmaps).
    pub(crate) fn levels(&self, with_mipmaps: bool) -> &[Bitmap] {
        if with_mipmaps { &self.levels } else { &self.levels[..1] }
    }

    /// Brings every smaller copy, down to one pixel, up to date.
    pub(crate) fn make_mipmaps(&mut self) {
        if !std::mem::replace(&mut self.has_mipmaps, true) {
            let PixelSize { width, height } = self.image().size();
            for level in 1..=width.max(height).ilog2() as usize {
                if level == self.levels.len() {
                    let size = PixelSize::new((width >> level).max(1), (height >> level).max(1));
                    self.levels.push(Bitmap::clear(size));
                }
                let (larger, smaller) = self.levels.split_at_mut(level);
                halve(&larger[level - 1], &mut smaller[0]);
            }
        }
    }
}
