use sprigg_grid::{CellMap, MapCell, MapRect};

use crate::selection::BLANK;
use crate::table::{Rows, Scratch, UNDECIDED};
use crate::{
    Border, Failure, Fallback, Rule, Sample, SelectOptions, Selection, Site, SiteKind, TerrainId, WangKind,
};

impl Rule {
    /// Whether this rule reads a terrain map as tile corners rather than as cells.
    pub fn reads_corners(&self) -> bool {
        matches!(self, Self::Wang(rule) if rule.kind() == WangKind::Corner)
    }

    /// The tiles that `terrain` describes: all its cells, or for a corner rule one column and one
    /// row fewer.
    pub fn area_of(&self, terrain: &CellMap<TerrainId>) -> MapRect {
        let (area, less) = (terrain.area(), u32::from(self.reads_corners()));
        MapRect::new(area.origin(), area.columns().saturating_sub(less), area.rows().saturating_sub(less))
    }

    /// The tiles that may change when the terrain in `edited` does.
    pub fn affected_by(&self, edited: MapRect) -> MapRect {
        grown(edited, 1, (!self.reads_corners()).into())
    }

    /// The terrain on which `tiles` depend.
    pub fn read_for(&self, tiles: MapRect) -> MapRect {
        grown(tiles, (!self.reads_corners()).into(), 1)
    }

    /// Chooses a tile for every cell of `area`, a row at a time from the rule's tables.
    ///
    /// Each is what [`select`](Self::select) gives with the seed [`Seed::at`](crate::Seed::at)
    /// that cell, so a world comes out the same whole or in chunks. Sites beyond `terrain` are
    /// [`Sample::Outside`].
    ///
    /// | Rule | `terrain` holds | The centre is |
    /// |---|---|---|
    /// | Wang corner | corners: each cell's value is that of its top-left corner | the one in `options` |
    /// | Wang edge | cells: an edge has the terrain that both its cells have, or else the [`Border`]'s | the cell's own |
    /// | Wang mixed | cells: edges likewise, and each corner from its four cells | the cell's own |
    /// | Bitmask | cells | the cell's own |
    ///
    /// An empty cell gets no tile from a bitmask rule, nor from a mixed one unless the border is
    /// [`Border::Highest`]. That is not a failure.
    pub fn select_area(
        &self,
        terrain: &CellMap<TerrainId>,
        area: MapRect,
        options: SelectOptions,
    ) -> Selection {
        let mut selection = Selection::blank(area, self.choices().clone());
        self.fill(&mut selection, terrain, area, &options);
        selection
    }

    /// Brings `selection` up to date after the terrain in `edited` has changed, and gives the
    /// tiles that it chose again. The cost follows the edit and not the map.
    ///
    /// Given the rule and options that made `selection`, the result equals a fresh one.
    pub fn reselect(
        &self,
        selection: &mut Selection,
        terrain: &CellMap<TerrainId>,
        edited: MapRect,
        options: SelectOptions,
    ) -> MapRect {
        if !selection.draws_from(self.choices()) {
            *selection = self.select_area(terrain, selection.area(), options);
            return selection.area();
        }
        let area = self.affected_by(edited).intersection(selection.area());
        self.fill(selection, terrain, area, &options);
        area
    }

    fn fill(
        &self,
        selection: &mut Selection,
        terrain: &CellMap<TerrainId>,
        area: MapRect,
        options: &SelectOptions,
    ) {
        if area.cell_count() == 0 {
            return;
        }
        // The tables serve cells whose surroundings are all on the map, and leave the rest undecided.
        let before = u32::from(!self.reads_corners());
        let inner = shrunk(terrain.area(), before).intersection(area);
        let (mut codes, mut scratch) = (vec![BLANK; area.columns() as usize], Scratch::default());
        for down in 0..area.rows() {
            let start = MapCell::new(area.origin().column, area.origin().row.wrapping_add_unsigned(down));
            let first = MapCell::new(inner.origin().column, start.row);
            if !inner.contains(first) {
                codes.fill(UNDECIDED);
                self.settle(selection, terrain, start, &mut codes, options);
                continue;
            }
            let (left, rest) = codes.split_at_mut(first.column.abs_diff(start.column) as usize);
            let (run, right) = rest.split_at_mut(inner.columns() as usize);
            let rows = Rows::around(terrain, first, run.len(), before);
            let stored = match self {
                Self::Wang(rule) => {
                    rule.select_run(&rows, options, &mut scratch, selection.bytes_mut(first, run.len()), run)
                }
                Self::Bitmask(rule) => {
                    rule.select_run(&rows, options, &mut scratch, selection.bytes_mut(first, run.len()), run)
                }
            };
            if !stored {
                self.settle(selection, terrain, first, run, options);
            }
            let after = MapCell::new(first.column.wrapping_add_unsigned(inner.columns()), first.row);
            for (start, rim) in [(start, left), (after, right)] {
                rim.fill(UNDECIDED);
                self.settle(selection, terrain, start, rim, options);
            }
        }
    }

