//! Materials that come from a tree of files.

use sprigg::assets::AssetError;
use sprigg::source::Memory;

use crate::rig::*;

/// A shader document, whose material has `"bindings"` on line 11.
pub(crate) const MATERIAL: &str = r#"{ "asset_class": "shader", "version": "2.0", "namespace": "fx",
"programs": [{ "name": "main", "stages": { "vertex": "a.vert", "fragment": "a.frag" } }],
"materials": [{ "name": "lit", "program": "fx:main", "vertex_layout": "position3_uv2", "topology": "triangle_strip",
"parameters": [
{ "key": "P", "type": "mat4", "semantic": "projection" },
{ "key": "V", "type": "mat4", "semantic": "view" },
{ "key": "M", "type": "mat4", "semantic": "model" },
{ "key": "S", "type": "float", "semantic": "scale" },
{ "key": "image", "type": "sampler2d" },
{ "key": "glow", "type": "float", "default": 1 }],
"bindings": {
"opengl": {
"attributes": { "texcoord": "st" },
"parameters": { "P": "projection", "V": "view", "M": "model", "S": "scale", "image": "image",
"glow": "u_glow" } } } }] }"#;

const ART: &str = r#"{ "$schema": "s.json", "asset_class": "sprite-tileset", "version": "2.0", "namespace": "game",
"defaults": { "sprite": { "pivot": { "x": 0, "y": 1 } }, "tileset": { "pivot": { "x": 0, "y": 0 } } },
"sprites": { "hero": { "texture": "a.png", "shader": "fx:lit", "grid": { "origin": { "x": 0, "y": 0 },
"frame": { "width": 2, "height": 1 }, "spacing": { "x": 0, "y": 0 }, "rows": 1, "columns": 1, "cell_order": "row-major" } } } }"#;

fn with_fragment(tree: Memory, declarations: &str, color: &str) -> Memory {
    tree.with("a.frag", fragment(&format!("uniform sampler2D image; {declarations}"), color).into_bytes())
}

