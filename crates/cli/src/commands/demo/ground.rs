//! A layer of tiles, chosen from a terrain map for whatever part of the world is in view.
//!
//! The map's top-left corner is the world's origin. Rows run down and the world's y runs up, so the island
//! lies at negative y.

use std::time::Duration;

use anyhow::Context;
use sprigg::autotile::{Options, Rule, Selection, TerrainId};
use sprigg::grid::{CellMap, MapCell, MapRect, WorldPoint, WorldRect};
use sprigg::import::read_terrain;
use sprigg::render::{Painter, RenderError, Tiles};
use sprigg::source::{Limits, Source};

pub(super) struct Layer {
    tiles: Tiles,
    rule: Rule,
    terrain: CellMap<TerrainId>,
    options: Options,
    /// The tiles last in view. A place always gets the same variant, so choosing again changes nothing seen.
    chosen: Selection,
}

impl Layer {
    pub(super) fn load(
        tiles: Tiles,
        rule: &str,
        files: &dyn Source,
        map: &str,
        options: Options,
    ) -> anyhow::Result<Self> {
        let rule = tiles.tileset().rule(rule).with_context(|| format!("there is no rule `{rule}`"))?.clone();
        let (name, limits) = (files.display(map), Limits::default());
        let bytes = files.read(map, &limits).map_err(|cause| cause.into_diagnostic(&name))?;
        let terrain = read_terrain(&name, &bytes, &limits)?;
        let chosen = rule.select_area(&terrain, MapRect::default(), options);
        Ok(Self { tiles, rule, terrain, options, chosen })
    }

    pub(super) fn center(&self) -> WorldPoint {
        let (area, tile) = (self.rule.area_of(&self.terrain), self.tiles.tileset().tile_size());
        WorldPoint::new((area.columns() * tile.width) as f32 / 2.0, (area.rows() * tile.height) as f32 / -2.0)
    }

    /// Every tile animation runs on the one clock, `time`, so that waves meet across tiles.
    pub(super) fn draw(
        &mut self,
        painter: &mut Painter<'_>,
        view: WorldRect,
        time: Duration,
    ) -> Result<(), RenderError> {
        let area = self.cells_under(view);
        if self.chosen.area() != area {
            self.chosen = self.rule.select_area(&self.terrain, area, self.options);
        }
        painter.tile_grid(self.tiles.id(), self.chosen.tiles().map(|(at, tile)| (at, tile.cell)), WorldPoint::ZERO, time)
    }

    fn cells_under(&self, view: WorldRect) -> MapRect {
        let tile = self.tiles.tileset().tile_size();
        let cell = |x: f32, y: f32| {
            MapCell::new((x / tile.width as f32).floor() as i32, (-y / tile.height as f32).floor() as i32)
        };
        let (first, last) = (cell(view.min.x, view.max.y), cell(view.max.x, view.min.y));
        MapRect::new(first, last.column.abs_diff(first.column) + 1, last.row.abs_diff(first.row) + 1)
    }
}
