//! Which cells a rectangle of the world reaches, and the order in which cells are drawn.

use std::ops::Range;

use sprigg_grid::{MapCell, MapRect, WorldRect};

use crate::{Orientation, Projection, RenderOrder, area};

impl Projection {
    /// A rectangle of cells that holds all [`cells_in`](Self::cells_in) `rect`, and on an orthogonal
    /// map no others.
    pub fn area_in(&self, rect: WorldRect) -> MapRect {
        if !rect.overlaps(rect) {
            return MapRect::default();
        }
        let ([x, y], [width, height]) = (spans(rect), self.extent());
        let [columns, rows] = if let Some(lanes) = self.lanes() {
            let [across, along] = lanes.stagger.by_lane([x, y]);
            let within = steps(along, 0.0, 2.0 * lanes.half, 3.0 * lanes.half);
            lanes.stagger.by_lane([steps(across, 0.0, lanes.pitch, lanes.pitch + lanes.tip), within])
        } else if let Some([differences, sums]) = self.diagonals(rect) {
            let halved = |first: i64, last: i64| (first + 1).div_euclid(2)..last.div_euclid(2) + 1;
            [
                halved(sums.start + differences.start, sums.end + differences.end - 2),
                halved(sums.start - (differences.end - 1), sums.end - 1 - differences.start),
            ]
        } else if self.skew().is_some() {
            // A cell's bounds reach no farther from any point of it than their own size.
            let [xs, ys] = [[x[0] - width, x[1] + width], [y[0] - height, y[1] + height]]
                .map(|span| span.map(|it| it.clamp(-1e20, 1e20)));
            let corners = [0, 1, 2, 3].map(|at| self.unskewed([xs[at % 2], ys[at / 2]]));
            [0, 1].map(|axis| {
                let along = corners.iter().map(|corner| corner[axis]);
                steps([along.clone().fold(f64::MAX, f64::min), along.fold(f64::MIN, f64::max)], 0.0, 1.0, 1.0)
            })
        } else {
            [steps(x, 0.0, width, width), steps(y, 0.0, height, height)]
        };
        area::from_ranges(columns, rows)
    }

    /// The cells whose [bounds](Self::cell_bounds) overlap `rect`, row by row.
    pub fn cells_in(&self, rect: WorldRect) -> impl Iterator<Item = MapCell> + use<> {
        let (projection, diagonals) = (*self, self.diagonals(rect));
        let [columns, rows] = area::ranges(self.area_in(rect));
        let cells = rows.flat_map(move |row| {
            let (mut start, mut end) = (columns.start, columns.end);
            if let Some([differences, sums]) = &diagonals {
                start = start.max(differences.start + row).max(sums.start - row);
                end = end.min(differences.end + row).min(sums.end - row);
            }
            (start..end).map(move |column| MapCell::new(column as i32, row as i32))
        });
        cells.filter(move |&cell| projection.cell_bounds(cell).overlaps(rect))
    }

    /// Sorts cells into the order in which they are drawn: the line across the screen, then the
    /// place in that line.
    #[inline]
    pub fn draw_key(&self, cell: MapCell) -> (i64, i64) {
        let (column, row) = (i64::from(cell.column), i64::from(cell.row));
        match self.orientation() {
            Orientation::Orthogonal(order) | Orientation::Oblique { order, .. } => match order {
                RenderOrder::RightDown => (row, column),
                RenderOrder::RightUp => (-row, column),
                RenderOrder::LeftDown => (row, -column),
                RenderOrder::LeftUp => (-row, -column),
            },
            Orientation::Isometric { .. } => (column + row, column),
            Orientation::Staggered(stagger) | Orientation::Hexagonal { stagger, .. }
                if stagger.is_columns() =>
            {
                (2 * row + i64::from(stagger.shifts(column)), column)
            }
            _ => (row, column),
        }
    }

    /// On an isometric map, the values of column − row and of column + row that reach `rect`.
    fn diagonals(&self, rect: WorldRect) -> Option<[Range<i64>; 2]> {
        let ([x, y], [width, height]) = (spans(rect), self.extent());
        Some([steps(x, self.apex()? - width / 2.0, width / 2.0, width), steps(y, 0.0, height / 2.0, height)])
    }
}

/// With y down.
fn spans(rect: WorldRect) -> [[f64; 2]; 2] {
    [[rect.min.x, rect.max.x], [-rect.max.y, -rect.min.y]].map(|span| span.map(f64::from))
}

/// The `n` for which `length` from `start + n * pitch` overlaps the span.
fn steps([from, to]: [f64; 2], start: f64, pitch: f64, length: f64) -> Range<i64> {
    // Far enough to pass every cell, and near enough for sums not to overflow.
    let whole = |value: f64| value.clamp(-1e12, 1e12) as i64;
    whole(((from - start - length) / pitch).floor()) + 1..whole(((to - start) / pitch).ceil())
}
