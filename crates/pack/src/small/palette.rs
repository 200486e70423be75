//! Pixels as numbers of colours, which suits pixel art.

use std::collections::HashMap;

use sprigg_grid::PixelSize;
use sprigg_pixels::Image;

use super::lzma;
use crate::wire::{Result, invalid};

/// The bytes of a number, with so many colours.
const fn width(colors: usize) -> usize {
    if colors > 256 { 2 } else { 1 }
}

/// `None` if there are more than 65,536 colours.
pub(super) fn encode(image: &Image) -> Option<Vec<u8>> {
    let (mut numbers, mut colors, mut pixels) = (HashMap::new(), Vec::new(), Vec::new());
    for run in image.bytes().as_chunks::<4>().0.chunk_by(PartialEq::eq) {
        let number = *numbers.entry(run[0]).or_insert_with(|| {
            colors.push(run[0]);
            colors.len() - 1
        });
        pixels.extend(std::iter::repeat_n(u16::try_from(number).ok()?, run.len()));
    }
    let (last, width) = (colors.len().checked_sub(1)? as u16, width(colors.len()));
    let mut plain = colors.into_flattened();
    plain.extend(pixels.into_iter().flat_map(|number| number.to_le_bytes().into_iter().take(width)));
    Some([&last.to_le_bytes(), &*lzma::compress(&plain, width as u32)].concat())
}

pub(super) fn decode(stored: &[u8], size: PixelSize) -> Result<Vec<u8>> {
    let (last, stream) = stored.split_first_chunk().ok_or_else(|| invalid("the palette has no length"))?;
    let count = usize::from(u16::from_le_bytes(*last)) + 1;
    let plain = lzma::expand(
        stream,
        size.area().saturating_mul(width(count) as u64).saturating_add(4 * count as u64),
    )?;
    let (colors, numbers) = plain.split_at(4 * count);
    let (colors, mut pixels) =
        (colors.as_chunks::<4>().0, Vec::with_capacity(4 * numbers.len() / width(count)));
    for number in numbers.chunks(width(count)) {
        let number = number.iter().rev().fold(0, |high, &low| high << 8 | usize::from(low));
        pixels.extend(
            colors.get(number).ok_or_else(|| invalid(format!("the palette has no colour {number}")))?,
        );
    }
    Ok(pixels)
}
