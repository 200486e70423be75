use sprigg_autotile::{Border, Diagonals, Seed, TerrainId};
use sprigg_grid::MapCell;
use sprigg_source::LimitExceeded;
use sprigg_tilemap::{Chunk, TerrainLayer, TerrainOptions, TilesetIndex};

use crate::wire::{Put, Reader, Result, Take, Writer, fields, invalid, numbered};

numbered! {
    Border "border" [Empty, Lowest, Highest];
    Diagonals "rule for diagonals" [RequireCardinals, Independent];
}

fields! {
    Seed { 0 } = Self(0);
    TilesetIndex { 0 } = Self(0);
    TerrainOptions { seed, background, border, diagonals, fallback, bounds } = Self::default();
}

/// Its tiles follow from these, and are chosen again when it is read.
impl Put for TerrainLayer {
    fn put(&self, out: &mut Writer) {
        let row = |(at, terrain): (MapCell, TerrainId)| {
            [at.column.cast_unsigned(), at.row.cast_unsigned(), terrain.0]
        };
        let painted: Vec<_> = self.painted().map(row).collect();
        out.put((self.tileset(), self.rule(), self.options())).put(painted.len() as u64).table(&painted);
    }
}

impl Take for TerrainLayer {
    fn take(input: &mut Reader<'_>) -> Result<Self> {
        let ((tileset, rule, options), count) = input.take()?;
        let (mut layer, mut chunk) = (Self::new(tileset, rule, options).map_err(invalid)?, None);
        let (mut spent, most) = (input.map_cells, input.limits.map_cells);
        // However little of a chunk is painted, it takes room for all its terrain and tiles.
        let mut is_within = |place: MapCell| {
            if chunk.replace(Chunk::origin_of(place)) != chunk {
                spent += 2 * Chunk::CELLS as u64;
            }
            spent <= most
        };
        let place = |[column, row, id]: [u32; 3]| {
            (MapCell::new(column.cast_signed(), row.cast_signed()), TerrainId(id))
        };
        layer.extend(input.table(count)?.map(place).take_while(|it| is_within(it.0)));
        input.map_cells = input.map_cells.max(spent);
        LimitExceeded::check(spent, "cells in a map", "map_cells", most)?;
        Ok(layer)
    }
}
