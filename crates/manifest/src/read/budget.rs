use sprigg_source::{LimitExceeded, Limits};

use crate::json::{Field, Read, Reported};

/// What a load may still ask for. A few bytes of JSON can stand for millions of cells or steps.
pub(crate) struct Budget<'a> {
    pub(crate) limits: &'a Limits,
    cells: u64,
    steps: u64,
}

impl<'a> Budget<'a> {
    pub(crate) fn new(limits: &'a Limits) -> Self {
        Self { limits, cells: 0, steps: 0 }
    }

    pub(super) fn take_cells(&mut self, cells: u64, grid: Field<'_>) -> Read<()> {
        LimitExceeded::check(cells, "cells in a grid", "grid_cells", self.limits.grid_cells)
            .map_err(|exceeded| grid.report(grid.place(exceeded.into())))?;
        take(&mut self.cells, cells, grid, |total| {
            LimitExceeded::check(total, "cells in all grids", "total_cells", self.limits.total_cells)
        })
    }

    pub(super) fn take_steps(&mut self, steps: u64, profile: Field<'_>) -> Read<()> {
        take(&mut self.steps, steps, profile, |total| {
            LimitExceeded::check(
                total,
                "steps expanded from profiles",
                "profile_steps",
                self.limits.profile_steps,
            )
        })
    }
}

/// Adds to a running total. Only the field that first passes the limit is blamed.
fn take(
    total: &mut u64,
    more: u64,
    field: Field<'_>,
    check: impl Fn(u64) -> Result<(), LimitExceeded>,
) -> Read<()> {
    check(*total).map_err(|_| Reported)?;
    *total = total.saturating_add(more);
    check(*total).map_err(|exceeded| field.report(field.place(exceeded.into())))
}
