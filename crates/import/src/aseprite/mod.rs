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
use sprigg_pixels::{Color, Image};
use sprigg_source::Limits;

use self::paint::{Budget, Painter, Role};

/// The size of a file's [`picture`], and its number of frames.
pub(crate) fn measure(bytes: &[u8], limits: &Limits) -> Result<(PixelSize, u32), Diagnostic> {
    let header = parse::header(bytes::Bytes::new(bytes).take(128)?)?;
    limits.check_image(header.size.width, header.size.height)?;
    Ok((header.size, header.frames.into()))
}

/// The palette of an Aseprite file's first frame, in order and up to 256 colours. `name` is for messages.
///
/// # Errors
/// If it is no Aseprite file, is damaged, or passes a limit.
pub fn read_aseprite_palette(name: &str, bytes: &[u8], limits: &Limits) -> Result<Vec<Color>, Diagnostic> {
    let mut colors = Vec::new();
    for &(index, color) in &parse::document(bytes, limits).map_err(|it| it.in_file(name))?.frames[0].colors {
        colors.resize(colors.len().max(usize::from(index) + 1), Color::CLEAR);
        colors[usize::from(index)] = color;
    }
    Ok(colors)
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
