//! What a Tiled file's properties name comes along.

use sprigg_edit::IfTaken::{Refuse, Replace};
use sprigg_edit::codes::ID_TAKEN;

use crate::{Project, atlas, map, naming, png, tileset};

#[test]
fn a_property_is_followed_wherever_it_stands() {
    let project = Project::new();
    let class = format!(
        r#"<properties><property name="c" type="class">{}</property></properties>"#,
        naming("class.txt")
    );
    let list = r#"<properties><property name="l" type="list"><item type="file" value="item.txt"/></property></properties>"#;
    let layers = format!(
        r#"{}<group>{}<objectgroup>{}<object id="1">{}</object><object id="2" template="../kit/door.tx">{class}</object>
        <object id="3">{list}</object></objectgroup></group>"#,
        naming("map.txt"),
        naming("group.txt"),
        naming("layer.txt"),
        naming("object.txt"),
    );
    let tile = format!(
        r#"{}<tile id="0">{}<objectgroup><object>{}</object></objectgroup></tile>"#,
        naming("set.txt"),
        naming("tile.txt"),
        naming("shape.txt")
    );
    project.put("art/maps/m.tmx", map("../kit/t.tsx", &layers)).put("art/kit/t.tsx", tileset("t.png", &tile));
    project
        .put("art/kit/t.png", png(1))
        .put("art/kit/door.tx", format!("<template><object>{}</object></template>", naming("door.txt")));
    let named =
        "kit/door kit/set kit/shape kit/tile maps/class maps/group maps/item maps/layer maps/map maps/object";
    for name in named.split(' ').chain(["maps/unnamed"]) {
        project.put(&format!("art/{name}.txt"), name);
    }
    assert!(project.try_import("art/maps/m.tmx", Refuse).unwrap().warnings.is_empty());
    let files = project.files();
    assert!(named.split(' ').all(|name| files[&format!("n/m/{name}.txt")] == name.as_bytes()));
    assert_eq!(files.len(), 15);
}

#[test]
fn a_class_in_json_has_no_types_so_its_paths_are_tried() {
    let project = Project::new();
    let map = r#"{"orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [],
        "properties": [{"name": "text", "type": "string", "value": "text.txt"},
        {"name": "c", "type": "class", "value": {"title": "Cave", "inner": {"sky": "sky.png"}}}]}"#;
    project.put("m.tmj", map).put("sky.png", png(1)).put("text.txt", "");
    assert!(project.try_import("m.tmj", Refuse).unwrap().warnings.is_empty());
    assert_eq!(project.copies(), "m/m.tmj m/sky.png");
}

#[test]
fn a_file_that_is_named_brings_its_own() {
    let project = Project::new();
    project
        .put("one.tmx", map("t.tsx", &naming("far/two.tmx")))
        .put("t.tsx", tileset("t.png", ""))
        .put("t.png", png(1));
    let back = format!("{}<objectgroup>{}</objectgroup>", naming("../one.tmx"), naming("hero.json"));
    project.put("far/two.tmx", map("u.tsx", &back)).put("far/u.tsx", tileset("u.png", &naming("spawn.tx")));
    project.put(
        "far/spawn.tx",
        r#"<template><tileset firstgid="1" source="v.tsx"/><object gid="1"/></template>"#,
    );
    project.put("far/hero.json", atlas("h.png")).put("far/v.tsx", tileset("v.png", ""));
    project.put("far/u.png", png(2)).put("far/h.png", png(3)).put("far/v.png", png(4));
    assert_eq!(project.import("one.tmx", Refuse), "one");
    let far = "h.png hero.json spawn.tx two.tmx u.png u.tsx v.png v.tsx"
        .split(' ')
        .map(|it| format!("one/far/{it} "));
    assert_eq!(project.copies(), far.collect::<String>() + "one/one.tmx one/t.png one/t.tsx");
    project.import("far/two.tmx", Refuse);
    assert_eq!(project.path_of("two"), "n/one/far/two.tmx");
}

#[test]
fn a_file_that_cannot_come_is_named() {
    for (value, is_named) in
        [("gone.png", true), ("/home/a.png", true), ("C:/a.png", true), ("", false), (".", false)]
    {
        let project = Project::new();
        project
            .put("m.tmx", map("t.tsx", &naming(value)))
            .put("t.tsx", tileset("t.png", ""))
            .put("t.png", png(1));
        let warnings = project.try_import("m.tmx", Refuse).unwrap().warnings;
        assert_eq!(
            warnings.to_string().contains(&format!("`{value}` is left behind")),
            is_named,
            "{warnings}"
        );
    }
}

#[test]
fn importing_again_brings_what_is_lacking_and_notices_what_has_changed() {
    let project = Project::new();
    project
        .put("m.tmx", map("t.tsx", &naming("sky.png")))
        .put("t.tsx", tileset("t.png", ""))
        .put("t.png", png(1));
    project.import("m.tmx", Refuse);
    project.put("sky.png", png(2)).import("m.tmx", Refuse);
    assert_eq!(project.files()["n/m/sky.png"], png(2));
    assert_eq!(project.put("sky.png", png(3)).try_import("m.tmx", Refuse).unwrap_err().codes(), [ID_TAKEN]);
    project.import("m.tmx", Replace);
    assert_eq!(project.files()["n/m/sky.png"], png(3));
}
