//! Objects, templates and properties.

use sprigg_grid::{Anchor, Angle, TileFlip, WorldPoint, WorldRect};
use sprigg_import::codes::INVALID_TILED;
use sprigg_tilemap::{Map, Object, ObjectId, Properties, Property, Shape};

use crate::fixtures::{GROUND, ODD_XML, map, open, read, tree};

fn object(map: &Map, id: u32) -> &Object {
    map.object(ObjectId(id)).unwrap().1
}

fn properties<const N: usize>(pairs: [(&str, Property); N]) -> Properties {
    pairs.into_iter().map(|(name, value)| (name.into(), value)).collect()
}

#[test]
fn shapes_are_turned_to_y_up() {
    let map = read(ODD_XML).unwrap().map;
    let door = object(&map, 1);
    assert_eq!((&*door.name, &*door.class, door.visible), ("door", "exit", false));
    assert_eq!((door.position, door.rotation), (WorldPoint::new(4.0, -6.0), Angle::from_degrees(-90.0)));
    assert_eq!(door.shape, Shape::Rectangle(WorldRect::new(0.0, -12.0, 10.0, 12.0)));
    assert_eq!(object(&map, 2).shape, Shape::Ellipse(WorldRect::new(0.0, -2.0, 4.0, 2.0)));
    assert_eq!(
        (&object(&map, 3).shape, object(&map, 3).position),
        (&Shape::Point, WorldPoint::new(2.5, -3.25))
    );
    assert_eq!(object(&map, 4).shape, Shape::Polyline(vec![WorldPoint::ZERO, WorldPoint::new(3.0, -4.5)]));
    let Shape::Text { text, .. } = &object(&map, 5).shape else { panic!() };
    assert_eq!(
        (&*text.text, &*text.family, text.size, text.align),
        ("Two\nlines", "Serif", 9.0, Anchor::CenterRight)
    );
    assert_eq!([text.wrap, text.bold, text.italic, text.kerning], [true, true, false, false]);
}

#[test]
fn a_tile_object_follows_its_tilesets_alignment_and_scaled_offset() {
    let map = read(ODD_XML).unwrap().map;
    let Shape::Tile { tile, rect } = object(&map, 6).shape else { panic!() };
    assert_eq!((tile.flip(), rect), (TileFlip::HORIZONTAL, WorldRect::new(-4.0, -1.0, 16.0, 8.0)));
}

#[test]
fn isometric_shapes_lie_on_the_ground_and_tiles_stand_on_it() {
    let objects = r#"<objectgroup><object id="1" x="8" y="0" width="8" height="8"/><object id="2" gid="1" x="16" y="8"/></objectgroup>"#;
    let file = map(&[GROUND, objects].concat()).replace("orthogonal", "isometric").replacen(
        "tilewidth=\"8",
        "tilewidth=\"16",
        1,
    );
    let map = read(file).unwrap().map;
    assert_eq!(object(&map, 1).bounds(), map.projection.cell_bounds(sprigg_grid::MapCell::new(1, 0)));
    assert_eq!(object(&map, 2).bounds(), WorldRect::new(20.0, -12.0, 8.0, 8.0));
}

#[test]
fn a_template_gives_what_the_object_does_not_say() {
    let map = read(ODD_XML).unwrap().map;
    let summary = |id| {
        let Object { name, class, shape: Shape::Tile { tile, rect }, properties, .. } = object(&map, id)
        else {
            panic!()
        };
        assert_eq!((&**class, tile.tileset().0, &properties["locked"]), ("loot", 1, &Property::Bool(true)));
        (&**name, tile.cell().0, rect.size().y, properties["gold"].clone())
    };
    assert_eq!(summary(7), ("chest", 7, 10.0, Property::Integer(5)));
    assert_eq!(summary(8), ("mimic", 0, 4.0, Property::Integer(0)));
}

