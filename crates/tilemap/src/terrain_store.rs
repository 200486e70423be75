use std::collections::HashMap;

use sprigg_autotile::TerrainId;
use sprigg_grid::{CellMap, MapCell, MapRect};

use crate::Chunk;
use crate::area::{self, CellHasher};

const SIDE: usize = Chunk::SIDE as usize;

/// The terrain that has been painted, in chunks that exist only where some has.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct TerrainStore {
    /// By origin.
    chunks: HashMap<MapCell, Box<Patch>, CellHasher>,
}

#[derive(Clone, Debug, PartialEq)]
struct Patch {
    /// Empty where nothing is painted, so that equal paint makes equal patches.
    labels: [[TerrainId; SIDE]; SIDE],
    /// A bit for each column of each row.
    painted: [u32; SIDE],
}

impl Patch {
    fn get(&self, place: MapCell) -> Option<TerrainId> {
        let (column, row) = within(place);
        (self.painted[row] >> column & 1 == 1).then_some(self.labels[row][column])
    }

    fn set(&mut self, place: MapCell, terrain: Option<TerrainId>) {
        let (column, row) = within(place);
        self.labels[row][column] = terrain.unwrap_or_default();
        self.painted[row] = self.painted[row] & !(1 << column) | u32::from(terrain.is_some()) << column;
    }
}

impl TerrainStore {
    pub(crate) fn get(&self, place: MapCell) -> Option<TerrainId> {
        self.chunks.get(&Chunk::origin_of(place))?.get(place)
    }

    /// `piece` must lie in one chunk. Says whether anything changed.
    pub(crate) fn write(&mut self, piece: MapRect, terrain: impl Fn(MapCell) -> Option<TerrainId>) -> bool {
        let origin = Chunk::origin_of(piece.origin());
        let blank = || Box::new(Patch { labels: [[TerrainId::EMPTY; SIDE]; SIDE], painted: [0; SIDE] });
        let (patch, mut changed) = (self.chunks.entry(origin).or_insert_with(blank), false);
        for place in piece.cells() {
            let terrain = terrain(place);
            changed |= patch.get(place) != terrain;
            patch.set(place, terrain);
        }
        if patch.painted == [0; SIDE] {
            self.chunks.remove(&origin);
        }
        changed
    }

    pub(crate) fn read(&self, area: MapRect) -> CellMap<Option<TerrainId>> {
        let mut window = CellMap::from_fn(area, |_| None);
        for piece in pieces(area) {
            let Some(patch) = self.chunks.get(&Chunk::origin_of(piece.origin())) else { continue };
            for place in piece.cells() {
                if let Some(slot) = window.get_mut(place) {
                    *slot = patch.get(place);
                }
            }
        }
        window
    }

    /// The area of each chunk, row by row.
    pub(crate) fn areas(&self) -> Vec<MapRect> {
        let mut origins: Vec<_> = self.chunks.keys().collect();
        origins.sort_unstable_by_key(|origin| (origin.row, origin.column));
        origins.into_iter().map(|&origin| chunk_at(origin)).collect()
    }

    /// The parts of `area` that chunks cover. The cost follows the area or the store, whichever is smaller.
    pub(crate) fn held_in(&self, area: MapRect) -> Vec<MapRect> {
        let across = |length: u32| u64::from(length) / SIDE as u64 + 1;
        if across(area.columns()) * across(area.rows()) <= self.chunks.len() as u64 {
            return pieces(area)
                .filter(|piece| self.chunks.contains_key(&Chunk::origin_of(piece.origin())))
                .collect();
        }
        self.areas()
            .into_iter()
            .map(|held| held.intersection(area))
            .filter(|piece| piece.cell_count() > 0)
            .collect()
    }
}

/// `area` cut along the edges of chunks.
pub(crate) fn pieces(area: MapRect) -> impl Iterator<Item = MapRect> {
    let origins = area::squares_over(area, Chunk::SIDE).cells();
    origins.map(move |at| {
        chunk_at(MapCell::new(at.column * SIDE as i32, at.row * SIDE as i32)).intersection(area)
    })
}

fn chunk_at(origin: MapCell) -> MapRect {
    MapRect::new(origin, SIDE as u32, SIDE as u32)
}

fn within(place: MapCell) -> (usize, usize) {
    (place.column as usize % SIDE, place.row as usize % SIDE)
}
