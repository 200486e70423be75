//! Finds a layer's sprites by where they are. It follows the layer's revisions, so an edit knows nothing of it.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use sprigg_grid::WorldRect;

use super::instance::{LayerInstance, LayerRow};
use super::tree::Tree;

/// Each level's cells are twice as wide as the last's. The top one takes whatever is too large for the rest.
const LEVELS: usize = 16;
/// A cell is at least this many times as wide as its sprites reach.
const ROOMINESS: f32 = 4.0;
const NOBODY: u32 = u32::MAX;

/// A level, a column and a row.
type Cell = (u8, i32, i32);

/// The places of one cell are a chain.
#[derive(Clone, Copy, Debug, Default)]
struct Link {
    cell: Option<Cell>,
    before: u32,
    after: u32,
}

#[derive(Debug)]
pub(super) struct Regions {
    /// Of a cell of level 0.
    pub(super) side: f32,
    /// Each cell's first place, and how many it has.
    cells: HashMap<Cell, (u32, usize)>,
    cells_on_level: [usize; LEVELS],
    /// For each place.
    links: Vec<Link>,
    revision: u64,
}

impl Regions {
    pub(super) fn new(side: f32) -> Self {
        Self { side, cells: HashMap::new(), cells_on_level: [0; LEVELS], links: Vec::new(), revision: 0 }
    }

    pub(super) fn follow(&mut self, instances: &Tree<LayerInstance>, rows: &Tree<LayerRow>) {
        self.links.resize(instances.extent(), Link::default());
        let known = std::mem::replace(&mut self.revision, instances.revision());
        instances.since(known, &(0..instances.extent()), |start, run| {
            for (place, instance) in (start..).zip(run) {
                let cell =
                    (!instance.is_gap()).then(|| self.cell_of(instance.position, instance.reach(rows)));
                if cell != self.links[place].cell {
                    self.take_out(place);
                    self.put_in(place, cell);
                }
            }
        });
    }

    /// How many places [`near`](Self::near) gives.
    pub(super) fn count_near(&self, rect: WorldRect, growth: f32) -> usize {
        let mut total = 0;
        self.visit(rect, growth, |(_, count)| total += count);
        total
    }

    /// Adds the place of every sprite that may reach into `rect` when it is `growth` times its size, in no order.
    pub(super) fn near(&self, rect: WorldRect, growth: f32, places: &mut Vec<u32>) {
        self.visit(rect, growth, |(first, count)| {
            places.extend(
                std::iter::successors(Some(first), |&place| Some(self.links.get(place as usize)?.after))
                    .take(count),
            );
        });
    }

    fn visit(&self, rect: WorldRect, growth: f32, mut see: impl FnMut((u32, usize))) {
        for level in (0..LEVELS as u8).filter(|&level| self.cells_on_level[usize::from(level)] > 0) {
            let side = self.side_of(level);
            let span = |min: f32, max: f32| -> RangeInclusive<i32> {
                let margin = f64::from(growth / ROOMINESS);
                (f64::from(min) / side - margin).floor() as i32
                    ..=(f64::from(max) / side + margin).floor() as i32
            };
            let (columns, rows) = (span(rect.min.x, rect.max.x), span(rect.min.y, rect.max.y));
            let length = |span: &RangeInclusive<i32>| f64::from(span.end().abs_diff(*span.start())) + 1.0;
            if length(&columns) * length(&rows) > self.cells.len() as f64 {
                let is_near =
                    |cell: &Cell| cell.0 == level && columns.contains(&cell.1) && rows.contains(&cell.2);
                self.cells.iter().filter(|(cell, _)| is_near(cell)).for_each(|(_, &chain)| see(chain));
            } else {
                let cells = rows.flat_map(|row| columns.clone().map(move |column| (level, column, row)));
                cells.filter_map(|cell| self.cells.get(&cell)).for_each(|&chain| see(chain));
            }
        }
    }

    fn side_of(&self, level: u8) -> f64 {
        if usize::from(level) == LEVELS - 1 {
            f64::INFINITY
        } else {
            f64::from(self.side) * f64::from(1 << level)
        }
    }

    fn cell_of(&self, position: [f32; 2], reach: f32) -> Cell {
        let fits = |&level: &u8| f64::from(reach * ROOMINESS) <= self.side_of(level);
        let level = (0..LEVELS as u8).find(fits).unwrap_or(LEVELS as u8 - 1);
        let [column, row] = position.map(|place| (f64::from(place) / self.side_of(level)).floor() as i32);
        (level, column, row)
    }

    fn take_out(&mut self, place: usize) {
        let Link { cell: Some(cell), before, after } = std::mem::take(&mut self.links[place]) else { return };
        let Some((first, count)) = self.cells.get_mut(&cell) else { return };
        *self.links.get_mut(before as usize).map_or(first, |link| &mut link.after) = after;
        if let Some(link) = self.links.get_mut(after as usize) {
            link.before = before;
        }
        *count -= 1;
        if *count == 0 {
            self.cells.remove(&cell);
            self.cells_on_level[usize::from(cell.0)] -= 1;
        }
    }

    fn put_in(&mut self, place: usize, cell: Option<Cell>) {
        let Some(key) = cell else { return };
        let (first, count) = self.cells.entry(key).or_insert((NOBODY, 0));
        let after = std::mem::replace(first, place as u32);
        *count += 1;
        match self.links.get_mut(after as usize) {
            Some(link) => link.before = place as u32,
            None => self.cells_on_level[usize::from(key.0)] += 1,
        }
        self.links[place] = Link { cell, before: NOBODY, after };
    }
}