#[test]
fn a_json_template_may_bring_a_tileset_that_the_map_lacks() {
    let template = r#"{"object":{"gid":12,"class":"loot"},"tileset":{"firstgid":5,"source":"props.tsx"},"type":"template"}"#;
    let file = map(&format!(r#"{GROUND}<objectgroup><object id="1" template="parts\a.tj"/></objectgroup>"#));
    let imported = open(&tree(file).with("parts/a.tj", template.as_bytes()), "main").unwrap();
    let Shape::Tile { tile, rect } = object(&imported.map, 1).shape else { panic!() };
    assert_eq!((tile.tileset().0, tile.cell().0, rect), (1, 7, WorldRect::new(0.0, 0.0, 6.0, 10.0)));
    assert_eq!((imported.first_gids, imported.warnings.len()), (vec![1, 9], 0));
}

#[test]
fn properties_keep_their_types() {
    let expected = properties([
        ("boss", Property::Object(7)),
        ("dark", Property::Bool(true)),
        ("fog", Property::Color([255, 128, 0, 64].into())),
        ("gravity", Property::Float(-9.5)),
        ("lives", Property::Integer(-3)),
        ("music", Property::File("parts/tune.ogg".into())),
        ("sign", Property::String("Keep <out>\n\"café\"".into())),
    ]);
    assert_eq!(read(ODD_XML).unwrap().map.properties, expected);
}

#[test]
fn classes_and_lists_nest() {
    let xml = map(r#"<properties><property name="hero" type="class" propertytype="Actor"><properties>
        <property name="body" type="class"><properties><property name="mass" type="float" value="1.5"/></properties></property>
        <property name="hp" type="int" value="3"/></properties></property>
        <property name="keys" type="list"><item type="bool" value="true"/><item value="b"/></property></properties>"#);
    let json = r#"{"width":1,"height":1,"tilewidth":8,"tileheight":8,"layers":[],"properties":[
        {"name":"hero","type":"class","propertytype":"Actor","value":{"body":{"mass":1.5},"hp":3}},
        {"name":"keys","type":"list","value":[{"type":"bool","value":true},{"type":"string","value":"b"}]}]}"#;
    let body = Property::Map(properties([("mass", Property::Float(1.5))]));
    let expected = properties([
        ("hero", Property::Map(properties([("body", body), ("hp", Property::Integer(3))]))),
        ("keys", Property::List(vec![Property::Bool(true), Property::String("b".into())])),
    ]);
    assert_eq!([&xml, json].map(|file| read(file).unwrap().map.properties), [expected.clone(), expected]);
}

#[test]
fn a_blank_value_is_zero_and_a_wrong_one_stays_text() {
    let list = r#"<property name="a" type="color" value=""/><property name="b" type="int" value="many"/>"#;
    let imported = read(map(&format!("<properties>{list}</properties>"))).unwrap();
    let expected =
        properties([("a", Property::Color([0; 4].into())), ("b", Property::String("many".into()))]);
    assert_eq!((imported.map.properties, imported.warnings.len()), (expected, 1));
}

#[test]
fn an_object_whose_measures_overflow_is_refused() {
    let far = r#"<objectgroup><object x="3e38" y="-3e38"/></objectgroup>"#;
    let in_map =
        map(far).replace("orthogonal", "isometric").replace(r#"tileheight="8""#, r#"tileheight="2""#);
    let on_tile = map(&format!(
        r#"<tileset firstgid="1" tilewidth="8" tileheight="8"><grid orientation="isometric" width="8" height="2"/>
        <image source="ground.png"/><tile id="0">{far}</tile></tileset>
        <objectgroup><object gid="1"/></objectgroup>"#
    ));
    let shifted = GROUND.replace("<image", r#"<tileoffset x="99" y="0"/><image"#);
    let stretched = map(&format!("{shifted}\n<objectgroup><object gid='1' width='3e38'/></objectgroup>"));
    for (file, line) in [(in_map, 2), (on_tile, 3), (stretched, 3)] {
        let report = read(file).unwrap_err();
        let problem = report.iter().next().unwrap();
        assert_eq!((report.codes(), problem.line()), (vec![INVALID_TILED], Some(line)), "{report}");
        assert!(problem.message().contains("position or size is too large"), "{report}");
    }
    assert!(read(map(far)).is_ok());
}
