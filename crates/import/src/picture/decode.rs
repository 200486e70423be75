use std::borrow::Cow;
use std::io::{Cursor, ErrorKind};

use image::metadata::Orientation;
use image::{ColorType, DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
use sprigg_diagnostic::Diagnostic;
use sprigg_grid::PixelSize;
use sprigg_pixels::Image;
use sprigg_source::Limits;

use super::format::{Format, identify};
use super::tga;
use crate::codes;

/// Decodes a PNG, JPEG, BMP, GIF, TGA, WebP or Aseprite file to 8-bit colour with straight alpha.
///
/// The content decides the format, so a wrong extension does no harm; only TGA, which has no signature,
/// is known by `name`. The picture is upright, as its EXIF orientation says. An animation gives its first frame:
/// `read_sheet` gives them all. Colours are the numbers that are stored, whatever the profile.
///
/// # Errors
///
/// A problem in the file `name` if it is not an image, is damaged, is in a format whose feature is off, or
/// declares a size beyond `limits`. The size is checked before any pixel is allocated.
pub fn decode_image(name: &str, bytes: &[u8], limits: &Limits) -> Result<Image, Diagnostic> {
    decode(name, bytes, limits, true).map_err(|it| it.in_file(name))
}

/// Like [`decode_image`], but takes no notice of an EXIF orientation. That is how manifests and Tiled's files
/// count an image's pixels.
///
/// # Errors
/// As for `decode_image`.
pub fn decode_as_stored(name: &str, bytes: &[u8], limits: &Limits) -> Result<Image, Diagnostic> {
    decode(name, bytes, limits, false).map_err(|it| it.in_file(name))
}

fn decode(name: &str, bytes: &[u8], limits: &Limits, is_upright: bool) -> Result<Image, Diagnostic> {
    #[cfg(feature = "aseprite")]
    if super::format::is_aseprite(bytes) {
        return crate::aseprite::picture(bytes, limits);
    }
    let format = identify(name, bytes)?;
    if format.codec == ImageFormat::Jpeg && jpeg_is_cut_short(bytes) {
        return Err(cut_short(format));
    }
    let mended = mended(format, bytes);
    let mut decoder = open(format, &mended, limits)?;
    let orientation = if is_upright { orientation(&mut decoder) } else { Orientation::NoTransforms };
    check_room(&decoder)?;
    let mut pixels = DynamicImage::from_decoder(decoder).map_err(|cause| explain(format, &cause))?;
    pixels.apply_orientation(orientation);
    let size = PixelSize::new(pixels.width(), pixels.height());
    let image = Image::from_bytes(size, pixels.into_rgba8().into_raw()).filter(|_| !size.is_empty());
    let mut image = image.ok_or_else(|| {
        Diagnostic::new(codes::BROKEN_IMAGE, format!("the {} image has no pixels", format.name))
    })?;
    if format.codec == ImageFormat::Tga {
        tga::settle_alpha(bytes, &mut image);
    }
    Ok(image)
}

pub(super) fn mended(format: Format, bytes: &[u8]) -> Cow<'_, [u8]> {
    if format.codec == ImageFormat::Tga { tga::mended(bytes) } else { bytes.into() }
}

/// Reads the header, and checks the size that it declares.
pub(super) fn open<'a>(
    format: Format,
    bytes: &'a [u8],
    limits: &Limits,
) -> Result<impl ImageDecoder + use<'a>, Diagnostic> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format.codec);
    reader.limits(working_memory(limits));
    let decoder = reader.into_decoder().map_err(|cause| explain(format, &cause))?;
    let (width, height) = decoder.dimensions();
    limits.check_image(width, height)?;
    Ok(decoder)
}

/// Viewers show an image whose EXIF data is damaged as it is stored.
pub(super) fn orientation(decoder: &mut impl ImageDecoder) -> Orientation {
    decoder.orientation().unwrap_or(Orientation::NoTransforms)
}

/// The decoders abort the program if they are refused memory, so ask for it first.
fn check_room(decoder: &impl ImageDecoder) -> Result<(), Diagnostic> {
    let (width, height) = decoder.dimensions();
    let size = PixelSize::new(width, height);
    let converted = if decoder.color_type() == ColorType::Rgba8 { 0 } else { size.area().saturating_mul(4) };
    let bytes = usize::try_from(decoder.total_bytes().saturating_add(converted)).unwrap_or(usize::MAX);
    let mut room = Vec::<u8>::new();
    let outcome = room.try_reserve_exact(bytes);
    // An allocation that nothing uses may be optimised away.
    std::hint::black_box(&room);
    outcome.map_err(|_| {
        let message = format!("there is not enough memory left for an image of {size}");
        Diagnostic::new(sprigg_source::codes::UNREADABLE_FILE, message)
    })
}

/// Bounds what a decoder takes besides the picture, such as a GIF frame that is larger than its canvas.
fn working_memory(limits: &Limits) -> image::Limits {
    const DEEPEST_PIXEL: u64 = 8;
    const METADATA: u64 = 16 << 20;
    let mut bounds = image::Limits::no_limits();
    bounds.max_alloc = Some(limits.image_pixels.saturating_mul(DEEPEST_PIXEL).saturating_add(METADATA));
    bounds
}

/// The JPEG decoder paints what is missing grey and reports success, so look for the end marker ourselves.
fn jpeg_is_cut_short(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xDA;
    const END_OF_IMAGE: [u8; 2] = [0xFF, 0xD9];
    // Segments are stepped over whole, since a thumbnail inside one has markers of its own.
    let mut at = 2;
    loop {
        match bytes.get(at..).unwrap_or_default() {
            [0xFF, START_OF_SCAN, scan @ ..] => return !scan.windows(2).any(|pair| pair == END_OF_IMAGE),
            [0xFF, 0xFF, ..] => at += 1,
            [0xFF, _, high, low, ..] => at += 2 + usize::from(u16::from_be_bytes([*high, *low])),
            rest => return rest.len() < 4,
        }
    }
}

fn cut_short(format: Format) -> Diagnostic {
    Diagnostic::new(codes::BROKEN_IMAGE, format!("the {} image is cut short", format.name))
        .with_advice("export or copy it again")
}

fn explain(format: Format, cause: &ImageError) -> Diagnostic {
    let name = format.name;
    let problem = match cause {
        ImageError::IoError(cause) if cause.kind() == ErrorKind::UnexpectedEof => return cut_short(format),
        ImageError::Limits(_) => Diagnostic::new(
            sprigg_source::codes::LIMIT_EXCEEDED,
            format!("the {name} image needs more memory than the `image_pixels` limit allows"),
        ),
        ImageError::Unsupported(_) => Diagnostic::new(
            codes::UNSUPPORTED_IMAGE,
            format!("sprigg does not read this kind of {name} image"),
        )
        .with_advice("save it as PNG"),
        _ => Diagnostic::new(codes::BROKEN_IMAGE, format!("the {name} image is damaged"))
            .with_advice("export or copy it again"),
    };
    problem.with_label(cause.to_string())
}
