use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;
use sprigg_autotile::*;
use sprigg_grid::{CellIndex, CellMap, MapCell, MapRect};

/// Incomplete sets over terrains 1 and 2, with weighted and turned variants. Unused terrains make
/// the table sparse, or too large to build.
fn any_wang_rule() -> impl Strategy<Value = Rule> {
    let tiles = prop::collection::vec((prop::array::uniform8(0..3_u32), 0.1..4.0), 100..200);
    let kinds = select(&[WangKind::Corner, WangKind::Edge, WangKind::Mixed][..]);
    (kinds, tiles, select(&[0, 0, 1, 20, 300][..]), any::<bool>()).prop_map(
        |(kind, tiles, unused, rotate)| {
            let tiles = (0..).zip(tiles).map(|(cell, (labels, weight))| {
                let label = |slot: Direction| match (kind, slot as usize) {
                    (WangKind::Mixed, at) if at % 2 == 1 => labels[at - 1].min(labels[(at + 1) % 8]),
                    (_, at) => labels[at] * u32::from(kind.uses(slot)),
                };
                WangTile::new(CellIndex(cell), Direction::ALL.map(label)).with_weight(weight)
            });
            let terrains =
                [1, 2].into_iter().chain(500..500 + unused).map(|id| Terrain::new(TerrainId(id), "ground"));
            WangRule::new(kind, terrains, Transformations::new().rotate(rotate).expand(tiles)).unwrap().into()
        },
    )
}

fn any_bitmask_rule() -> impl Strategy<Value = Rule> {
    (subsequence(&Direction::ALL[..], 1..=8).prop_shuffle(), 0..7_u32).prop_map(|(order, gap)| {
        let masks = (0..1_u32 << order.len()).filter(|mask| mask % 7 != gap);
        let cases: Vec<_> = masks.map(|mask| (mask as u8, CellIndex(mask))).collect();
        let diagonal = order.iter().any(|direction| direction.is_diagonal());
        let neighborhood = if diagonal { Neighborhood::Eight } else { Neighborhood::Four };
        BitmaskRule::new(neighborhood, order, cases).unwrap().into()
    })
}

/// The highest terrain is rare, unknown to the Wang rules, and sometimes too large for a byte.
fn any_terrain() -> impl Strategy<Value = CellMap<TerrainId>> {
    (-5..5, -5..5, 0..9_u32, 0..9_u32, select(&[3, 257][..])).prop_flat_map(
        |(column, row, columns, rows, rare)| {
            let area = MapRect::new(MapCell::new(column, row), columns, rows);
            let label = select(vec![0, 0, 1, 1, 1, 1, 1, 2, 2, rare]).prop_map(TerrainId);
            prop::collection::vec(label, (columns * rows) as usize)
                .prop_map(move |labels| CellMap::from_vec(area, labels).unwrap())
        },
    )
}

fn any_policies() -> impl Strategy<Value = SelectOptions> {
    let fallback = || select(&[Fallback::Empty, Fallback::Center, Fallback::Unresolved][..]);
    let diagonals = select(&[Diagonals::RequireCardinals, Diagonals::Independent][..]);
    (fallback(), fallback(), diagonals, 0..3_u32).prop_map(|(outside, unknown, diagonals, center)| {
        SelectOptions::new().outside(outside).unknown(unknown).diagonals(diagonals).center(TerrainId(center))
    })
}

