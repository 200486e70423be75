//! Maps and the tilesets that they use, whole and damaged.
//!
//! A fixture holds what [`town`] makes, so give anything new a map of its own.

use std::sync::Arc;

use sprigg_autotile::{Terrain, TerrainId, WangKind, WangRule, WangTile};
use sprigg_grid::*;
use sprigg_pack::{Model, Pack, PackedAsset, PackedMap, Page, codes};
use sprigg_pixels::{Color, Image};
use sprigg_sheet::Sheet;
use sprigg_source::Limits;
use sprigg_tilemap::*;

use crate::refusals::{sealed, sections_of};
use crate::samples::{Dice, read};

const SIZE: PixelSize = PixelSize::new(8, 6);

fn tile(cell: u32) -> Tile {
    Tile::new(TilesetIndex(0), CellIndex(cell)).unwrap()
}

fn properties() -> Properties {
    [
        ("c", Property::Color([1, 2, 3, 4].into())),
        ("f", Property::File("a.txt".into())),
        ("o", Property::Object(9)),
    ]
    .map(|(name, value)| (name.into(), value))
    .into()
}

fn objects() -> Vec<Object> {
    let (rect, points) = (WorldRect::new(1.0, -2.0, 3.0, 4.0), vec![WorldPoint::new(1.0, 2.0); 2]);
    let mut text = ObjectText::new("Inn");
    (text.align, text.bold, text.kerning, text.size) = (Anchor::CenterRight, true, false, 9.0);
    let shapes = [
        Shape::Point,
        Shape::Rectangle(rect),
        Shape::Ellipse(rect),
        Shape::Polygon(points.clone()),
        Shape::Polyline(points),
        Shape::Tile { tile: tile(7).with_flip(TileFlip::VERTICAL), rect },
        Shape::Text { text: text.into(), rect },
    ];
    let mut objects = Vec::from(shapes.map(|shape| Object::new(WorldPoint::new(5.0, -6.0), shape)));
    let first = &mut objects[0];
    (first.id, first.name, first.class, first.visible) = (ObjectId(9), "door".into(), "Exit".into(), false);
    (first.rotation, first.skew) = (Angle::from_degrees(30.0), Transform::scale(2.0, 0.5));
    first.properties = properties();
    objects
}

fn props() -> Tileset {
    let tiles = [(0, PixelRect::new(1, 1, 2, 5)), (7, PixelRect::new(3, 0, 5, 2))];
    let mut builder =
        Tileset::collection([SIZE], tiles.map(|(at, rect)| (CellIndex(at), PageIndex(0), rect))).unwrap();
    let (mut alignment, mut data) = (TileAlignment::default(), TileData::default());
    (alignment.offset, alignment.object_anchor) = (WorldVector::new(1.0, -2.0), Some(Anchor::TopRight));
    alignment.fit_cell = true;
    (data.class, data.properties, data.collision) = ("Rock".into(), properties(), objects()[1..2].into());
    builder.set_name("props");
    builder.set_class("Scenery");
    builder.set_properties(properties());
    builder.set_alignment(alignment);
    builder.set_tile_data(CellIndex(7), data);
    let turned = WangTile::new(CellIndex(7), [1, 1, 1, 0, 0, 0, 0, 0]).flipped(TileFlip::CLOCKWISE);
    builder.add_rule(
        "cliff",
        WangRule::new(WangKind::Mixed, [Terrain::new(TerrainId(1), "a")], [turned]).unwrap(),
    );
    builder.build().unwrap()
}

pub(crate) fn pack_of(edit: impl FnOnce(&mut Map)) -> Pack {
    let (mut pack, page) = (Pack::default(), Arc::new(Page::whole(Image::filled(SIZE, Color::WHITE))));
    let sky = Sheet::from_rects(SIZE, [SIZE.into()], Anchor::Center).build().unwrap();
    pack.assets.insert("a:sky".into(), PackedAsset::new(sky, [page.clone()]));
    pack.assets.insert("a:props".into(), PackedAsset::new(props(), [page]));
    let mut map = Map::new(Projection::orthogonal(SIZE).unwrap());
    map.tilesets.push(props().into());
    edit(&mut map);
    pack.maps.insert("a:town".into(), PackedMap::new(map, ["a:props"]));
    pack
}

pub(crate) fn town(map: &mut Map) {
    let group = |name: &str| {
        let mut group = Group::default();
        (group.id, group.name, group.class) = (4, name.into(), "Floor".into());
        Arc::new(group)
    };
    let cells = [(-1, -1, 0), (-1, -1, 7), (-1, -1, 0), (i32::MAX, i32::MIN, 7)];
    let tiles =
        cells.map(|(column, row, cell)| (MapCell::new(column, row), tile(cell).with_rotation_120(cell == 7)));
    let mut ground = Layer::new("ground", tiles.into_iter().collect::<TileLayer>());
    (ground.id, ground.class, ground.offset) = (3, "Solid".into(), WorldVector::new(1.0, 2.0));
    (ground.opacity, ground.tint, ground.parallax, ground.visible) = (0.5, Color::BLACK, [0.25, 2.0], false);
    (ground.groups, ground.properties) = (vec![group("a"), group("b")], properties());
    let mut things = Layer::new("things", ObjectLayer::new(ObjectOrder::Listed, objects()));
    things.groups = vec![group("a"), group("c")];
    let mut sky = ImageLayer::new("a:sky", SIZE);
    sky.repeat_x = true;
    map.layers = vec![ground, things, Layer::new("sky", sky), Layer::new("blank", ImageLayer::default())];
    (map.area, map.background) = (Some(MapRect::new(MapCell::new(-1, 2), 3, 4)), Some(Color::BLACK));
    (map.parallax_origin, map.class, map.properties) =
        (WorldPoint::new(3.0, 4.0), "Town".into(), properties());
}

