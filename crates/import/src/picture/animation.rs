//! Plays an animated GIF, PNG or WebP, whose frames are patches laid on one canvas.
//!
//! The `image` crate has a player too, but it restores the wrong pixels after some pairs of disposals, and
//! refuses 16-bit APNG.

use std::time::Duration;

use image::metadata::Orientation;
use image::{DynamicImage, RgbaImage};
use sprigg_diagnostic::Diagnostic;
use sprigg_grid::{PixelPoint, PixelRect, PixelSize};
use sprigg_pixels::{Color, Image, LayerBlend};
use sprigg_source::{LimitExceeded, Limits};

use super::ImageHeader;
use super::format::identify;
use crate::codes;

/// Gives `show` each frame, with its time unless that is 0. Gives how many times they play, or 0 for ever.
///
/// The caller has counted `header.frames` canvases against its limits.
pub(crate) fn play(
    name: &str,
    bytes: &[u8],
    header: ImageHeader,
    limits: &Limits,
    mut show: impl FnMut(Image, Option<Duration>),
) -> Result<u32, Diagnostic> {
    let (mut canvas, mut pixels) = (Image::filled(header.stored_size, Color::CLEAR), 0);
    let lay = |patch: Patch| {
        // A GIF's patches may be larger than its canvas.
        pixels += patch.image.size().area();
        LimitExceeded::check(pixels, "pixels in one sheet", "sheet_pixels", limits.sheet_pixels)?;
        show(
            upright(patch.lay(&mut canvas), header.orientation),
            Some(patch.delay).filter(|delay| !delay.is_zero()),
        );
        Ok(())
    };
    let plays = match identify(name, bytes)?.codec {
        #[cfg(feature = "gif")]
        image::ImageFormat::Gif => gif(bytes, header.frames, limits, lay),
        #[cfg(feature = "png")]
        image::ImageFormat::Png => png(bytes, header, lay),
        #[cfg(feature = "webp")]
        image::ImageFormat::WebP => webp(bytes, header, lay),
        _ => Ok(0),
    };
    plays.map_err(|problem| problem.in_file(name))
}

fn upright(frame: Image, orientation: Orientation) -> Image {
    let size = frame.size();
    let mut pixels = DynamicImage::from(
        RgbaImage::from_raw(size.width, size.height, frame.into_bytes()).unwrap_or_default(),
    );
    pixels.apply_orientation(orientation);
    Image::from_bytes(PixelSize::new(pixels.width(), pixels.height()), pixels.into_bytes())
        .unwrap_or_default()
}

struct Patch {
    image: Image,
    at: PixelPoint,
    /// Whether it goes over what is there, and not in its place.
    blends: bool,
    disposal: Disposal,
    delay: Duration,
}

/// What becomes of a patch's area before the next is laid.
enum Disposal {
    Keep,
    Clear,
    Restore,
}

impl Patch {
    /// Gives the frame that shows, and leaves the canvas ready for the next.
    fn lay(&self, canvas: &mut Image) -> Image {
        let (mut frame, size) = (canvas.clone(), self.image.size());
        for (y, row) in (self.at.y..).zip(self.image.rows(PixelRect::from(size))) {
            for (x, &pixel) in (self.at.x..).zip(row) {
                let (at, above) = (PixelPoint::new(x, y), Color::from(pixel));
                match (above.a, frame.get(at)) {
                    (0, _) if self.blends => {}
                    (1..=254, Some(below)) if self.blends => {
                        frame.set(at, LayerBlend::Normal.apply(below, above, u8::MAX));
                    }
                    _ => frame.set(at, above),
                }
            }
        }
        match self.disposal {
            Disposal::Keep => canvas.clone_from(&frame),
            Disposal::Clear => canvas.paste(self.at, &Image::filled(size, Color::CLEAR)),
            Disposal::Restore => {}
        }
        frame
    }
}

fn damaged(format: &str, cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(codes::BROKEN_IMAGE, format!("the {format} animation is cut short or damaged"))
        .with_label(cause.to_string())
        .with_advice("export or copy it again")
}

