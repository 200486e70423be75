//! A tileset seen as a sheet: its tiles are the frames, and its animations the clips.

use anyhow::ensure;
use sprigg::diagnostic::quote;
use sprigg::grid::CellIndex;
use sprigg::sheet::{Clip, Frame, FrameIndex, Picture, Sheet};
use sprigg::tilemap::Tileset;

/// The sheet, and each frame's tile. The two are numbered differently where a collection has gaps.
pub(crate) fn sheet(name: &str, tileset: &Tileset) -> anyhow::Result<(Sheet, Vec<CellIndex>)> {
    let tiles: Vec<_> = tileset.cells().collect();
    ensure!(!tiles.is_empty(), "{} has no tiles", quote(name));
    let mut builder = Sheet::builder();
    for &page in tileset.pages().unwrap_or(&[tileset.layout().grid().extent()]) {
        builder.add_page(page);
    }
    for (page, rect) in tiles.iter().filter_map(|&tile| tileset.location(tile)) {
        let picture = builder.add_picture(Picture::new(page, rect));
        builder.add_frame(Frame::new(picture, tileset.pivot()));
    }
    let frame = |tile| FrameIndex(tiles.partition_point(|&before| before < tile) as u32);
    for animation in tileset.animations() {
        builder.add_clip(Clip::new(animation.name(), animation.timeline().map(frame)));
    }
    Ok((builder.build()?, tiles))
}
