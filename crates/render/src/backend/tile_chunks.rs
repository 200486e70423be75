//! Plain tile layers, which reach a backend as whole chunks and not tile by tile.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use sprigg_grid::{PixelSize, TileFlip, Transform, WorldPoint};
use sprigg_material::Sampling;
use sprigg_pixels::Color;
use sprigg_tilemap::{Chunk, Tile};

use super::{FrameQuad, Instance};
use crate::{DrawList, Placement, Texture};

/// Whole numbers in one entry of the frame table.
const NUMBERS_PER_QUAD: usize = size_of::<FrameQuad>() / size_of::<f32>();

/// The cells of some chunks that hold tiles of one tileset, each filling its cell exactly.
///
/// The index texture has each cell as a word: zero if it is empty, and otherwise its
/// [flip](TileFlip::bits) in the low three bits and its tile's number above them. Colour is as for [`Sprites`](super::Sprites).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TileChunks<'a> {
    /// Which of the list's placed chunks.
    pub chunks: Range<usize>,
    /// The page of every tile.
    pub texture: &'a Texture,
    /// How it is read.
    pub sampling: Sampling,
    /// The matrix that applies before the pass's projection.
    pub view: &'a [f32; 16],
    /// Multiplies every texel.
    pub tint: Color,
    /// A further factor for alpha.
    pub alpha: f32,
    /// The size of a cell, and of a tile.
    pub tile_size: PixelSize,
    /// The number of the tileset's cell 0. Tiles before it, or past its last cell, are not drawn.
    pub first_tile: u32,
    /// How many cells the tileset has.
    pub cell_count: u32,
    /// Where their quads start in the frame table. One that has no texels is not drawn.
    pub first_quad: u32,
    /// If any tile is animated, where two runs of the frame table start, each entry of which is twelve
    /// whole numbers. The first has, for each cell, its animation counted from 1, or 0. The second has
    /// the cell that each animation shows now.
    pub animations: Option<[u32; 2]>,
}

/// Where a batch draws one chunk.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PlacedChunk {
    /// Its top-left corner. Rows run down from there.
    pub(crate) corner: [f32; 2],
    /// Which of the list's chunks.
    pub(crate) chunk: usize,
}

/// The same, as a vertex shader reads it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct ChunkInstance {
    /// Its top-left corner.
    pub corner: [f32; 2],
    /// The texel of its top-left cell in the index texture.
    pub slot: [i16; 2],
}

impl TileChunks<'_> {
    /// Cells along each side of a chunk.
    pub const SIDE: usize = Chunk::SIDE as usize;

    /// Gives `draw` the tiles as sprites, some at a time. `frames` is the backend's frame table.
    pub(super) fn instances(&self, list: &DrawList, frames: &[FrameQuad], mut draw: impl FnMut(&[Instance])) {
        let [width, height] = [self.tile_size.width, self.tile_size.height].map(|side| side as f32);
        let mut row = [Zeroable::zeroed(); Self::SIDE];
        for &PlacedChunk { corner: [left, top], chunk } in &list.maps.placed[self.chunks.clone()] {
            let words = words(&list.maps.chunks[chunk]);
            for (down, words) in words.chunks(Self::SIDE).enumerate() {
                let mut count = 0;
                for (across, &word) in words.iter().enumerate() {
                    let Some(frame) = self.frame(word, frames) else { continue };
                    let [x0, y0, x1, y1] = frames[frame as usize].position;
                    let origin = WorldPoint::new(
                        left + (across as f32 + 0.5) * width,
                        top - (down as f32 + 0.5) * height,
                    );
                    let turned = Transform { origin, ..TileFlip::from_bits(word as u8).to_transform() };
                    let middle = WorldPoint::new(x0.midpoint(x1), y0.midpoint(y1));
                    row[count] = Instance::new(frame, &Placement::from(turned).about(middle).tint(self.tint));
                    count += 1;
                }
                draw(&row[..count]);
            }
        }
    }

    fn frame(&self, word: u32, frames: &[FrameQuad]) -> Option<u32> {
        let cell = Some((word >> 3).wrapping_sub(self.first_tile)).filter(|&cell| cell < self.cell_count)?;
        let number = |start: u32, index: u32| {
            bytemuck::cast_slice::<_, f32>(&frames[start as usize..])[index as usize] as u32
        };
        let shown = self
            .animations
            .and_then(|[numbers, shown]| Some(number(shown, number(numbers, cell).checked_sub(1)?)));
        Some(self.first_quad + shown.unwrap_or(cell))
    }
}

/// Appends whole numbers, each below 2²⁴, to a part of the frame table.
pub(crate) fn push_numbers(table: &mut Vec<FrameQuad>, numbers: impl IntoIterator<Item = u32>) {
    let start = table.len();
    for (index, number) in numbers.into_iter().enumerate() {
        table.resize(start + index / NUMBERS_PER_QUAD + 1, FrameQuad::default());
        bytemuck::cast_slice_mut(&mut table[start..])[index] = number as f32;
    }
}

/// The number of a tileset's cell 0. Zero is left for an empty cell.
pub(crate) const fn first_tile(tileset: usize) -> u32 {
    tileset as u32 * Tile::MAX_CELLS + 1
}

pub(crate) fn words(chunk: &Chunk) -> [u32; TileChunks::SIDE * TileChunks::SIDE] {
    chunk.bottom().map(|tile| {
        tile.map_or(0, |tile| {
            (first_tile(tile.tileset().0.into()) + tile.cell().0) << 3 | u32::from(tile.flip().bits())
        })
    })
}
