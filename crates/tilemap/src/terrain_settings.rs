use sprigg_autotile::{Border, Diagonals, Options, Seed, TerrainId};
use sprigg_grid::MapRect;

use crate::Tile;

/// How a [`TerrainLayer`](crate::TerrainLayer) turns terrain into tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TerrainSettings {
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

impl TerrainSettings {
    pub(crate) const fn options(&self) -> Options {
        Options::new().seed(self.seed).border(self.border).diagonals(self.diagonals)
    }
}

impl Default for TerrainSettings {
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
