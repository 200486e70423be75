use std::time::Duration;

use sprigg_grid::{MapCell, MapRect, WorldRect};
use sprigg_pixels::Color;
use sprigg_tilemap::{Projection, Tile, Tileset};

use super::view::{View, wide};
use crate::catalog::Snapshot;
use crate::{RenderError, Tiles};

/// Cells from one anchor to the next.
const ANCHOR_STEP: i32 = 256;
/// Tiles share calls with the sprites that they are sorted among only while their anchor is the origin.
const SORTED_ANCHOR_STEP: i32 = 32_768;

/// One draw of one layer.
pub(super) struct LayerDraw<'a> {
    pub(super) projection: Projection,
    pub(super) tilesets: &'a [Tiles],
    pub(super) snapshot: &'a Snapshot,
    /// In the layer's space.
    pub(super) view: View,
    /// Where the layer's origin is in the world.
    pub(super) origin: [f64; 2],
    /// The part of `origin` that is an object layer's own offset.
    pub(super) object_offset: [f64; 2],
    /// In the layer's space, where the pieces of a grid and the picture of an image layer are cut.
    pub(super) edges: Option<WorldRect>,
    pub(super) tint: Color,
    pub(super) time: Duration,
}

/// The cells that may show, and a cell near them that stands in for (0, 0), so that tiles are placed in
/// small, exact numbers however far out they are.
pub(super) struct Window {
    pub(super) cells: MapRect,
    pub(super) anchor: MapCell,
    /// How far the anchor lies from (0, 0).
    pub(super) shift: [f64; 2],
}

impl Window {
    pub(super) const fn local(&self, cell: MapCell) -> MapCell {
        MapCell::new(cell.column.saturating_sub(self.anchor.column), cell.row.saturating_sub(self.anchor.row))
    }
}

impl<'a> LayerDraw<'a> {
    pub(super) fn new(
        projection: Projection,
        (tilesets, snapshot): (&'a [Tiles], &'a Snapshot),
        view: View,
        origin: [f64; 2],
        tint: Color,
        time: Duration,
    ) -> Result<Self, RenderError> {
        if !origin.iter().all(|place| place.is_finite()) {
            return Err(RenderError::NotFinite);
        }
        Ok(Self {
            projection,
            tilesets,
            snapshot,
            view: view.relative_to(origin),
            origin,
            object_offset: [0.0; 2],
            edges: None,
            tint,
            time,
        })
    }

    pub(super) fn tileset_of(&self, tile: Tile) -> Option<&'a Tileset> {
        self.tilesets.get(usize::from(tile.tileset().0)).map(|tiles| self.tileset(tiles))
    }

    /// The generation that the list sees, which may not be the handle's.
    pub(super) fn tileset(&self, tiles: &'a Tiles) -> &'a Tileset {
        let seen = self.snapshot.entry(tiles.id().0).and_then(|(_, entry)| entry.tileset());
        seen.map_or(tiles.tileset(), |tileset| tileset)
    }

    /// Tells each generation of each tileset from every other.
    pub(super) fn revisions(&self) -> impl Iterator<Item = u64> {
        self.tilesets
            .iter()
            .map(|tiles| self.snapshot.entry(tiles.id().0).map_or(0, |(_, entry)| entry.revision))
    }

    /// How far a tile can reach beyond its cell, and a pixel for rounding.
    pub(super) fn margin(&self) -> f32 {
        let overhangs = self.tilesets.iter().map(|tiles| self.projection.overhang(self.tileset(tiles)));
        overhangs.fold(0.0, f32::max) + 1.0
    }

    pub(super) fn window(&self, is_sorted: bool) -> Window {
        let step = if is_sorted { SORTED_ANCHOR_STEP } else { ANCHOR_STEP };
        let middle = self.projection.cell_at(self.view.center.map(|place| place as f32).into());
        // Towards zero, and even, so that the anchor is staggered as (0, 0) is.
        let anchor = MapCell::new(middle.column / step * step, middle.row / step * step);
        let pitch = |two_on| wide(self.projection.center(two_on) - self.projection.center(MapCell::ZERO));
        let (across, down) = (pitch(MapCell::new(2, 0)), pitch(MapCell::new(0, 2)));
        let shift =
            [0, 1].map(|n| across[n] * f64::from(anchor.column / 2) + down[n] * f64::from(anchor.row / 2));
        Window { cells: self.projection.area_in(self.view.rect(self.margin())), anchor, shift }
    }

    /// Where in the world a point of the layer is.
    pub(super) fn in_world(&self, point: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| self.origin[axis] + point[axis])
    }
}

pub(super) fn faded(tint: Color, opacity: f32) -> Color {
    tint.with_alpha((f32::from(tint.a) * opacity.min(1.0) + 0.5) as u8)
}
