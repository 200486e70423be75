//! Layers that are drawn tile by tile.

use std::ops::Range;

use sprigg_grid::CellIndex;
use sprigg_tilemap::{GridLayer, ObjectLayer, TileLayer, Tileset};

use super::batch::Batch;
use super::layer::{LayerDraw, Window, faded};
use crate::catalog::MAX_FRAMES;
use crate::{MapArt, Painter, Placement, RenderError};

/// A batch for each layer that a frame draws tile by tile. Frames mostly draw the same layers in the
/// same order, so each takes the next batch, which is made again if it turns out to be another's.
#[derive(Debug, Default)]
pub(super) struct StampCache {
    batches: Vec<Batch>,
    used: usize,
}

impl StampCache {
    pub(super) fn begin(&mut self) {
        self.batches.truncate(std::mem::take(&mut self.used));
    }

    fn next(&mut self) -> usize {
        self.used += 1;
        self.batches.resize_with(self.batches.len().max(self.used), Batch::default);
        self.used - 1
    }
}

impl Painter<'_> {
    pub(super) fn stamped(
        &mut self,
        draw: &LayerDraw<'_>,
        layer: &TileLayer,
        window: &Window,
    ) -> Result<(), RenderError> {
        let origin = draw.in_world(window.shift);
        self.with_batch(origin, |painter, batch| {
            batch.follow_cells(draw, layer, window);
            painter.tiles_of(draw, origin, batch, 0..batch.stamps.len())
        })
    }

    pub(super) fn grid(&mut self, draw: &LayerDraw<'_>, layer: &GridLayer) -> Result<(), RenderError> {
        self.with_batch(draw.origin, |painter, batch| {
            batch.follow_pieces(draw, layer);
            painter.tiles_of(draw, draw.origin, batch, 0..batch.stamps.len())
        })
    }

    #[cfg_attr(
        not(feature = "text"),
        expect(unused_variables, unused_mut, reason = "only text needs the art")
    )]
    pub(super) fn objects(
        &mut self,
        draw: &LayerDraw<'_>,
        layer: &ObjectLayer,
        art: &MapArt,
    ) -> Result<(), RenderError> {
        self.with_batch(draw.origin, |painter, batch| {
            batch.follow_objects(draw, layer);
            if batch.parts.len() == MAX_FRAMES as usize {
                return Err(RenderError::BadGeometry(
                    "a view may hold about four million copies of objects' pictures at most",
                ));
            }
            let mut drawn = 0;
            #[cfg(feature = "text")]
            for (before, text) in &batch.texts {
                painter.tiles_of(draw, draw.origin, batch, drawn..*before)?;
                painter
                    .as_one((draw.origin[1] + f64::from(text.position.y)) as f32)
                    .words(text, art, draw.tint)?;
                drawn = *before;
            }
            painter.tiles_of(draw, draw.origin, batch, drawn..batch.stamps.len())
        })
    }

    /// Lends `draw` the next batch, and a painter that has moved to `origin`.
    fn with_batch<T>(&mut self, origin: [f64; 2], draw: impl FnOnce(&mut Painter<'_>, &mut Batch) -> T) -> T {
        let index = self.list.maps.stamps.next();
        let mut batch = std::mem::take(&mut self.list.maps.stamps.batches[index]);
        let drawn = draw(&mut self.moved(origin), &mut batch);
        self.list.maps.stamps.batches[index] = batch;
        drawn
    }

    fn tiles_of(
        &mut self,
        draw: &LayerDraw<'_>,
        origin: [f64; 2],
        batch: &Batch,
        stamps: Range<usize>,
    ) -> Result<(), RenderError> {
        let sorts = self.sorts_by_own_y();
        batch.stamps[stamps].iter().try_for_each(|stamp| {
            let tiles = &draw.tilesets[usize::from(stamp.tile.tileset().0)];
            let tint = if stamp.opacity < 1.0 { faded(draw.tint, stamp.opacity) } else { draw.tint };
            let (mut cell, mut placement) = (stamp.tile.cell(), Placement::from(stamp.placed).tint(tint));
            if stamp.is_animated {
                (cell, placement) = animated(draw.tileset(tiles), cell, placement, draw);
            }
            if let Some(part) = stamp.part {
                let mut painter = self.as_one((origin[1] + f64::from(stamp.y)) as f32);
                painter.part(tiles.id().0, cell.0, batch.parts[part as usize], placement)
            } else if sorts {
                self.sort_y((origin[1] + f64::from(stamp.y)) as f32).frame(tiles.id().0, cell.0, placement)
            } else {
                self.frame(tiles.id().0, cell.0, placement)
            }
        })
    }
}

/// The frame that shows now, stretched over the tile that it stands for.
fn animated(
    tileset: &Tileset,
    cell: CellIndex,
    placement: Placement,
    draw: &LayerDraw<'_>,
) -> (CellIndex, Placement) {
    let shown = tileset.frame_at(cell, draw.time).unwrap_or(cell);
    let [own, its] = [cell, shown].map(|cell| tileset.size_of(cell).unwrap_or(tileset.tile_size()));
    (shown, placement.scale_xy(own.width as f32 / its.width as f32, own.height as f32 / its.height as f32))
}
