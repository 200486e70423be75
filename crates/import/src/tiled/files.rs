//! Finds and reads the files that Tiled's files name, often by the paths of another machine.

use sprigg_diagnostic::{Code, Diagnostic, quote};
use sprigg_pixels::{Color, Image};
use sprigg_source::LimitExceeded;

use super::syntax::{Element, Scalar};
use super::{ImportedImage, Job, encoding};
use crate::paths::beside;
use crate::picture::declared_pixels;
use crate::{codes, decode_image, locate};

/// How many of a stale path's folders may have moved along with the file.
const FOLDERS_TRIED: usize = 3;

impl Job<'_> {
    /// The source's path of the `what` that `file` names. If it is missing, that is a warning of `code` where
    /// the options allow it, and otherwise an error.
    pub(super) fn locate(
        &mut self,
        file: &str,
        named: &Scalar,
        what: &str,
        code: Option<Code>,
    ) -> Option<String> {
        let written = named.value.trim().replace('\\', "/");
        let mut paths = locate::as_named(file, &written);
        let folders = written.rmatch_indices('/').skip(1).take(FOLDERS_TRIED);
        let tails = folders.map(|(at, _)| &written[at + 1..]).filter(|tail| !tail.contains(':'));
        paths.extend(tails.map(|tail| beside(file, tail)));
        let Some(found) = locate::first(self.source, &paths, self.limits) else {
            let code = code.filter(|_| self.options.allow_missing_files);
            let message = format!("cannot find the {what} {}", quote(&named.value));
            let expected = self.source.display(paths.first().map_or("", String::as_str));
            let problem = Diagnostic::new(code.unwrap_or(sprigg_source::codes::FILE_NOT_FOUND), message);
            self.problem(
                named.place.mark(problem.with_advice(format!("put the {what} at {}", quote(&expected)))),
            );
            return None;
        };
        if written.starts_with('/') || !found.eq_ignore_ascii_case(&beside(file, &written)) {
            let (stale, used) = (quote(&named.value), quote(&self.source.display(&found)));
            let problem =
                Diagnostic::new(codes::STALE_PATH, format!("the {what} {stale} is taken to be {used}"));
            self.problem(named.place.mark(problem.with_advice(format!("choose the {what} again in Tiled"))));
        }
        Some(found)
    }

    /// Reads an `image` element of `file`, and applies its colour key.
    pub(super) fn image(&mut self, file: &str, element: &Element) -> ImportedImage {
        let color_key = self.color(element, "trans");
        let named = element.filled("source");
        let path = named.and_then(|named| self.locate(file, named, "image", Some(codes::MISSING_IMAGE)));
        let mut image = self.pixels(file, path.as_deref(), element);
        if let (Some(image), Some(key)) = (&mut image, color_key) {
            image.map_pixels(|color| if color == key.with_alpha(255) { Color::CLEAR } else { color });
        }
        ImportedImage { path, color_key, image }
    }

    fn pixels(&mut self, file: &str, path: Option<&str>, element: &Element) -> Option<Image> {
        let limit = self.limits.total_pixels;
        let check = |pixels| LimitExceeded::check(pixels, "pixels in all images", "total_pixels", limit);
        // That has been reported, and every further image would cost time and memory.
        check(self.spent.pixels).ok()?;
        let bytes = if let Some(path) = path {
            self.read(path)?
        } else {
            let data = element.child("data")?;
            match encoding::base64(&data.content.as_ref()?.value) {
                Ok(bytes) => bytes.into(),
                Err(cause) => {
                    return self.refuse(&data.place, format!("the image is not valid base64: {cause}"));
                }
            }
        };
        let name = self.source.display(path.unwrap_or(file));
        let declared = declared_pixels(&name, &bytes, self.limits);
        self.spent.pixels += declared;
        self.within(&element.place, check(self.spent.pixels))?;
        let decoded = decode_image(&name, &bytes, self.limits);
        let image = self.check(
            decoded.map_err(|problem| if path.is_some() { problem } else { element.place.mark(problem) }),
        )?;
        // A header that had to be mended declares nothing.
        self.spent.pixels += image.size().area().saturating_sub(declared);
        self.within(&element.place, check(self.spent.pixels))?;
        Some(image)
    }
}

/// The `image` element of `owner`, if that names or holds one. Tiled writes an empty one for a new image layer.
pub(super) fn image_of(owner: &Element) -> Option<&Element> {
    let holds_one = |image: &Element| image.child("data").is_some_and(|data| data.content.is_some());
    owner.child("image").filter(|image| image.filled("source").is_some() || holds_one(image))
}
