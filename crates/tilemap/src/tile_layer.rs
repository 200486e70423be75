use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fmt;

use sprigg_grid::{MapCell, MapRect};

use crate::area::{self, CellHasher};
use crate::{Chunk, Revision, Tile};

const SIDE: usize = Chunk::SIDE as usize;

/// Tiles by cell, without bounds. Only the [`Chunk`]s that hold a tile take memory.
///
/// A cell holds a stack of tiles, which is usually one high.
///
/// ```
/// # use sprigg_grid::{CellIndex, MapCell};
/// # use sprigg_tilemap::{Tile, TileLayer, TilesetIndex};
/// let [grass, flower] = [0, 7].map(|cell| Tile::new(TilesetIndex(0), CellIndex(cell)).unwrap());
/// let (mut layer, far) = (TileLayer::new(), MapCell::new(-90_000, 12));
/// layer.set(far, grass);
/// layer.push(far, flower);
/// assert!(layer.stack(far).eq([grass, flower]));
/// layer.set(far, None);
/// assert!(layer.is_empty());
/// ```
#[derive(Clone, Default)]
pub struct TileLayer {
    /// By origin.
    chunks: HashMap<MapCell, Chunk, CellHasher>,
    revision: Revision,
}

impl TileLayer {
    /// A layer with no tiles.
    pub fn new() -> Self {
        Self::default()
    }

    /// The bottom tile of `cell`.
    #[inline]
    pub fn get(&self, cell: MapCell) -> Option<Tile> {
        self.chunk(cell)?.get(cell)
    }

