use sprigg_grid::{CellMap, MapCell, MapRect};

use crate::TerrainId;

/// The terrain of an edge or a corner where cells of different terrain meet.
///
/// It depends on the cells alone, so every tile that shares the place is told the same.
///
/// ```
/// use sprigg_autotile::{Border, TerrainId};
/// use sprigg_grid::{CellMap, MapCell};
///
/// let cells = CellMap::from_rows([[1, 2].map(TerrainId)]).unwrap();
/// let between = MapCell::new(1, 0);
/// assert_eq!(Border::Highest.corners(&cells).get(between), Some(&TerrainId(2)));
/// assert_eq!(Border::Empty.west_edges(&cells).get(between), Some(&TerrainId::EMPTY));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Border {
    /// [`TerrainId::EMPTY`]: a road joins only a road.
    #[default]
    Empty,
    /// The lowest id among them.
    Lowest,
    /// The highest id among them, so that it spreads over its neighbours' rims.
    Highest,
}

impl Border {
    /// The terrain between two cells.
    #[inline]
    pub fn between(self, one: TerrainId, other: TerrainId) -> TerrainId {
        match self {
            Self::Empty if one != other => TerrainId::EMPTY,
            Self::Empty | Self::Lowest => one.min(other),
            Self::Highest => one.max(other),
        }
    }

    /// The top-left corner of each cell, with one more column and row: what a corner rule reads.
    /// On the rim, only the cells that exist have a say.
    pub fn corners(self, cells: &CellMap<TerrainId>) -> CellMap<TerrainId> {
        self.derive(cells, 1, 1)
    }

    /// The top edge of each cell, with one more row.
    pub fn north_edges(self, cells: &CellMap<TerrainId>) -> CellMap<TerrainId> {
        self.derive(cells, 0, 1)
    }

    /// The left edge of each cell, with one more column.
    pub fn west_edges(self, cells: &CellMap<TerrainId>) -> CellMap<TerrainId> {
        self.derive(cells, 1, 0)
    }

    fn derive(self, cells: &CellMap<TerrainId>, columns: u8, rows: u8) -> CellMap<TerrainId> {
        let area = cells.area();
        let more = |length: u32, extra: u8| length.saturating_add(extra.into());
        let (left, up) = (-i32::from(columns), -i32::from(rows));
        let places = MapRect::new(area.origin(), more(area.columns(), columns), more(area.rows(), rows));
        CellMap::from_fn(places, |place: MapCell| {
            [(0, 0), (left, 0), (0, up), (left, up)]
                .into_iter()
                .filter_map(|(x, y)| cells.get(place.checked_offset(x, y)?).copied())
                .reduce(|one, other| self.between(one, other))
                .unwrap_or_default()
        })
    }
}
