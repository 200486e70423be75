//! Decodes the images that Tiled's files name or hold, within the limit on all their pixels.

use sprigg_pixels::{Color, Image};
use sprigg_source::LimitExceeded;

use super::pictures::stated_size;
use super::syntax::Element;
use super::{ImportedImage, Job, TiledKind, encoding, map, tileset, world};
use crate::{Survey, codes, decode_as_stored, measure_image};

/// How far a job has come in [surveying](Survey) its images.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    /// No survey has been needed yet. The first file is of this kind.
    Reading(TiledKind),
    /// This job only notes the images, and decodes none.
    Listing,
    Surveyed,
}

impl Job<'_> {
    /// Reads an `image` element of `file`, and applies its colour key.
    pub(super) fn image(&mut self, file: &str, element: &Element, may_be_missing: bool) -> ImportedImage {
        let color_key = self.color(element, "trans");
        let named = element.filled("source");
        let size = stated_size(self, element);
        let path = named.and_then(|named| {
            self.locate(file, named, "image", may_be_missing.then_some(codes::MISSING_IMAGE), size)
        });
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
        if self.stage == Stage::Listing {
            self.survey.add_copy(path?);
            return None;
        }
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
        let (name, limits) = (self.source.display(path.unwrap_or(file)), self.limits);
        let place = |problem| if path.is_some() { problem } else { element.place.mark(problem) };
        let header = self.check(measure_image(&name, &bytes, limits).map_err(place))?;
        self.spent.pixels += header.size.area();
        if let Stage::Reading(kind) = self.stage
            && Survey::is_due(self.spent.pixels, self.limits.total_pixels)
        {
            self.take_survey(kind);
        }
        self.within(&element.place, self.check_pixels())?;
        // Tiled takes no notice of EXIF data, and its files count pixels as it sees them.
        let image = self.check(decode_as_stored(&name, &bytes, limits).map_err(place))?;
        if let Some(warning) = header.dropped_frames(&name) {
            let advice =
                "Tiled shows only its first frame too; to animate a tile, use Tiled's animation editor";
            self.problem(element.place.mark(warning.with_advice(advice)));
        }
        Some(image)
    }

    /// Reads everything over again, since only that finds the images of tilesets and templates yet to be opened.
    fn take_survey(&mut self, kind: TiledKind) {
        let (mut listing, most) = (Job::new(self, Stage::Listing), self.limits.total_pixels);
        match listing.open(self.path, kind) {
            Some(root) if kind == TiledKind::Tileset => drop(tileset::read(&mut listing, self.path, &root)),
            Some(root) if kind == TiledKind::World => drop(world::read(&mut listing, self.path, &root)),
            Some(root) => drop(map::read(&mut listing, self.path, &root)),
            None => {}
        }
        let total = listing.survey.total(most, self.source, self.limits);
        if total > most {
            self.spent.pixels = total;
        }
        self.stage = Stage::Surveyed;
    }
}

/// The `image` element of `owner`, if that names or holds one. Tiled writes an empty one for a new image layer.
pub(super) fn image_of(owner: &Element) -> Option<&Element> {
    let holds_one = |image: &Element| image.child("data").is_some_and(|data| data.content.is_some());
    owner.child("image").filter(|image| image.filled("source").is_some() || holds_one(image))
}
