//! Mistakes that 2D renderers are known for.

use crate::manifests::{MATERIAL, load, tree};
use crate::rig::*;

#[test]
fn a_soft_white_edge_over_white_has_no_dark_rim() {
    on_each_gl(|stage| {
        let edge = art("w... .... .... ....");
        let tree = tree(MATERIAL).with("edge.png", sprigg::import::encode_png(&edge).unwrap());
        let art = String::from_utf8(tree.clone().remove("art.json").unwrap().into()).unwrap();
        let art = art.replace("a.png", "edge.png").replace(r#""shader": "fx:lit","#, "");
        let assets = load(stage, tree.with("art.json", art.into_bytes())).unwrap();
        let (loaded, target) = (
            assets.texture("edge.png").unwrap(),
            stage.backend.create_target(edge.size(), Sampling::CRISP).unwrap(),
        );
        let (raw, effect) =
            (stage.backend.create_texture(&edge, Sampling::CRISP).unwrap(), stage.effect("", "texel"));
        for texture in [&loaded, target.texture()] {
            for (style, scale) in
                [(Style::new(), 4.0), (Style::new(), 0.4), (Style::new().effect(&effect), 4.0)]
            {
                let mut list = DrawList::new(&stage.catalog);
                list.pass(pass(4, 4).target(&target).clear(Color::CLEAR)).image(&raw, at(0.0, 4.0)).unwrap();
                let mut painter = list.pass(pass(16, 16).clear(Color::WHITE));
                painter
                    .styled(&style.sampling(Sampling::SMOOTH))
                    .unwrap()
                    .image(texture, at(0.0, 16.0).scale(scale))
                    .unwrap();
                stage
                    .play(&list, PixelSize::new(16, 16))
                    .0
                    .pixels()
                    .for_each(|pixel| assert_near(pixel, [255; 4]));
            }
        }
    });
}

#[test]
fn straight_color_is_premultiplied_exactly_once_and_then_blended_with_factor_one() {
    on_each_gl(|stage| {
        let size = PixelSize::new(1, 1);
        let half = stage.image(&Image::filled(size, Color::rgba(255, 0, 0, 128)), Anchor::BottomLeft);
        let target = stage.backend.create_target(size, Sampling::CRISP).unwrap();
        let mut list = DrawList::new(&stage.catalog);
        list.pass(pass(1, 1)).sprite(half.id(), FIRST, at(0.0, 0.0)).unwrap();
        stage.backend.draw(&list, Output::Target(&target)).unwrap();

        let stored = stage.shade(
            "uniform sampler2D image;",
            "vec4(texture(image, uv).rga, 1)",
            recipe([sampler("image")]),
        );
        for (style, expected) in [
            (Style::new().material(&stored.unwrap()), [128, 0, 128, 255]),
            (Style::new(), [128, 0, 127, 255]),
        ] {
            list.begin();
            let mut painter = list.pass(pass(1, 1).clear(Color::rgb(0, 0, 255)));
            painter.styled(&style).unwrap().image(&target, at(0.0, 1.0)).unwrap();
            assert_near(first(&stage.play(&list, size).0), expected);
        }
    });
}

#[test]
fn a_value_for_a_uniform_that_is_declared_but_never_read_loads_and_draws() {
    on_each_gl(|stage| {
        let declarations = "uniform vec4 unread; uniform sampler2D image;";
        let recipe =
            recipe([vec4("unread").optional(), sampler("image").optional()]).default_value("unread", RED);
        let material = stage.shade(declarations, "vec4(0, 1, 0, 1)", recipe).unwrap();
        assert_eq!(stage.letter(Values::new(), &Style::new().material(&material)), "g");
        let effect = stage.effect(declarations, "texel");
        assert_eq!(
            stage.letter(Values::new(), &Style::new().effect(&effect).values(one("unread", RED))),
            "w"
        );
    });
}

#[test]
fn an_array_answers_to_its_name_with_or_without_index_zero() {
    on_each_gl(|stage| {
        for name in ["pal", "pal[0]"] {
            let recipe =
                recipe([vec4(name).array_of(4).with_default(Literal::array([RED, RED, GREEN, BLUE]))]);
            let material = stage.shade("uniform vec4 pal[4];", "pal[2] + pal[3]", recipe).unwrap();
            assert_eq!(stage.letter(Values::new(), &flat(&material)), "c");
        }
    });
}

#[test]
fn all_of_an_array_may_be_supplied_when_only_its_start_is_read() {
    on_each_gl(|stage| {
        let values = one("pal", Literal::array([RED, BLUE, GREEN, WHITE, WHITE, WHITE, WHITE, WHITE]));
        let (declaration, color) = ("uniform vec4 pal[8];", "pal[0] + pal[2]");
        let material = stage.shade(declaration, color, recipe([vec4("pal").array_of(8)])).unwrap();
        assert_eq!(stage.letter(values.clone(), &flat(&material)), "y");
        let effect = stage.effect(declaration, color);
        assert_eq!(stage.letter(values, &Style::new().effect(&effect)), "y");
    });
}

#[test]
fn an_array_of_structs_is_set_member_by_member() {
    on_each_gl(|stage| {
        let declaration = "struct Light { vec4 color; }; uniform Light lights[2];";
        let color = "vec4(lights[0].color.r, lights[1].color.gba)";
        let values = one("lights[0].color", RED).with("lights[1].color", GREEN);
        let material = stage
            .shade(declaration, color, recipe([vec4("lights[0].color"), vec4("lights[1].color")]))
            .unwrap();
        assert_eq!(stage.letter(values.clone(), &flat(&material)), "y");
        let effect = stage.effect(declaration, color);
        assert_eq!(stage.letter(values, &Style::new().effect(&effect)), "y");
    });
}

#[test]
fn a_json_integer_for_a_float_uniform_is_sent_as_a_float_and_a_sampler_as_an_integer() {
    on_each_gl(|stage| {
        assert!(MATERIAL.contains(r#""type": "float", "default": 1 }"#));
        let assets = load(stage, tree(MATERIAL)).unwrap();
        assert_eq!(
            stage.letter(
                Values::new(),
                &Style::new().material(&assets.material("fx:lit").unwrap()).image_as("image", 5)
            ),
            "y"
        );
    });
}

#[test]
fn a_program_linked_again_gets_fresh_locations_and_every_value() {
    on_each_gl(|stage| {
        for declarations in ["uniform vec4 a, b;", "uniform vec4 b, a;"] {
            let recipe = recipe([vec4("a").with_default(RED), vec4("b").with_default(GREEN)]);
            let material = stage.shade(declarations, "vec4(a.r, b.gba)", recipe).unwrap();
            assert_eq!(stage.letter(Values::new(), &flat(&material)), "y");
        }
    });
}

#[test]
fn images_with_odd_rows_survive_upload_and_read_back() {
    on_each_gl(|stage| {
        for side in [1, 3, 5] {
            let image = Image::from_fn(PixelSize::new(side, side), |at| {
                Color::rgba(at.x as u8, at.y as u8, 7, at.x as u8)
            });
            let texture = stage.backend.create_texture(&image, Sampling::CRISP).unwrap();
            assert_eq!(stage.backend.read_texture(&texture).unwrap(), image);
        }
    });
}
