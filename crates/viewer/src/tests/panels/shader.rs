use std::fs;
use std::path::{Path, PathBuf};

use sprigg::pixels::Color;
use sprigg::window::Headless;

use crate::Viewer;
use crate::tests::{Driver, graphics, tree};

const VERTEX: &str = "#version 330 core
layout(location = 0) in vec3 in_Position;
uniform mat4 projection, view, model;
void main() { gl_Position = projection * view * model * vec4(in_Position, 1.0); }";

const FRAGMENT: &str = "#version 330 core
uniform vec3 paint;
uniform bool inverts;
out vec4 color;
void main() { color = vec4(inverts ? 1.0 - paint : paint, 1.0); }";

const MANIFEST: &str = r#"{
  "asset_class": "shader", "version": "2.0", "namespace": "test",
  "programs": [{"name": "program", "stages": {"vertex": "flat.vert", "fragment": "flat.frag"}}],
  "materials": [{
    "name": "flat", "program": "test:program", "vertex_layout": "position3_uv2", "topology": "triangles",
    "parameters": [
      {"key": "projection", "type": "mat4", "semantic": "projection"},
      {"key": "view", "type": "mat4", "semantic": "view"},
      {"key": "model", "type": "mat4", "semantic": "model"},
      {"key": "paint", "type": "vec3", "default": [1.0, 0.2, 0.0]},
      {"key": "inverts", "type": "bool"}
    ],
    "bindings": {"opengl": {"parameters":
      {"projection": "projection", "view": "view", "model": "model", "paint": "paint", "inverts": "inverts"}
    }}
  }]
}"#;

const EFFECT: &str = "uniform float seconds;
vec4 effect(vec4 texel, vec4 tint, vec2 uv, vec4 value) { return vec4(seconds - 1.0, value.x, 0.0, 1.0); }";

/// The middle of the shaded test card.
const SHADED: (f32, f32) = (112.0, -32.0);

fn shaders() -> (tempfile::TempDir, PathBuf) {
    tree(&[
        ("graphics-manifests.json", br#"{"version": "2.0", "manifests": ["flat.json"]}"#),
        ("flat.json", MANIFEST.as_bytes()),
        ("flat.vert", VERTEX.as_bytes()),
        ("flat.frag", FRAGMENT.as_bytes()),
        ("dawn.effect.glsl", EFFECT.as_bytes()),
    ])
}

fn on_opengl(root: &Path, id: &str) -> Option<Driver> {
    let backend = sprigg_testing::gl(Headless::new())?.into_backend();
    Some(Driver::new(Viewer::new(root).select(id), Box::new(backend)))
}

fn shaded(viewer: &mut Driver) -> Color {
    viewer.color_at(SHADED.0, SHADED.1)
}

#[test]
fn the_cpu_says_plainly_that_it_has_no_shaders() {
    for id in ["main:images", "shaders/flash.effect.glsl"] {
        Driver::open(graphics(), id).assert_shows("Shaders need OpenGL");
    }
}

#[test]
fn a_materials_controls_start_at_its_defaults_and_change_the_picture() {
    let (_folder, root) = shaders();
    let Some(mut viewer) = on_opengl(&root, "test:flat") else { return };
    assert_eq!(shaded(&mut viewer), Color::rgb(255, 51, 0));
    viewer.click("on");
    assert_eq!(shaded(&mut viewer), Color::rgb(0, 204, 255));

    // What the user set stays, and the rest follows the file.
    fs::write(root.join("flat.json"), MANIFEST.replace("0.2", "0.6")).unwrap();
    viewer.reload_until("0.6");
    assert_eq!(shaded(&mut viewer), Color::rgb(0, 102, 255));
    viewer.click("Reset");
    assert_eq!(shaded(&mut viewer), Color::rgb(255, 153, 0));
}

#[test]
fn an_effect_runs_with_the_clock_and_says_where_it_is_broken() {
    let (_folder, root) = shaders();
    let Some(mut viewer) = on_opengl(&root, "dawn.effect.glsl") else { return };
    assert_eq!(shaded(&mut viewer), Color::rgb(0, 255, 0));
    viewer.click("Run");
    viewer.wait(200);
    assert_eq!(shaded(&mut viewer), Color::rgb(51, 255, 0));

    fs::write(root.join("dawn.effect.glsl"), EFFECT.replace("value.x", "misspelt")).unwrap();
    viewer.reload_until("the last version that built");
    assert_eq!(shaded(&mut viewer), Color::rgb(51, 255, 0));
    viewer.assert_shows("dawn.effect.glsl, line 2: ");
    let mended = format!("uniform float dusk;\n{}", EFFECT.replace("value.x", "1.0 - dusk"));
    fs::write(root.join("dawn.effect.glsl"), mended).unwrap();
    viewer.reload_until("dusk");
    assert_eq!(shaded(&mut viewer), Color::rgb(51, 0, 0));
}

#[test]
fn an_effect_that_has_never_built_shows_why_in_place_of_the_picture() {
    let broken = EFFECT.replace("value.x", "misspelt");
    let (_folder, root) =
        tree(&[("sprigg-imports.json", br#"{"version": 1}"#), ("bad.effect.glsl", broken.as_bytes())]);
    let Some(viewer) = on_opengl(&root, "bad.effect.glsl") else { return };
    viewer.assert_shows("bad.effect.glsl, line 2: ");
    assert!(!viewer.shows("plain"));
}
