//! Pattern rules as LDtk's own loop has them: each cell in turn, and each rule until the cell is closed.

use sprigg_autotile::{CellTest, Checker, PatternOptions, PatternRule, PatternSet, PatternTile, TerrainId};
use sprigg_grid::{CellMap, MapCell, MapRect, TileFlip};

fn rand(seed: u32, cell: MapCell, count: i64) -> i64 {
    let a =
        (i64::from(seed) + 374_761_393 * i64::from(cell.column) + 668_265_263 * i64::from(cell.row)) as i32;
    let b = (f64::from(a ^ (a >> 13)) * 1_274_126_177.0) as i64 as i32;
    i64::from(b ^ (b >> 16)) % count
}

fn is_in_lane(rule: &PatternRule, MapCell { column: x, row: y }: MapCell) -> bool {
    let [across, down] = rule.modulo.map(u32::cast_signed);
    let column = if rule.checker == Checker::Horizontal {
        x + y.div_euclid(down).rem_euclid(2)
    } else {
        x - rule.phase[0]
    };
    let row = if rule.checker == Checker::Vertical {
        y + x.div_euclid(across).rem_euclid(2)
    } else {
        y - rule.phase[1]
    };
    column % across == 0 && row % down == 0
}

fn matches(rule: &PatternRule, grid: &CellMap<TerrainId>, cell: MapCell, [sx, sy]: [i32; 2]) -> bool {
    rule.tests.iter().all(|([x, y], test)| {
        let at = MapCell::new(cell.column + sx * i32::from(*x), cell.row + sy * i32::from(*y));
        grid.get(at).copied().or(rule.outside).is_some_and(|value| test.passes(value))
    })
}

/// Only a value that cells beyond the grid have can be matched and yet be in no block.
fn has_values_near(rule: &PatternRule, grid: &CellMap<TerrainId>, cell: MapCell) -> bool {
    let reach = rule
        .tests
        .iter()
        .flat_map(|test| test.0)
        .map(|at| i32::from(at.abs()))
        .fold(rule.radius.into(), i32::max);
    rule.tests.iter().all(|(_, test)| {
        let is_in_block = |(x, y): (i32, i32)| {
            let corner = |at: i32| at.div_euclid(10) * 10;
            let block = MapRect::new(MapCell::new(corner(cell.column + x), corner(cell.row + y)), 10, 10);
            block.cells().any(|at| grid.get(at).is_some_and(|value| test.passes(*value)))
        };
        !matches!(test, CellTest::OneOf(_))
            || !rule.outside.is_some_and(|value| test.passes(value))
            || grid.get(cell).is_some_and(|value| test.passes(*value))
            || [(-reach, -reach), (reach, -reach), (-reach, reach), (reach, reach)]
                .into_iter()
                .any(is_in_block)
    })
}

pub(crate) fn choose(
    set: &PatternSet,
    grid: &CellMap<TerrainId>,
    options: &PatternOptions,
) -> Vec<PatternTile> {
    let (quirks, count) = (set.quirks(), set.rules().count() as u32);
    let rules = set.groups().iter().flat_map(|group| group.rules.iter().map(move |rule| (group, rule)));
    let running = rules
        .zip((0..count).rev())
        .filter(|((group, rule), _)| group.runs(options) && !rule.stamps.is_empty());
    let mut rules: Vec<_> = running.map(|((_, rule), rank)| (rule, rank, Vec::new())).collect();
    for cell in grid.area().cells() {
        for (rule, rank, tiles) in &mut rules {
            let seed = options.seed.wrapping_add(rule.id);
            if !is_in_lane(rule, cell)
                || (rule.chance < 1.0 && rand(seed, cell, 100) as f64 >= rule.chance * 100.0)
                || rule.noise.is_some_and(|noise| noise.at(options.seed, cell) < 0.0)
            {
                continue;
            }
            let mut is_closed = false;
            for flip in 0..4 {
                let (across, down) = (flip & 1 != 0, flip & 2 != 0);
                let signs = [across, down].map(|is_flipped| if is_flipped { -1 } else { 1 });
                if (across && !rule.flips[0])
                    || (down && !rule.flips[1])
                    || !matches(rule, grid, cell, signs)
                    || (quirks.looks_in_blocks && !has_values_near(rule, grid, cell))
                {
                    continue;
                }
                let own = seed.wrapping_add(if quirks.flips_share_lots { 0 } else { flip });
                let moved = [(0, own), (1, seed.wrapping_add(1))].map(|(axis, seed)| {
                    let [least, most] = rule.scatter[axis];
                    rule.offset[axis] + least + rand(seed, cell, (most - least + 1).into()) as i32
                });
                let is_in_place = rule.offset == [0; 2] && rule.scatter == [[0; 2]; 2];
                for part in &rule.stamps[rand(own, cell, rule.stamps.len() as i64) as usize] {
                    let offset = [0, 1].map(|axis| signs[axis] * (moved[axis] + part.offset[axis]));
                    let flip = TileFlip::new(across, down, false);
                    tiles.push(PatternTile {
                        cell,
                        tile: part.cell,
                        flip,
                        offset,
                        opacity: rule.opacity,
                        rank: *rank,
                    });
                    is_closed |= part.is_opaque && is_in_place && rule.opacity >= 1.0;
                }
                is_closed |= rule.is_final;
                if rule.is_final || quirks.takes_first_flip {
                    break;
                }
            }
            if is_closed {
                break;
            }
        }
    }
    rules.into_iter().rev().flat_map(|(.., tiles)| tiles).collect()
}
