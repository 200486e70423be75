use sprigg_grid::PixelRect;
use sprigg_pixels::Image;

use crate::AtlasClass;

/// A picture to pack, and what the packer may do to it. At first it is neither trimmed nor turned.
#[derive(Clone, Debug)]
#[must_use]
pub struct Item<'a> {
    pub(crate) image: &'a Image,
    pub(crate) area: PixelRect,
    pub(crate) trim: bool,
    pub(crate) margin: u32,
    pub(crate) turnable: bool,
    pub(crate) keep_clear_color: bool,
    pub(crate) class: AtlasClass,
    pub(crate) group: Option<u64>,
    pub(crate) variety: u64,
}

impl<'a> Item<'a> {
    /// A whole image.
    pub fn new(image: &'a Image) -> Self {
        Self::region(image, image.size().into())
    }

    /// A rectangle of an image, such as a frame of a sheet. Nothing is copied.
    pub fn region(image: &'a Image, area: PixelRect) -> Self {
        Self {
            image,
            area,
            trim: false,
            margin: 0,
            turnable: false,
            keep_clear_color: false,
            class: AtlasClass::DEFAULT,
            group: None,
            variety: 0,
        }
    }

    /// Whether to cut off clear borders. A wholly clear picture is cut down to its first pixel.
    pub fn trim(self, trim: bool) -> Self {
        Self { trim, ..self }
    }

    /// How many clear pixels trimming leaves on each side, where the picture has them. With one, a
    /// smoothly sampled edge fades out as it did before trimming.
    pub fn margin(self, margin: u32) -> Self {
        Self { margin, ..self }
    }

    /// Whether it may be stored a quarter turn clockwise.
    pub fn allow_turn(self, turnable: bool) -> Self {
        Self { turnable, ..self }
    }

    /// Whether the colour of clear pixels matters, as to a shader that ignores alpha.
    ///
    /// Ordinarily it does not: pictures that differ only there are merged, and clear pixels are
    /// stored with the nearest visible colour, so that filtering leaves no dark rim.
    pub fn keep_clear_color(self, keep_clear_color: bool) -> Self {
        Self { keep_clear_color, ..self }
    }

    /// Keeps it off the pages of every other class.
    pub fn class(self, class: impl Into<AtlasClass>) -> Self {
        Self { class: class.into(), ..self }
    }

    /// Puts it on one page with the other items of this class and number, if they fit on one, so
    /// that a tileset or a character draws in one batch.
    ///
    /// The number only says which items belong together: numbering the groups differently changes
    /// nothing. A [`LiveAtlas`](crate::LiveAtlas) takes no notice of groups.
    pub fn group(self, group: u64) -> Self {
        Self { group: Some(group), ..self }
    }

    /// Keeps [`pack`](crate::pack) from merging it with equal pictures that have another number, as when more than its
    /// pixels will be stored in its place. The default is 0.
    pub fn variety(self, variety: u64) -> Self {
        Self { variety, ..self }
    }

    /// Where a part of it, counted from its corner, lies on its image.
    pub(crate) const fn place_of(&self, part: PixelRect) -> PixelRect {
        PixelRect { x: self.area.x + part.x, y: self.area.y + part.y, ..part }
    }

    pub(crate) fn copy_of(&self, part: PixelRect) -> Image {
        self.image.crop(self.place_of(part)).expect("the area was checked")
    }
}
