//! Runs each rule over all the cells that are still open. Lots are drawn only where its pattern has matched.

use sprigg_grid::{CellMap, MapCell, MapRect, TileFlip};

use super::noise::roll;
use super::planes::{Planes, RUN, met_outside};
use super::{BLOCK, Checker, PatternOptions, PatternRule, PatternSet, PatternTile, Quirks, StampTile, grown};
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
    let (mut tried, mut found, mut room) = (Vec::new(), Vec::new(), 0);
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
        let (run, start) = (Run::new(rule, rank, options.seed, set.quirks), found.len());
        let largest = rule.stamps.iter().map(Vec::len).max().unwrap_or(0);
        for (at, open) in open.iter_mut().enumerate() {
            let any = (0..flips.len()).fold(0, |any, index| any | matched[index * count + at]);
            if any == 0 {
                continue;
            }
            let column = cells.origin().column.wrapping_add((at % planes.words * RUN) as i32);
            let first = MapCell::new(column, cells.origin().row.wrapping_add((at / planes.words) as i32));
            let (mut left, mut by_flip) = (run.sift(any & run.lanes(first), first, grid), [0; 4]);
            for (index, &(flip, _)) in flips.iter().enumerate() {
                let taken = matched[index * count + at] & left;
                by_flip[usize::from(flip & 3)] = taken;
                left &= if run.takes_one_flip { !taken } else { u64::MAX };
                *open &= !run.closed(taken, flip.into(), first);
                room += taken.count_ones() as usize * largest;
            }
            found.push((first, by_flip));
        }
        tried.push((run, start..found.len()));
    }
    let mut tiles = Vec::with_capacity(room);
    for (run, words) in tried.into_iter().rev() {
        for &(first, by_flip) in &found[words] {
            run.place(by_flip, first, &mut tiles);
        }
    }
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
    /// Whether any of its stamps closes a cell, and whether all do.
    closes: [bool; 2],
    /// Every so many bits.
    comb: u64,
}

impl<'a> Run<'a> {
    fn new(rule: &'a PatternRule, rank: u32, map_seed: u32, quirks: Quirks) -> Self {
        let may_cover = rule.offset == [0; 2] && rule.scatter == [[0; 2]; 2] && rule.opacity >= 1.0;
        let closes =
            |stamp: &Vec<StampTile>| rule.is_final || (may_cover && stamp.iter().any(|it| it.is_opaque));
        Self {
            rule,
            rank,
            map_seed,
            seed: map_seed.wrapping_add(rule.id),
            quirks,
            takes_one_flip: rule.is_final || quirks.takes_first_flip,
            heeds_blocks: quirks.looks_in_blocks && met_outside(rule).next().is_some(),
            closes: [rule.stamps.iter().any(closes), rule.stamps.iter().all(closes)],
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

    const fn seed_of(&self, flip: u32) -> u32 {
        self.seed.wrapping_add(if self.quirks.flips_share_lots { 0 } else { flip })
    }

    #[inline]
    fn stamp(&self, cell: MapCell, flip: u32) -> &'a [StampTile] {
        &self.rule.stamps[lot(self.seed_of(flip), cell, self.rule.stamps.len() as u32) as usize]
    }

    /// Those of `cells` in which no later rule is tried.
    #[inline]
    fn closed(&self, cells: u64, flip: u32, first: MapCell) -> u64 {
        match self.closes {
            [false, _] => 0,
            [_, true] => cells,
            _ => keep(cells, |bit| self.stamp(along(first, bit), flip).iter().any(|it| it.is_opaque)),
        }
    }

    #[inline]
    fn place(&self, by_flip: [u64; 4], first: MapCell, tiles: &mut Vec<PatternTile>) {
        let (rule, rank, mut cells) = (self.rule, self.rank, by_flip.iter().fold(0, |any, flip| any | flip));
        // Most tiles are of large, plain areas.
        if by_flip[1..] == [0; 3] && rule.scatter == [[0; 2]; 2] {
            while cells != 0 {
                let cell = along(first, cells.trailing_zeros());
                cells &= cells - 1;
                for part in self.stamp(cell, 0) {
                    let offset = [0, 1].map(|axis| rule.offset[axis].wrapping_add(part.offset[axis]));
                    tiles.push(PatternTile {
                        cell,
                        tile: part.cell,
                        flip: TileFlip::NONE,
                        offset,
                        opacity: rule.opacity,
                        rank,
                    });
                }
            }
        }
        while cells != 0 {
            let bit = cells.trailing_zeros();
            cells &= cells - 1;
            let mut flips = (0..4).fold(0, |all, flip| all | (by_flip[flip] >> bit & 1) << flip);
            while flips != 0 {
                let (cell, flip) = (along(first, bit), flips.trailing_zeros());
                flips &= flips - 1;
                let moved = |axis: usize, seed| {
                    let [least, most] = rule.scatter[axis];
                    let count = most.wrapping_sub(least).wrapping_add(1).unsigned_abs();
                    rule.offset[axis].wrapping_add(least).wrapping_add_unsigned(lot(seed, cell, count))
                };
                let moved = [moved(0, self.seed_of(flip)), moved(1, self.seed.wrapping_add(1))];
                let signs = [1 - 2 * (flip & 1).cast_signed(), 1 - (flip & 2).cast_signed()];
                for part in self.stamp(cell, flip) {
                    let offset = [0, 1].map(|n| moved[n].wrapping_add(part.offset[n]).wrapping_mul(signs[n]));
                    let flip = TileFlip::new(flip & 1 != 0, flip & 2 != 0, false);
                    tiles.push(PatternTile {
                        cell,
                        tile: part.cell,
                        flip,
                        offset,
                        opacity: rule.opacity,
                        rank,
                    });
                }
            }
        }
    }
}

#[inline]
fn lot(seed: u32, cell: MapCell, count: u32) -> u32 {
    if count > 1 { roll(seed, cell, count) } else { 0 }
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
