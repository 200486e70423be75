use std::collections::{BTreeMap, BTreeSet};

use sprigg_grid::WorldRect;

use crate::area;

/// Finds rectangles near a rectangle. Each is filed once, by its bottom-left corner, in a grid whose
/// squares are at least its size; so one huge object costs no more than a small one.
#[derive(Clone, Debug, Default)]
pub(crate) struct ObjectIndex {
    /// By the power of two of a square's side: row, column and item.
    grids: BTreeMap<i32, BTreeSet<(i64, i64, usize)>>,
}

impl ObjectIndex {
    pub(crate) fn insert(&mut self, item: usize, bounds: WorldRect) {
        let (power, key) = file(item, bounds);
        self.grids.entry(power).or_default().insert(key);
    }

    pub(crate) fn remove(&mut self, item: usize, bounds: WorldRect) {
        let (power, key) = file(item, bounds);
        self.grids.entry(power).or_default().remove(&key);
    }

    /// In order, the items whose `bounds` touch `rect`.
    pub(crate) fn find(&self, rect: WorldRect, bounds: &[WorldRect]) -> Vec<usize> {
        let mut found = Vec::new();
        for (&power, grid) in &self.grids {
            let (left, right) = (square(rect.min.x, power) - 1, square(rect.max.x, power));
            let (mut row, top) = (square(rect.min.y, power) - 1, square(rect.max.y, power));
            // Leaps over empty rows, of which a large rectangle has any number.
            while left <= right
                && let Some(&(next, ..)) = grid.range((row, left, 0)..).next()
                && next <= top
            {
                let near = grid.range((next, left, 0)..=(next, right, usize::MAX)).map(|&(.., item)| item);
                found.extend(near.filter(|&item| area::touches(bounds[item], rect)));
                row = next + 1;
            }
        }
        found.sort_unstable();
        found
    }
}

fn file(item: usize, bounds: WorldRect) -> (i32, (i64, i64, usize)) {
    let side = |min: f32, max: f32| f64::from(max) - f64::from(min);
    let longest = side(bounds.min.x, bounds.max.x).max(side(bounds.min.y, bounds.max.y));
    let power = (longest.log2().ceil() as i32).clamp(6, 130);
    (power, (square(bounds.min.y, power), square(bounds.min.x, power), item))
}

fn square(at: f32, power: i32) -> i64 {
    let at = f64::from(at.clamp(f32::MIN, f32::MAX));
    (at / 2_f64.powi(power)).floor().clamp(-1e18, 1e18) as i64
}
