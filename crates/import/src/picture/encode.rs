use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};
use sprigg_diagnostic::Diagnostic;
use sprigg_pixels::Image;

use crate::codes;

/// Makes an 8-bit, straight-alpha PNG file. The same image always gives the same bytes.
///
/// # Errors
///
/// [`codes::UNWRITABLE_IMAGE`] if the image has no pixels, which PNG cannot express.
pub fn encode_png(image: &Image) -> Result<Vec<u8>, Diagnostic> {
    let (size, mut file) = (image.size(), Vec::new());
    PngEncoder::new_with_quality(&mut file, CompressionType::Default, FilterType::Adaptive)
        .write_image(image.bytes(), size.width, size.height, ExtendedColorType::Rgba8)
        .map_err(|cause| {
            Diagnostic::new(codes::UNWRITABLE_IMAGE, format!("cannot write a {size} image as PNG"))
                .with_label(cause.to_string())
        })?;
    Ok(file)
}
