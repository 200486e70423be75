use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;
use sprigg_autotile::*;
use sprigg_grid::{CellIndex, CellMap, MapCell, MapRect};

/// Incomplete sets over terrains 1 and 2, with weighted variants.
fn any_wang_rule() -> impl Strategy<Value = Rule> {
    let tiles = prop::collection::vec((prop::array::uniform8(0..3_u32), 0.1..4.0), 100..200);
    (select(&[WangKind::Corner, WangKind::Edge][..]), tiles).prop_map(|(kind, tiles)| {
        let tiles = (0..).zip(tiles).map(|(cell, (labels, weight))| {
            let slots = Direction::ALL.map(|slot| labels[slot as usize] * u32::from(kind.uses(slot)));
            WangTile::new(CellIndex(cell), slots).with_weight(weight)
        });
        WangRule::new(kind, [1, 2].map(|id| Terrain::new(TerrainId(id), "ground")), tiles).unwrap().into()
    })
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

/// Terrain 3 is rare, and unknown to the Wang rules.
fn any_terrain() -> impl Strategy<Value = CellMap<TerrainId>> {
    (-5..5, -5..5, 0..9_u32, 0..9_u32).prop_flat_map(|(column, row, columns, rows)| {
        let area = MapRect::new(MapCell::new(column, row), columns, rows);
        let label = select(&[0, 0, 1, 1, 1, 1, 1, 2, 2, 3][..]).prop_map(TerrainId);
        prop::collection::vec(label, (columns * rows) as usize)
            .prop_map(move |labels| CellMap::from_vec(area, labels).unwrap())
    })
}

fn any_policies() -> impl Strategy<Value = Options> {
    let fallback = || select(&[Fallback::Empty, Fallback::Center, Fallback::Unresolved][..]);
    let diagonals = select(&[Diagonals::RequireCardinals, Diagonals::Independent][..]);
    (fallback(), fallback(), diagonals, 0..3_u32).prop_map(|(outside, unknown, diagonals, center)| {
        Options::new().outside(outside).unknown(unknown).diagonals(diagonals).center(TerrainId(center))
    })
}

/// The sampler that a game would write for itself.
fn one_tile(
    rule: &Rule,
    terrain: &CellMap<TerrainId>,
    cell: MapCell,
    options: Options,
) -> Option<Result<Choice, Failure>> {
    let at = |x, y| terrain.get(MapCell::new(cell.column + x, cell.row + y)).copied();
    let own = at(0, 0).unwrap_or_default();
    if matches!(rule, Rule::Bitmask(_)) && own == TerrainId::EMPTY {
        return None;
    }
    let options = if rule.type_name() == "wang-corner" { options } else { options.center(own) };
    Some(rule.select(options, |site| {
        let (x, y) = site.direction.offset();
        let label = match (site.kind, site.direction) {
            (SiteKind::Corner, Direction::NorthWest) => at(0, 0),
            (SiteKind::Corner, Direction::NorthEast) => at(1, 0),
            (SiteKind::Corner, Direction::SouthWest) => at(0, 1),
            (SiteKind::Corner, _) => at(1, 1),
            (SiteKind::Edge, _) => at(x, y).map(|other| if other == own { own } else { TerrainId::EMPTY }),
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
    ) {
        for area in [rule.area_of(&terrain), MapRect::new(MapCell::new(-3, -2), 7, 6)] {
            let selection = rule.select_area(&terrain, area, policies.seed(seed));
            for cell in area.cells() {
                let failure = selection.failures().find(|failure| failure.0 == cell).map(|failure| failure.1);
                let expected = one_tile(&rule, &terrain, cell, policies.seed(seed.at(cell)));
                prop_assert_eq!(selection.tile(cell), expected.and_then(Result::ok));
                prop_assert_eq!(failure, expected.and_then(Result::err));
            }
        }
    }
}

#[test]
fn the_end_of_the_coordinates_is_outside() {
    let area = MapRect::new(MapCell::new(i32::MAX - 1, i32::MIN), 2, 1);
    let cases = (0..8).map(|mask| (mask, CellIndex(mask.into())));
    let order = [Direction::North, Direction::East, Direction::West];
    let rule = Rule::from(BitmaskRule::new(Neighborhood::Four, order, cases).unwrap());
    let selection = rule.select_area(&CellMap::from_fn(area, |_| TerrainId(1)), area, Options::new());
    assert!(selection.tiles().map(|(_, tile)| tile.cell.0).eq([0b010, 0b100]));
}
