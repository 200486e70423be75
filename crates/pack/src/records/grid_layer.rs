use std::sync::Arc;

use sprigg_autotile::{
    CellTest, Checker, Noise, PatternGroup, PatternOptions, PatternRule, PatternSet, Quirks, StampTile,
    TerrainId,
};
use sprigg_grid::{CellMap, MapCell, MapRect};
use sprigg_tilemap::{GridLayer, GridRules, GridValue, Piece, TilesetIndex};

use super::object::tile;
use crate::wire::{Put, Reader, Result, Take, Writer, fields, invalid, numbered, unknown};

numbered! {
    Checker "checker" [None, Horizontal, Vertical];
}

fields! {
    GridValue { value, name, color, group } = Self::new(TerrainId::EMPTY, "");
    Noise { seed, scale, octaves };
    StampTile { cell, offset, is_opaque };
    PatternRule {
        id, tests, outside, flips, modulo, phase, checker, chance, noise, stamps, offset, scatter, opacity, is_final, radius
    } = Self::new(0);
    PatternGroup { name, id, is_optional, biomes, needs_all_biomes, rules } = Self::new("", []);
    PatternOptions { seed, groups, biomes } = Self::default();
    Quirks { takes_first_flip, flips_share_lots, looks_in_blocks } = Self::default();
}

impl Put for GridLayer {
    fn put(&self, out: &mut Writer) {
        out.put(self.side()).list(&*self.legend).put((&self.rules, self.values.as_ref().map(CellMap::area)));
        if let Some(values) = &self.values {
            out.table(&values.iter().map(|(_, value)| [value.0]).collect::<Vec<_>>());
        }
        let row = |Piece { cell, tile, offset: [x, y], opacity, rank, .. }| {
            let [column, row, x, y] = [cell.column, cell.row, x, y].map(i32::cast_unsigned);
            [column, row, tile.to_bits(), x, y, opacity.to_bits(), rank]
        };
        out.put(self.pieces.len() as u64)
            .table(&self.pieces.to_vec().into_iter().map(row).collect::<Vec<_>>());
    }
}

impl Take for GridLayer {
    fn take(input: &mut Reader<'_>) -> Result<Self> {
        let mut grid = Self::new(input.take()?).map_err(invalid)?;
        grid.legend = input.take::<Vec<_>>()?.into();
        grid.rules = input.take()?;
        if let Some(area) = input.take::<Option<MapRect>>()? {
            let values = input.table(area.cell_count())?.map(|[value]| TerrainId(value));
            grid.values = Some(CellMap::from_vec(area, values.collect()).map_err(invalid)?);
        }
        let (count, mut fault) = (input.take()?, Ok(()));
        grid.pieces
            .extend(input.table(count)?.map_while(|row| piece(row).map_err(|it| fault = Err(it)).ok()));
        fault.map(|()| grid)
    }
}

fn piece([column, row, bits, x, y, opacity, rank]: [u32; 7]) -> Result<Piece> {
    let mut piece = Piece::new(MapCell::new(column.cast_signed(), row.cast_signed()), tile(bits)?);
    (piece.offset, piece.opacity, piece.rank) = ([x, y].map(u32::cast_signed), f32::from_bits(opacity), rank);
    if piece.opacity.is_finite() { Ok(piece) } else { Err(invalid("a measure is not finite")) }
}

impl Put for GridRules {
    fn put(&self, out: &mut Writer) {
        out.list(self.set.groups()).put((self.set.quirks(), self.tileset));
        out.put((&self.options, &self.source, &self.blocker));
    }
}

impl Take for GridRules {
    fn take(input: &mut Reader<'_>) -> Result<Self> {
        let (groups, quirks, tileset) = input.take::<(Vec<_>, Quirks, TilesetIndex)>()?;
        let mut rules =
            Self::new(Arc::new(PatternSet::new(groups).map_err(invalid)?.with_quirks(quirks)), tileset);
        (rules.options, rules.source, rules.blocker) = input.take()?;
        Ok(rules)
    }
}

impl Put for CellTest {
    fn put(&self, out: &mut Writer) {
        match self {
            Self::Filled => out.put(0_u8),
            Self::Empty => out.put(1_u8),
            Self::OneOf(values) => out.put((2_u8, values)),
            Self::NoneOf(values) => out.put((3_u8, values)),
            _ => out.refuse("this kind of test"),
        };
    }
}

impl Take for CellTest {
    fn take(input: &mut Reader<'_>) -> Result<Self> {
        match input.take()? {
            0 => Ok(Self::Filled),
            1 => Ok(Self::Empty),
            2 => input.take().map(Self::OneOf),
            3 => input.take().map(Self::NoneOf),
            other => Err(unknown("test", other)),
        }
    }
}
