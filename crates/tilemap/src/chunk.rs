use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use sprigg_grid::{MapCell, MapRect};

use crate::Tile;

/// Names one state of a [`Chunk`] or of a layer. No other state in the process has the same, so what
/// was worked out from one holds for as long as its revision does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Revision(u64);

impl Revision {
    /// The default is left for layers that were never edited.
    pub(crate) fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// Names a [`Chunk`] through its edits. Clones of a layer share their ids, but not their later revisions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ChunkId(u64);

/// A square of a [`TileLayer`](crate::TileLayer)'s cells, of which at least one is filled.
///
/// A clone shares the tiles, and does not see later edits to the layer.
#[derive(Clone)]
pub struct Chunk(Arc<Cells>);

#[derive(Clone)]
struct Cells {
    origin: MapCell,
    id: ChunkId,
    revision: Revision,
    filled: usize,
    bottom: [Option<Tile>; Chunk::CELLS],
    /// Tiles on top of others: sorted by slot, then from the lowest.
    above: Vec<(u16, Tile)>,
}

impl Chunk {
    /// Cells along each side. A later release may choose another number.
    pub const SIDE: u32 = 32;
    /// Cells in all.
    #[doc(hidden)]
    pub const CELLS: usize = (Self::SIDE * Self::SIDE) as usize;

    pub(crate) fn new(origin: MapCell) -> Self {
        let revision = Revision::fresh();
        let (id, bottom) = (ChunkId(revision.0), [None; Self::CELLS]);
        Self(Arc::new(Cells { origin, id, revision, filled: 0, bottom, above: Vec::new() }))
    }

    /// The top-left cell of the chunk that `cell` falls in.
    #[inline]
    pub const fn origin_of(cell: MapCell) -> MapCell {
        MapCell::new(cell.column & -(Self::SIDE as i32), cell.row & -(Self::SIDE as i32))
    }

    /// Its cells. The origin's column and row are multiples of [`SIDE`](Self::SIDE).
    #[inline]
    pub fn area(&self) -> MapRect {
        MapRect::new(self.0.origin, Self::SIDE, Self::SIDE)
    }

    /// What stays the same when it is edited.
    pub fn id(&self) -> ChunkId {
        self.0.id
    }

    /// What changes when it is edited.
    pub fn revision(&self) -> Revision {
        self.0.revision
    }

    /// How many of its cells are filled.
    pub fn filled(&self) -> usize {
        self.0.filled
    }

    /// The bottom tile of each cell, row by row.
    #[inline]
    #[doc(hidden)]
    pub fn bottom(&self) -> &[Option<Tile>; Self::CELLS] {
        &self.0.bottom
    }

    /// The tiles that lie on others, row by row, and in each cell from the lowest.
    pub fn stacked(&self) -> impl ExactSizeIterator<Item = (MapCell, Tile)> {
        self.0.above.iter().map(|&(slot, tile)| (self.cell(slot.into()), tile))
    }

    /// The tiles in `cell`, from the bottom. A cell of another chunk has none.
    #[inline]
    pub fn stack(&self, cell: MapCell) -> impl Iterator<Item = Tile> + use<'_> {
        let (slot, inside) = (slot(cell), Self::origin_of(cell) == self.0.origin);
        let above = if inside { &self.0.above[self.0.above_range(slot)] } else { &[] };
        self.0.bottom[slot].filter(|_| inside).into_iter().chain(above.iter().map(|&(_, tile)| tile))
    }

    /// Every tile, row by row, and in each cell from the bottom.
    pub fn tiles(&self) -> impl Iterator<Item = (MapCell, Tile)> {
        self.area().cells().flat_map(|cell| self.stack(cell).map(move |tile| (cell, tile)))
    }

    #[inline]
    pub(crate) fn get(&self, cell: MapCell) -> Option<Tile> {
        self.0.bottom[slot(cell)]
    }

    /// Replaces the stacks of cells from `start` along its row, and says whether that changed any.
    #[inline]
    pub(crate) fn write(&mut self, start: MapCell, tiles: &[Option<Tile>]) -> bool {
        let slots = slot(start)..slot(start) + tiles.len();
        let above = self.0.above_range(slots.start).start..self.0.above_range(slots.end).start;
        if above.is_empty() && self.0.bottom[slots.clone()] == *tiles {
            return false;
        }
        let cells = self.edit();
        cells.filled -= cells.bottom[slots.clone()].iter().flatten().count();
        cells.filled += tiles.iter().flatten().count();
        cells.bottom[slots].copy_from_slice(tiles);
        cells.above.drain(above);
        true
    }

    pub(crate) fn push(&mut self, cell: MapCell, tile: Tile) {
        if self.get(cell).is_none() {
            self.write(cell, &[Some(tile)]);
        } else {
            let (cells, slot) = (self.edit(), slot(cell));
            cells.above.insert(cells.above_range(slot).end, (slot as u16, tile));
        }
    }

    pub(crate) fn pop(&mut self, cell: MapCell) -> Option<Tile> {
        if let Some(top) = self.0.above_range(slot(cell)).next_back() {
            return Some(self.edit().above.remove(top).1);
        }
        self.get(cell).inspect(|_| _ = self.write(cell, &[None]))
    }

    pub(crate) fn filled_cells(&self) -> impl Iterator<Item = MapCell> {
        (0..Self::CELLS).filter(|&slot| self.0.bottom[slot].is_some()).map(|slot| self.cell(slot))
    }

    #[inline]
    fn edit(&mut self) -> &mut Cells {
        let cells = Arc::make_mut(&mut self.0);
        cells.revision = Revision::fresh();
        cells
    }

    fn cell(&self, slot: usize) -> MapCell {
        let (slot, side) = (slot as i32, Self::SIDE as i32);
        MapCell::new(self.0.origin.column + slot % side, self.0.origin.row + slot / side)
    }
}

impl Cells {
    #[inline]
    fn above_range(&self, slot: usize) -> std::ops::Range<usize> {
        let before = |slot| self.above.partition_point(|&(at, _)| usize::from(at) < slot);
        before(slot)..before(slot + 1)
    }
}

#[inline]
const fn slot(cell: MapCell) -> usize {
    (cell.row as u32 % Chunk::SIDE * Chunk::SIDE + cell.column as u32 % Chunk::SIDE) as usize
}

/// By place and tiles, whatever the revisions.
impl PartialEq for Chunk {
    fn eq(&self, other: &Self) -> bool {
        let (a, b) = (&self.0, &other.0);
        a.revision == b.revision || (a.origin == b.origin && a.bottom == b.bottom && a.above == b.above)
    }
}

impl Eq for Chunk {}

impl fmt::Debug for Chunk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.tiles().map(|(cell, tile)| ((cell.column, cell.row), tile))).finish()
    }
}
