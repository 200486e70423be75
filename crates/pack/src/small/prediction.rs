//! Pixels as their differences from what their neighbours suggest, which suits painted art.

use sprigg_grid::PixelSize;
use sprigg_pixels::Image;

use super::lzma;
use crate::wire::Result;

/// The median predictor of JPEG-LS, from the same channel of the pixels left of, above and above left of `at`.
fn predict(bytes: &[u8], at: usize, column: usize, stride: usize) -> u8 {
    let back = |by: usize, is_there: bool| if is_there && at >= by { bytes[at - by] } else { 0 };
    let (left, above, corner) = (back(4, column >= 4), back(stride, true), back(stride + 4, column >= 4));
    let slope = i16::from(left) + i16::from(above) - i16::from(corner);
    slope.clamp(left.min(above).into(), left.max(above).into()) as u8
}

/// Red and blue mostly move with green.
fn shift_by_green(bytes: &mut [u8], shift: fn(u8, u8) -> u8) {
    for [red, green, blue, _] in bytes.as_chunks_mut::<4>().0 {
        (*red, *blue) = (shift(*red, *green), shift(*blue, *green));
    }
}

pub(super) fn encode(image: &Image) -> Vec<u8> {
    let (bytes, stride) = (image.bytes(), 4 * image.size().width as usize);
    let places = (0..bytes.len()).zip((0..stride).cycle());
    let mut errors: Vec<_> =
        places.map(|(at, column)| bytes[at].wrapping_sub(predict(bytes, at, column, stride))).collect();
    shift_by_green(&mut errors, u8::wrapping_sub);
    lzma::compress(&errors, 4)
}

pub(super) fn decode(stored: &[u8], size: PixelSize) -> Result<Vec<u8>> {
    let (mut bytes, stride) = (lzma::expand(stored, size.area().saturating_mul(4))?, 4 * size.width as usize);
    shift_by_green(&mut bytes, u8::wrapping_add);
    for (at, column) in (0..bytes.len()).zip((0..stride).cycle()) {
        bytes[at] = bytes[at].wrapping_add(predict(&bytes, at, column, stride));
    }
    Ok(bytes)
}
