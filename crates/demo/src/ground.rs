//! The ground and its paths: two terrain layers, which keep their tiles right as they are painted.
//!
//! The map's top-left corner is the world's origin. Rows run down and the world's y runs up, so the island
//! lies at negative y.

use std::collections::HashSet;
use std::time::Duration;

use anyhow::Context;
use sprigg::assets::Assets;
use sprigg::autotile::{Seed, TerrainId};
use sprigg::grid::{MapCell, MapRect, WorldPoint, WorldRect, WorldVector};
use sprigg::import::read_terrain;
use sprigg::render::{Painter, RenderError, Tiles};
use sprigg::source::{Limits, Source};
use sprigg::tilemap::{Projection, TerrainLayer, TerrainOptions, TilesetIndex};

const DEEP_WATER: TerrainId = TerrainId(1);
const PATH: TerrainId = TerrainId(1);
/// The open sea is filled in as it comes into view, in squares of so many cells a side.
const SEA_BLOCK: i32 = 32;

/// What the mouse paints. The first four are the ground's terrain ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Brush {
    DeepWater = 1,
    ShallowWater,
    Sand,
    Grass,
    Path,
}

impl Brush {
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::DeepWater => "deep water",
            Self::ShallowWater => "shallow water",
            Self::Sand => "sand",
            Self::Grass => "grass",
            Self::Path => "paths",
        }
    }
}

pub(crate) struct Ground {
    tilesets: [Tiles; 2],
    projection: Projection,
    land: TerrainLayer,
    paths: TerrainLayer,
    island: MapRect,
    seen_blocks: HashSet<MapCell>,
}

impl Ground {
    pub(crate) fn load(assets: &Assets, files: &dyn Source) -> anyhow::Result<Self> {
        let tilesets = [assets.tiles("island:ground")?, assets.tiles("island:paths")?];
        let layer = |index: u16, name: &str, background| -> anyhow::Result<_> {
            let rule = tilesets[usize::from(index)].tileset().rule(name).context("a rule is missing")?;
            let (path, limits) = (format!("maps/island-{name}.csv"), Limits::default());
            let bytes = files.read(&path, &limits).map_err(|cause| cause.into_diagnostic(&path))?;
            let terrain = read_terrain(&path, &bytes, &limits)?;

            let options = TerrainOptions::default().with_seed(Seed(7)).with_background(background);
            let mut layer = TerrainLayer::new(TilesetIndex(index), rule.clone(), options)?;
            layer.load(&terrain);
            Ok((layer, rule.area_of(&terrain)))
        };
        let ((land, island), (paths, _)) =
            (layer(0, "ground", DEEP_WATER)?, layer(1, "paths", TerrainId::EMPTY)?);
        let projection = Projection::orthogonal(tilesets[0].tileset().tile_size())?;
        Ok(Self { tilesets, projection, land, paths, island, seen_blocks: HashSet::new() })
    }

    pub(crate) fn center(&self) -> WorldPoint {
        self.projection.area_bounds(self.island).center()
    }

    /// Paints all along a line, so that a quick mouse leaves no gaps.
    pub(crate) fn stroke(&mut self, brush: Brush, from: WorldPoint, to: WorldPoint) {
        let half_cell = self.projection.cell_size().width as f32 / 2.0;
        let steps = ((to - from).length() / half_cell).ceil().max(1.0);
        let mut last_path = self.projection.cell_at(from);
        for step in 0..=steps as u32 {
            let point = from + (to - from) * (step as f32 / steps);
            if brush == Brush::Path {
                // Paths join only side by side, so a diagonal step goes round a corner.
                let cell = self.projection.cell_at(point);
                self.paths.paint(MapCell::new(cell.column, last_path.row), PATH);
                self.paths.paint(cell, PATH);
                last_path = cell;
            } else {
                let nearest_corner = self.projection.cell_at(point + WorldVector::new(half_cell, -half_cell));
                self.shape(nearest_corner, brush as u32);
                self.paths.paint_corner(nearest_corner, None);
            }
        }
    }

    /// The art joins each terrain only to the next, so grass in the sea needs a beach and shallows round it.
    fn shape(&mut self, corner: MapCell, level: u32) {
        for offset in MapRect::new(MapCell::new(-2, -2), 5, 5).cells() {
            let Some(place) = corner.checked_offset(offset.column, offset.row) else { continue };
            let distance = offset.column.unsigned_abs().max(offset.row.unsigned_abs());
            let old = self.land.get(place).unwrap_or(DEEP_WATER).0;
            self.land
                .paint_corner(place, TerrainId(old.clamp(level.saturating_sub(distance), level + distance)));
        }
    }

    /// Every tile animation runs on the one clock, `time`, so that waves meet across tiles.
    pub(crate) fn draw(
        &mut self,
        painter: &mut Painter<'_>,
        view: WorldRect,
        time: Duration,
    ) -> Result<(), RenderError> {
        self.fill_sea(view);
        painter.tile_layer(self.land.tiles(), self.projection, &self.tilesets, time)?;
        painter.tile_layer(self.paths.tiles(), self.projection, &self.tilesets, time)
    }

    /// A place always gets the same variant, so it does not matter when or in what order this happens.
    fn fill_sea(&mut self, view: WorldRect) {
        let block_at = |x, y| {
            let cell = self.projection.cell_at(WorldPoint::new(x, y));
            MapCell::new(cell.column.div_euclid(SEA_BLOCK), cell.row.div_euclid(SEA_BLOCK))
        };
        let (first, last) = (block_at(view.min.x, view.max.y), block_at(view.max.x, view.min.y));
        let blocks =
            MapRect::new(first, last.column.abs_diff(first.column) + 1, last.row.abs_diff(first.row) + 1);
        for block in blocks.cells().filter(|&block| self.seen_blocks.insert(block)) {
            let corner = MapCell::new(block.column * SEA_BLOCK, block.row * SEA_BLOCK);
            let places = MapRect::new(corner, SEA_BLOCK as u32, SEA_BLOCK as u32).cells();
            let unpainted: Vec<_> = places.filter(|&place| self.land.get(place).is_none()).collect();
            self.land.extend(unpainted.into_iter().map(|place| (place, DEEP_WATER)));
        }
    }

    #[cfg(test)]
    pub(crate) fn layers(&self) -> [&TerrainLayer; 2] {
        [&self.land, &self.paths]
    }
}
