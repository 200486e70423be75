use sprigg_autotile::Direction::*;
use sprigg_autotile::*;
use sprigg_grid::CellIndex;

use crate::{directions, select, trace};

const GRASS: [u32; 8] = [0, 1, 0, 1, 0, 1, 0, 1];

fn terrains(ids: &[u32]) -> Vec<Terrain> {
    ids.iter().map(|&id| Terrain::new(TerrainId(id), "ground")).collect()
}

fn rule(kind: WangKind, signatures: &[[u32; 8]]) -> Rule {
    let tiles = (0..).zip(signatures).map(|(cell, &signature)| WangTile::new(CellIndex(cell), signature));
    WangRule::new(kind, terrains(&[1, 2]), tiles).unwrap().into()
}

fn draw(variants: &[(u32, f64)], seed: u64) -> u32 {
    let tiles =
        variants.iter().map(|&(cell, weight)| WangTile::new(CellIndex(cell), GRASS).with_weight(weight));
    let rule = WangRule::new(WangKind::Corner, terrains(&[1]), tiles).unwrap().into();
    select(&rule, SelectOptions::new().seed(Seed(seed)), "11111111").unwrap()
}

#[test]
fn variants_follow_the_published_vectors() {
    let one_to_three = [(0, 1.0), (1, 3.0)];
    let grass = [0, 1, 2, 27, 28, 29, 54, 55, 56].map(|cell| (cell, 1.0));
    for (seed, candidate, cell) in
        [(0, 1, 55), (1, 1, 29), (2, 1, 29), (3, 0, 1), (42, 1, 54), (u64::MAX, 1, 56)]
    {
        assert_eq!((draw(&one_to_three, seed), draw(&grass, seed)), (candidate, cell), "seed {seed}");
    }
    assert_eq!((0..256).map(|seed| draw(&one_to_three, seed)).sum::<u32>(), 196);
}

#[test]
fn huge_weights_do_not_overflow() {
    for seed in 0..64 {
        assert_eq!(draw(&[(0, f64::MAX), (1, f64::MAX)], seed), draw(&[(0, 1.0), (1, 1.0)], seed));
    }
}

#[test]
fn each_kind_asks_for_its_own_sites_even_after_an_unresolved_one() {
    for (kind, site_kind, expected) in [
        (WangKind::Corner, SiteKind::Corner, [NorthEast, SouthEast, SouthWest, NorthWest]),
        (WangKind::Edge, SiteKind::Edge, [North, East, South, West]),
    ] {
        let (result, asked) = trace(&rule(kind, &[]), SelectOptions::new(), "??111111");
        assert_eq!(result, Err(Failure::IncompleteNeighborhood));
        assert_eq!(directions(&asked), expected);
        assert!(asked.iter().all(|site| site.kind == site_kind));
    }
}

#[test]
fn signatures_match_exactly() {
    let rule = rule(WangKind::Edge, &[[1, 0, 0, 0, 2, 0, 0, 0], [0; 8]]);
    assert_eq!(select(&rule, SelectOptions::new(), "19092909"), Ok(0));
    assert_eq!(select(&rule, SelectOptions::new(), "00000000"), Ok(1));
    let missing = Failure::MissingRule(Pattern::Wang([1, 0, 1, 0, 2, 0, 0, 0].into()));
    assert_eq!(select(&rule, SelectOptions::new(), "10102000"), Err(missing));
}

#[test]
fn outside_and_unknown_have_their_own_policies() {
    let rule = rule(WangKind::Corner, &[GRASS, [0, 0, 0, 1, 0, 1, 0, 1]]);
    let options = SelectOptions::new().center(TerrainId(1));
    let incomplete = Err(Failure::IncompleteNeighborhood);
    assert_eq!(select(&rule, options, "1o111111"), Ok(1));
    assert_eq!(select(&rule, options, "1?111111"), incomplete);
    for (fallback, expected) in
        [(Fallback::Center, Ok(0)), (Fallback::Empty, Ok(1)), (Fallback::Unresolved, incomplete)]
    {
        assert_eq!(select(&rule, options.outside(fallback), "1o111111"), expected);
        assert_eq!(select(&rule, options.unknown(fallback), "1?111111"), expected);
        assert_eq!(select(&rule, options.unknown(fallback), "17111111"), expected, "7 is not declared");
    }
}

#[test]
fn an_undeclared_center_is_refused_before_sampling_but_only_if_a_policy_uses_it() {
    let (rule, options) = (rule(WangKind::Corner, &[GRASS]), SelectOptions::new().center(TerrainId(9)));
    for options in [options.outside(Fallback::Center), options.unknown(Fallback::Center)] {
        assert_eq!(trace(&rule, options, "11111111"), (Err(Failure::UndeclaredCenter(TerrainId(9))), vec![]));
        assert_eq!(select(&rule, options.center(TerrainId::EMPTY), "11111111"), Ok(0));
    }
    assert_eq!(select(&rule, options, "11111111"), Ok(0));
}

#[test]
fn malformed_rules_are_refused() {
    let tile = WangTile::new(CellIndex(0), GRASS);
    let error = |kind, ids: &[u32], tile| WangRule::new(kind, terrains(ids), [tile]).unwrap_err();
    assert_eq!(error(WangKind::Corner, &[1, 0], tile), RuleError::EmptyTerrain);
    assert_eq!(error(WangKind::Corner, &[1, 2, 1], tile), RuleError::RepeatedTerrain(TerrainId(1)));
    assert_eq!(
        error(WangKind::Corner, &[2], tile),
        RuleError::UndeclaredTerrain { tile: 0, terrain: TerrainId(1) }
    );
    assert_eq!(error(WangKind::Edge, &[1], tile), RuleError::UnusedSlot { tile: 0, slot: NorthEast });
    for weight in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert_eq!(error(WangKind::Corner, &[1], tile.with_weight(weight)), RuleError::BadWeight { tile: 0 });
    }
}
