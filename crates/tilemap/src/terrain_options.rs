use sprigg_autotile::{Border, Diagonals, Seed, SelectOptions, TerrainId};
use sprigg_grid::MapRect;

use crate::Tile;

/// How a [`TerrainLayer`](crate::TerrainLayer) turns terrain into tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TerrainOptions {
    /// Decides between variants.
    pub seed: Seed,
    /// The terrain that painted places meet where nothing is painted. Empty by default.
    pub background: TerrainId,
    /// The terrain between unlike cells, for edge and mixed Wang rules.
    pub border: Border,
    /// When a bitmask rule connects diagonal neighbours.
    pub diagonals: Diagonals,
    /// What shows in [unmatched](crate::TerrainLayer::unmatched) cells. Nothing by default.
    pub fallback: Option<Tile>,
    /// The only cells that may have tiles. Paint that could not affect them is dropped as it is applied.
    pub bounds: Option<MapRect>,
}

impl TerrainOptions {
    /// The same options with this seed.
    #[must_use]
    pub const fn with_seed(self, seed: Seed) -> Self {
        Self { seed, ..self }
    }

    /// The same options with this background.
    #[must_use]
    pub const fn with_background(self, background: TerrainId) -> Self {
        Self { background, ..self }
    }

    /// The same options with this border.
    #[must_use]
    pub const fn with_border(self, border: Border) -> Self {
        Self { border, ..self }
    }

    /// The same options with this rule for diagonals.
    #[must_use]
    pub const fn with_diagonals(self, diagonals: Diagonals) -> Self {
        Self { diagonals, ..self }
    }

    /// The same options with this fallback.
    #[must_use]
    pub const fn with_fallback(self, fallback: Tile) -> Self {
        Self { fallback: Some(fallback), ..self }
    }

    /// The same options with these bounds.
    #[must_use]
    pub const fn with_bounds(self, bounds: MapRect) -> Self {
        Self { bounds: Some(bounds), ..self }
    }

    pub(crate) const fn for_selection(&self) -> SelectOptions {
        SelectOptions::new().seed(self.seed).border(self.border).diagonals(self.diagonals)
    }
}

impl Default for TerrainOptions {
    fn default() -> Self {
        Self {
            seed: Seed(0),
            background: TerrainId::EMPTY,
            border: Border::Empty,
            diagonals: Diagonals::RequireCardinals,
            fallback: None,
            bounds: None,
        }
    }
}