#[test]
fn a_map_comes_back_sharing_its_tilesets_and_groups() {
    for orientation in [
        Orientation::Orthogonal(RenderOrder::LeftUp),
        Orientation::Isometric { rows: 4 },
        Orientation::Staggered(Stagger::EvenRows),
        Orientation::Hexagonal { stagger: Stagger::OddColumns, side: 4 },
    ] {
        let pack = pack_of(|map| {
            town(map);
            map.projection = Projection::new(orientation, SIZE).unwrap();
        });
        let back = read(&pack.to_bytes().unwrap()).unwrap();
        assert_eq!((&back, back.to_bytes()), (&pack, pack.to_bytes()));
        let (map, model) = (&back.maps["a:town"].map, &back.assets["a:props"].model);
        assert!(matches!(model, Model::Tileset(tileset) if Arc::ptr_eq(tileset, &map.tilesets[0])));
        assert!(Arc::ptr_eq(&map.layers[0].groups[0], &map.layers[1].groups[0]));
    }
}

#[test]
fn noisy_ground_comes_back_and_takes_under_a_third_of_its_memory() {
    let (mut tiles, mut dice) = (TileLayer::new(), Dice(3));
    tiles
        .set_area(MapRect::new(MapCell::new(-64, -64), 128, 128), (0..).map(|_| Some(tile(dice.below(200)))));
    let pack = pack_of(|map| map.layers.push(Layer::new("", tiles)));
    let bytes = pack.to_bytes().unwrap();
    assert!(bytes.len() < 128 * 128 * 4 / 3, "{}", bytes.len());
    assert_eq!(read(&bytes).unwrap(), pack);
}

#[test]
fn a_map_changed_anywhere_never_panics_or_takes_much_memory() {
    let (sound, mut accepted) = (sections_of(&pack_of(town)), 0);
    for (section, (_, body)) in sound.iter().enumerate().filter(|(_, (kind, _))| kind[0] == b'T') {
        for (at, value) in (0..body.len()).flat_map(|at| [body[at] ^ 1, 0x7f, 0xff].map(|value| (at, value)))
        {
            let (mut changed, mut outcome) = (sound.clone(), None);
            changed[section].1[at] = value;
            let bytes = sealed(&changed);
            let memory = allocation_counter::measure(|| outcome = read(&bytes).ok());
            assert!(memory.bytes_max < 32 * bytes.len() as u64, "{memory:?}");
            let Some(pack) = outcome else { continue };
            accepted += 1;
            assert!(read(&pack.to_bytes().unwrap()).is_ok());
            let everywhere = WorldRect::new(-1e30, -1e30, 2e30, 2e30);
            assert!(pack.maps.values().all(|it| it.map.colliders_in(everywhere).count() < 9));
        }
    }
    assert!(accepted > 100, "the changes should reach past the checksums");
}

#[test]
fn chunks_and_groups_are_limited() {
    let bytes = pack_of(town).to_bytes().unwrap();
    let refusal = |lower: fn(&mut Limits)| {
        let mut limits = Limits::default();
        lower(&mut limits);
        Pack::from_bytes("a", &bytes, &limits).unwrap_err().to_string()
    };
    assert!(refusal(|limits| limits.map_cells = 2047).contains("cells in a map"));
    assert!(refusal(|limits| limits.nesting_depth = 1).contains("levels of groups"));
}

#[test]
fn what_a_map_names_must_be_there() {
    let refusal = |edit: fn(&mut Pack)| {
        let mut pack = pack_of(town);
        edit(&mut pack);
        pack.to_bytes().unwrap_err().message().to_owned()
    };
    assert!(refusal(|pack| _ = pack.assets.remove("a:props")).contains("missing tileset"));
    assert!(refusal(|pack| _ = pack.assets.remove("a:sky")).contains("missing sprite"));
    assert!(
        refusal(|pack| pack.maps.values_mut().for_each(|it| it.tilesets.clear())).contains("one id for each")
    );
    assert!(
        refusal(|pack| _ = pack.maps.insert("a:sky".into(), pack.maps["a:town"].clone()))
            .contains("two kinds")
    );
    assert!(pack_of(|map| map.parallax_origin.x = f32::NAN).to_bytes().is_err());

    let mut sections = sections_of(&pack_of(town));
    sections.retain(|(kind, _)| kind != b"TILE");
    assert_eq!(read(&sealed(&sections)).unwrap_err().code(), codes::INVALID_PACK);
}
