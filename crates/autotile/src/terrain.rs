use std::fmt;

use sprigg_grid::CellIndex;

/// A kind of ground, such as sand. Ids mean something only to their own rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TerrainId(pub u32);

impl TerrainId {
    /// No terrain. In a signature this is a value like any other, not a wildcard.
    pub const EMPTY: Self = Self(0);
}

impl fmt::Display for TerrainId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// An entry in a Wang rule's list of terrains. Only `id` affects selection; the rest is for editors.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Terrain {
    /// The label in signatures and on maps. Never [`TerrainId::EMPTY`].
    pub id: TerrainId,
    /// What people call it. Names may repeat.
    pub name: String,
    /// A swatch: red, green, blue and alpha.
    pub color: Option<[u8; 4]>,
    /// How often an editor should paint it. It does not change any tile's weight.
    pub probability: f64,
    /// A tile that stands for it in a palette.
    pub representative: Option<CellIndex>,
}

impl Terrain {
    /// A terrain with probability 1, no colour and no representative.
    pub fn new(id: TerrainId, name: impl Into<String>) -> Self {
        Self { id, name: name.into(), color: None, probability: 1.0, representative: None }
    }
}
