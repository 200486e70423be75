//! Painted terrain against fresh selections.
#![cfg(test)]

use std::collections::HashMap;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use sprigg_autotile::*;
use sprigg_grid::{CellIndex, CellMap, MapCell, MapRect};
use sprigg_tilemap::{TerrainLayer, TerrainOptions, Tile, TilesetIndex};

const ONE: TerrainId = TerrainId(1);
const SET: TilesetIndex = TilesetIndex(2);

fn layer(rule: Rule) -> TerrainLayer {
    TerrainLayer::new(SET, rule, TerrainOptions::default()).unwrap()
}

fn rect(column: i32, row: i32, columns: u32, rows: u32) -> MapRect {
    MapRect::new(MapCell::new(column, row), columns, rows)
}

/// Terrain 1 on nothing in every way, turned for variants. Terrain 2 has no tiles.
fn wang(kind: WangKind) -> Rule {
    let tiles = (0..256)
        .map(|bits| WangTile::new(CellIndex(bits), Direction::ALL.map(|slot| bits >> slot as u32 & 1)));
    let fitting = tiles
        .filter(|tile| Direction::ALL.iter().all(|&slot| kind.uses(slot) || tile.signature[slot].0 == 0));
    let terrains = [1, 2].map(|id| Terrain::new(TerrainId(id), "ground"));
    WangRule::new(kind, terrains, Transformations::new().rotate(true).expand(fitting)).unwrap().into()
}

fn any_edit() -> impl Strategy<Value = (u8, MapRect, Option<TerrainId>)> {
    let terrain = select(&[None, Some(0), Some(1), Some(1), Some(1), Some(2), Some(3)][..]);
    (0..4_u8, -5..4, -5..4, 1..5_u32, 1..5_u32, terrain).prop_map(|(how, column, row, columns, rows, id)| {
        (how, rect(column, row, columns, rows), id.map(TerrainId))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(8), failure_persistence: None, cases: 96, ..Default::default() })]

    #[test]
    fn any_sequence_of_edits_equals_a_fresh_selection(
        kind in select(&[None, Some(WangKind::Corner), Some(WangKind::Edge), Some(WangKind::Mixed)][..]),
        edits in prop::collection::vec(any_edit(), 1..12),
        border in select(&[Border::Empty, Border::Lowest, Border::Highest][..]),
        (seed, background) in (any::<u64>().prop_map(Seed), (0..2_u32).prop_map(TerrainId)),
    ) {
        let rule = kind.map_or_else(|| Preset::Blob7x7.rule(), wang);
        let options = TerrainOptions::default().with_seed(seed).with_background(background).with_border(border);
        let mut layer = TerrainLayer::new(SET, rule.clone(), options).unwrap();
        let (mut paint, more) = (HashMap::new(), u32::from(rule.reads_corners()));
        for (how, area, terrain) in edits {
            let at = area.origin();
            let places = match (how, terrain) {
                (0, _) => { layer.paint(at, terrain); MapRect::new(at, 1 + more, 1 + more) }
                (1, _) => {
                    layer.paint_corner(at, terrain);
                    if more == 1 { MapRect::new(at, 1, 1) } else { rect(at.column - 1, at.row - 1, 2, 2) }
                }
                (2, Some(terrain)) => { layer.load(&CellMap::from_fn(area, |_| terrain)); area }
                _ => { layer.fill(area, terrain); MapRect::new(at, area.columns() + more, area.rows() + more) }
            };
            paint.extend(places.cells().map(|place| (place, terrain)));
        }

        let painted = |place| paint.get(&place).copied().flatten();
        let terrain = CellMap::from_fn(rect(-10, -10, 22, 22), |place| painted(place).unwrap_or(background));
        let fresh = rule.select_area(&terrain, rect(-9, -9, 20, 20), SelectOptions::new().seed(seed).border(border));
        let shows = |cell| MapRect::new(cell, 1 + more, 1 + more).cells().any(|place| painted(place).is_some());
        for cell in fresh.area().cells() {
            let shown = layer.tiles().get(cell).map(|tile| Choice { cell: tile.cell(), flip: tile.flip() });
            prop_assert_eq!(shown, fresh.tile(cell).filter(|_| shows(cell)));
        }
        prop_assert!(layer.unmatched().eq(fresh.failures().filter(|&(cell, _)| shows(cell))));

        let mut restored = TerrainLayer::new(SET, rule, TerrainOptions::default()).unwrap();
        restored.extend(layer.painted());
        restored.set_options(options);
        prop_assert!(restored == layer);
    }
}

