//! A grid as planes of bits, one for each distinct test, so that one instruction asks a test of a run of cells.

use std::collections::BTreeMap;

use sprigg_grid::{CellMap, MapRect};

use super::{CellTest, PatternRule, PatternSet};
use crate::TerrainId;

const MARGIN: usize = PatternRule::REACH as usize;
/// The cells that a word stands for. Its other bits are their neighbours on either side.
pub(super) const RUN: usize = 64 - 2 * MARGIN;

/// Every cell is sorted into a bin: one of these two, or that of a value which some test names.
const BEYOND: usize = 0;
const UNNAMED: usize = 1;

/// A set's tests, in the form in which they are asked.
#[derive(Clone, Debug, Default)]
pub(super) struct Plan {
    /// In order. Their bins follow `UNNAMED`.
    named: Vec<TerrainId>,
    /// The bins of the lowest values, which are most often all.
    low_bins: Vec<u32>,
    /// Each is the union of some bins, and then perhaps inverted.
    planes: Vec<(Vec<usize>, bool)>,
    /// For each rule, each of its flips with its probes.
    pub(super) rules: Vec<Vec<(u8, Vec<Probe>)>>,
    pub(super) reach: u8,
    pub(super) heeds_blocks: bool,
}

/// One test of one flip.
#[derive(Clone, Copy, Debug)]
pub(super) struct Probe {
    plane: usize,
    /// From the margin's top left.
    row: usize,
    column: u32,
}

impl Plan {
    pub(super) fn new(set: &PatternSet) -> Self {
        let tests = set.rules().flat_map(|rule| &rule.tests);
        let mut plan =
            Self { named: tests.flat_map(|it| it.1.parts().0).copied().collect(), ..Self::default() };
        plan.named.sort_unstable();
        plan.named.dedup();
        plan.low_bins = (0..256).map(|value| plan.bin(TerrainId(value)) as u32).collect();
        plan.reach = set.rules().map(PatternRule::reach).max().unwrap_or(0);
        plan.heeds_blocks =
            set.quirks.looks_in_blocks && set.rules().any(|it| met_outside(it).next().is_some());
        let mut known = BTreeMap::new();
        for rule in set.rules() {
            let mut plane_of = |test: &CellTest| {
                let (values, is_wanted) = test.parts();
                let mut bins: Vec<_> = values.iter().map(|&value| plan.bin(value)).collect();
                bins.extend((rule.outside.is_some_and(|it| test.passes(it)) == is_wanted).then_some(BEYOND));
                *known.entry((bins, !is_wanted)).or_insert_with_key(|plane| {
                    plan.planes.push(plane.clone());
                    plan.planes.len() - 1
                })
            };
            let mut tests: Vec<_> = rule.tests.iter().map(|(at, test)| (*at, plane_of(test))).collect();
            tests.sort_by_key(|&([x, y], _)| x.abs() + y.abs());
            let probes = |flip: u8| {
                let probe = |&([x, y], plane): &([i8; 2], usize)| {
                    let [column, row] = [(x, 1), (y, 2)]
                        .map(|(at, bit)| MARGIN as i8 + if flip & bit == 0 { at } else { -at });
                    Probe { plane, row: row as usize, column: column as u32 }
                };
                (flip, tests.iter().map(probe).collect())
            };
            plan.rules.push(rule.flip_bits().map(probes).collect());
        }
        plan
    }

    #[inline]
    fn bin(&self, value: TerrainId) -> usize {
        let search = || self.named.binary_search(&value).map_or(UNNAMED, |at| UNNAMED + 1 + at);
        self.low_bins.get(value.0 as usize).map_or_else(search, |&bin| bin as usize)
    }
}

/// The values that a rule needs, wherever cells beyond the grid have one of them.
pub(super) fn met_outside(rule: &PatternRule) -> impl Iterator<Item = &[TerrainId]> {
    rule.tests.iter().filter_map(|(_, test)| match test {
        CellTest::OneOf(values) if values.contains(&rule.outside?) => Some(&values[..]),
        _ => None,
    })
}

/// The planes of some cells and their margin. A plane has `words` for each row.
pub(super) struct Planes {
    all: Vec<u64>,
    plane_length: usize,
    pub(super) words: usize,
}

impl Planes {
    /// `cells` are in `grid`.
    pub(super) fn new(plan: &Plan, grid: &CellMap<TerrainId>, cells: MapRect) -> Self {
        let (words, rows) = ((cells.columns() as usize).div_ceil(RUN), cells.rows() as usize + 2 * MARGIN);
        let plane_length = words * rows;
        let (mut all, mut bins) =
            (vec![0; plane_length * plan.planes.len()], vec![0_u64; plan.named.len() + 2]);
        let (area, reach) = (grid.area(), usize::from(plan.reach));
        let left = cells.origin().column.abs_diff(area.origin().column) as usize;
        let top = cells.origin().row.abs_diff(area.origin().row) as usize;
        for row in MARGIN - reach..rows - MARGIN + reach {
            let values =
                (top + row).checked_sub(MARGIN).and_then(|row| grid.rows().nth(row)).unwrap_or_default();
            let values = &values[..values.len().min(left + cells.columns() as usize + reach)];
            for word in 0..words {
                let start = left + word * RUN;
                let seen = values.get(start.saturating_sub(reach)..values.len().min(start + RUN + reach));
                bins.fill(0);
                let mut bit = 1_u64 << (MARGIN - reach.min(start));
                for &value in seen.unwrap_or_default() {
                    bins[plan.bin(value)] |= bit;
                    bit <<= 1;
                }
                bins[BEYOND] = !bins.iter().fold(0, |any, bin| any | bin);
                for (plane, (members, is_inverted)) in plan.planes.iter().enumerate() {
                    let union = members.iter().fold(0, |any, &bin| any | bins[bin]);
                    all[plane * plane_length + row * words + word] =
                        if *is_inverted { !union } else { union };
                }
            }
        }
        Self { all, plane_length, words }
    }

    /// Clears the cells that fail a probe.
    #[inline]
    pub(super) fn ask(&self, probe: Probe, words: &mut [u64]) {
        let plane = &self.all[probe.plane * self.plane_length + probe.row * self.words..];
        for (cells, passing) in words.iter_mut().zip(plane) {
            *cells &= passing >> probe.column;
        }
    }
}
