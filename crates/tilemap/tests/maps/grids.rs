//! Grid layers, and the rules that follow their edits.

use proptest::prelude::*;
use sprigg_autotile::{CellTest, PatternGroup, PatternRule, PatternSet, TerrainId};
use sprigg_grid::*;
use sprigg_tilemap::*;

use crate::{any_patterns, seeded, tile};

/// `own` runs in the layer of values, and `other` in one that reads it and keeps clear of a third.
fn map_of(values: CellMap<TerrainId>, own: PatternSet, other: PatternSet) -> Map {
    let [mut ground, mut shade] = [own, other].map(|set| {
        let mut layer = GridLayer::new(8).unwrap();
        layer.rules = Some(GridRules::new(set, TilesetIndex(0)));
        layer
    });
    let (mut map, rules) = (Map::new(ground.projection()), shade.rules.as_mut().unwrap());
    (ground.values, rules.source, rules.blocker) = (Some(values), Some("ground".into()), Some("hand".into()));
    let hand = TileLayer::from_iter([(MapCell::new(1, 0), tile(0))]);
    map.layers = vec![Layer::new("shade", shade), Layer::new("ground", ground), Layer::new("hand", hand)];
    map.choose_tiles().unwrap();
    map
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, ..seeded() })]

    #[test]
    fn any_series_of_edits_gives_the_tiles_of_choosing_afresh(
        sets in [any_patterns::set(), any_patterns::set()],
        values in any_patterns::grid(MapCell::ZERO),
        edits in prop::collection::vec((-2..40, -2..20, 0..4_u32, 1..3_u32, any_patterns::value()), 1..12),
    ) {
        let [own, other] = sets;
        let mut map = map_of(values, own.clone(), other.clone());
        let (untouched, before) = (map.clone(), map.grid("ground").unwrap().pieces.to_vec());
        for (column, row, columns, rows, value) in edits {
            map.fill("ground", MapRect::new(MapCell::new(column, row), columns, rows), value).unwrap();
        }
        let ground = map.grid("ground").unwrap();
        let values = ground.values.as_ref().unwrap();
        prop_assert!(map == map_of(values.clone(), own.clone(), other));
        let chosen = own.choose(values, values.area(), &ground.rules.as_ref().unwrap().options).into_iter();
        let held = ground.pieces.to_vec().into_iter().map(|it| (it.cell, it.tile.cell(), it.tile.flip(), it.offset));
        prop_assert!(held.eq(chosen.map(|it| (it.cell, it.tile, it.flip, it.offset))));
        prop_assert!(untouched.grid("ground").unwrap().pieces.to_vec() == before);
    }
}

fn solid() -> Map {
    let rule =
        PatternRule::new(0).when(0, 0, CellTest::Filled).when(0, -1, CellTest::Filled).one_of([CellIndex(0)]);
    let set = PatternSet::new([PatternGroup::new("", [rule])]).unwrap();
    map_of(CellMap::from_fn(MapRect::new(MapCell::ZERO, 64, 64), |_| TerrainId(1)), set.clone(), set)
}

#[test]
fn an_edit_leaves_all_else_as_it_was() {
    let mut map = solid();
    let revisions = |map: &Map| {
        let lists = map.grid("shade").unwrap().pieces.lists_in(MapRect::new(MapCell::ZERO, 64, 64));
        lists.map(|(revision, _)| revision).collect::<Vec<_>>()
    };
    let before = revisions(&map);
    map.paint("ground", MapCell::new(20, 20), TerrainId(1)).unwrap();
    assert_eq!(revisions(&map), before);
    map.paint("ground", MapCell::new(20, 20), TerrainId::EMPTY).unwrap();
    assert_eq!(revisions(&map).iter().zip(&before).filter(|(now, then)| now != then).count(), 1);
    assert_eq!(map.grid("shade").unwrap().pieces.len(), 64 * 63 - 2);
    for name in ["shade", "hand", "none"] {
        assert_eq!(map.paint(name, MapCell::ZERO, TerrainId(1)), Err(MapError::NoGrid(name.into())));
    }
}

#[test]
fn a_bare_grid_becomes_a_level() {
    let values = CellMap::from_rows([[1, 1, 0], [0, 1, 1]].map(|row| row.map(TerrainId))).unwrap();
    let level = solid().with_grid("ground", values).unwrap();
    assert_eq!(level.bounds(), WorldRect::new(0.0, -16.0, 24.0, 16.0));
    assert!(level.grid("shade").unwrap().pieces.to_vec().iter().map(|it| it.cell).eq([MapCell::new(1, 1)]));
    assert!(level.layers[2].tiles().unwrap().is_empty());
    let touched = level.grid("ground").unwrap().filled_in(WorldRect::new(8.0, -9.0, 8.0, 2.0));
    assert!(touched.map(|(cell, _)| cell).eq([MapCell::new(1, 0), MapCell::new(1, 1)]));
}

#[test]
fn a_piece_of_another_size_mirrors_about_its_cell_and_collides_there() {
    let mut builder = Tileset::builder(Grid::builder(PixelSize::new(12, 12)).build().unwrap());
    let mut data = TileData::default();
    data.collision.push(Object::new(WorldPoint::ZERO, Shape::Rectangle(WorldRect::new(0.0, -2.0, 2.0, 2.0))));
    builder.set_tile_data(CellIndex(0), data);
    let (mut grid, mut piece) =
        (GridLayer::new(8).unwrap(), Piece::new(MapCell::new(1, 0), tile(0).with_flip(TileFlip::HORIZONTAL)));
    piece.offset = [100, 3];
    grid.pieces.extend([piece]);
    let mut map = Map::new(grid.projection());
    map.tilesets.push(builder.build().unwrap().into());
    assert_eq!(grid.rect_of(&piece, &map.tilesets[0]), Some(WorldRect::new(104.0, -15.0, 12.0, 12.0)));
    map.layers.push(Layer::new("", grid));
    let found = map.colliders_in(WorldRect::new(115.0, -4.0, 0.5, 0.5)).map(|it| it.bounds);
    assert!(found.eq([WorldRect::new(114.0, -5.0, 2.0, 2.0)]));
}
