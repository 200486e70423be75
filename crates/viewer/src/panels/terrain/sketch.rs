//! What the user has painted with one rule. It outlives the rule, so that a reload keeps it.

use sprigg::autotile::{Border, Rule, Seed, TerrainId};
use sprigg::grid::{CellMap, MapCell, MapRect};
use sprigg::tilemap::{TerrainLayer, TerrainOptions, TilesetIndex};

use super::joins::chain;

pub(super) const AREA: MapRect = MapRect::new(MapCell::ZERO, 22, 18);
const MOST_UNDONE: usize = 100;

/// A terrain for each cell, or for a corner rule each top-left corner. `None` shows the background.
type Paint = CellMap<Option<TerrainId>>;

pub(super) struct Sketch {
    paint: Paint,
    history: Vec<Paint>,
    pub(super) brush: TerrainId,
    pub(super) background: TerrainId,
    pub(super) border: Border,
    pub(super) seed: u64,
}

impl Sketch {
    /// Starts with a sample, so that there is something to see.
    pub(super) fn new(rule: &Rule) -> Self {
        let chain = chain(rule);
        let (background, brush) = (chain[0], chain.get(1).copied().unwrap_or(TerrainId(1)));
        let border = match background {
            TerrainId::EMPTY => Border::Empty,
            _ if background > brush => Border::Highest,
            _ => Border::Lowest,
        };
        Self { paint: sample(rule, &chain), history: Vec::new(), brush, background, border, seed: 0 }
    }

    /// The tiles that a rule chooses for it.
    pub(super) fn layer(&self, rule: &Rule) -> Option<TerrainLayer> {
        let options = TerrainOptions::default()
            .with_background(self.background)
            .with_border(self.border)
            .with_seed(Seed(self.seed))
            .with_bounds(AREA);
        let mut layer = TerrainLayer::new(TilesetIndex(0), rule.clone(), options).ok()?;
        layer.load(&CellMap::from_fn(places(rule), |place| self.get(place)));
        Some(layer)
    }

    pub(super) fn get(&self, place: MapCell) -> TerrainId {
        self.paint.get(place).copied().flatten().unwrap_or(self.background)
    }

    pub(super) fn set(&mut self, place: MapCell, terrain: Option<TerrainId>) {
        if let Some(held) = self.paint.get_mut(place) {
            *held = terrain;
        }
    }

    /// Makes this the state that the next undo returns to.
    pub(super) fn remember(&mut self) {
        if self.history.len() == MOST_UNDONE {
            self.history.remove(0);
        }
        self.history.push(self.paint.clone());
    }

    pub(super) const fn can_undo(&self) -> bool {
        !self.history.is_empty()
    }

    pub(super) fn undo(&mut self) {
        // A stroke that changed nothing is not worth a step.
        while self.history.pop_if(|earlier| *earlier == self.paint).is_some() {}
        if let Some(earlier) = self.history.pop() {
            self.paint = earlier;
        }
    }

    pub(super) fn clear(&mut self) {
        self.remember();
        self.paint = paint(|_| None);
    }

    pub(super) fn restore_sample(&mut self, rule: &Rule) {
        self.remember();
        *self = Self { history: std::mem::take(&mut self.history), ..Self::new(rule) };
    }
}

/// Where paint can go. Corners take one more column and row.
pub(super) fn places(rule: &Rule) -> MapRect {
    if rule.reads_corners() { rule.read_for(AREA) } else { AREA }
}

fn paint(terrain: impl FnMut(MapCell) -> Option<TerrainId>) -> Paint {
    CellMap::from_fn(MapRect::new(MapCell::ZERO, AREA.columns() + 1, AREA.rows() + 1), terrain)
}

/// Roads with every kind of junction, or an island with a ring of each terrain.
fn sample(rule: &Rule, chain: &[TerrainId]) -> Paint {
    let is_roads = matches!(rule.type_name(), "wang-edge" | "four-neighbor");
    paint(|MapCell { column, row }| {
        let depth = if is_roads {
            let across = matches!((column, row), (4..=17, 4 | 13) | (2..=19, 8));
            usize::from(across || matches!((column, row), (4 | 17, 4..=13) | (11, 2..=15)))
        } else {
            let within = |x: f32, y: f32, radius: f32| radius - (column as f32 - x).hypot(row as f32 - y);
            // A ring is wider than a tile's diagonal, so no tile holds three terrains.
            (within(8.8, 8.6, 7.3).max(within(15.9, 11.6, 4.6)) / 1.9).ceil() as usize
        };
        chain[1..].iter().take(depth).next_back().copied()
    })
}
