//! Draws pictures of any size, whatever a driver's limit on textures.

use anyhow::ensure;
use sprigg::grid::{PixelRect, PixelSize};
use sprigg::pixels::{Color, Image};
use sprigg::render::{Backend, Catalog, DrawList, RenderError};

use crate::progress;

/// The most pixels in a picture, which then takes 1 GiB.
const MOST_PIXELS: u64 = 1 << 28;
const PIECE_SIDE: u32 = 2048;

/// The size of a picture, if it is within the limit.
pub(crate) fn checked_size(width: u64, height: u64, advice: &str) -> anyhow::Result<PixelSize> {
    ensure!(
        width.max(1).saturating_mul(height.max(1)) <= MOST_PIXELS,
        "the picture would be {width} x {height}, over the limit of {MOST_PIXELS} pixels; {advice}"
    );
    Ok(PixelSize::new(width as u32, height as u32))
}

/// Has `record` fill a list for each piece of the picture, and joins what they draw.
pub(crate) fn draw(
    backend: &mut dyn Backend,
    catalog: &Catalog,
    size: PixelSize,
    mut record: impl FnMut(&mut DrawList, PixelRect) -> Result<(), RenderError>,
) -> Result<Image, RenderError> {
    let (mut picture, mut list) = (Image::filled(size, Color::CLEAR), DrawList::new(catalog));
    let pieces: Vec<_> = pieces(size, PIECE_SIDE.min(backend.max_texture_side())).collect();
    for piece in progress::counted("drawing", pieces.into_iter()) {
        list.begin();
        record(&mut list, piece)?;
        picture.paste(piece.origin(), &backend.picture(&list, piece.size())?);
    }
    Ok(picture)
}

fn pieces(size: PixelSize, longest: u32) -> impl Iterator<Item = PixelRect> {
    let spans = move |length: u32| {
        (0..length).step_by(longest as usize).map(move |at| (at, longest.min(length - at)))
    };
    spans(size.height).flat_map(move |(y, height)| {
        spans(size.width).map(move |(x, width)| PixelRect::new(x, y, width, height))
    })
}