/// The sampler that a game would write for itself.
fn one_tile(
    rule: &Rule,
    terrain: &CellMap<TerrainId>,
    cell: MapCell,
    (options, border, runs_on): (SelectOptions, Border, bool),
) -> Option<Result<Choice, Failure>> {
    let at = |x, y| terrain.get(MapCell::new(cell.column + x, cell.row + y)).copied();
    let own = at(0, 0).unwrap_or_default();
    let mixed = rule.type_name() == "wang-mixed";
    let meet = |cells: &[TerrainId]| match border {
        Border::Lowest => *cells.iter().min().unwrap(),
        Border::Highest => *cells.iter().max().unwrap(),
        _ if cells.iter().all(|&other| other == own) => own,
        _ => TerrainId::EMPTY,
    };
    if (matches!(rule, Rule::Bitmask(_)) || mixed && border != Border::Highest) && own == TerrainId::EMPTY {
        return None;
    }
    let options = if rule.type_name() == "wang-corner" { options } else { options.center(own) };
    Some(rule.select(options, |site| {
        let (x, y) = site.direction.offset();
        let label = match (site.kind, site.direction) {
            (SiteKind::Corner, _) if mixed => {
                let cells: Vec<_> = [Some(own), at(x, 0), at(0, y), at(x, y)].into_iter().flatten().collect();
                (cells.len() == 4 || runs_on).then(|| meet(&cells))
            }
            (SiteKind::Corner, Direction::NorthWest) => at(0, 0),
            (SiteKind::Corner, Direction::NorthEast) => at(1, 0),
            (SiteKind::Corner, Direction::SouthWest) => at(0, 1),
            (SiteKind::Corner, _) => at(1, 1),
            (SiteKind::Edge, _) => at(x, y).map(|other| meet(&[own, other])),
            (SiteKind::Cell, _) => at(x, y),
        };
        label.map_or(Sample::Outside, Sample::Known)
    }))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_whole_area_equals_tile_by_tile(
        rule in prop_oneof![any_wang_rule(), any_bitmask_rule()],
        terrain in any_terrain(),
        policies in any_policies(),
        seed in any::<u64>().prop_map(Seed),
        border in select(&[Border::Empty, Border::Lowest, Border::Highest][..]),
    ) {
        let (runs_on, policies) = (policies == policies.outside(Fallback::Center), policies.border(border));
        for area in [rule.area_of(&terrain), MapRect::new(MapCell::new(-3, -2), 7, 6)] {
            let selection = rule.select_area(&terrain, area, policies.seed(seed));
            for cell in area.cells() {
                let failure = selection.failures().find(|failure| failure.0 == cell).map(|failure| failure.1);
                let expected = one_tile(&rule, &terrain, cell, (policies.seed(seed.at(cell)), border, runs_on));
                prop_assert_eq!(selection.tile(cell), expected.and_then(Result::ok));
                prop_assert_eq!(failure, expected.and_then(Result::err));
            }
        }
    }

    #[test]
    fn any_sequence_of_edits_equals_a_fresh_selection(
        rule in prop_oneof![any_wang_rule(), any_bitmask_rule()],
        mut terrain in any_terrain(),
        options in any_policies(),
        edits in prop::collection::vec((-5..9, -5..9, 1..4_u32, 0..4_u32), 1..10),
    ) {
        let area = MapRect::new(MapCell::new(-6, -6), 14, 14);
        let mut selection = rule.select_area(&terrain, area, options);
        for (column, row, side, label) in edits {
            let edited = MapRect::new(MapCell::new(column, row), side, side);
            for cell in edited.intersection(terrain.area()).cells() {
                *terrain.get_mut(cell).unwrap() = TerrainId(label);
            }
            rule.reselect(&mut selection, &terrain, edited, options);
        }
        prop_assert_eq!(selection, rule.select_area(&terrain, area, options));
    }
}

#[test]
fn the_end_of_the_coordinates_is_outside() {
    let area = MapRect::new(MapCell::new(i32::MAX - 1, i32::MIN), 2, 1);
    let cases = (0..8).map(|mask| (mask, CellIndex(mask.into())));
    let order = [Direction::North, Direction::East, Direction::West];
    let rule = Rule::from(BitmaskRule::new(Neighborhood::Four, order, cases).unwrap());
    let selection = rule.select_area(&CellMap::from_fn(area, |_| TerrainId(1)), area, SelectOptions::new());
    assert!(selection.tiles().map(|(_, tile)| tile.cell.0).eq([0b010, 0b100]));
}