    /// The tiles of `cell`, from the bottom.
    pub fn stack(&self, cell: MapCell) -> impl Iterator<Item = Tile> + use<'_> {
        self.chunk(cell).into_iter().flat_map(move |chunk| chunk.stack(cell))
    }

    /// Replaces all that `cell` holds with one tile, or with `None`. Setting what is there already
    /// changes no [`Revision`].
    #[inline]
    pub fn set(&mut self, cell: MapCell, tile: impl Into<Option<Tile>>) {
        self.write(cell, &[tile.into()]);
    }

    /// Sets the cells of `area`, row by row, until they or `tiles` run out. Much faster than
    /// [`set`](Self::set) for each.
    pub fn set_area(&mut self, area: MapRect, tiles: impl IntoIterator<Item = Option<Tile>>) {
        let ([columns, rows], mut tiles) = (area::ranges(area), tiles.into_iter());
        let mut run = [None; SIDE];
        for row in rows.take_while(|_| !columns.is_empty()) {
            let mut column = columns.start;
            while column < columns.end {
                let wanted = (((column | (SIDE as i64 - 1)) + 1).min(columns.end) - column) as usize;
                let mut given = 0;
                for (slot, tile) in run[..wanted].iter_mut().zip(&mut tiles) {
                    *slot = tile;
                    given += 1;
                }
                self.write(MapCell::new(column as i32, row as i32), &run[..given]);
                if given < wanted {
                    return;
                }
                column += wanted as i64;
            }
        }
    }

    /// Sets every cell of `area` alike.
    pub fn fill(&mut self, area: MapRect, tile: impl Into<Option<Tile>>) {
        match tile.into() {
            Some(tile) => self.set_area(area, std::iter::repeat(Some(tile))),
            None => {
                for held in self.chunks_in(area).map(Chunk::area).collect::<Vec<_>>() {
                    self.set_area(area.intersection(held), std::iter::repeat(None));
                }
            }
        }
    }

    /// Puts a tile on top of those in `cell`.
    pub fn push(&mut self, cell: MapCell, tile: Tile) {
        self.edit(cell, true, |chunk| {
            chunk.push(cell, tile);
            true
        });
    }

    /// Takes the top tile from `cell`.
    pub fn pop(&mut self, cell: MapCell) -> Option<Tile> {
        let mut top = None;
        self.edit(cell, false, |chunk| {
            top = chunk.pop(cell);
            top.is_some()
        });
        top
    }

    /// Whether it has no tiles.
    pub fn is_empty(&self) -> bool {
        self.chunks.is_empty()
    }

    /// How many cells are filled. This visits every chunk.
    pub fn filled(&self) -> usize {
        self.chunks.values().map(Chunk::filled).sum()
    }

    /// The least rectangle that holds every filled cell, if there is one. This visits every chunk.
    pub fn bounds(&self) -> Option<MapRect> {
        let [columns, rows] = area::ranges(self.chunks.values().map(Chunk::area).reduce(area::union)?);
        let inset = |range: std::ops::Range<i64>| range.start + SIDE as i64..range.end - SIDE as i64;
        let inner = area::from_ranges(inset(columns), inset(rows));
        let rim = self.chunks.values().filter(|chunk| !inner.contains(chunk.area().origin()));
        rim.flat_map(Chunk::filled_cells).map(|cell| MapRect::new(cell, 1, 1)).reduce(area::union)
    }

    /// What changes when any tile does.
    pub const fn revision(&self) -> Revision {
        self.revision
    }

    /// Every tile, chunk by chunk.
    pub fn tiles(&self) -> impl Iterator<Item = (MapCell, Tile)> {
        self.chunks().flat_map(Chunk::tiles)
    }

    /// The tiles in `area`, chunk by chunk.
    pub fn tiles_in(&self, area: MapRect) -> impl Iterator<Item = (MapCell, Tile)> {
        self.chunks_in(area).flat_map(move |chunk| {
            let cells = area.intersection(chunk.area()).cells();
            cells.flat_map(|cell| chunk.stack(cell).map(move |tile| (cell, tile)))
        })
    }

    /// The chunk that `cell` falls in, unless it is empty.
    #[inline]
    pub fn chunk(&self, cell: MapCell) -> Option<&Chunk> {
        self.chunks.get(&Chunk::origin_of(cell))
    }

    /// Every chunk, row by row.
    pub fn chunks(&self) -> impl ExactSizeIterator<Item = &Chunk> {
        in_rows(self.chunks.values().collect()).into_iter()
    }

    /// The chunks that overlap `area`, row by row. The cost follows the area or the layer,
    /// whichever is smaller.
    pub fn chunks_in(&self, area: MapRect) -> impl Iterator<Item = &Chunk> {
        let (mut probed, mut scanned) = (area::squares_over(area, Chunk::SIDE), Vec::new());
        // A small area is probed even so, since that allocates nothing.
        if probed.cell_count() > self.chunks.len().max(256) as u64 {
            let overlaps = |chunk: &&Chunk| area.intersection(chunk.area()).cell_count() > 0;
            (probed, scanned) =
                (MapRect::default(), in_rows(self.chunks.values().filter(overlaps).collect()));
        }
        let origins = probed.cells().map(|at| MapCell::new(at.column * SIDE as i32, at.row * SIDE as i32));
        origins.filter_map(|origin| self.chunks.get(&origin)).chain(scanned)
    }

    /// `tiles` must end within the chunk of `start`.
    #[inline]
    fn write(&mut self, start: MapCell, tiles: &[Option<Tile>]) {
        self.edit(start, tiles.iter().any(Option::is_some), |chunk| chunk.write(start, tiles));
    }

    /// `change` says whether it changed anything.
    #[inline]
    fn edit(&mut self, cell: MapCell, create: bool, change: impl FnOnce(&mut Chunk) -> bool) {
        let origin = Chunk::origin_of(cell);
        let mut entry = match self.chunks.entry(origin) {
            Entry::Occupied(entry) => entry,
            Entry::Vacant(entry) if create => entry.insert_entry(Chunk::new(origin)),
            Entry::Vacant(_) => return,
        };
        if change(entry.get_mut()) {
            self.revision = entry.get().revision();
        }
        if entry.get().filled() == 0 {
            entry.remove();
        }
    }
}

fn in_rows(mut chunks: Vec<&Chunk>) -> Vec<&Chunk> {
    chunks.sort_unstable_by_key(|chunk| (chunk.area().origin().row, chunk.area().origin().column));
    chunks
}

/// [Pushes](TileLayer::push) each tile.
impl Extend<(MapCell, Tile)> for TileLayer {
    fn extend<I: IntoIterator<Item = (MapCell, Tile)>>(&mut self, tiles: I) {
        tiles.into_iter().for_each(|(cell, tile)| self.push(cell, tile));
    }
}

/// Tiles of the same cell stack, the first at the bottom.
impl FromIterator<(MapCell, Tile)> for TileLayer {
    fn from_iter<I: IntoIterator<Item = (MapCell, Tile)>>(tiles: I) -> Self {
        let mut layer = Self::new();
        layer.extend(tiles);
        layer
    }
}

/// By tiles, whatever the revisions.
impl PartialEq for TileLayer {
    fn eq(&self, other: &Self) -> bool {
        self.chunks == other.chunks
    }
}

impl Eq for TileLayer {}

impl fmt::Debug for TileLayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.chunks()).finish()
    }
}
