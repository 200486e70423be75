//! Decodes the images that Tiled's files name or hold, within the limit on all their pixels.

use sprigg_pixels::{Color, Image};
use sprigg_source::LimitExceeded;

use super::pictures::stated_size;
use super::syntax::Element;
use super::{ImportedImage, Job, TiledKind, encoding, map, tileset};
use crate::picture::SURVEY_SHARE;
use crate::{codes, decode_as_stored, measure_image};

/// Adding up a load's images from their headers, so that too many are refused before they take the memory.
#[derive(Clone, Copy)]
pub(super) enum Survey<'a> {
    /// Not needed yet. It would start from this file.
    Waiting(&'a str, TiledKind),
    /// This job is the survey, and decodes nothing.
    Running,
    Done,
}

impl Job<'_> {
    /// Reads an `image` element of `file`, and applies its colour key.
    pub(super) fn image(&mut self, file: &str, element: &Element) -> ImportedImage {
        let color_key = self.color(element, "trans");
        let named = element.filled("source");
        let size = stated_size(self, element);
        let path =
            named.and_then(|named| self.locate(file, named, "image", Some(codes::MISSING_IMAGE), size));
        let mut image = self.pixels(file, path.as_deref(), element);
        if let (Some(image), Some(key)) = (&mut image, color_key) {
            image.map_pixels(|color| if color == key.with_alpha(255) { Color::CLEAR } else { color });
        }
        ImportedImage { path, color_key, image }
    }

    pub(super) fn check_pixels(&self) -> Result<(), LimitExceeded> {
        LimitExceeded::check(
            self.spent.pixels,
            "pixels in all images",
            "total_pixels",
            self.limits.total_pixels,
        )
    }

    fn pixels(&mut self, file: &str, path: Option<&str>, element: &Element) -> Option<Image> {
        // That has been reported, and every further image would cost time and memory.
        self.check_pixels().ok()?;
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
        let place = |problem| if path.is_some() { problem } else { element.place.mark(problem) };
        let header = self.check(measure_image(&name, &bytes, self.limits).map_err(place))?;
        self.spent.pixels += header.size.area();
        match self.survey {
            Survey::Running => return None,
            Survey::Waiting(first, kind) if self.spent.pixels > self.limits.total_pixels / SURVEY_SHARE => {
                self.take_survey(first, kind);
            }
            Survey::Waiting(..) | Survey::Done => {}
        }
        self.within(&element.place, self.check_pixels())?;
        // Tiled takes no notice of EXIF data, and its files count pixels as it sees them.
        let image = self.check(decode_as_stored(&name, &bytes, self.limits).map_err(place))?;
        if let Some(warning) = header.dropped_frames(&name) {
            let advice =
                "Tiled shows only its first frame too; to animate a tile, use Tiled's animation editor";
            self.problem(element.place.mark(warning.with_advice(advice)));
        }
        Some(image)
    }

    /// Reads everything over again, since only that finds the images of tilesets and templates yet to be opened.
    fn take_survey(&mut self, first: &str, kind: TiledKind) {
        let mut survey = Job::new(self.source, self.options, self.limits, Survey::Running);
        if kind == TiledKind::Map {
            map::read(&mut survey, first, &mut |_| None);
        } else {
            tileset::read_file(&mut survey, first);
        }
        if survey.check_pixels().is_err() {
            self.spent.pixels = survey.spent.pixels;
        }
        self.survey = Survey::Done;
    }
}

/// The `image` element of `owner`, if that names or holds one. Tiled writes an empty one for a new image layer.
pub(super) fn image_of(owner: &Element) -> Option<&Element> {
    let holds_one = |image: &Element| image.child("data").is_some_and(|data| data.content.is_some());
    owner.child("image").filter(|image| image.filled("source").is_some() || holds_one(image))
}
