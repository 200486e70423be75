//! Sharing cells out among pages, with each group on one.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use sprigg_grid::PixelSize;

use crate::layout::{Layout, Order, area, narrowest, strategies};
use crate::shortlist::shortlist;
use crate::space::{Cell, Fit, Space};

/// The cells of one class that are still to be placed.
pub(crate) struct Pager<'a> {
    cells: &'a [Cell],
    page: PixelSize,
    /// Largest first. Each fits a page.
    groups: Vec<Group<'a>>,
    /// The cells in none of those groups, largest first.
    loose: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Group<'a> {
    /// The caller's index for it.
    id: usize,
    cells: &'a [usize],
    /// The area of the cells that no other group has, if they are at least half of it.
    own_area: Option<u64>,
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
        let mut users = vec![0_usize; cells.len()];
        groups.iter().flat_map(|&(_, group)| group).for_each(|&index| users[index] += 1);
        let weigh = |(id, group): (usize, &'a [usize])| {
            let own = group.iter().filter(|&&index| users[index] == 1);
            let own: u64 = own.map(|&index| cells[index].size.area()).sum();
            Group { id, cells: group, own_area: (own * 2 >= area(cells, group)).then_some(own) }
        };
        let loose: Vec<_> = (0..cells.len()).filter(|&index| users[index] == 0).collect();
        let (groups, loose) = (groups.into_iter().map(weigh).collect(), Order::Area.sort(cells, &loose));
        Self { cells, page, groups, loose }
    }

    /// Those that are worth trying on the next page.
    fn candidates(&self) -> Self {
        // A group that is mostly shared is always tried, or its cells would be stored again on a later page.
        let groups = shortlist(&self.groups, self.page.area(), |group| group.own_area);
        let loose = shortlist(&self.loose, self.page.area(), |&index| Some(self.cells[index].size.area()));
        Self { groups, loose, ..*self }
    }

    /// The fullest page that any strategy makes.
    fn best_page(&self) -> Option<Filled> {
        let grouped = self.groups.iter().flat_map(|group| group.cells);
        let mut rest: Vec<_> = grouped.chain(&self.loose).copied().collect();
        rest.sort_unstable();
        rest.dedup();
        if rest.is_empty() {
            return None;
        }
        if let Some(layout) = Layout::by_any_strategy(self.cells, &rest, self.page) {
            return Some(Filled { layout, groups: self.groups.iter().map(|group| group.id).collect() });
        }
        // Some strategy fits the first group on an empty page, so the fullest is never empty.
        let narrowest = narrowest(self.cells, &rest);
        let on_a_page = (rest.len() as u64 * self.page.area() / area(self.cells, &rest)) as usize;
        let mut tries = Vec::<Filled>::new();
        for &(order, fit) in strategies(on_a_page.min(rest.len())) {
            if tries.last().is_none_or(|filled| !filled.layout.fills(self.page)) {
                tries.push(self.fill(order, fit, narrowest));
            }
        }
        tries.into_iter().min_by_key(|filled| Reverse(filled.layout.used()))
    }

    /// Places whole groups while they fit, and loose cells in what is left.
    fn fill(&self, order: Order, fit: Fit, narrowest: u32) -> Filled {
        let mut space = Space::new(self.page, narrowest);
        let (mut layout, mut groups) = (Layout::default(), BTreeSet::new());
        let (mut present, mut room) = (BTreeSet::new(), self.page.area());
        for &Group { id, cells: group, .. } in &self.groups {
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
        let filled = self.candidates().best_page()?;
        let placed: BTreeSet<_> = filled.layout.spots.iter().map(|&(index, _)| index).collect();
        self.loose.retain(|index| !placed.contains(index));
        self.groups.retain(|group| !filled.groups.contains(&group.id));
        Some(filled)
    }
}
