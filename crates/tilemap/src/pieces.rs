use std::collections::HashMap;
use std::sync::Arc;

use sprigg_grid::{MapCell, MapRect};

use crate::area::{self, CellHasher};
use crate::{Revision, Tile};

/// Of a block. An edit rewrites up to four.
const SIDE: i32 = 8;

/// A tile that belongs to a cell of a [`GridLayer`](crate::GridLayer), and may lie anywhere.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Piece {
    /// Where it was put, or where its rule matched.
    pub cell: MapCell,
    /// Its picture.
    pub tile: Tile,
    /// From the cell's top-left corner, in pixels right and down.
    pub offset: [i32; 2],
    /// From 0 to 1. It multiplies its layer's.
    pub opacity: f32,
    /// Higher ones are in front. Those of one rank are drawn row by row.
    pub rank: u32,
}

impl Piece {
    /// An opaque tile of rank 0, which lies in its cell.
    pub const fn new(cell: MapCell, tile: Tile) -> Self {
        Self { cell, tile, offset: [0; 2], opacity: 1.0, rank: 0 }
    }

    /// A stable sort by this puts pieces from the back to the front.
    pub const fn draw_key(&self) -> (u32, i32, i32) {
        (self.rank, self.cell.row, self.cell.column)
    }
}

/// [`Piece`]s by cell. A clone shares them until one of the two is edited.
#[derive(Clone, Debug, Default)]
pub struct Pieces {
    /// By origin. None is empty.
    blocks: HashMap<MapCell, Block, CellHasher>,
    count: usize,
    /// The greatest offset of any piece that it has held.
    reach: u32,
}

#[derive(Clone, Debug, Default)]
struct Block {
    revision: Revision,
    /// From the back to the front.
    pieces: Arc<Vec<Piece>>,
}

impl Pieces {
    /// How many there are.
    pub const fn len(&self) -> usize {
        self.count
    }

    /// Whether there are none.
    pub const fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Those of one cell, from the back to the front.
    pub fn of(&self, cell: MapCell) -> impl Iterator<Item = &Piece> {
        let block = self.blocks.get(&origin_of(cell)).into_iter().flat_map(|block| &*block.pieces);
        block.filter(move |piece| piece.cell == cell)
    }

    /// All of them, from the back to the front.
    pub fn to_vec(&self) -> Vec<Piece> {
        let mut all: Vec<_> = self.blocks.values().flat_map(|block| &*block.pieces).copied().collect();
        all.sort_by_key(Piece::draw_key);
        all
    }

    /// A distance in pixels that no piece's offset passes.
    pub const fn reach(&self) -> u32 {
        self.reach
    }

    /// Lists that together have every piece of `cells`, and others near them. Each has all of its cells' pieces, from
    /// the back to the front, and a revision that changes when it does. This allocates nothing.
    pub fn lists_in(&self, cells: MapRect) -> impl Iterator<Item = (Revision, &[Piece])> {
        let is_small = blocks_over(cells).cell_count() <= self.blocks.len() as u64;
        let probed =
            origins(if is_small { cells } else { MapRect::default() }).filter_map(|at| self.blocks.get(&at));
        let all = self.blocks.iter().take(if is_small { 0 } else { usize::MAX });
        let scanned = all.filter(move |(at, _)| block_at(**at).intersection(cells).cell_count() > 0);
        probed.chain(scanned.map(|(_, block)| block)).map(|block| (block.revision, &block.pieces[..]))
    }

    /// Removes the pieces of these cells.
    pub fn clear(&mut self, cells: MapRect) {
        let mut clear = |origin: MapCell, block: &mut Block| {
            if block_at(origin).intersection(cells).cell_count() > 0 {
                self.count -= block.pieces.len();
                Arc::make_mut(&mut block.pieces).retain(|piece| !cells.contains(piece.cell));
                self.count += block.pieces.len();
                block.revision = Revision::fresh();
            }
            !block.pieces.is_empty()
        };
        if blocks_over(cells).cell_count() > self.blocks.len() as u64 {
            return self.blocks.retain(|&origin, block| clear(origin, block));
        }
        for origin in origins(cells) {
            if self.blocks.get_mut(&origin).is_some_and(|block| !clear(origin, block)) {
                self.blocks.remove(&origin);
            }
        }
    }
}

/// Each goes in front of those that have its cell and rank.
impl Extend<Piece> for Pieces {
    fn extend<I: IntoIterator<Item = Piece>>(&mut self, pieces: I) {
        let (mut pieces, mut unsorted, revision) =
            (pieces.into_iter().peekable(), Vec::new(), Revision::fresh());
        while let Some(origin) = pieces.peek().map(|piece| origin_of(piece.cell)) {
            let block = self.blocks.entry(origin).or_default();
            if std::mem::replace(&mut block.revision, revision) != revision {
                unsorted.push(origin);
            }
            let held = Arc::make_mut(&mut block.pieces);
            while let Some(piece) = pieces.next_if(|piece| origin_of(piece.cell) == origin) {
                self.reach = piece.offset.map(i32::unsigned_abs).into_iter().fold(self.reach, u32::max);
                self.count += 1;
                held.push(piece);
            }
        }
        for origin in unsorted {
            let Some(block) = self.blocks.get_mut(&origin) else { continue };
            Arc::make_mut(&mut block.pieces).sort_by_key(Piece::draw_key);
            block.revision = Revision::fresh();
        }
    }
}

/// By pieces, whatever the revisions.
impl PartialEq for Pieces {
    fn eq(&self, other: &Self) -> bool {
        let is_shared =
            |(at, block): (_, &Block)| other.blocks.get(at).is_some_and(|it| it.pieces == block.pieces);
        self.count == other.count && self.blocks.iter().all(is_shared)
    }
}

const fn origin_of(cell: MapCell) -> MapCell {
    MapCell::new(cell.column & -SIDE, cell.row & -SIDE)
}

const fn block_at(origin: MapCell) -> MapRect {
    MapRect::new(origin, SIDE as u32, SIDE as u32)
}

fn blocks_over(cells: MapRect) -> MapRect {
    area::squares_over(cells, SIDE as u32)
}

fn origins(cells: MapRect) -> impl Iterator<Item = MapCell> {
    blocks_over(cells).cells().map(|at| MapCell::new(at.column * SIDE, at.row * SIDE))
}