#[test]
fn a_block_painted_in_any_order_gives_the_same_tiles() {
    let block: Vec<_> = rect(-1, -1, 2, 2).cells().collect();
    for rule in [Preset::Blob12x4.rule(), wang(WangKind::Corner), wang(WangKind::Mixed)] {
        let mut whole = layer(rule.clone());
        whole.fill(rect(-1, -1, 2, 2), ONE);
        assert_eq!(whole.tiles().filled(), if rule.reads_corners() { 16 } else { 4 });
        let orders = (0..256).map(|digits| [0, 2, 4, 6].map(|shift| digits >> shift & 3));
        for order in orders.filter(|order| (0..4).all(|at| order.contains(&at))) {
            let mut stepwise = layer(rule.clone());
            for at in order {
                stepwise.paint(block[at], ONE);
            }
            assert!(stepwise == whole, "{order:?}");
        }
    }
}

#[test]
fn unmatched_cells_show_the_fallback_until_they_match() {
    let options = TerrainOptions::default().with_fallback(Tile::new(SET, CellIndex(99)).unwrap());
    let straight = WangTile::new(CellIndex(5), [0, 0, 1, 0, 0, 0, 1, 0]);
    let rule = WangRule::new(WangKind::Edge, [Terrain::new(ONE, "road")], [straight]).unwrap();
    let mut roads = TerrainLayer::new(SET, rule.into(), options).unwrap();
    roads.paint(MapCell::new(0, 9), TerrainId::EMPTY);
    roads.paint(MapCell::ZERO, ONE);
    assert!(roads.unmatched().map(|(cell, _)| cell.column).eq([0]), "empty ground is not unmatched");
    assert_eq!(roads.tiles().get(MapCell::ZERO), options.fallback);
    roads.fill(rect(-1, 0, 3, 1), ONE);
    assert!(roads.unmatched().map(|(cell, _)| cell.column).eq([-1, 1]));
    assert_eq!(roads.tiles().get(MapCell::ZERO), Tile::new(SET, CellIndex(5)));
}

#[test]
fn an_edit_leaves_other_chunks_alone() {
    let mut ground = layer(wang(WangKind::Corner));
    ground.fill(rect(1, 1, 61, 10), ONE);
    let revisions = |layer: &TerrainLayer| {
        layer.tiles().chunks().map(sprigg_tilemap::Chunk::revision).collect::<Vec<_>>()
    };
    let before = revisions(&ground);
    ground.paint(MapCell::new(5, 5), TerrainId::EMPTY);
    let after = revisions(&ground);
    assert!(before[0] != after[0] && before[1] == after[1]);
}

#[test]
fn vast_rectangles_and_the_ends_of_the_coordinates_are_safe() {
    let everything = rect(i32::MIN, i32::MIN, u32::MAX, u32::MAX);
    for rule in [Preset::Blob7x7.rule(), Preset::Corners4x4.rule()] {
        let mut ground = layer(rule);
        for end in [i32::MIN, i32::MAX] {
            let cell = MapCell::new(end, end);
            ground.paint(cell, ONE);
            ground.paint_corner(cell, ONE);
            assert!(ground.tiles().get(cell).is_some());
        }
        ground.fill(everything, None);
        ground.fill(rect(0, 0, u32::MAX, u32::MAX), None);
        assert!(ground.tiles().is_empty() && ground.painted().next().is_none());

        let mut options = ground.options();
        options.bounds = Some(rect(-3, -3, 6, 5));
        ground.set_options(options);
        ground.fill(everything, ONE);
        assert_eq!((ground.tiles().filled(), ground.tiles().bounds()), (30, options.bounds));
    }
}
