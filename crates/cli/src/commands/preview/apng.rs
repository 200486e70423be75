//! APNG, which keeps every colour and every millisecond.

use png::{BitDepth, BlendOp, ColorType, Encoder};

use super::film::Film;
use crate::progress;

pub(super) fn encode(film: &Film<'_>) -> anyhow::Result<Vec<u8>> {
    let (pictures, mut bytes) = (film.pictures(1)?, Vec::new());
    let mut encoder = Encoder::new(&mut bytes, film.size.width, film.size.height);
    encoder.set_color(ColorType::Rgba);
    encoder.set_depth(BitDepth::Eight);
    encoder.set_animated(pictures.len() as u32, film.plays.map_or(0, u32::from))?;
    encoder.set_blend_op(BlendOp::Source)?;
    let mut writer = encoder.write_header()?;
    for (frame, delay) in progress::counted("drawing frames", pictures.into_iter()) {
        writer.set_frame_delay(delay, 1000)?;
        writer.write_image_data(film.draw(frame).bytes())?;
    }
    writer.finish()?;
    Ok(bytes)
}
