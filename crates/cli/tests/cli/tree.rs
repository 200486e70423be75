//! A small tree of every kind of asset, for tests to describe and to break.

use std::fs;
use std::path::PathBuf;

use serde_json::Value;
use sprigg::grid::PixelSize;
use sprigg::pixels::{Color, Image};
use tempfile::TempDir;

const INDEX: &str = r#"{"version": "2.0", "manifests": ["hero.json", "ground.json"]}"#;
const SHADER_INDEX: &str = r#"{"version": "2.0", "manifests": ["fx/shaders.json"]}"#;

const HEADER: &str = r#""$schema": "s.json", "asset_class": "sprite-tileset", "version": "2.0", "namespace": "game",
"defaults": {"sprite": {"pivot": {"x": 0.5, "y": 1}}, "tileset": {"pivot": {"x": 0, "y": 0}}}"#;

const HERO: &str = r#""sprites": {"hero": {
"description": "Bold\u001b[31m\u009b",
"texture": "hero.png", "shader": "game:hero",
"grid": {"origin": {"x": 0, "y": 0}, "frame": {"width": 8, "height": 12}, "spacing": {"x": 1, "y": 0},
"rows": 1, "columns": 2, "cell_order": "row-major"},
"orientations": {"left": {"index": 1}},
"animations": {"blink": {"frames": [{"cell": {"index": 1}, "duration_ms": 50}, {"cell": {"index": 0}, "duration_ms": 70}], "loop": false}}
}}"#;

const GROUND: &str = r#""tilesets": {"ground": {
"texture": "ground.png",
"grid": {"origin": {"x": 0, "y": 0}, "frame": {"width": 4, "height": 4}, "spacing": {"x": 0, "y": 0},
"rows": 2, "columns": 3, "cell_order": "row-major"},
"views": {"edge": {"row": 1, "column": 0, "rows": 1, "columns": 3, "description": "The rim"}}
}}"#;

const SHADERS: &str = r#"{"$schema": "s.json", "asset_class": "shader", "version": "2.0", "namespace": "game",
"programs": [{"name": "flat", "stages": {"vertex": "fx/flat.vert", "fragment": "fx/flat.frag"}}],
"materials": [{"name": "hero", "program": "game:flat",
"vertex_layout": "position3_uv2", "topology": "triangle_strip",
"parameters": [{"key": "glow", "type": "float", "default": 0.1}, {"key": "image", "type": "sampler2d"}],
"bindings": {"opengl": {"attributes": {"position": "p", "texcoord": "t"}, "parameters": {"glow": "g", "image": "i"}}}}]}"#;

pub(crate) struct Tree(TempDir);

impl Tree {
    pub(crate) fn new() -> Self {
        let tree = Self(tempfile::tempdir().unwrap());
        fs::create_dir_all(tree.file("fx")).unwrap();
        let png = sprigg::import::encode_png(&Image::filled(PixelSize::new(17, 12), Color::CLEAR)).unwrap();
        for (name, bytes) in [
            ("graphics-manifests.json", INDEX.as_bytes()),
            ("hero.json", format!("{{{HEADER},\n{HERO}}}").as_bytes()),
            ("ground.json", format!("{{{HEADER},\n{GROUND}}}").as_bytes()),
            ("hero.png", &png),
            ("ground.png", &png),
            ("fx/graphics-manifests.json", SHADER_INDEX.as_bytes()),
            ("fx/shaders.json", SHADERS.as_bytes()),
            ("fx/flat.vert", b"void main() {}"),
            ("fx/flat.frag", b"void main() {}"),
        ] {
            fs::write(tree.file(name), bytes).unwrap();
        }
        tree
    }

    /// The folder that holds `graphics`.
    pub(crate) fn folder(&self) -> &std::path::Path {
        self.0.path()
    }

    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.folder().join("graphics").join(name)
    }

    #[track_caller]
    pub(crate) fn edit(&self, name: &str, old: &str, new: &str) {
        let text = fs::read_to_string(self.file(name)).unwrap();
        assert!(text.contains(old), "{name} lacks {old}");
        fs::write(self.file(name), text.replacen(old, new, 1)).unwrap();
    }

    #[track_caller]
    pub(crate) fn run(&self, arguments: &str, status: i32) -> (String, String) {
        crate::run(&mut crate::sprigg(self.folder(), arguments), status)
    }

    #[track_caller]
    pub(crate) fn json(&self, arguments: &str, status: i32) -> Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json"), status).0).unwrap()
    }
}
