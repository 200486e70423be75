//! Finds and decodes the images of bitmap fonts.

use sprigg_grid::PixelSize;
use sprigg_pixels::Image;

use super::Job;
use crate::locate::Search;
use crate::{decode_image, measure_image};

impl<'a> Job<'a> {
    /// For an image that the font says is of this `size`.
    pub(super) const fn search(&self, size: Option<PixelSize>) -> Search<'a> {
        Search { source: self.source, limits: self.limits, size }
    }

    /// Reads the next page, if its file was found.
    pub(super) fn read_page(&mut self, path: Option<String>) -> Option<Image> {
        self.pages.push(path.clone());
        let path = path?;
        let (name, bytes) = (self.source.display(&path), self.read(&path)?);
        if let Some(warning) = self.check(measure_image(&name, &bytes, self.limits))?.dropped_frames(&name) {
            self.problem(warning);
        }
        self.check(decode_image(&name, &bytes, self.limits))
    }
}
