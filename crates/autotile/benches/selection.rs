//! Whole-area selection beside the `autotiler` crate, and what an edit costs as the map grows.
//! `docs/performance.md` gives the method.

use std::hint::black_box;
use std::process::ExitCode;
use std::time::Instant;

use sprigg_autotile::{
    Border, Direction, Fallback, Preset, Rule, SelectOptions, Terrain, TerrainId, WangKind, WangRule,
    WangTile,
};
use sprigg_grid::{CellIndex, CellMap, MapCell, MapRect};

const SIDE: u32 = 4096;
const RUNS: usize = 7;

fn main() -> ExitCode {
    // `cargo test --all-targets` runs this too, unoptimised.
    if !std::env::args().any(|argument| argument == "--bench") {
        return ExitCode::SUCCESS;
    }
    let rules = [
        ("blob bitmask", Preset::BlobInOrder.rule(), 8.0),
        ("Wang corner", wang(WangKind::Corner), 7.0),
        ("Wang edge", wang(WangKind::Edge), 2.0),
        ("Wang mixed", blob(), 2.0),
        ("19,683 tiles", wang(WangKind::Mixed), 2.0),
    ];
    let mut met = true;
    for (name, block) in [("blocks", 8), ("noise", 1)] {
        met &= rates(name, &terrain(SIDE, block), &rules);
    }
    met &= edits(&rules[1].1);
    if met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn rates(map_name: &str, terrain: &CellMap<TerrainId>, rules: &[(&str, Rule, f64)]) -> bool {
    let bytes: Vec<u8> = terrain.iter().map(|(_, label)| label.0 as u8).collect();
    let options = SelectOptions::new().border(Border::Highest).outside(Fallback::Center);
    let mut out = vec![1; bytes.len()];
    let mut times = vec![Vec::new(); rules.len() + 1];
    // Taking turns spreads any disturbance over all of them.
    for _ in 0..RUNS {
        times[0].push(seconds(|| with_autotiler(black_box(&bytes), black_box(&mut out))));
        for ((_, rule, _), times) in rules.iter().zip(&mut times[1..]) {
            times.push(seconds(|| {
                let selection = rule.select_area(black_box(terrain), rule.area_of(terrain), options);
                assert!(black_box(selection).failures().next().is_none());
            }));
        }
    }
    let rates: Vec<_> = times.iter().map(|times| bytes.len() as f64 / least(times) / 1e6).collect();
    println!("{map_name:6} {:12} {:6.0} million tiles/s", "autotiler", rates[0]);
    rules.iter().zip(&rates[1..]).fold(true, |met, ((name, _, target), rate)| {
        println!(
            "{map_name:6} {name:12} {rate:6.0} million tiles/s, {:4.1} times (at least {target})",
            rate / rates[0]
        );
        met && rate / rates[0] >= *target
    })
}

/// The crate maps eight neighbours to a tile, and leaves the walk over the map to its caller.
fn with_autotiler(map: &[u8], out: &mut [u8]) {
    let side = SIDE as i32;
    let same =
        |x, y, own| (0..side).contains(&x) && (0..side).contains(&y) && map[(y * side + x) as usize] == own;
    for y in 0..side {
        for x in 0..side {
            let here = (y * side + x) as usize;
            let at = |across, down| same(x + across, y + down, map[here]);
            let around =
                [at(-1, -1), at(0, -1), at(1, -1), at(-1, 0), at(1, 0), at(-1, 1), at(0, 1), at(1, 1)];
            out[here] = autotiler::get_tile_index(autotiler::Neighbours::from_array(around));
        }
    }
}

fn edits(rule: &Rule) -> bool {
    const EDITS: u32 = 100_000;
    let [small, large] = [256, SIDE].map(|side| {
        let mut terrain = terrain(side, 8);
        let mut selection = rule.select_area(&terrain, rule.area_of(&terrain), SelectOptions::new());
        let mut stroke = || {
            for step in 0..EDITS {
                let corner = MapCell::new((step % 250) as i32, (step / 250 % 250) as i32);
                if let Some(label) = terrain.get_mut(corner) {
                    label.0 ^= 3;
                }
                black_box(rule.reselect(
                    &mut selection,
                    &terrain,
                    MapRect::new(corner, 1, 1),
                    SelectOptions::new(),
                ));
            }
        };
        least(&[(); RUNS].map(|()| seconds(&mut stroke))) * 1e9 / f64::from(EDITS)
    });
    println!(
        "an edit: {small:.0} ns at 256, {large:.0} ns at {SIDE}, {:.2} times (at most 1.5)",
        large / small
    );
    large / small <= 1.5
}

/// Terrains 1 and 2 at random, in squares of `block` cells.
fn terrain(side: u32, block: i32) -> CellMap<TerrainId> {
    CellMap::from_fn(MapRect::new(MapCell::ZERO, side, side), |cell| {
        let place = ((cell.row / block) as u64) << 32 | (cell.column / block) as u64;
        TerrainId(1 + (sprigg_autotile::Seed(place).at(MapCell::ZERO).0 >> 63) as u32)
    })
}

/// Three weighted variants of every signature that the two terrains make.
fn wang(kind: WangKind) -> Rule {
    let signatures =
        (0..3_u32.pow(8)).map(|digits| Direction::ALL.map(|slot| digits / 3_u32.pow(slot as u32) % 3));
    let fitting = signatures
        .filter(|slots| Direction::ALL.iter().all(|&slot| kind.uses(slot) || slots[slot as usize] == 0));
    with_variants(kind, fitting)
}

/// The 47 blobs of terrain 1 on terrain 2, as Tiled's own example of a mixed set has them.
fn blob() -> Rule {
    let joined = |mask: &u8| mask & 0xaa & !(mask.rotate_left(1) & mask.rotate_right(1)) == 0;
    let masks = (0..=u8::MAX).filter(joined);
    with_variants(
        WangKind::Mixed,
        masks.map(|mask| Direction::ALL.map(|slot| 2 - u32::from(mask >> slot as u8 & 1))),
    )
}

fn with_variants(kind: WangKind, signatures: impl Iterator<Item = [u32; 8]>) -> Rule {
    let variants = signatures.flat_map(|slots| [1.0, 0.5, 0.1].map(|weight| (slots, weight)));
    let tiles = (0..)
        .zip(variants)
        .map(|(cell, (slots, weight))| WangTile::new(CellIndex(cell), slots).with_weight(weight));
    let terrains = [1, 2].map(|id| Terrain::new(TerrainId(id), "ground"));
    WangRule::new(kind, terrains, tiles).expect("the set is sound").into()
}

fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

fn least(times: &[f64]) -> f64 {
    times.iter().copied().fold(f64::INFINITY, f64::min)
}
