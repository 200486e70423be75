//! Where a sketch's cells and corners lie in the world.

use sprigg::assets::Prepared;
use sprigg::grid::{MapCell, MapRect, WorldPoint, WorldVector};
use sprigg::tilemap::{Orientation, Projection, Tileset};

use super::sketch::AREA;

/// A *place* is what takes paint: a cell, or for a corner rule its top-left corner.
#[derive(Clone, Copy)]
pub(super) struct Board {
    pub(super) projection: Projection,
    pub(super) of_corners: bool,
}

/// A tileset does not say how its tiles fit together, but a map that uses it does.
pub(super) fn projection_for(prepared: &Prepared, id: &str, tileset: &Tileset) -> Option<Projection> {
    let users = prepared.maps().iter().filter(|map| map.tilesets.iter().any(|used| used == id));
    let mut projections = users.map(|user| user.map.projection);
    let is_diamonds = |it: &Projection| {
        matches!(it.orientation(), Orientation::Isometric { .. } | Orientation::Staggered(_))
    };
    match projections.find(is_diamonds) {
        Some(diamonds) => Projection::new(Orientation::Isometric { rows: AREA.rows() }, diamonds.cell_size()),
        None => Projection::orthogonal(tileset.tile_size()),
    }
    .ok()
}

impl Board {
    /// From a place to the middle of its cell.
    pub(super) fn inset(self) -> WorldVector {
        let diagonal = self.projection.center(MapCell::new(1, 1)) - self.projection.center(MapCell::ZERO);
        if self.of_corners { diagonal / 2.0 } else { WorldVector::ZERO }
    }

    pub(super) fn place_at(self, point: WorldPoint) -> MapCell {
        self.projection.cell_at(point + self.inset())
    }

    /// The places under a square brush whose middle is as near to `point` as can be.
    pub(super) fn brush(self, point: WorldPoint, side: u32) -> MapRect {
        let back = self.projection.center(MapCell::ZERO) - self.projection.center(MapCell::new(1, 1));
        MapRect::new(self.place_at(point + back * ((side - 1) as f32 / 2.0)), side, side)
    }

    /// Each position of a brush that moves in a line. Neighbours share a side, so that a road has no breaks.
    pub(super) fn stroke(self, from: WorldPoint, to: WorldPoint, side: u32) -> Vec<MapRect> {
        // The pointer can be very far off when the view is zoomed out.
        let near = |point| {
            let MapCell { column, row } = self.brush(point, side).origin();
            MapCell::new(column.clamp(-1000, 1000), row.clamp(-1000, 1000))
        };
        let (start, end) = (near(from), near(to));
        let (columns, rows) = (end.column - start.column, end.row - start.row);
        let (mut across, mut down, mut stamps) = (0, 0, Vec::new());
        loop {
            let place =
                MapCell::new(start.column + across * columns.signum(), start.row + down * rows.signum());
            stamps.push(MapRect::new(place, side, side));
            if place == end {
                return stamps;
            }
            if (2 * across + 1) * rows.abs() < (2 * down + 1) * columns.abs() {
                across += 1;
            } else {
                down += 1;
            }
        }
    }

    /// The outline of a block of cells.
    pub(super) fn around(self, cells: MapRect) -> Vec<WorldPoint> {
        let (origin, inset) = (cells.origin(), Self { of_corners: true, ..self }.inset());
        let (columns, rows) = (cells.columns() as i32, cells.rows() as i32);
        let corners = [(0, 0), (columns, 0), (columns, rows), (0, rows)].into_iter();
        let corners = corners.filter_map(|(columns, rows)| origin.checked_offset(columns, rows));
        corners.map(|corner| self.projection.center(corner) - inset).collect()
    }
}
