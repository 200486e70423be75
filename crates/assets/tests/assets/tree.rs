//! Small trees in memory.

use serde_json::{Value, json};
use sprigg_assets::{Loader, Packing, Prepared};
use sprigg_pixels::Color;
use sprigg_source::{Memory, Source};

/// Red in the top-left pixel, and clear elsewhere.
pub(crate) fn png(width: u32, height: u32) -> Vec<u8> {
    sprigg_testing::png(width, height, |x, y| if x + y == 0 { Color::rgb(255, 0, 0) } else { Color::CLEAR })
}

pub(crate) fn bytes(value: &Value) -> Vec<u8> {
    serde_json::to_vec_pretty(value).unwrap()
}

pub(crate) fn index(documents: &[&str]) -> Vec<u8> {
    bytes(&json!({ "version": "2.0", "manifests": documents }))
}

/// A grid of 1 x 1 cells.
pub(crate) fn entry(texture: &str, rows: u32, columns: u32) -> Value {
    json!({ "texture": texture, "grid": {
        "origin": { "x": 0, "y": 0 }, "frame": { "width": 1, "height": 1 }, "spacing": { "x": 0, "y": 0 },
        "rows": rows, "columns": columns, "cell_order": "row-major",
    } })
}

/// The sprite `game:hero` and the tileset `game:ground`.
pub(crate) fn art() -> Value {
    json!({
        "$schema": "schema.json", "asset_class": "sprite-tileset", "version": "2.0", "namespace": "game",
        "defaults": { "sprite": { "pivot": { "x": 0.5, "y": 1 } }, "tileset": { "pivot": { "x": 0, "y": 0 } } },
        "sprites": { "hero": entry("textures/hero.png", 2, 2) },
        "tilesets": { "ground": entry("textures/ground.png", 1, 2) },
    })
}

/// One program, and materials that use it.
pub(crate) fn shaders(program: &str, materials: &[&str]) -> Vec<u8> {
    let material = |name| {
        json!({
            "name": name, "program": format!("fx:{program}"), "vertex_layout": "position3_uv2",
            "topology": "triangle_strip", "parameters": [{ "key": "image", "type": "sampler2d" }],
            "bindings": { "spy": { "name": name } },
        })
    };
    bytes(&json!({
        "asset_class": "shader", "version": "2.0", "namespace": "fx",
        "programs": [{ "name": program, "stages": { "vertex": "a.vert", "fragment": "a.frag" } }],
        "materials": materials.iter().map(material).collect::<Vec<_>>(),
    }))
}

/// [`art`], the program `fx:main`, the material `fx:glow`, and a PNG that nothing names.
pub(crate) fn tree() -> Memory {
    Memory::new()
        .with("graphics-manifests.json", index(&["art.json"]))
        .with("art.json", bytes(&art()))
        .with("textures/hero.png", png(2, 2))
        .with("textures/ground.png", png(2, 1))
        .with("ui/Logo.PNG", png(3, 1))
        .with("shaders/graphics-manifests.json", index(&["fx.json"]))
        .with("fx.json", shaders("main", &["glow"]))
        .with("a.vert", b"vertex 1")
        .with("a.frag", b"fragment 1")
}

/// [`tree`], with the hero drawn by `fx:glow`.
pub(crate) fn glowing_tree() -> Memory {
    let mut art = art();
    art["sprites"]["hero"]["shader"] = "fx:glow".into();
    tree().with("art.json", bytes(&art))
}

/// For tests of images and textures as the files have them.
pub(crate) fn unpacked(tree: impl Source + 'static) -> Loader {
    Loader::new(tree).packing(Packing::off())
}

/// Without packing.
pub(crate) fn prepare(tree: Memory) -> Prepared {
    unpacked(tree).prepare().unwrap()
}
