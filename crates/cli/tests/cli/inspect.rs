use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::tree::Tree;
use crate::{run, sprigg};

fn kinds(tree: &Value) -> Vec<&str> {
    assert_eq!(tree["kind"], "tree");
    tree["assets"].as_array().unwrap().iter().map(|asset| asset["kind"].as_str().unwrap()).collect()
}

#[test]
fn a_sheet_as_json() {
    let frame = |x| {
        json!({"name": null, "duration_ms": null, "size": [8, 12], "rect": [x, 0, 8, 12], "pivot": [0.5, 1.0],
        "page": 0, "turned": false, "trim": null, "marks": []})
    };
    assert_eq!(
        Tree::new().json("inspect graphics --asset game:hero", 0),
        json!({
            "kind": "sheet", "id": "game:hero", "document": "graphics/hero.json",
            "description": "Bold\u{1b}[31m\u{9b}", "texture": "hero.png", "material": "game:hero",
            "pivot": [0.5, 1.0],
            "grid": {"origin": [0, 0], "cell_size": [8, 12], "spacing": [1, 0], "rows": 1, "columns": 2},
            "views": [], "orientations": [{"name": "left", "cell": 1}],
            "directions": 1, "state": null, "action": null, "offsets": null, "motions": null,
            "frames": [frame(0), frame(9)], "slices": [],
            "format": "manifest", "files": [], "pages": [], "data": null,
            "clips": [{
                "name": "blink", "facing": null, "frames": [1, 0], "durations_ms": [50, 70], "loop": false,
                "order": null, "repeat": 1, "data": null, "description": null,
            }],
        })
    );
}

#[test]
fn a_tileset_as_json() {
    let ground = Tree::new().json("inspect graphics --asset game:ground", 0);
    let fields = ["kind", "tile_size", "tiles", "columns", "animations", "rules"].map(|key| &ground[key]);
    assert_eq!(json!(fields), json!(["tileset", [4, 4], 6, 3, [], []]));
    assert_eq!(ground["views"][0]["description"], "The rim");

    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let (out, _) = run(&mut sprigg(&repository, "inspect graphics --asset island:ground --json"), 0);
    let ground: Value = serde_json::from_str(&out).unwrap();
    let written = fs::read(repository.join("graphics/definitions/ground.json")).unwrap();
    let written = &serde_json::from_slice::<Value>(&written).unwrap()["tilesets"]["ground"];
    assert_eq!(ground["rules"][0]["name"], "ground");
    assert_eq!(ground["rules"][0]["type"], written["autotiles"]["ground"]["type"]);
    assert_eq!(
        ground["animations"].as_array().unwrap().len(),
        written["animations"].as_object().unwrap().len()
    );
}

#[test]
fn a_material_may_share_a_sprites_id() {
    let tree = Tree::new();
    assert!(tree.run("inspect graphics --asset game:hero", 0).1.contains("--kind material"));
    let material = tree.json("inspect graphics --asset game:hero --kind material", 0);
    assert_eq!(material["program"], "game:flat");
    assert_eq!(
        material["parameters"][0],
        json!({"key": "glow", "type": "float", "semantic": "custom", "required": true, "default": 0.1})
    );
    tree.run("inspect graphics --asset game:hero --kind program", 1);
}

#[test]
fn a_tree_an_index_and_a_document_list_their_assets() {
    let tree = Tree::new();
    assert_eq!(kinds(&tree.json("inspect graphics", 0)), ["program", "material", "sheet", "tileset"]);
    assert_eq!(kinds(&tree.json("inspect graphics/graphics-manifests.json", 0)), ["sheet", "tileset"]);
    assert_eq!(kinds(&tree.json("inspect graphics/fx/graphics-manifests.json", 0)), ["program", "material"]);
    assert_eq!(kinds(&tree.json("inspect graphics/ground.json", 0)), ["tileset"]);
}

#[test]
fn a_missing_image_is_only_a_warning() {
    let tree = Tree::new();
    fs::remove_file(tree.file("hero.png")).unwrap();
    for path in ["graphics", "graphics/graphics-manifests.json", "graphics/hero.json"] {
        let (out, err) = tree.run(&format!("inspect {path} --asset game:hero"), 0);
        assert!(out.starts_with("game:hero (sheet): 2 frames of 8 x 12, 1 clip\n"), "{out}");
        assert!(out.contains("blink  frames 1, 0  50, 70 ms, once"), "{out}");
        assert!(err.contains("hero.png` does not exist") && !err.contains("error"), "{err}");
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let tree = Tree::new();
    for form in ["", "--json"] {
        let (out, _) = tree.run(&format!("inspect graphics --asset game:hero {form}"), 0);
        assert!(out.contains("Bold") && !out.contains(['\u{1b}', '\u{9b}']), "{out:?}");
    }
}

#[test]
fn what_cannot_be_described_is_an_error() {
    let tree = Tree::new();
    tree.edit("fx/shaders.json", r#""float""#, r#""flaot""#);
    for (arguments, expected) in [
        ("graphics", "did you mean `float`?"),
        ("graphics/hero.json --asset hero", "did you mean `game:hero`?"),
        (
            "graphics/fx/flat.vert",
            "is not a sprite sheet, an image, a font, a map, a tileset, a graphics tree or a manifest",
        ),
        ("nowhere", "does not exist"),
    ] {
        let (out, err) = tree.run(&format!("inspect {arguments}"), 1);
        assert!(out.is_empty() && err.contains(expected), "{err}");
    }
}
