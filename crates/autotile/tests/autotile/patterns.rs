use proptest::prelude::*;
use sprigg_autotile::*;
use sprigg_grid::{CellIndex, CellMap, MapCell, MapRect};

use crate::{any_patterns, plain_loop};

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, failure_persistence: None, rng_seed: prop::test_runner::RngSeed::Fixed(19), ..Default::default() })]

    #[test]
    fn any_part_of_any_grid_gets_the_tiles_of_the_plain_loop(
        set in any_patterns::set(),
        grid in (-30..30, -30..30).prop_flat_map(|(x, y)| any_patterns::grid(MapCell::new(x, y))),
        seed: u32,
        part in (-3..20, -3..9, 0..90_u32, 0..20_u32),
    ) {
        let options = PatternOptions::seeded(seed);
        let mut expected = plain_loop::choose(&set, &grid, &options);
        prop_assert!(set.choose(&grid, grid.area(), &options) == expected);
        let part = MapRect::new(grid.area().origin().checked_offset(part.0, part.1).unwrap(), part.2, part.3);
        expected.retain(|tile| part.contains(tile.cell));
        prop_assert!(set.choose(&grid, part, &options) == expected);
    }
}

#[test]
fn biomes_decide_alone_where_a_map_names_its_own() {
    let words = |text: &str| text.split_whitespace().map(String::from).collect::<Vec<_>>();
    for (needs_all, held, is_asked_for, runs) in [
        (false, Some("snow"), false, true),
        (true, Some("snow"), true, false),
        (true, Some("cave lava snow"), false, true),
        (false, Some(""), true, false),
        (false, None, false, false),
        (false, None, true, true),
    ] {
        let (mut group, mut options) = (PatternGroup::new("ice", []), PatternOptions::default());
        (group.id, group.is_optional, group.biomes, group.needs_all_biomes) =
            (5, true, words("snow cave"), needs_all);
        (options.biomes, options.groups) = (held.map(words), vec![if is_asked_for { 5 } else { 6 }]);
        assert_eq!(group.runs(&options), runs, "{needs_all} {held:?} {is_asked_for}");
    }
}

#[test]
fn a_value_that_only_the_outside_has_must_be_in_a_block_near_by() {
    let mut rule = PatternRule::new(0).when(0, -1, CellTest::is(TerrainId(1))).one_of([CellIndex(0)]);
    rule.outside = Some(TerrainId(1));
    let mut quirks = Quirks::default();
    quirks.looks_in_blocks = true;
    let set = PatternSet::new([PatternGroup::new("", [rule])]).unwrap().with_quirks(quirks);
    let grid =
        CellMap::from_fn(MapRect::new(MapCell::ZERO, 30, 1), |cell| TerrainId((cell.column == 15).into()));
    assert!(
        set.choose(&grid, grid.area(), &PatternOptions::default()).iter().map(|it| it.cell.column).eq(9..21)
    );
}

#[test]
fn rules_that_cannot_be_run_are_refused() {
    type Spoil = fn(&mut PatternRule);
    let spoil: [(Spoil, &str); 4] = [
        (|it| it.tests.push(([0, i8::MIN], CellTest::Empty)), "more than 4 away"),
        (|it| it.modulo[1] = 0, "modulo"),
        (|it| it.chance = f64::NAN, "not finite"),
        (|it| it.stamps.push(vec![CellIndex(0).into(); 4097]), "4096"),
    ];
    for (spoil, words) in spoil {
        let mut rule = PatternRule::new(7);
        spoil(&mut rule);
        let said = PatternSet::new([PatternGroup::new("", [rule])]).unwrap_err().to_string();
        assert!(said.starts_with("rule 7 ") && said.contains(words), "{said}");
    }
}
