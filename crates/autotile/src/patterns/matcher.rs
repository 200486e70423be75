//! Runs each rule over all the cells that are still open. Lots are drawn only where its pattern has matched.

use sprigg_grid::{CellMap, MapCell, MapRect, TileFlip};

use super::noise::roll;
use super::planes::{Planes, RUN, met_outside};
use super::{BLOCK, Checker, PatternOptions, PatternRule, PatternSet, PatternTile, Quirks, grown};
use crate::TerrainId;

/// `cells` are in `grid`.
pub(super) fn choose(
    set: &PatternSet,
    grid: &CellMap<TerrainId>,
    cells: MapRect,
    options: &PatternOptions,
) -> Vec<PatternTile> {
    if cells.cell_count() == 0 {
        return Vec::new();
    }
    let plan = set.plan();
    let planes = Planes::new(plan, grid, cells);
    let whole_run = |word: usize| (1_u64 << RUN.min(cells.columns() as usize - word * RUN)) - 1;
    let mut open = (0..planes.words).map(whole_run).collect::<Vec<_>>().repeat(cells.rows() as usize);
    let (count, mut matched) = (open.len(), vec![0; 4 * open.len()]);
    // From the front to the back until the end, so everything below goes backwards.
    let mut tiles = Vec::with_capacity(cells.cell_count() as usize);
    let rules = set.groups.iter().flat_map(|group| {
        let runs = group.runs(options);
        group.rules.iter().map(move |rule| (rule, runs))
    });
    for ((rule, runs), (flips, rank)) in rules.zip(plan.rules.iter().zip((0..plan.rules.len() as u32).rev()))
    {
        if !runs || rule.stamps.is_empty() || rule.chance <= 0.0 {
            continue;
        }
        for ((_, probes), words) in flips.iter().zip(matched.chunks_exact_mut(count)) {
            words.copy_from_slice(&open);
            for &probe in probes {
                planes.ask(probe, words);
            }
        }
        let run = Run::new(rule, rank, options.seed, set.quirks);
        for at in (0..count).rev() {
            let (mut by_flip, mut any) = ([0; 4], 0);
            for (index, &(flip, _)) in flips.iter().enumerate() {
                let word = matched[index * count + at];
                by_flip[usize::from(flip & 3)] = if run.takes_one_flip { word & !any } else { word };
                any |= word;
            }
            if any == 0 {
                continue;
            }
            let column = cells.origin().column.wrapping_add((at % planes.words * RUN) as i32);
            let first = MapCell::new(column, cells.origin().row.wrapping_add((at / planes.words) as i32));
            let taken = run.sift(any & run.lanes(first), first, grid);
            open[at] &= !run.place(taken, by_flip, first, &mut tiles);
        }
    }
    tiles.reverse();
    tiles
}

/// One rule on one map. In each word of cells, bit 0 stands for the cell `first`.
struct Run<'a> {
    rule: &'a PatternRule,
    rank: u32,
    map_seed: u32,
    seed: u32,
    quirks: Quirks,
    takes_one_flip: bool,
    heeds_blocks: bool,
    may_cover: bool,
    /// Every so many bits.
    comb: u64,
}

impl<'a> Run<'a> {
    fn new(rule: &'a PatternRule, rank: u32, map_seed: u32, quirks: Quirks) -> Self {
        Self {
            rule,
            rank,
            map_seed,
            seed: map_seed.wrapping_add(rule.id),
            quirks,
            takes_one_flip: rule.is_final || quirks.takes_first_flip,
            heeds_blocks: quirks.looks_in_blocks && met_outside(rule).next().is_some(),
            may_cover: rule.offset == [0; 2] && rule.scatter == [[0; 2]; 2] && rule.opacity >= 1.0,
            comb: match rule.modulo[0] {
                1 => u64::MAX,
                step => (0..RUN).step_by(step as usize).fold(0, |comb, bit| comb | 1 << bit),
            },
        }
    }

    /// The cells that the modulo lets through.
    #[inline]
    fn lanes(&self, first: MapCell) -> u64 {
        let PatternRule { modulo, phase, checker, .. } = *self.rule;
        if modulo == [1; 2] {
            return u64::MAX;
        }
        let ([across, down], [x, y]) = (modulo.map(i64::from), [first.column, first.row].map(i64::from));
        let start = if checker == Checker::Horizontal { -(y.div_euclid(down) & 1) } else { phase[0].into() };
        let columns = self.comb.checked_shl((start - x).rem_euclid(across) as u32).unwrap_or(0);
        if checker == Checker::Vertical {
            keep(columns, |bit| (y + ((x + i64::from(bit)).div_euclid(across) & 1)) % down == 0)
        } else if (y - i64::from(phase[1])) % down == 0 {
            columns
        } else {
            0
        }
    }

