//! Finds and decodes the images of bitmap fonts.

use sprigg_diagnostic::{Diagnostic, quote};
use sprigg_pixels::Image;

use super::Job;
use crate::{codes, decode_image, locate};

impl Job<'_> {
    /// Reads the next page from the first of `paths` that exists. If none does, `place` puts the problem
    /// where the file `named` it.
    pub(super) fn read_page(
        &mut self,
        named: Option<&str>,
        paths: &[String],
        place: impl FnOnce(Diagnostic) -> Diagnostic,
    ) -> Option<Image> {
        let found = locate::first(self.source, paths, self.limits);
        self.pages.push(found.clone());
        let Some(path) = found else {
            self.problem(place(self.missing(named, paths)));
            return None;
        };
        let bytes = self.read(&path)?;
        self.check(decode_image(&self.source.display(&path), &bytes, self.limits))
    }

    fn missing(&self, named: Option<&str>, paths: &[String]) -> Diagnostic {
        let is_allowed = self.options.allow_missing_images;
        let code = if is_allowed { codes::MISSING_IMAGE } else { sprigg_source::codes::FILE_NOT_FOUND };
        let message = named.map_or("the font names no image, and none is named after it".into(), |name| {
            format!("cannot find the image {}", quote(name))
        });
        let advice = paths.first().map_or("name the page's image".into(), |path| {
            format!("put the image at {}", quote(&self.source.display(path)))
        });
        Diagnostic::new(code, message).with_advice(advice)
    }
}
