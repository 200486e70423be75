use sprigg_grid::{CellIndex, CellMap, MapCell, MapRect};

use crate::{Failure, Options, Rule, Sample, Site, SiteKind, TerrainId, WangKind};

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

    /// Chooses a tile for every cell of `area`.
    ///
    /// Each is what [`select`](Self::select) gives with the seed [`Seed::at`](crate::Seed::at)
    /// that cell, so a world comes out the same whole or in chunks. Sites beyond `terrain` are
    /// [`Sample::Outside`].
    ///
    /// | Rule | `terrain` holds | The centre is |
    /// |---|---|---|
    /// | Wang corner | corners: each cell's value is that of its top-left corner | the one in `options` |
    /// | Wang edge | cells: an edge has the terrain that both its cells have, or else none | the cell's own |
    /// | Bitmask | cells: an empty one gets no tile, which is not a failure | the cell's own |
    pub fn select_area(&self, terrain: &CellMap<TerrainId>, area: MapRect, options: Options) -> Selection {
        let (corners, bitmask) = (self.reads_corners(), matches!(self, Self::Bitmask(_)));
        let mut failures = Vec::new();
        let tiles = CellMap::from_fn(area, |cell| {
            let own = terrain.get(cell).copied().unwrap_or(TerrainId::EMPTY);
            if bitmask && own == TerrainId::EMPTY {
                return None;
            }
            let options =
                options.seed(options.seed.at(cell)).center(if corners { options.center } else { own });
            let chosen = self.select(options, |site| sample(terrain, cell, own, site));
            chosen.map_err(|failure| failures.push((cell, failure))).ok()
        });
        Selection { tiles, failures }
    }
}

fn sample(terrain: &CellMap<TerrainId>, cell: MapCell, own: TerrainId, site: Site) -> Sample {
    let (columns, rows) = site.direction.offset();
    let place = match site.kind {
        SiteKind::Corner => cell.checked_offset(columns.max(0), rows.max(0)),
        SiteKind::Cell | SiteKind::Edge => cell.checked_offset(columns, rows),
    };
    match place.and_then(|place| terrain.get(place)) {
        None => Sample::Outside,
        Some(&other) if site.kind == SiteKind::Edge && other != own => Sample::Known(TerrainId::EMPTY),
        Some(&label) => Sample::Known(label),
    }
}

/// The tiles chosen for an area, before any animation. Made by [`Rule::select_area`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Selection {
    tiles: CellMap<Option<CellIndex>>,
    failures: Vec<(MapCell, Failure)>,
}

impl Selection {
    /// The area that was filled.
    pub const fn area(&self) -> MapRect {
        self.tiles.area()
    }

    /// The tile at `cell`, or `None` where there is none.
    #[inline]
    pub fn tile(&self, cell: MapCell) -> Option<CellIndex> {
        *self.tiles.get(cell)?
    }

    /// Every cell that has a tile, row by row.
    pub fn tiles(&self) -> impl Iterator<Item = (MapCell, CellIndex)> {
        self.tiles.iter().filter_map(|(cell, tile)| Some((cell, (*tile)?)))
    }

    /// Every cell for which selection failed, and why, row by row.
    pub fn failures(&self) -> impl Iterator<Item = (MapCell, Failure)> {
        self.failures.iter().copied()
    }
}
