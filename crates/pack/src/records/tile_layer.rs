use sprigg_grid::{MapCell, MapRect};
use sprigg_tilemap::{Chunk, Tile, TileLayer};

use super::object::tile;
use crate::wire::{Put, Reader, Result, Take, Writer, fields, invalid};

const _: () = assert!(Chunk::SIDE == 32, "a version 1 pack stores blocks of 32 x 32 cells");

fields! {
    MapCell { column, row };
}

impl Put for TileLayer {
    fn put(&self, out: &mut Writer) {
        out.list_with(self.chunks(), |out, chunk| {
            let origin = chunk.area().origin();
            let within =
                |cell: MapCell| [cell.row - origin.row, cell.column - origin.column].map(|at| at as u8);
            out.put(origin)
                .table(&chunk.bottom().map(|tile| [tile.map_or(0, Tile::to_bits)]))
                .list(chunk.stacked().map(|(cell, tile)| (within(cell), tile)));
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
    let mut tiles = [None; Chunk::CELLS];
    for (held, [bits]) in tiles.iter_mut().zip(input.table(Chunk::CELLS as u64)?) {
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
