//! One tile, drawn by its corner whatever its pivot.

use egui::{Response, Ui};
use sprigg::grid::{CellIndex, Transform, WorldPoint};
use sprigg::render::{Painter, RenderError, Tiles};

use super::in_world;
use crate::widgets::thumbnail;

/// `place` leads from the tile's space, whose origin is its top left.
pub(crate) fn draw_tile(
    painter: &mut Painter<'_>,
    tiles: &Tiles,
    cell: CellIndex,
    place: Transform,
) -> Result<(), RenderError> {
    let tileset = tiles.tileset();
    let around_pivot = tileset.pivot().bounds(tileset.size_of(cell).unwrap_or_default());
    let pivot = WorldPoint::new(-around_pivot.min.x, -around_pivot.max.y);
    painter.tile(tiles.id(), cell, place * Transform::translation(pivot))
}

pub(crate) fn tile_thumbnail(
    ui: &mut Ui,
    side: f32,
    selected: bool,
    tiles: &Tiles,
    cell: CellIndex,
) -> Response {
    let (tiles, bounds) = (tiles.clone(), in_world(tiles.tileset().size_of(cell).unwrap_or_default()));
    thumbnail(ui, side, selected, bounds, move |painter, place| {
        draw_tile(painter, &tiles, cell, place.into())
    })
}
