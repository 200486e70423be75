use std::collections::BTreeMap;

use sprigg_grid::{
    CellIndex, Grid, GridError, GridLayout, PageIndex, Pivot, PixelPoint, PixelRect, PixelSize,
};
use sprigg_source::LimitExceeded;

use crate::wire::{Put, Reader, Result, Take, Writer, fields, invalid};

fields! {
    PixelPoint { x, y };
    PixelSize { width, height };
    PixelRect { x, y, width, height };
    Pivot { x, y };
    CellIndex { 0 } = Self(0);
    PageIndex { 0 } = Self(0);
}

impl Put for GridLayout {
    fn put(&self, out: &mut Writer) {
        let grid = self.grid();
        out.put((grid.origin(), grid.cell_size(), grid.spacing())).put([grid.rows(), grid.columns()]);
        out.list(
            self.views().map(|(name, view)| (name, [view.row(), view.column(), view.rows(), view.columns()])),
        );
        out.list(self.orientations());
    }
}

impl Take for GridLayout {
    fn take(input: &mut Reader<'_>) -> Result<Self> {
        let (origin, cell, spacing) = input.take::<(_, _, PixelSize)>()?;
        let [rows, columns] = input.take()?;
        let grid = Grid::builder(cell).origin(origin).spacing(spacing.width, spacing.height);
        let grid = grid.rows(rows).columns(columns).build().map_err(invalid)?;
        let (cells, limits) = (u64::from(grid.cell_count()), input.limits);
        LimitExceeded::check(cells, "cells in a grid", "grid_cells", limits.grid_cells)?;

        let mut layout = Self::new(grid);
        for (name, [row, column, rows, columns]) in input.take::<BTreeMap<String, [u32; 4]>>()? {
            let view = grid.view(row, column, rows, columns).ok_or(GridError::OutsideGrid);
            view.and_then(|view| layout.add_view(name, view)).map_err(invalid)?;
        }
        for (name, cell) in input.take::<BTreeMap<String, _>>()? {
            layout.add_orientation(name, cell).map_err(invalid)?;
        }
        Ok(layout)
    }
}
