use sprigg::pixels::SilhouetteOptions;
use sprigg_testing::assert_same_picture;

use crate::rig::*;
use crate::trees::{baked, scene, sheets};

fn assert_alike(packing: Packing, style: impl Fn(&mut Stage<'_>) -> Style) {
    let loader = Loader::new(sheets("game", 0..12));
    let unpacked = loader.clone().packing(Packing::off()).prepare().unwrap();
    let loader = loader.packing(packing).silhouettes(Some(SilhouetteOptions::default()));
    let (sources, pack) = (loader.prepare().unwrap(), baked(&loader));
    on_each_gl(|stage| {
        let style = style(stage);
        let (expected, _) = scene(stage, &unpacked, &style);
        assert!(expected != scene(stage, &unpacked, &Style::new()).0);
        for packed in [&sources, &pack] {
            assert_same_picture(&scene(stage, packed, &style).0, &expected, 1);
        }
    });
}

#[test]
fn an_effect_that_reads_its_neighbors_and_fills_its_frame_looks_the_same_packed() {
    assert_alike(Packing::new().allow_turn(true), |stage| {
        let color = "texel.a > 0.0 ? texel : vec4(uv, texel_at(vec2(2, -1)).a, 0.8)";
        Style::new().effect(&stage.effect("", color))
    });
}

#[test]
fn a_material_given_at_draw_time_looks_the_same_on_untrimmed_frames() {
    assert_alike(Packing::new().allow_turn(true).untrimmed("game:*"), |stage| {
        let color = "mix(vec4(0, 0, 1, 0.5), texture(image, uv).bgra, texture(image, uv).a)";
        Style::new()
            .material(&stage.shade("uniform sampler2D image;", color, recipe([sampler("image")])).unwrap())
    });
}

#[test]
fn a_material_that_relies_on_its_uvs_looks_the_same_on_standalone_sprites() {
    assert_alike(Packing::new().standalone("game:*"), |stage| {
        let color = "vec4(uv, texture(image, uv).a, 1)";
        Style::new()
            .material(&stage.shade("uniform sampler2D image;", color, recipe([sampler("image")])).unwrap())
    });
}
