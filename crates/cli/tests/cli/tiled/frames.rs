use std::fs;

use serde_json::{Value, json};
use sprigg::grid::PixelSize;
use sprigg::pixels::{Color, Image};

use super::Project;
use crate::picture;

#[test]
fn a_collection_keeps_its_ids_and_sizes() {
    let project = Project::new();
    project.run("import src/sets/props.tsx --namespace game", 0);
    project.run("bake --out game.sprigg", 0);
    for (number, path) in ["src/sets/props.tsx", "graphics", "game.sprigg"].into_iter().enumerate() {
        project.run(&format!("frames {path} --out {number}"), 0);
        assert_eq!(project.files(&number.to_string()), ["0002.png", "0007.png"]);
        let sky = Image::filled(PixelSize::new(5, 3), Color::rgb(0, 0, 200));
        assert_eq!(picture(&project.path().join(format!("{number}/0007.png"))), sky);
    }
    project.run("preview src/sets/props.tsx --clip tile-7 --out props.apng", 0);
    assert!(project.run("preview src/sets/props.tsx --out src/art/sky.png", 1).1.contains("is an input"));
}

#[test]
fn a_folder_packs_its_tilesets_and_not_its_maps() {
    let project = Project::new();
    project.write("src/Menu.tsx", "export const Menu = () => <map/>;");
    project.run("pack src --out atlas.json", 0);
    let atlas: Value = serde_json::from_slice(&fs::read(project.path().join("atlas.json")).unwrap()).unwrap();
    let tiles = ["cave/0000", "cave/0001", "cave/0002", "cave/0003", "props/0002", "props/0007"];
    assert!(atlas["frames"].as_object().unwrap().keys().cloned().eq(tiles.map(|it| format!("sets/{it}"))));
    assert_eq!(atlas["animations"]["sets/props/tile-7"], json!(["sets/props/0007", "sets/props/0002"]));
}

#[test]
fn a_map_is_sent_to_render() {
    let project = Project::new();
    project.run("import src/maps/one.tmx --namespace game", 0);
    for arguments in [
        "frames src/maps/one.tmx --out x",
        "frames graphics --asset game:one --out x",
        "preview src/maps/one.tmx --out x.png",
        "pack src/maps/one.tmx --out x.json",
    ] {
        assert!(project.run(arguments, 1).1.contains("`sprigg render`"), "{arguments}");
    }
}
