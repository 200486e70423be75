use crate::{Border, Sample, Seed, TerrainId};

/// What stands in for a site whose terrain is not known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fallback {
    /// [`TerrainId::EMPTY`].
    Empty,
    /// The tile's own terrain, so that ground runs on past the edge of the map.
    Center,
    /// Nothing: selection fails with [`Failure::IncompleteNeighborhood`](crate::Failure).
    Unresolved,
}

/// When a bitmask rule counts a diagonal neighbour as connected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Diagonals {
    /// Only if the two cardinal neighbours beside it connect too, even ones that own no bit.
    /// This is what a 47-tile blob sheet expects.
    RequireCardinals,
    /// Whenever it has the tile's terrain.
    Independent,
}

/// How a selection treats edges, gaps and variants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct SelectOptions {
    pub(crate) center: TerrainId,
    pub(crate) seed: Seed,
    pub(crate) outside: Fallback,
    pub(crate) unknown: Fallback,
    pub(crate) diagonals: Diagonals,
    pub(crate) border: Border,
}

impl SelectOptions {
    /// An empty centre and seed 0. Outside and borders are empty, unknown is unresolved, and
    /// diagonals need both cardinals.
    pub const fn new() -> Self {
        Self {
            center: TerrainId::EMPTY,
            seed: Seed(0),
            outside: Fallback::Empty,
            unknown: Fallback::Unresolved,
            diagonals: Diagonals::RequireCardinals,
            border: Border::Empty,
        }
    }

    /// Sets the tile's own terrain. A bitmask rule connects neighbours that equal it; a Wang rule
    /// uses it only for [`Fallback::Center`].
    pub const fn center(mut self, terrain: TerrainId) -> Self {
        self.center = terrain;
        self
    }

    /// Sets the seed that decides between variants.
    pub const fn seed(mut self, seed: Seed) -> Self {
        self.seed = seed;
        self
    }

    /// Sets what stands in for [`Sample::Outside`].
    pub const fn outside(mut self, fallback: Fallback) -> Self {
        self.outside = fallback;
        self
    }

    /// Sets what stands in for [`Sample::Unknown`], and for a label that a Wang rule does not declare.
    pub const fn unknown(mut self, fallback: Fallback) -> Self {
        self.unknown = fallback;
        self
    }

    /// Sets when diagonal neighbours connect.
    pub const fn diagonals(mut self, diagonals: Diagonals) -> Self {
        self.diagonals = diagonals;
        self
    }

    /// Sets the terrain between unlike cells, when an edge or mixed Wang rule fills an area.
    pub const fn border(mut self, border: Border) -> Self {
        self.border = border;
        self
    }

    pub(crate) const fn resolve(&self, sample: Sample) -> Option<TerrainId> {
        let fallback = match sample {
            Sample::Known(terrain) => return Some(terrain),
            Sample::Outside => self.outside,
            Sample::Unknown => self.unknown,
        };
        match fallback {
            Fallback::Empty => Some(TerrainId::EMPTY),
            Fallback::Center => Some(self.center),
            Fallback::Unresolved => None,
        }
    }
}

impl Default for SelectOptions {
    fn default() -> Self {
        Self::new()
    }
}
