use std::collections::BTreeMap;

use sprigg_autotile::{
    BitmaskRule, Direction, Neighborhood, Rule, Signature, Terrain, TerrainId, WangKind, WangRule, WangTile,
};
use sprigg_diagnostic::quote;
use sprigg_grid::{CellIndex, Layout, Pivot};
use sprigg_source::LimitExceeded;
use sprigg_tilemap::{TileAnimation, Tileset};

use crate::wire::{Put, Reader, Result, Take, Writer, fields, invalid, keywords};

keywords!(Direction);

fields! {
    TerrainId { 0 } = Self(0);
    Signature { 0 } = Self([TerrainId::EMPTY; 8]);
    Terrain { id, name, color, probability, representative } = Self::new(TerrainId::EMPTY, "");
    WangTile { cell, signature, weight } = Self::new(CellIndex(0), Signature::default());
}

impl Put for Tileset {
    fn put(&self, out: &mut Writer) {
        out.put((self.layout(), self.pivot()));
        out.list(self.animations().iter().map(|it| (it.name(), it.target(), it.timeline())))
            .list(self.rules());
        out.put(self.pages().is_some());
        if let Some(pages) = self.pages() {
            let places = self.layout().grid().cells().filter_map(|cell| self.place(cell));
            out.list(pages).list(places.map(|(page, rect)| (page, rect.origin())));
        }
    }
}

impl Take for Tileset {
    fn take(input: &mut Reader<'_>) -> Result<Self> {
        let (layout, pivot) = input.take::<(Layout, Pivot)>()?;
        // Tiles that are still on their grid take no bytes here, but do take room once uploaded.
        input.cells += u64::from(layout.grid().cell_count());
        LimitExceeded::check(input.cells, "cells in one load", "total_cells", input.limits.total_cells)?;
        if !(pivot.x.is_finite() && pivot.y.is_finite()) {
            return Err(invalid("the pivot is not finite"));
        }
        let mut builder = Self::builder(layout);
        builder.set_pivot(pivot);
        for (name, target, timeline) in input.take::<Vec<(String, _, _)>>()? {
            builder.add_animation(TileAnimation::new(name, target, timeline));
        }
        for (name, rule) in input.take::<BTreeMap<String, Rule>>()? {
            builder.add_rule(name, rule);
        }
        let tileset = builder.build().map_err(invalid)?;
        match input.take::<Option<(Vec<_>, Vec<_>)>>()? {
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
            "four-neighbor" => bitmask(Neighborhood::Four, input.take()?),
            "eight-neighbor" => bitmask(Neighborhood::Eight, input.take()?),
            other => return Err(invalid(format!("{} is not a kind of rule", quote(other)))),
        };
        rule.map_err(invalid)
    }
}
