//! Native Aseprite files: parsed to a document, whose layers are then flattened frame by frame.

mod bytes;
pub(crate) mod document;
pub(crate) mod paint;
pub(crate) mod parse;
mod pixels;
pub(crate) mod stretch;
mod user_data;

use sprigg_diagnostic::Diagnostic;
use sprigg_grid::PixelSize;
use sprigg_pixels::Image;
use sprigg_source::Limits;

use self::paint::{Budget, Painter, Role};

/// The size of a file's [`picture`], and its number of frames.
pub(crate) fn measure(bytes: &[u8], limits: &Limits) -> Result<(PixelSize, u32), Diagnostic> {
    let header = parse::header(bytes::Bytes::new(bytes).take(128)?)?;
    limits.check_image(header.size.width, header.size.height)?;
    Ok((header.size, header.frames.into()))
}

/// A file as an image: the visible layers of its first frame. Whatever names it counts in the canvas's own
/// pixels, so they are not stretched.
pub(crate) fn picture(bytes: &[u8], limits: &Limits) -> Result<Image, Diagnostic> {
    Ok(frames(bytes, limits, 1)?.swap_remove(0))
}

/// Likewise, its first `count` frames.
pub(crate) fn frames(bytes: &[u8], limits: &Limits, count: u32) -> Result<Vec<Image>, Diagnostic> {
    let (document, mut roles) = (parse::document(bytes, limits)?, Vec::new());
    for layer in &document.layers {
        let shows = layer.visible && layer.groups.last().is_none_or(|group| *group.of(&roles) == Role::Drawn);
        roles.push(if shows { Role::Drawn } else { Role::Hidden });
    }
    let (mut painter, mut budget) =
        (Painter::new(&document, &roles), Budget { spent: 0, most: limits.sheet_pixels });
    (0..count as usize).map(|frame| painter.paint(&mut budget, frame)).collect()
}
