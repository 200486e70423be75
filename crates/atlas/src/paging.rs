//! Sharing cells out among pages, with each group on one.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use sprigg_grid::PixelSize;

use crate::layout::{Layout, Order, STRATEGIES, area, narrowest};
use crate::space::{Cell, Fit, Space};

/// The cells of one class that are still to be placed.
pub(crate) struct Pager<'a> {
    cells: &'a [Cell],
    page: PixelSize,
    /// Each fits a page, and has the caller's index for it.
    groups: Vec<(usize, &'a [usize])>,
    /// The cells in none of those groups.
    loose: Vec<usize>,
}

/// A page's cells, and the groups that are whole on it.
pub(crate) struct Filled {
    pub layout: Layout,
    pub groups: BTreeSet<usize>,
}

impl<'a> Pager<'a> {
    /// Every cell must fit a page. A group lists its cells once each, in rising order. A cell in
    /// several groups is placed again on each page that needs it.
    pub(crate) fn new(cells: &'a [Cell], groups: &'a [Vec<usize>], page: PixelSize) -> Self {
        let mut groups: Vec<_> = groups.iter().map(Vec::as_slice).enumerate().collect();
        groups.retain(|(_, group)| Layout::by_any_strategy(cells, group, page).is_some());
        groups.sort_by_cached_key(|&(_, group)| (Reverse(area(cells, group)), group));
        let grouped: BTreeSet<_> = groups.iter().flat_map(|&(_, group)| group).collect();
        let loose = (0..cells.len()).filter(|index| !grouped.contains(index)).collect();
        Self { cells, page, groups, loose }
    }

    /// Places whole groups while they fit, and loose cells in what is left.
    fn fill(&self, order: Order, fit: Fit, narrowest: u32) -> Filled {
        let mut space = Space::new(self.page, narrowest);
        let (mut layout, mut groups) = (Layout::default(), BTreeSet::new());
        let (mut present, mut room) = (BTreeSet::new(), self.page.area());
        for &(id, group) in &self.groups {
            let missing: Vec<_> = group.iter().copied().filter(|index| !present.contains(index)).collect();
            let Some(left) = room.checked_sub(area(self.cells, &missing)) else { continue };
            let mut trial = space.clone();
            let place = |index: usize| Some((index, trial.insert(self.cells[index], fit)?));
            if let Some(spots) =
                order.sort(self.cells, &missing).into_iter().map(place).collect::<Option<Vec<_>>>()
            {
                (space, room) = (trial, left);
                layout.spots.extend(spots);
                present.extend(missing);
                groups.insert(id);
            }
        }
        for index in order.sort(self.cells, &self.loose) {
            layout.spots.extend(space.insert(self.cells[index], fit).map(|spot| (index, spot)));
        }
        Filled { layout, groups }
    }
}

impl Iterator for Pager<'_> {
    type Item = Filled;

    fn next(&mut self) -> Option<Filled> {
        let grouped = self.groups.iter().flat_map(|&(_, group)| group);
        let mut rest: Vec<_> = grouped.chain(&self.loose).copied().collect();
        rest.sort_unstable();
        rest.dedup();
        if rest.is_empty() {
            return None;
        }
        let filled = if let Some(layout) = Layout::by_any_strategy(self.cells, &rest, self.page) {
            Filled { layout, groups: self.groups.iter().map(|&(id, _)| id).collect() }
        } else {
            // Some strategy fits the first group on an empty page, so the fullest is never empty.
            let narrowest = narrowest(self.cells, &rest);
            let tries = STRATEGIES.iter().map(|&(order, fit)| self.fill(order, fit, narrowest));
            tries.min_by_key(|filled| Reverse(filled.layout.used()))?
        };
        let placed: BTreeSet<_> = filled.layout.spots.iter().map(|&(index, _)| index).collect();
        self.loose.retain(|index| !placed.contains(index));
        self.groups.retain(|(id, _)| !filled.groups.contains(id));
        Some(filled)
    }
}
