//! A JPEG file is kept as it is, since nothing that loses no pixel comes near its size.

use sprigg_grid::PixelSize;
use sprigg_pixels::Image;

use crate::wire::Result;

#[cfg(feature = "jpeg")]
pub(super) fn decode(file: &[u8], size: PixelSize) -> Result<Image> {
    use image::codecs::jpeg::JpegDecoder;
    use image::{DynamicImage, ImageDecoder};

    use crate::wire::invalid;

    let decoder = JpegDecoder::new(std::io::Cursor::new(file)).map_err(invalid)?;
    let decoder = Some(decoder).filter(|decoder| decoder.dimensions() == (size.width, size.height));
    let pixels = decoder.map(DynamicImage::from_decoder).transpose().map_err(invalid)?;
    let image = pixels.and_then(|pixels| Image::from_bytes(size, pixels.into_rgba8().into_raw()));
    image.ok_or_else(|| invalid(format!("the JPEG file is not of the page's size, {size}")))
}

#[cfg(not(feature = "jpeg"))]
pub(super) fn decode(_: &[u8], _: PixelSize) -> Result<Image> {
    Err(crate::container::unsupported("this page is a JPEG file, and this build cannot decode one".into())
        .with_advice("turn on sprigg's feature `packed-jpeg`"))
}
