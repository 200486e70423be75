//! Rules and grids of every kind, for laws.

use proptest::collection::vec;
use proptest::prelude::*;
use sprigg_autotile::*;
use sprigg_grid::{CellIndex, CellMap, MapCell, MapRect};

/// One is too high for any table.
pub(crate) fn value() -> impl Strategy<Value = TerrainId> {
    prop_oneof![5 => 0..3_u32, 1 => Just(70_000)].prop_map(TerrainId)
}

/// Wider than a word of bits at times, and at times nearly empty.
pub(crate) fn grid(origin: MapCell) -> impl Strategy<Value = CellMap<TerrainId>> {
    let area =
        (prop_oneof![1..25_u32, 50..120_u32], 1..25_u32).prop_map(move |(x, y)| MapRect::new(origin, x, y));
    (area, vec(value(), 61), prop_oneof![Just(1), Just(150)], any::<u64>()).prop_map(
        |(area, values, rarity, seed)| {
            CellMap::from_fn(area, |cell| {
                let lot = Seed(Seed(seed).at(cell).0).at(MapCell::ZERO).0;
                if lot.is_multiple_of(rarity) { values[(lot % 61) as usize] } else { TerrainId::EMPTY }
            })
        },
    )
}

fn rule() -> impl Strategy<Value = PatternRule> {
    let test = prop_oneof![
        Just(CellTest::Filled),
        Just(CellTest::Empty),
        vec(value(), 1..3).prop_map(CellTest::OneOf),
        vec(value(), 1..3).prop_map(CellTest::NoneOf),
    ];
    let pair = |range: std::ops::Range<i32>| prop_oneof![2 => Just([0; 2]), 1 => [range.clone(), range]];
    let part = (0..9_u32, pair(-16..17), any::<bool>()).prop_map(|(cell, offset, is_opaque)| StampTile {
        cell: CellIndex(cell),
        offset,
        is_opaque,
    });
    let place = prop_oneof![[-1..2_i8, -1..2_i8], [-4..5_i8, -4..5_i8]];
    let checker = prop::sample::select(&[Checker::None, Checker::Horizontal, Checker::Vertical][..]);
    let noise =
        (any::<u32>(), 0.0..1.0, 0..3_u8).prop_map(|(seed, scale, octaves)| Noise { seed, scale, octaves });
    let pattern =
        (any::<u32>(), vec((place, test), 0..4), prop::option::of(value()), any::<[bool; 2]>(), 0..3_u8);
    let filters = (pair(0..4), pair(-3..4), checker, prop::sample::select(&[1.0, 1.0, 0.55, 0.0][..]));
    let tiles = (vec(vec(part, 1..3), 0..3), pair(-5..6), [pair(0..4), pair(0..4)], any::<[bool; 2]>());
    (pattern, filters, prop::option::weighted(0.2, noise), tiles).prop_map(
        |(pattern, filters, noise, tiles)| {
            let mut rule = PatternRule::new(pattern.0);
            (_, rule.tests, rule.outside, rule.flips, rule.radius) = pattern;
            (_, rule.phase, rule.checker, rule.chance) = filters;
            (rule.modulo, rule.noise) = (filters.0.map(|more| 1 + more.cast_unsigned()), noise);
            (rule.stamps, rule.offset, rule.scatter) =
                (tiles.0, tiles.1, tiles.2.map(|[less, more]| [-less, more]));
            (rule.is_final, rule.opacity) = (tiles.3[0], if tiles.3[1] { 1.0 } else { 0.5 });
            rule
        },
    )
}

pub(crate) fn set() -> impl Strategy<Value = PatternSet> {
    let group = (vec(rule(), 0..5), prop::bool::weighted(0.2)).prop_map(|(rules, is_optional)| {
        let mut group = PatternGroup::new("", rules);
        group.is_optional = is_optional;
        group
    });
    (vec(group, 1..4), any::<[bool; 3]>()).prop_map(|(groups, switches)| {
        let mut quirks = Quirks::default();
        [quirks.takes_first_flip, quirks.flips_share_lots, quirks.looks_in_blocks] = switches;
        PatternSet::new(groups).unwrap().with_quirks(quirks)
    })
}