    /// Decides the rest of a run one tile at a time, and stores it.
    fn settle(
        &self,
        selection: &mut Selection,
        terrain: &CellMap<TerrainId>,
        start: MapCell,
        run: &mut [u32],
        options: &SelectOptions,
    ) {
        for (block, codes) in (0..).zip(run.chunks_mut(64)) {
            // A fold has no early exit, so the compiler checks many codes at once.
            if codes.iter().fold(0, |all, code| all | code) != UNDECIDED {
                continue;
            }
            for (across, code) in (block * 64..).zip(codes).filter(|(_, code)| **code == UNDECIDED) {
                let cell = MapCell::new(start.column.wrapping_add_unsigned(across), start.row);
                *code = self.code_at(terrain, cell, options).unwrap_or_else(|why| selection.code_for(why));
            }
        }
        selection.write(start, run);
    }

    fn code_at(
        &self,
        terrain: &CellMap<TerrainId>,
        cell: MapCell,
        options: &SelectOptions,
    ) -> Result<u32, Failure> {
        let own = terrain.get(cell).copied().unwrap_or(TerrainId::EMPTY);
        let skips_empty = match self {
            Self::Wang(rule) => rule.kind().skips_empty_cells(options.border),
            Self::Bitmask(_) => true,
        };
        if skips_empty && own == TerrainId::EMPTY {
            return Ok(BLANK);
        }
        let corners = self.reads_corners();
        let options = options.seed(options.seed.at(cell)).center(if corners { options.center } else { own });
        let at = |columns, rows| terrain.get(cell.checked_offset(columns, rows)?).copied();
        let index = self.select_index(&options, |Site { direction, kind }| {
            let (x, y) = direction.offset();
            let label = match kind {
                SiteKind::Cell => at(x, y),
                SiteKind::Edge => at(x, y).map(|other| options.border.between(own, other)),
                SiteKind::Corner if corners => at(x.max(0), y.max(0)),
                SiteKind::Corner => {
                    shared_corner(own, [at(x, 0), at(0, y), at(x, y)], options.border, options.outside)
                }
            };
            label.map_or(Sample::Outside, Sample::Known)
        })?;
        Ok(index as u32 + 1)
    }
}

/// Where ground runs on past the rim, the cells that exist decide, so that the tiles beside each other agree.
fn shared_corner(
    own: TerrainId,
    others: [Option<TerrainId>; 3],
    border: Border,
    outside: Fallback,
) -> Option<TerrainId> {
    (outside == Fallback::Center || !others.contains(&None))
        .then(|| others.into_iter().flatten().fold(own, |one, other| border.between(one, other)))
}

fn grown(area: MapRect, before: u32, after: u32) -> MapRect {
    if area.cell_count() == 0 {
        return area;
    }
    let axis = |start: i32, length: u32| {
        let moved = start.saturating_sub_unsigned(before);
        (moved, length.saturating_add(start.abs_diff(moved) + after))
    };
    let (column, columns) = axis(area.origin().column, area.columns());
    let (row, rows) = axis(area.origin().row, area.rows());
    MapRect::new(MapCell::new(column, row), columns, rows)
}

/// Without its last row and column, and its first `before`.
fn shrunk(area: MapRect, before: u32) -> MapRect {
    let less = |length: u32| length.saturating_sub(before + 1);
    area.origin()
        .checked_offset(before as i32, before as i32)
        .map_or_else(MapRect::default, |origin| MapRect::new(origin, less(area.columns()), less(area.rows())))
}
