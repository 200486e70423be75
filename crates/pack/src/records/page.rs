use sprigg_grid::PixelSize;
use sprigg_pixels::Image;
use sprigg_source::LimitExceeded;

use crate::wire::{Put, Reader, Result, Take, Writer, fields, invalid};
use crate::{AtlasUse, Page, check};

fields! {
    AtlasUse { class, pictures, pixels };
}

impl Put for Page {
    fn put(&self, out: &mut Writer) {
        out.put((self.image.size(), &self.atlas)).blob(self.image.bytes());
    }
}

impl Take for Page {
    fn take(input: &mut Reader<'_>) -> Result<Self> {
        let (size, atlas) = input.take::<(PixelSize, _)>()?;
        let page = Self { image: take_pixels(input, size)?, atlas };
        check::page(&page).map(|()| page)
    }
}

pub(super) fn take_pixels(input: &mut Reader<'_>, size: PixelSize) -> Result<Image> {
    let limits = input.limits;
    limits.check_image(size.width, size.height)?;
    input.page_pixels = input.page_pixels.saturating_add(size.area());
    LimitExceeded::check(input.page_pixels, "pixels in one load", "total_pixels", limits.total_pixels)?;
    let image = Image::from_bytes(size, input.blob(size.area().saturating_mul(4))?);
    image.ok_or_else(|| invalid("the pixels do not fill the page"))
}
