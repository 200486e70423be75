//! What an image's file says of it, with no pixel decoded.

use image::ImageDecoder;
use image::metadata::Orientation;
use sprigg_diagnostic::{Diagnostic, quote};
use sprigg_grid::PixelSize;
use sprigg_source::Limits;

use super::decode::{mended, open, orientation};
use super::format::identify;
use crate::codes;

/// An image's size and length. Made by [`measure_image`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ImageHeader {
    /// The size of what [`decode_image`](super::decode_image) gives: upright.
    pub size: PixelSize,
    /// How many frames it has: more than one for an animation.
    pub frames: u32,
    /// Before its orientation is applied.
    pub(crate) stored_size: PixelSize,
    pub(crate) orientation: Orientation,
}

impl ImageHeader {
    /// Whether it is stored as it is seen, with no EXIF orientation to turn or mirror it.
    pub fn is_upright(&self) -> bool {
        self.orientation == Orientation::NoTransforms
    }

    /// The warning for whoever takes the file `name` as one picture, if it is animated.
    pub fn dropped_frames(&self, name: &str) -> Option<Diagnostic> {
        (self.frames > 1).then(|| {
            let message = format!("{} has {} frames, but is used as one picture", quote(name), self.frames);
            Diagnostic::new(codes::DROPPED_FRAMES, message)
                .with_advice(
                    "to play it, import it as a sprite with no grid or sequence; or save it as a still image",
                )
                .in_file(name)
        })
    }
}

/// Reads the headers of what [`decode_image`](super::decode_image) decodes, at a small part of the cost.
///
/// # Errors
/// As that does, except that damage to the pixels goes unseen.
pub fn measure_image(name: &str, bytes: &[u8], limits: &Limits) -> Result<ImageHeader, Diagnostic> {
    measure(name, bytes, limits).map_err(|it| it.in_file(name))
}

fn measure(name: &str, bytes: &[u8], limits: &Limits) -> Result<ImageHeader, Diagnostic> {
    use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
    #[cfg(feature = "aseprite")]
    if super::format::is_aseprite(bytes) {
        let (size, frames) = crate::aseprite::measure(bytes, limits)?;
        return Ok(ImageHeader { size, frames, stored_size: size, orientation: Orientation::NoTransforms });
    }
    let format = identify(name, bytes)?;
    let bytes = mended(format, bytes);
    let mut decoder = open(format, &bytes, limits)?;
    let ((width, height), orientation) = (decoder.dimensions(), orientation(&mut decoder));
    let stored_size = PixelSize::new(width, height);
    let is_sideways = matches!(orientation, Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH);
    let frames = match format.codec {
        #[cfg(feature = "gif")]
        image::ImageFormat::Gif => gif_frames(&bytes),
        #[cfg(feature = "png")]
        image::ImageFormat::Png => png_frames(&bytes),
        #[cfg(feature = "webp")]
        image::ImageFormat::WebP => {
            // A damaged file may have frames and yet say that it is still.
            let decoder = image_webp::WebPDecoder::new(std::io::Cursor::new(&bytes)).ok();
            decoder.filter(image_webp::WebPDecoder::is_animated).map_or(1, |it| it.num_frames())
        }
        _ => 1,
    };
    Ok(ImageHeader {
        size: if is_sideways { PixelSize::new(height, width) } else { stored_size },
        stored_size,
        orientation,
        frames: frames.max(1),
    })
}

/// Some writers leave out the byte that ends a GIF.
#[cfg(feature = "gif")]
pub(super) fn with_trailer(gif: &[u8]) -> impl std::io::Read {
    std::io::Read::chain(gif, &b";"[..])
}

/// No header has the count, so this steps over the frames. One that is cut short counts, and fails when it is played.
#[cfg(feature = "gif")]
fn gif_frames(bytes: &[u8]) -> u32 {
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    let Ok(mut decoder) = options.read_info(with_trailer(bytes)) else { return 1 };
    let mut frames = 0_u32;
    loop {
        match decoder.next_frame_info() {
            Ok(Some(_)) => frames = frames.saturating_add(1),
            Err(gif::DecodingError::UnexpectedEof) => return frames.saturating_add(1),
            _ => return frames,
        }
    }
}

#[cfg(feature = "png")]
fn png_frames(bytes: &[u8]) -> u32 {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    decoder.read_info().ok().and_then(|reader| reader.info().animation_control).map_or(1, |it| it.num_frames)
}
