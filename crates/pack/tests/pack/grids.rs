//! Terrain and grids, which can still be painted when they come out.

use sprigg_autotile::*;
use sprigg_grid::*;
use sprigg_pack::Pack;
use sprigg_source::Limits;
use sprigg_tilemap::*;

use crate::maps::pack_of;
use crate::refusals::{sealed, sections_of};
use crate::samples::read;

fn terrain(rule: Rule) -> TerrainLayer {
    let options = TerrainOptions::default()
        .with_seed(Seed(9))
        .with_border(Border::Highest)
        .with_diagonals(Diagonals::Independent);
    let options = options.with_bounds(MapRect::new(MapCell::new(-9, -9), 50, 50));
    let mut layer = TerrainLayer::new(TilesetIndex(0), rule, options).unwrap();
    layer.fill(MapRect::new(MapCell::new(2, 3), 3, 2), TerrainId(1));
    layer.paint(MapCell::new(-7, 1), TerrainId::EMPTY);
    layer
}

fn caves(map: &mut Map) {
    let mut rule = PatternRule::new(3)
        .when(0, 0, CellTest::is(TerrainId(1)))
        .when(-1, 0, CellTest::Empty)
        .one_of([0, 7].map(CellIndex));
    (rule.outside, rule.flips, rule.scatter, rule.opacity) =
        (Some(TerrainId::EMPTY), [true; 2], [[-3, 3]; 2], 0.5);
    rule.noise = Some(Noise { seed: 1, scale: 0.0, octaves: 2 });
    let (mut quirks, mut grid) = (Quirks::default(), GridLayer::new(4).unwrap());
    quirks.flips_share_lots = true;
    let set = PatternSet::new([PatternGroup::new("edge", [rule])]).unwrap().with_quirks(quirks);
    (grid.rules, grid.legend) =
        (Some(GridRules::new(set, TilesetIndex(0))), [GridValue::new(TerrainId(1), "rock")].into());
    grid.values = CellMap::from_rows([[1, 0, 1], [1, 1, 70_000]].map(|row| row.map(TerrainId))).ok();

    let corners = (0..16_u32).map(|bits| {
        WangTile::new(CellIndex(bits), std::array::from_fn(|at| at as u32 % 2 * (bits >> (at / 2) & 1)))
    });
    let wang = WangRule::new(WangKind::Corner, [Terrain::new(TerrainId(1), "sand")], corners).unwrap();
    let (mut sky, mut door) =
        (ImageLayer::new("a:sky", PixelSize::new(8, 6)), Object::new(WorldPoint::ZERO, Shape::Point));
    sky.scale = Some([2.0, 0.5]);
    door.picture = Tile::new(TilesetIndex(0), CellIndex(7))
        .map(|tile| ObjectPicture::new(tile, Fit::NineSlice([1, 2, 3, 4])));
    door.properties.insert("keys".into(), Property::List(vec![Property::Null]));
    map.layers = vec![
        Layer::new("grid", grid),
        Layer::new("wang", terrain(wang.into())),
        Layer::new("bitmask", terrain(Preset::EdgesInOrder.rule())),
        Layer::new("sky", sky),
        Layer::new("things", ObjectLayer::new(ObjectOrder::Listed, [door])),
    ];
    (map.size, map.layers[3].parallax_scale) = (Some(PixelSize::new(11, 7)), Some(0.5));
    map.enums = std::sync::Arc::new([("Key".into(), Enumeration::new(["red"]))].into());
    map.choose_tiles().unwrap();
}

#[test]
fn each_kind_of_terrain_comes_back_and_takes_paint_as_before() {
    let mut pack = pack_of(caves);
    pack.maps.insert("a:twin".into(), pack.maps["a:town"].clone());
    let back = read(&pack.to_bytes().unwrap()).unwrap();
    assert_eq!((&back, back.to_bytes()), (&pack, pack.to_bytes()));
    assert!(std::sync::Arc::ptr_eq(&back.maps["a:town"].map.enums, &back.maps["a:twin"].map.enums));
    let [ours, its] = [&pack, &back].map(|pack| {
        let (mut map, cell) = (Map::clone(&pack.maps["a:town"].map), MapCell::new(1, 0));
        map.paint("grid", cell, TerrainId(1)).unwrap();
        map.layers
            .iter_mut()
            .filter_map(Layer::terrain_mut)
            .for_each(|it| it.paint(MapCell::new(5, 3), TerrainId(1)));
        map
    });
    assert_eq!(ours, its);
    assert!(
        its.layers.iter().zip(&pack.maps["a:town"].map.layers).take(3).all(|(now, before)| now != before)
    );
}

#[test]
fn a_change_anywhere_never_panics_and_paint_is_limited() {
    let (pack, mut accepted) = (pack_of(caves), 0);
    let sound = sections_of(&pack);
    for (section, (_, body)) in
        sound.iter().enumerate().filter(|(_, (kind, _))| [b"TMAP", b"MAPX"].contains(&kind))
    {
        for (at, value) in (0..body.len()).flat_map(|at| [body[at] ^ 1, 0xff].map(|value| (at, value))) {
            let mut changed = sound.clone();
            changed[section].1[at] = value;
            for it in read(&sealed(&changed)).iter().flat_map(|pack| pack.maps.values()) {
                accepted += usize::from(Map::clone(&it.map).choose_tiles().is_ok());
            }
        }
    }
    assert!(accepted > 100, "the changes should reach past the checksums");
    let mut limits = Limits::default();
    limits.map_cells = 5000;
    assert!(
        Pack::from_bytes("a", &pack.to_bytes().unwrap(), &limits)
            .unwrap_err()
            .to_string()
            .contains("cells in a map")
    );
}
