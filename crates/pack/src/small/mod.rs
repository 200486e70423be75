//! What makes a pack small: pixels in a form that compresses well, and LZMA.

mod jpeg;
pub(crate) mod lzma;
mod palette;
mod prediction;

use sprigg_grid::PixelSize;
use sprigg_pixels::{Color, Image};

use crate::wire::{Result, invalid};

pub(crate) const PALETTE: u8 = 2;
pub(crate) const PREDICTED: u8 = 3;
pub(crate) const JPEG: u8 = 4;

/// What the writer knows of an image beyond its pixels.
#[derive(Clone, Copy, Default)]
pub(crate) struct Hints<'a> {
    /// Whether its clear pixels need only have the colour of a nearest visible one.
    pub(crate) has_loose_spread: bool,
    /// A file that it may have been decoded from.
    pub(crate) original: Option<&'a [u8]>,
}

/// The codec that makes an image smallest, and the bytes that it gives.
pub(crate) fn encode(image: &Image, hints: Hints<'_>) -> (u8, Vec<u8>) {
    if let Some(file) =
        hints.original.filter(|file| jpeg::decode(file, image.size()).is_ok_and(|it| it == *image))
    {
        return (JPEG, file.into());
    }
    // Colour that was spread into clear pixels can take more room than the art, so it is spread again on reading.
    let mut bare = image.clone();
    bare.map_pixels(|color| if color.a == 0 { Color::CLEAR } else { color });
    let is_spread = hints.has_loose_spread || spread(bare.clone()) == *image;
    let stored = if is_spread { &bare } else { image };
    let predicted = (PREDICTED, prediction::encode(stored));
    let indexed = palette::encode(stored).filter(|bytes| bytes.len() < predicted.1.len());
    let (codec, bytes) = indexed.map_or(predicted, |bytes| (PALETTE, bytes));
    (codec, [&[is_spread.into()], &*bytes].concat())
}

/// The size is within the limits.
pub(crate) fn decode(codec: u8, bytes: &[u8], size: PixelSize) -> Result<Image> {
    let (pixels, is_spread) = match (codec, bytes) {
        (JPEG, _) => return jpeg::decode(bytes, size),
        (PALETTE, [flag @ (0 | 1), rest @ ..]) => (palette::decode(rest, size)?, *flag == 1),
        (_, [flag @ (0 | 1), rest @ ..]) => (prediction::decode(rest, size)?, *flag == 1),
        _ => return Err(invalid("the pixels do not start with a flag")),
    };
    let image = Image::from_bytes(size, pixels).ok_or_else(|| invalid("the pixels do not fill the page"))?;
    Ok(if is_spread { spread(image) } else { image })
}

fn spread(mut image: Image) -> Image {
    image.spread_color();
    image
}
