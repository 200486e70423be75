use std::array;

use sprigg_grid::{MapCell, MapRect};
use sprigg_source::LimitExceeded;
use sprigg_tilemap::{Chunk, Tile, TileLayer};

use super::object::tile;
use crate::wire::{Put, Reader, Result, Take, Writer, fields, invalid};

const _: () = assert!(Chunk::SIDE == 32, "a version 1 pack stores blocks of 32 x 32 cells");
const CHUNK_BYTES: usize = 4 * Chunk::CELLS;

fields! {
    MapCell { column, row };
}

impl Put for TileLayer {
    fn put(&self, out: &mut Writer) {
        out.list_with(self.chunks(), |out, chunk| {
            // Like bytes go together: the upper ones seldom differ, and so shrink to almost nothing.
            let bytes = |slot: usize| chunk.bottom()[slot].map_or(0, Tile::to_bits).to_le_bytes();
            let planes: [u8; CHUNK_BYTES] = array::from_fn(|at| bytes(at % Chunk::CELLS)[at / Chunk::CELLS]);
            let origin = chunk.area().origin();
            let within =
                |cell: MapCell| [cell.row - origin.row, cell.column - origin.column].map(|at| at as u8);
            out.put(origin).blob(&planes).list(chunk.stacked().map(|(cell, tile)| (within(cell), tile)));
        });
    }
}

impl Take for TileLayer {
    fn take(input: &mut Reader<'_>) -> Result<Self> {
        let (mut layer, mut last) = (Self::new(), None);
        input.list_with(|input| {
            let origin = input.take::<MapCell>()?;
            let place = Some((origin.row, origin.column));
            if Chunk::origin_of(origin) != origin || place <= last {
                let MapCell { column, row } = origin;
                return Err(invalid(format!(
                    "the chunk at column {column}, row {row} is out of line or out of order"
                )));
            }
            last = place;
            chunk(input, origin, &mut layer)
        })?;
        Ok(layer)
    }
}

fn chunk(input: &mut Reader<'_>, origin: MapCell, layer: &mut TileLayer) -> Result<()> {
    input.map_cells += Chunk::CELLS as u64;
    LimitExceeded::check(input.map_cells, "cells in a map", "map_cells", input.limits.map_cells)?;
    let planes = input.blob(CHUNK_BYTES as u64)?;
    let mut tiles = [None; Chunk::CELLS];
    for (slot, held) in tiles.iter_mut().enumerate() {
        let bits = u32::from_le_bytes(array::from_fn(|plane| planes[plane * Chunk::CELLS + slot]));
        *held = (bits != 0).then(|| tile(bits)).transpose()?;
    }
    let area = MapRect::new(origin, Chunk::SIDE, Chunk::SIDE);
    layer.set_area(area, tiles);

    let mut last = [0; 2];
    for (within @ [row, column], tile) in input.take::<Vec<([u8; 2], Tile)>>()? {
        let cell = origin.checked_offset(column.into(), row.into());
        match cell.filter(|&cell| within >= last && area.contains(cell) && layer.get(cell).is_some()) {
            Some(cell) => layer.push(cell, tile),
            None => return Err(invalid("a stacked tile is out of order, or lies on no tile of its chunk")),
        }
        last = within;
    }
    Ok(())
}
