//! What classes, templates and tiles pass on.

use serde_json::{Value, json};
use sprigg_grid::CellIndex;
use sprigg_import::{ImportedMap, codes};
use sprigg_pixels::Color;
use sprigg_tilemap::{Properties, Property, Shape};

use crate::fixtures::*;

fn class(name: &str, uses: &[&str], members: &Value) -> Value {
    json!({"type": "class", "name": name, "useAs": uses, "members": members})
}

fn int(name: &str, value: i32) -> Value {
    json!({"name": name, "type": "int", "value": value})
}

fn project(types: &[Value]) -> Vec<u8> {
    json!({"folders": ["levels"], "propertyTypes": types}).to_string().into_bytes()
}

fn own(pairs: &[(&str, i32)]) -> String {
    let one =
        |(name, value): &(&str, i32)| format!(r#"<property name="{name}" type="int" value="{value}"/>"#);
    format!("<properties>{}</properties>", pairs.iter().map(one).collect::<String>())
}

fn ints(pairs: &[(&str, i32)]) -> Properties {
    pairs.iter().map(|&(name, value)| (name.into(), Property::Integer(value.into()))).collect()
}

fn in_project(types: &[Value], file: &str) -> ImportedMap {
    let files =
        tree("").with("game.tiled-project", project(types)).with("levels/deep/a", file.as_bytes().to_vec());
    open(&files, "levels/deep/a").unwrap()
}

#[test]
fn an_object_looks_to_itself_its_template_its_tile_and_then_its_class() {
    let members = json!(["a", "b", "c", "d"].map(|name| int(name, 4)));
    let types =
        [class("Chest", &["object", "tile"], &members), class("Rock", &["tile"], &json!([int("e", 5)]))];
    let tiles = format!(
        r#"<tileset tilewidth="8" tileheight="8">{}<image source="ground.png"/>
        <tile id="0" type="Chest">{}</tile><tile id="1" type="Rock"/></tileset>"#,
        own(&[("z", 0)]),
        own(&[("a", 3), ("b", 3), ("c", 3)])
    );
    let template = format!(
        r#"<template><tileset firstgid="1" source="t.tsx"/><object gid="1">{}</object></template>"#,
        own(&[("a", 2), ("b", 2)])
    );
    let objects = format!(
        r#"<tileset firstgid="1" source="t.tsx"/><objectgroup><object template="t.tx" gid="0">{}</object>
        <object gid="2"/><object gid="1" type="Other"/></objectgroup>"#,
        own(&[("a", 1)])
    );
    let files = tree(map(&objects)).with("t.tsx", tiles.into_bytes()).with("t.tx", template.into_bytes());
    let map = open(&files.with("game.tiled-project", project(&types)), "main").unwrap().map;
    let found: Vec<_> = map.objects().map(|(_, it)| (it.class.as_str(), it.properties.clone())).collect();
    let from_tile = ints(&[("a", 3), ("b", 3), ("c", 3)]);
    assert_eq!(
        found,
        [
            ("Chest", ints(&[("a", 1), ("b", 2), ("c", 3), ("d", 4)])),
            ("Rock", ints(&[])),
            ("Other", from_tile)
        ]
    );
    assert_eq!(map.tilesets[0].tile_data(CellIndex(1)).unwrap().properties, ints(&[("e", 5)]));
}

#[test]
fn members_take_their_types_and_defaults_at_every_depth() {
    let types = [
        class(
            "Door",
            &["property"],
            &json!([
                {"name": "lock", "type": "class", "propertyType": "Lock", "value": {"pins": 7}},
                {"name": "tint", "type": "color", "value": ""},
                {"name": "speed", "type": "float", "value": 1},
                {"name": "sound", "type": "file", "value": "sounds/creak.ogg"},
            ]),
        ),
        class("Lock", &[], &json!([int("pins", 5), int("turns", 1), int("wear", 0)])),
        json!({"name": "Keys", "values": ["red", "blue"], "valuesAsFlags": true, "storageType": "int"}),
    ];
    let door = json!({"name": "door", "type": "class", "propertytype": "Door", "value": {"lock": {"wear": 9}, "tint": "#ff102030", "speed": 2}});
    let file = json!({"type": "map", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "class": "Door", "properties": [door]});
    let read = in_project(&types, &file.to_string());
    let expected = [
        ("lock", Property::Map(ints(&[("pins", 7), ("turns", 1), ("wear", 9)]))),
        ("tint", Property::Color(Color::rgb(16, 32, 48))),
        ("speed", Property::Float(2.0)),
        ("sound", Property::File("../../sounds/creak.ogg".into())),
    ];
    let door = Property::Map(expected.map(|(name, value)| (name.into(), value)).into());
    assert_eq!(read.map.properties, [("door".into(), door)].into());
    assert_eq!(read.map.enums["Keys"].names(&Property::Integer(2)), ["blue"]);
    assert_eq!(read.files, ["levels/deep/a", "game.tiled-project"]);
    assert!(read.named_files.contains(&"sounds/creak.ogg".into()));
}

#[test]
fn a_project_serves_what_lies_beneath_it_and_is_needed_only_by_what_uses_it() {
    let file = |name: &str| json!([{"name": "sound", "type": "file", "value": name}]);
    let types = [class("A", &["layer"], &file("a.txt")), class("B", &["layer"], &file("b.txt"))];
    let with = |project: Vec<u8>, path: &str, class: &str| {
        let file = map(&format!(r#"<objectgroup class="{class}"/>"#)).into_bytes();
        let files = tree("").with("game.tiled-project", project).with(path, file);
        files.with("a.txt", b"a".as_slice()).with("b.txt", b"b".as_slice())
    };
    let (formats, limits) = (sprigg_import::Formats::new(), sprigg_source::Limits::default());
    for path in ["a", "sets/a", "levels/b/c/a", "other/b/a"] {
        let files = with(project(&types), path, "A");
        let read = open(&files, path).unwrap();
        assert_eq!(read.map.layers[0].properties.len(), 1, "{path}");
        assert_eq!(
            (&read.files[1..], &*read.named_files),
            (&["game.tiled-project".into()][..], &["a.txt".into()][..])
        );
        assert_eq!(sprigg_import::Importer::new(&formats, &files, &limits).links(path).0, ["a.txt"]);
    }
    assert_eq!(open(&with(project(&types), "a", "Other"), "a").unwrap().files, ["a"]);
    assert_eq!(open(&with(b"{".into(), "a", "A"), "a").unwrap().warnings.codes(), [codes::ODD_TILED]);
    assert!(open(&with(b"{".into(), "a", ""), "a").unwrap().warnings.is_empty());
}

#[test]
fn classes_cannot_hold_themselves_or_multiply_without_bound() {
    let member = |name: String, class: String| json!({"name": name, "type": "class", "propertyType": class, "value": {}});
    let (file, uses) = (map(r#"<objectgroup class="0"/>"#), ["layer"]);
    let circle = in_project(&[class("0", &uses, &json!([member("a".into(), "0".into())]))], &file);
    assert!(circle.warnings.to_string().contains("within itself"));

    let wide = |level: u32| {
        class(
            &level.to_string(),
            &uses,
            &(0..9).map(|at| member(format!("m{at}"), (level + 1).to_string())).collect(),
        )
    };
    let files = tree(&file).with("game.tiled-project", project(&(0..12).map(wide).collect::<Vec<_>>()));
    let mut limits = sprigg_source::Limits::default();
    limits.document_values = 10_000;
    let refused =
        sprigg_import::read_tiled_map(&files, "main", &sprigg_import::TiledOptions::default(), &limits);
    assert_eq!(refused.unwrap_err().codes(), [sprigg_source::codes::LIMIT_EXCEEDED]);
}

#[test]
fn a_template_gives_both_sides_a_blank_name_and_paths_that_still_lead_there() {
    let template = r#"<template><object name="gate" width="4" height="6" opacity="0.5"><capsule/>
        <properties><property name="to" type="file" value="next.tmx"/></properties></object></template>"#;
    let tiles = r#"<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="ground.png"/>
        <tile id="0"><objectgroup><object template="parts/gate.tx"/></objectgroup></tile></tileset>"#;
    let file = map(&format!(
        r#"{tiles}<objectgroup><object template="parts/gate.tx" name="" width="9"/></objectgroup>"#
    ));
    let map = open(&tree(file).with("parts/gate.tx", template.as_bytes()), "main").unwrap().map;
    let placed = map.objects().next().unwrap().1;
    assert_eq!(placed.opacity, 0.5);
    for object in [placed, &map.tilesets[0].tile_data(CellIndex(0)).unwrap().collision[0]] {
        assert_eq!(
            (&*object.name, &object.shape),
            ("gate", &Shape::Capsule(sprigg_grid::WorldRect::new(0.0, -6.0, 4.0, 6.0)))
        );
        assert_eq!(object.properties["to"], Property::File("parts/next.tmx".into()));
    }
}
