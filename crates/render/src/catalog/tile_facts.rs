use sprigg_grid::{PixelSize, WorldVector};
use sprigg_tilemap::Tileset;

use crate::backend::FrameQuad;
use crate::backend::tile_chunks::push_numbers;

/// What drawing a tileset from an index texture needs to know.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TileFacts {
    /// The size of its tiles, if they all have one size and one page and nothing moves them off their cells.
    pub(crate) plain_size: Option<PixelSize>,
    /// Where, among its entry's quads, each cell's animation is numbered, if it is plain and has any.
    pub(crate) animation_numbers: Option<u32>,
}

impl TileFacts {
    pub(super) fn add(table: &mut Vec<FrameQuad>, tileset: &Tileset, pages: usize) -> Self {
        let size = tileset.tile_size();
        let is_even = tileset.cells().all(|cell| tileset.size_of(cell) == Some(size));
        if pages != 1 || !is_even || tileset.alignment().offset != WorldVector::ZERO {
            return Self::default();
        }
        let animation_numbers = (!tileset.animations().is_empty()).then(|| {
            let (start, mut numbers) = (table.len(), vec![0; tileset.layout().grid().cell_count() as usize]);
            for (animation, number) in tileset.animations().iter().zip(1..) {
                numbers[animation.target().0 as usize] = number;
            }
            push_numbers(table, numbers);
            start as u32
        });
        Self { plain_size: Some(size), animation_numbers }
    }
}
