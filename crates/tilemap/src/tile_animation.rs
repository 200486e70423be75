use sprigg_animation::Timeline;
use sprigg_grid::CellIndex;

/// What shows, over time, wherever a map holds one tile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileAnimation {
    name: String,
    target: CellIndex,
    timeline: Timeline<CellIndex>,
}

impl TileAnimation {
    /// Shows `timeline` in place of `target`, which need not be one of its frames.
    pub fn new(name: impl Into<String>, target: CellIndex, timeline: Timeline<CellIndex>) -> Self {
        Self { name: name.into(), target, timeline }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The tile that it replaces.
    pub const fn target(&self) -> CellIndex {
        self.target
    }

    /// Its cells and their times. Take a cursor from this to play one tile on its own.
    pub const fn timeline(&self) -> &Timeline<CellIndex> {
        &self.timeline
    }
}
