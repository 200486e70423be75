use std::collections::BTreeMap;

use sprigg_autotile::{
    BitmaskRule, Direction, Neighborhood, Rule, Signature, Terrain, TerrainId, WangKind, WangRule, WangTile,
};
use sprigg_grid::{CellIndex, GridLayout, Pivot, TileFlip};
use sprigg_source::LimitExceeded;
use sprigg_tilemap::{TileAlignment, TileAnimation, TileData, Tileset};

use crate::wire::{Put, Reader, Result, Take, Writer, fields, invalid, keywords, unknown, unknown_keyword};

keywords!(Direction);

fields! {
    TerrainId { 0 } = Self(0);
    Signature { 0 } = Self([TerrainId::EMPTY; 8]);
    Terrain { id, name, color, probability, representative } = Self::new(TerrainId::EMPTY, "");
    WangTile { cell, flip, signature, weight } = Self::new(CellIndex(0), Signature::default());
    TileAlignment { offset, object_anchor, fit_cell, keep_aspect } = Self::default();
    TileData { class, properties, collision } = Self::default();
}

impl Put for TileFlip {
    fn put(&self, out: &mut Writer) {
        out.put(self.bits());
    }
}

impl Take for TileFlip {
    fn take(input: &mut Reader<'_>) -> Result<Self> {
        let bits = input.take::<u8>()?;
        Self::ALL.into_iter().find(|flip| flip.bits() == bits).ok_or_else(|| unknown("flip", bits))
    }
}

impl Put for Tileset {
    fn put(&self, out: &mut Writer) {
        let places =
            self.cells().filter_map(|cell| self.location(cell).map(|(page, rect)| (cell, page, rect)));
        match self.pages() {
            None => out.put((0_u8, self.layout())),
            Some(pages) if self.is_collection() => out.put(2_u8).list(pages).list(places),
            Some(pages) => out
                .put((1_u8, self.layout()))
                .list(pages)
                .list(places.map(|(_, page, rect)| (page, rect.origin()))),
        };
        out.put(self.pivot());
        out.list(self.animations().iter().map(|it| (it.name(), it.target(), it.timeline())))
            .list(self.rules());
        out.put((self.name(), self.class(), self.properties()))
            .put(self.alignment())
            .list(self.all_tile_data());
    }
}

impl Take for Tileset {
    fn take(input: &mut Reader<'_>) -> Result<Self> {
        let (mut builder, packing) = match input.take()? {
            0 => (Self::builder(input.take::<GridLayout>()?), None),
            1 => (Self::builder(input.take::<GridLayout>()?), Some(input.take::<(Vec<_>, Vec<_>)>()?)),
            2 => {
                let (pages, tiles) = input.take::<(Vec<_>, Vec<_>)>()?;
                (Self::collection(pages, tiles).map_err(invalid)?, None)
            }
            other => return Err(unknown("tileset", other)),
        };
        builder.set_pivot(input.take::<Pivot>()?);
        for (name, target, timeline) in input.take::<Vec<(String, _, _)>>()? {
            builder.add_animation(TileAnimation::new(name, target, timeline));
        }
        for (name, rule) in input.take::<BTreeMap<String, Rule>>()? {
            builder.add_rule(name, rule);
        }
        builder.set_name(input.take::<String>()?);
        builder.set_class(input.take::<String>()?);
        builder.set_properties(input.take()?);
        builder.set_alignment(input.take()?);
        let tiles = input.take::<Vec<(CellIndex, TileData)>>()?;
        if !tiles.is_sorted_by(|a, b| a.0 < b.0) {
            return Err(invalid("a tile's data is repeated or out of order"));
        }
        for (cell, data) in tiles {
            builder.set_tile_data(cell, data);
        }
        let tileset = builder.build().map_err(invalid)?;
        // Cells of a grid and gaps in a collection take no bytes here, but do take room once uploaded.
        input.spent.cells += u64::from(tileset.layout().grid().cell_count());
        LimitExceeded::check(
            input.spent.cells,
            "cells in one load",
            "total_cells",
            input.limits.total_cells,
        )?;
        match packing {
            Some((pages, places)) => tileset.repacked(pages, places).map_err(invalid),
            None => Ok(tileset),
        }
    }
}

impl Put for Rule {
    fn put(&self, out: &mut Writer) {
        out.put(self.type_name());
        match self {
            Self::Wang(rule) => out.list(rule.terrains()).list(rule.tiles()),
            Self::Bitmask(rule) => out.list(rule.bit_order()).list(rule.cases()),
            _ => out.refuse("this kind of rule"),
        };
    }
}

impl Take for Rule {
    fn take(input: &mut Reader<'_>) -> Result<Self> {
        let wang =
            |kind, (terrains, tiles): (Vec<_>, Vec<_>)| WangRule::new(kind, terrains, tiles).map(Self::from);
        let bitmask =
            |kind, (order, cases): (Vec<_>, Vec<_>)| BitmaskRule::new(kind, order, cases).map(Self::from);
        let rule = match input.take::<String>()?.as_str() {
            "wang-corner" => wang(WangKind::Corner, input.take()?),
            "wang-edge" => wang(WangKind::Edge, input.take()?),
            "wang-mixed" => wang(WangKind::Mixed, input.take()?),
            "four-neighbor" => bitmask(Neighborhood::Four, input.take()?),
            "eight-neighbor" => bitmask(Neighborhood::Eight, input.take()?),
            other => return Err(unknown_keyword(other)),
        };
        rule.map_err(invalid)
    }
}
