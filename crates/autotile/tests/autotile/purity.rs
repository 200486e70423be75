//! A choice depends on the rule's tiles, the samples and the seed, and on nothing else.

use sprigg_autotile::*;
use sprigg_grid::CellIndex;

use crate::select;

/// Five variants of one signature, which holds two terrains with these probabilities.
fn shore(probabilities: [f64; 2]) -> Rule {
    let terrains = (1..).zip(probabilities).map(|(id, probability)| {
        let mut terrain = Terrain::new(TerrainId(id), "ground");
        terrain.probability = probability;
        terrain
    });
    let tiles = (0..5).map(|cell| WangTile::new(CellIndex(cell), [0, 1, 0, 1, 0, 2, 0, 2]));
    WangRule::new(WangKind::Corner, terrains, tiles).unwrap().into()
}

fn variant(rule: &Rule, seed: u64) -> u32 {
    select(rule, SelectOptions::new().seed(Seed(seed)), "01010202").unwrap()
}

#[test]
fn a_terrains_probability_changes_no_variant() {
    let variants = |rule: Rule| (0..64).map(|seed| variant(&rule, seed)).collect::<Vec<_>>();
    let even = variants(shore([1.0, 1.0]));
    assert!((0..5).all(|cell| even.contains(&cell)));
    assert_eq!(variants(shore([1e-6, 900.0])), even);
}

#[test]
fn threads_share_a_rule_and_no_query_affects_another() {
    let rule = &shore([1.0, 1.0]);
    let forward: Vec<_> = (0..64).map(|seed| variant(rule, seed)).collect();
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| {
                assert!((0..64).rev().map(|seed| variant(rule, seed)).eq(forward.iter().rev().copied()));
            });
        }
    });
}