    /// Those of `cells` that chance and noise let through.
    #[inline]
    fn sift(&self, mut cells: u64, first: MapCell, grid: &CellMap<TerrainId>) -> u64 {
        let rule = self.rule;
        if rule.chance < 1.0 {
            let bound = (rule.chance * 100.0).ceil() as u32;
            cells = keep(cells, |bit| roll(self.seed, along(first, bit), 100) < bound);
        }
        if let Some(noise) = &rule.noise {
            cells = keep(cells, |bit| noise.at(self.map_seed, along(first, bit)) >= 0.0);
        }
        if self.heeds_blocks {
            let (reach, area) = (i32::from(rule.reach()), grid.area());
            let inner = |at: i32, start: i32, length: u32| {
                let at = i64::from(at) - i64::from(start);
                at >= reach.into() && at + i64::from(reach) < length.into()
            };
            let is_inner_row = inner(first.row, area.origin().row, area.rows());
            cells = keep(cells, |bit| {
                let cell = along(first, bit);
                (is_inner_row && inner(cell.column, area.origin().column, area.columns()))
                    || met_outside(rule).all(|values| is_in_blocks(grid, cell, reach, values))
            });
        }
        cells
    }

    /// Gives the cells that it closes.
    #[inline]
    fn place(&self, mut cells: u64, by_flip: [u64; 4], first: MapCell, tiles: &mut Vec<PatternTile>) -> u64 {
        let (rule, mut closed) = (self.rule, if self.rule.is_final { cells } else { 0 });
        while cells != 0 {
            let bit = cells.ilog2();
            cells ^= 1 << bit;
            let cell = along(first, bit);
            let mut flips = (0..4).fold(0, |all, flip| all | (by_flip[flip] >> bit & 1) << flip);
            while flips != 0 {
                let flip = flips.ilog2();
                flips ^= 1 << flip;
                let seed = self.seed.wrapping_add(if self.quirks.flips_share_lots { 0 } else { flip });
                let lot = |seed, count: u32| if count > 1 { roll(seed, cell, count) } else { 0 };
                let moved = |axis: usize, seed| {
                    let [least, most] = rule.scatter[axis];
                    let count = most.wrapping_sub(least).wrapping_add(1).unsigned_abs();
                    rule.offset[axis].wrapping_add(least).wrapping_add_unsigned(lot(seed, count))
                };
                let moved = [moved(0, seed), moved(1, self.seed.wrapping_add(1))];
                let signs = [1 - 2 * (flip & 1).cast_signed(), 1 - (flip & 2).cast_signed()];
                let flip = TileFlip::new(flip & 1 != 0, flip & 2 != 0, false);
                for part in rule.stamps[lot(seed, rule.stamps.len() as u32) as usize].iter().rev() {
                    let offset = [0, 1].map(|n| moved[n].wrapping_add(part.offset[n]).wrapping_mul(signs[n]));
                    tiles.push(PatternTile {
                        cell,
                        tile: part.cell,
                        flip,
                        offset,
                        opacity: rule.opacity,
                        rank: self.rank,
                    });
                    closed |= u64::from(part.is_opaque & self.may_cover) << bit;
                }
            }
        }
        closed
    }
}

#[inline]
const fn along(first: MapCell, bit: u32) -> MapCell {
    MapCell::new(first.column.wrapping_add_unsigned(bit), first.row)
}

/// Those bits that `passes` accepts.
#[inline]
fn keep(bits: u64, passes: impl Fn(u32) -> bool) -> u64 {
    let (mut left, mut kept) = (bits, 0);
    while left != 0 {
        let bit = left.trailing_zeros();
        kept |= u64::from(passes(bit)) << bit;
        left &= left - 1;
    }
    kept
}

/// Whether one of `values` is in a block that is within `reach` of `cell`.
fn is_in_blocks(grid: &CellMap<TerrainId>, cell: MapCell, reach: i32, values: &[TerrainId]) -> bool {
    let has = |cell| grid.get(cell).is_some_and(|value| values.contains(value));
    let near = grown(MapRect::new(cell, 1, 1), reach);
    let blocks = |start: i32, length: u32| {
        let before = start.rem_euclid(BLOCK);
        (
            start.saturating_sub(before),
            (length + before.unsigned_abs()).next_multiple_of(BLOCK.unsigned_abs()),
        )
    };
    let ((column, columns), (row, rows)) =
        (blocks(near.origin().column, near.columns()), blocks(near.origin().row, near.rows()));
    has(cell)
        || MapRect::new(MapCell::new(column, row), columns, rows).intersection(grid.area()).cells().any(has)
}