#[cfg(feature = "gif")]
fn gif(
    bytes: &[u8],
    frames: u32,
    limits: &Limits,
    mut lay: impl FnMut(Patch) -> Result<(), Diagnostic>,
) -> Result<u32, Diagnostic> {
    let broken = |cause| damaged("GIF", cause);
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(super::header::with_trailer(bytes)).map_err(broken)?;
    for _ in 0..frames {
        let frame =
            decoder.next_frame_info().map_err(broken)?.ok_or_else(|| damaged("GIF", "a frame is missing"))?;
        let size = PixelSize::new(frame.width.into(), frame.height.into());
        limits.check_image(size.width, size.height)?;
        let mut patch = Patch {
            image: Image::filled(size, Color::CLEAR),
            at: PixelPoint::new(frame.left.into(), frame.top.into()),
            blends: true,
            disposal: match frame.dispose {
                // Viewers clear to nothing, whatever the background colour.
                gif::DisposalMethod::Background => Disposal::Clear,
                gif::DisposalMethod::Previous => Disposal::Restore,
                gif::DisposalMethod::Any | gif::DisposalMethod::Keep => Disposal::Keep,
            },
            delay: Duration::from_millis(10 * u64::from(frame.delay)),
        };
        if !size.is_empty() {
            decoder.read_into_buffer(patch.image.bytes_mut()).map_err(broken)?;
        }
        lay(patch)?;
    }
    // The count is of the plays after the first, and a file without one plays once.
    Ok(match decoder.repeat() {
        gif::Repeat::Finite(more) => u32::from(more) + 1,
        gif::Repeat::Infinite => 0,
    })
}

#[cfg(feature = "png")]
fn png(
    bytes: &[u8],
    header: ImageHeader,
    mut lay: impl FnMut(Patch) -> Result<(), Diagnostic>,
) -> Result<u32, Diagnostic> {
    use png::{BlendOp, DisposeOp, Transformations};
    let broken = |cause| damaged("PNG", cause);
    let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
    let mut reader = decoder.read_info().map_err(broken)?;
    let mut buffer = vec![0; reader.output_buffer_size().unwrap_or(0)];
    // The picture for viewers that know no animation need not be one of the frames.
    if reader.info().frame_control.is_none() {
        reader.next_frame(&mut buffer).map_err(broken)?;
    }
    for _ in 0..header.frames {
        let output = reader.next_frame(&mut buffer).map_err(broken)?;
        let control = reader.info().frame_control.unwrap_or_default();
        // Interlaced rows are laid out for the whole canvas.
        let width = if reader.info().interlaced { header.stored_size.width } else { output.width };
        let samples = output.color_type.samples();
        let image = Image::from_fn(PixelSize::new(output.width, output.height), |at| {
            match buffer[(at.y as usize * width as usize + at.x as usize) * samples..][..samples] {
                [r, g, b, a] => Color::rgba(r, g, b, a),
                [gray, a] => Color::rgba(gray, gray, gray, a),
                _ => Color::CLEAR,
            }
        });
        let denominator = if control.delay_den == 0 { 100 } else { control.delay_den };
        lay(Patch {
            image,
            at: PixelPoint::new(control.x_offset, control.y_offset),
            blends: control.blend_op == BlendOp::Over,
            disposal: match control.dispose_op {
                DisposeOp::None => Disposal::Keep,
                DisposeOp::Background => Disposal::Clear,
                DisposeOp::Previous => Disposal::Restore,
            },
            delay: Duration::from_secs(control.delay_num.into()) / denominator.into(),
        })?;
    }
    Ok(reader.info().animation_control.map_or(0, |control| control.num_plays))
}

#[cfg(feature = "webp")]
fn webp(
    bytes: &[u8],
    header: ImageHeader,
    mut lay: impl FnMut(Patch) -> Result<(), Diagnostic>,
) -> Result<u32, Diagnostic> {
    let broken = |cause| damaged("WebP", cause);
    let mut decoder = image_webp::WebPDecoder::new(std::io::Cursor::new(bytes)).map_err(broken)?;
    // Viewers clear to nothing, whatever the background colour.
    decoder.set_background_color([0; 4]).map_err(broken)?;
    let mut buffer = vec![0; decoder.output_buffer_size().unwrap_or(0)];
    let (size, samples) = (header.stored_size, if decoder.has_alpha() { 4 } else { 3 });
    for _ in 0..header.frames {
        let delay = Duration::from_millis(decoder.read_frame(&mut buffer).map_err(broken)?.into());
        let image = Image::from_fn(size, |at| {
            let pixel = &buffer[(at.y as usize * size.width as usize + at.x as usize) * samples..][..samples];
            Color::rgba(pixel[0], pixel[1], pixel[2], pixel.get(3).copied().unwrap_or(u8::MAX))
        });
        lay(Patch { image, at: PixelPoint::ZERO, blends: false, disposal: Disposal::Keep, delay })?;
    }
    Ok(match decoder.loop_count() {
        image_webp::LoopCount::Forever => 0,
        image_webp::LoopCount::Times(plays) => plays.get().into(),
    })
}
