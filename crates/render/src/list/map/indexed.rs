//! Plain orthogonal layers, recorded as whole chunks for a backend's index texture.

use std::collections::HashMap;

use sprigg_grid::PixelSize;
use sprigg_pixels::Color;
use sprigg_sheet::PageIndex;
use sprigg_tilemap::{Chunk, LayerMode, Orientation, Revision, Tile, TileLayer};

use super::MapState;
use super::layer::{LayerDraw, Window};
use crate::backend::PlacedChunk;
use crate::backend::tile_chunks::{first_tile, push_numbers};
use crate::catalog::PageRef;
use crate::list::{Kind, TextureRef};
use crate::{Painter, RenderError, Tiles};

/// Room for so many is made at once, so that scrolling a few more into view allocates nothing.
const USUAL_CHUNKS: usize = 256;

/// What a run of [`Kind::Tiles`] needs beyond its setting. [`TileChunks`](crate::backend::TileChunks) explains it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct IndexedDraw {
    pub(crate) tint: Color,
    pub(crate) tile_size: PixelSize,
    pub(crate) first_tile: u32,
    pub(crate) cell_count: u32,
    pub(crate) first_quad: u32,
    pub(crate) animations: Option<[u32; 2]>,
}

/// What a chunk holds, as far as that decides how it is drawn.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Summary {
    /// A bit for each tileset.
    tilesets: [u64; (Tile::MAX_TILESETS as usize).div_ceil(64)],
    has_stacks: bool,
    has_diagonals: bool,
}

impl Summary {
    fn of(chunk: &Chunk) -> Self {
        let mut summary = Self { has_stacks: chunk.stacked().len() > 0, ..Self::default() };
        for tile in chunk.bottom().iter().flatten() {
            let tileset = usize::from(tile.tileset().0);
            summary.tilesets[tileset / 64] |= 1 << (tileset % 64);
            summary.has_diagonals |= tile.flip().diagonal();
        }
        summary
    }

    fn merge(self, other: Self) -> Self {
        Self {
            tilesets: std::array::from_fn(|word| self.tilesets[word] | other.tilesets[word]),
            has_stacks: self.has_stacks || other.has_stacks,
            has_diagonals: self.has_diagonals || other.has_diagonals,
        }
    }

    const fn uses(&self, tileset: usize) -> bool {
        self.tilesets[tileset / 64] >> (tileset % 64) & 1 != 0
    }
}

/// The summaries of the chunks seen in this frame and the last, by revision.
#[derive(Debug, Default)]
pub(super) struct Summaries {
    now: HashMap<Revision, Summary>,
    before: HashMap<Revision, Summary>,
}

impl Summaries {
    pub(super) fn begin(&mut self) {
        std::mem::swap(&mut self.now, &mut self.before);
        self.now.clear();
        self.now.reserve(self.before.len());
    }

    fn of(&mut self, chunk: &Chunk) -> Summary {
        let revision = chunk.revision();
        let find = || self.before.get(&revision).copied().unwrap_or_else(|| Summary::of(chunk));
        *self.now.entry(revision).or_insert_with(find)
    }
}

impl Painter<'_> {
    /// Draws the chunks in view, with a call for each tileset, or says that they are not plain enough.
    pub(super) fn indexed(
        &mut self,
        draw: &LayerDraw<'_>,
        layer: &TileLayer,
        window: &Window,
    ) -> Result<bool, RenderError> {
        let is_orthogonal = matches!(draw.projection.orientation(), Orientation::Orthogonal(_));
        let is_mixed = self.style().mode != LayerMode::Normal;
        if !is_orthogonal
            || is_mixed
            || self.has_effect()
            || self.is_portable()
            || self.style().scale != 1.0
            || self.sorts_by_own_y()
        {
            return Ok(false);
        }
        let MapState { chunks, placed, summaries, .. } = &mut self.list.maps;
        if chunks.capacity() == 0 {
            chunks.reserve(USUAL_CHUNKS);
            placed.reserve(USUAL_CHUNKS);
            summaries.now.reserve(USUAL_CHUNKS);
            summaries.before.reserve(USUAL_CHUNKS);
        }
        let (first, size) = (chunks.len(), draw.projection.cell_size());
        chunks.extend(layer.chunks_in(window.cells).cloned());
        let all =
            chunks[first..].iter().fold(Summary::default(), |all, chunk| all.merge(summaries.of(chunk)));
        let used =
            || (0..draw.tilesets.len().min(Tile::MAX_TILESETS.into())).filter(|&tileset| all.uses(tileset));
        let overlaps = all.has_stacks || (all.has_diagonals && size.width != size.height);
        if overlaps || !used().all(|tileset| self.is_plain(&draw.tilesets[tileset], size)) {
            self.list.maps.chunks.truncate(first);
            return Ok(false);
        }
        let mut painter = self.moved(draw.in_world(window.shift));
        used().try_for_each(|tileset| painter.indexed_tileset(draw, window, tileset, first))?;
        Ok(true)
    }

    fn is_plain(&self, tiles: &Tiles, cell: PixelSize) -> bool {
        self.list.snapshot.entry(tiles.id().0).is_ok_and(|(_, entry)| entry.tiles.plain_size == Some(cell))
            && self.material_for(Some(only_page(tiles))).is_none()
    }

    fn indexed_tileset(
        &mut self,
        draw: &LayerDraw<'_>,
        window: &Window,
        tileset: usize,
        first_chunk: usize,
    ) -> Result<(), RenderError> {
        self.check_built_in()?;
        let (tiles, list) = (&draw.tilesets[tileset], &mut *self.list);
        let (maps, key) = (&mut list.maps, tiles.id().0);
        let (slot, entry) = list.snapshot.entry(key)?;
        let start = maps.placed.len();
        for (index, chunk) in maps.chunks.iter().enumerate().skip(first_chunk) {
            if maps.summaries.of(chunk).uses(tileset) {
                let first = draw.projection.cell_bounds(window.local(chunk.area().origin()));
                maps.placed.push(PlacedChunk { corner: [first.min.x, first.max.y], chunk: index });
            }
        }
        // Timelines are read here, in whole nanoseconds: a shader's floats would drift as the clock grows.
        let animations = entry.tiles.animation_numbers.map(|numbers| {
            let shown = list.snapshot.frame_count + list.quads.len() as u32;
            let animations = draw.tileset(tiles).animations().iter();
            push_numbers(&mut list.quads, animations.map(|playing| playing.timeline().frame_at(draw.time).0));
            [slot.first + numbers, shown]
        });
        let (kind, range) = (Kind::Tiles(maps.draws.len()), start..maps.placed.len());
        maps.draws.push(IndexedDraw {
            tint: draw.tint,
            tile_size: draw.projection.cell_size(),
            first_tile: first_tile(tileset),
            cell_count: slot.count.min(Tile::MAX_CELLS),
            first_quad: slot.first,
            animations,
        });
        list.runs.close();
        self.push_run(kind, Some(only_page(tiles)), range, 0.0);
        Ok(())
    }
}

fn only_page(tiles: &Tiles) -> TextureRef {
    TextureRef::Page(PageRef { slot: tiles.id().0.index, page: PageIndex(0) })
}