/// The sprite `game:hero` is `rb`, and its material `fx:lit` keeps only red and adds green.
pub(crate) fn tree(shaders: &str) -> Memory {
    let tree = Memory::new()
        .with("graphics-manifests.json", br#"{ "version": "2.0", "manifests": ["art.json", "fx.json"] }"#)
        .with("art.json", ART.as_bytes())
        .with("fx.json", shaders.as_bytes().to_vec())
        .with("a.png", sprigg::import::encode_png(&art("rb")).unwrap())
        .with("a.vert", VERTEX.replace("in_Texcoord", "st").into_bytes());
    with_fragment(tree, "uniform float u_glow;", "vec4(texture(image, uv).r, u_glow, 0, 1)")
}

pub(crate) fn load(stage: &mut Stage<'_>, tree: Memory) -> Result<Assets, AssetError> {
    let assets = Assets::new();
    assets.upload(
        &Loader::new(tree).packing(Packing::new().keep_image("*")).prepare().unwrap(),
        stage.backend,
    )?;
    stage.catalog = assets.catalog().clone();
    Ok(assets)
}

/// Checks that there is one error, with this code and text, on this line of the shader document.
fn assert_refused(stage: &mut Stage<'_>, tree: Memory, code: &str, line: usize, words: &str) {
    let error = load(stage, tree).map(drop).unwrap_err().to_string();
    println!("{error}");
    assert_eq!(error.matches("error[").count(), 1);
    for expected in [&format!("error[{code}]"), &format!("fx.json:{line}:"), words] {
        assert!(error.contains(expected), "{expected}");
    }
}

#[test]
fn a_sprite_draws_with_its_material_unless_the_draw_has_another() {
    on_each_gl(|stage| {
        let hero = load(stage, tree(MATERIAL)).unwrap().sprite("game:hero").unwrap();
        let (plain, effect) = (stage.textured(), stage.effect("", "texel.bgra"));
        for (style, expected) in [
            (Style::new(), "yg"),
            (Style::new().values(one("glow", 0.0)), "rk"),
            (Style::new().material(&plain), "rb"),
            (Style::new().effect(&effect), "br"),
        ] {
            assert_eq!(text(&stage.show([2, 1], &hero, &style, at(0.0, 0.0))), expected);
        }
    });
}

#[test]
fn replacing_shaders_makes_a_new_generation_and_a_broken_one_changes_nothing() {
    on_each_gl(|stage| {
        let assets = load(stage, tree(MATERIAL)).unwrap();
        let old = assets.material("fx:lit").unwrap();
        for (color, works) in [("vec4(0, u_glow, texture(image, uv).ba)", true), ("nonsense", false)] {
            let edited =
                Loader::new(with_fragment(tree(MATERIAL), "uniform float u_glow;", color)).prepare().unwrap();
            let error = assets.replace_shaders(&edited, stage.backend).err().map(|error| error.to_string());
            assert_eq!(error.map(|error| error.contains("a.frag:5:")), (!works).then_some(true));
            assert_eq!(
                stage.letter(Values::new(), &Style::new().material(&assets.material("fx:lit").unwrap())),
                "c"
            );
            assert_eq!(stage.letter(Values::new(), &Style::new().material(&old)), "y");
        }
    });
}

#[test]
fn each_mistake_in_bindings_is_placed_at_its_line() {
    on_each_gl(|stage| {
        let bindings = "opengl-bindings";
        for (from, to, code, line, words) in [
            (r#""opengl""#, r#""vulkan""#, bindings, 11, "no bindings for OpenGL"),
            (r#""parameters": { "P""#, r#""paramters": { "P""#, bindings, 14, "did you mean `parameters`?"),
            (
                r#""parameters": { "P""#,
                r#""attributes2": 1, "parameters": { "P""#,
                bindings,
                14,
                "unknown key `attributes2`",
            ),
            (r#""st" },"#, r#""st" } }, "x": {"#, bindings, 12, "lacks `parameters`"),
            (r#"{ "texcoord": "st" }"#, "[]", bindings, 13, "must be an object"),
            (r#""texcoord""#, r#""normal""#, bindings, 13, "unknown key `normal`"),
            (r#""st""#, r#""in_Position""#, bindings, 13, "both bound to `in_Position`"),
            (r#""V": "view", "#, "", bindings, 14, "lacks `V`"),
            (r#""glow": "u"#, r#""glwo": "u"#, bindings, 15, "did you mean `glow`?"),
            (r#""u_glow""#, r#""""#, bindings, 15, "must be bound to a name"),
            (r#""u_glow""#, "7", bindings, 15, "must be bound to a name"),
            (r#""u_glow""#, r#""scale""#, bindings, 15, "both bound to `scale`"),
            (r#""u_glow""#, r#""u_glo""#, "inactive-uniform", 15, "did you mean `u_glow`?"),
            (r#""u_glow""#, r#""u_glow\u0000""#, "inactive-uniform", 15, "did you mean `u_glow`?"),
            (r#""st""#, r#""uv""#, "attribute-mismatch", 13, "`vec2 st`"),
            (r#""float", "default""#, r#""int", "default""#, "uniform-type", 10, "`float u_glow`"),
            (r#""default": 1"#, r#""required": false"#, "optional-without-default", 10, "`glow`"),
        ] {
            assert_refused(stage, tree(&MATERIAL.replace(from, to)), code, line, words);
        }
    });
}

#[test]
fn a_material_that_needs_an_array_is_refused_by_name() {
    on_each_gl(|stage| {
        let bound =
            with_fragment(tree(MATERIAL), "uniform float u_glow[2];", "texture(image, uv) * u_glow[1]");
        assert_refused(stage, bound, "unsupported-uniform", 10, "the array `float[2] u_glow`");
        let unbound = with_fragment(
            tree(MATERIAL),
            "uniform float u_glow, pal[2];",
            "texture(image, uv) * u_glow * pal[1]",
        );
        assert_refused(stage, unbound, "unbound-uniform", 14, "a manifest cannot declare an array");
    });
}

#[test]
fn the_corpus_materials_draw_as_the_built_in_one_does() {
    let Some(corpus) = sprigg_testing::corpus() else { return };
    let root = sprigg::source::Directory::new(corpus.join("manifest-2.0/graphics"));
    let prepared = Loader::new(root).focus(["shaders/graphics-manifests.json"]).prepare().unwrap();
    on_each_gl(|stage| {
        let assets = Assets::new();
        assets.upload(&prepared, stage.backend).unwrap();
        let image = Image::from_fn(PixelSize::new(6, 4), |at| {
            Color::rgba(40 * at.x as u8, 60 * at.y as u8, 9, 255 - 20 * at.x as u8)
        });
        let (sprite, style) = (stage.image(&image, Anchor::Center), Style::new().alpha(0.8).scale(2.0));
        let placement = at(8.0, 8.0).rotate(Angle::from_degrees(90.0)).flip_x(true);
        let expected = stage.show([16, 16], &sprite, &style, placement);
        assert_eq!(expected.pixels().filter(|pixel| pixel.a > 0).count(), 96);
        for id in ["main:images", "main:text"] {
            let style = style.clone().material(&assets.material(id).unwrap());
            sprigg_testing::assert_same_picture(
                &stage.show([16, 16], &sprite, &style, placement),
                &expected,
                0,
            );
        }
    });
}
