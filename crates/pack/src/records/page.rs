use sprigg_grid::PixelSize;
use sprigg_pixels::Image;
use sprigg_source::LimitExceeded;

use crate::wire::{Reader, Result, Take, fields};
use crate::{AtlasUse, check};

fields! {
    AtlasUse { class, pictures, pixels };
}

/// A [`Page`](crate::Page) whose pixels are at hand.
pub(crate) struct PageRecord(pub Image, pub Option<AtlasUse>);

impl Take for PageRecord {
    fn take(input: &mut Reader<'_>) -> Result<Self> {
        let (size, atlas) = input.take::<(PixelSize, Option<_>)>()?;
        let image = take_pixels(input, size)?;
        check::page(size, atlas.as_ref()).map(|()| Self(image, atlas))
    }
}

pub(super) fn take_pixels(input: &mut Reader<'_>, size: PixelSize) -> Result<Image> {
    let limits = input.limits;
    limits.check_image(size.width, size.height)?;
    input.spent.page_pixels = input.spent.page_pixels.saturating_add(size.area());
    LimitExceeded::check(input.spent.page_pixels, "pixels in one load", "total_pixels", limits.total_pixels)?;
    input.pixels(size)
}
