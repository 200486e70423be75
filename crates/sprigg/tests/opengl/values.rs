//! How values and images reach a material's shader.

use crate::rig::*;

#[test]
fn each_type_of_literal_arrives_alone_and_in_an_array() {
    on_each_gl(|stage| {
        for (ty, literal, expected) in [
            (ParameterType::Float, Literal::Float(-2.5), "-2.5"),
            (ParameterType::Int, Literal::Int(-2_000_000_001), "-2000000001"),
            (ParameterType::Uint, Literal::Uint(4_000_000_001), "4000000001u"),
            (ParameterType::Bool, Literal::Bool(true), "true"),
            (ParameterType::Vec2, [1.0, 2.0].into(), "vec2(1, 2)"),
            (ParameterType::Vec3, [1.0, 2.0, 3.0].into(), "vec3(1, 2, 3)"),
            (ParameterType::Vec4, [1.0, 2.0, 3.0, 4.0].into(), "vec4(1, 2, 3, 4)"),
            (
                ParameterType::Mat4,
                Literal::Mat4(std::array::from_fn(|n| n as f32)),
                "mat4(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)",
            ),
        ] {
            let color = format!("vec4(x == {expected}, xs[1] == {expected}, 0, 1)");
            let recipe = recipe([Parameter::new("x", ty), Parameter::new("xs", ty).array_of(2)]);
            let material = stage.shade(&format!("uniform {ty} x, xs[2];"), &color, recipe).unwrap();
            let values = one("x", literal.clone()).with("xs", Literal::array([literal.clone(), literal]));
            assert_eq!(stage.letter(values, &flat(&material)), "y", "{ty}");
        }
    });
}

#[test]
fn the_five_semantics_each_carry_their_own_value() {
    on_each_gl(|stage| {
        let color = "vec4(projection[0].x == 0.5 && view[3].x == -10.0, model[3].xy == vec2(11, 0), alpha == 3.0 && scale == 2.0, 1)";
        let declarations = "uniform mat4 projection, view, model; uniform float alpha, scale;";
        let material =
            stage.shade(declarations, color, recipe([Parameter::engine("alpha", Semantic::Alpha)])).unwrap();
        let (dot, mut camera) = (stage.sprite("w"), Camera::new(PixelSize::new(4, 3)));
        camera.center.x += 10.0;
        let style = flat(&material).alpha(3.0).scale(2.0);
        let (picture, _) =
            stage.paint_through(&camera, |p| p.styled(&style)?.sprite(dot.id(), FIRST, at(11.0, 0.0)));
        assert_eq!(text(&picture), ".... .ww. .ww.");
    });
}

#[test]
fn default_then_pass_then_material_then_draw() {
    on_each_gl(|stage| {
        let with_default = || recipe([vec4("color").with_default(RED)]);
        let plain = stage.shade("uniform vec4 color;", "color", with_default()).unwrap();
        let own = stage
            .backend
            .create_material(plain.program(), &with_default().default_value("color", BLUE).build().unwrap())
            .unwrap();
        let derived = own.with_values(one("color", [1.0, 1.0, 0.0, 1.0])).unwrap();
        assert_eq!(stage.letter(Values::new(), &flat(&plain)), "r");
        for (style, expected) in [
            (flat(&plain), "g"),
            (flat(&own), "b"),
            (flat(&derived), "y"),
            (flat(&derived).values(one("color", WHITE)), "w"),
        ] {
            assert_eq!(stage.letter(one("color", GREEN), &style), expected);
        }
    });
}

#[test]
fn each_layer_is_checked_even_where_a_stronger_one_hides_it() {
    on_each_gl(|stage| {
        let (material, texture) = (stage.solid(State::default()), stage.texture("w"));
        let style = flat(&material).values(one("color", RED));
        for (values, expected) in [
            (one("color", 1.0), r#"parameter "color" is vec4, but its value is float"#),
            (
                one("color", ImageBinding::new(&texture, 1)),
                r#"parameter "color" is vec4, but its value is sampler2d"#,
            ),
            (one("other", RED), r#"the shader has no parameter "other""#),
            (one("scale", 2.0), r#"parameter "scale" is filled by the renderer, and takes no value"#),
        ] {
            assert_eq!(stage.letter(values.clone(), &style), expected);
            assert_eq!(stage.letter(one("color", RED), &flat(&material).values(values.clone())), expected);
            assert_eq!(material.with_values(values).unwrap_err().to_string(), expected);
        }
        assert_eq!(
            stage.letter(Values::new(), &flat(&material)),
            r#"required parameter "color" has no value"#
        );
    });
}

#[test]
fn samplers_take_distinct_units_and_the_draws_image_may_move_or_be_left_out() {
    on_each_gl(|stage| {
        let color =
            "vec4(texture(image, uv).r, texture(mask, uv).g, texture(image, uv).b * texture(mask, uv).b, 1)";
        let material = stage
            .shade("uniform sampler2D image, mask;", color, recipe([sampler("image"), sampler("mask")]))
            .unwrap();
        let (black, green) = (stage.texture("k"), stage.texture("g"));
        let on = |key, unit| one(key, ImageBinding::new(&black, unit));
        let style = || Style::new().material(&material);
        for (style, expected) in [
            (style().values(on("mask", 30)), "r".into()),
            (Style::new().material(&material.with_values(on("mask", 1)).unwrap()), "r".into()),
            (style().image_as("mask", 7).values(on("image", 0)), "g".into()),
            (flat(&material).values(on("image", 2).with("mask", ImageBinding::new(&green, 0))), "g".into()),
            (style().values(on("mask", 0)), RenderError::BadUnit(0).to_string()),
            (style().values(on("mask", 31)), RenderError::BadUnit(31).to_string()),
            (style().values(on("image", 1)), MaterialError::RepeatedKey("image".into()).to_string()),
            (style().image_as("", 0), MaterialError::EmptyKey.to_string()),
            (flat(&material).values(on("mask", 1)), MaterialError::MissingValue("image".into()).to_string()),
        ] {
            assert_eq!(stage.letter(Values::new(), &style), expected);
        }
    });
}

#[test]
fn sampling_comes_from_the_binding_then_the_material_then_the_texture() {
    on_each_gl(|stage| {
        let wrapped = |wrap| {
            let mut sampling = Sampling::CRISP;
            sampling.wrap_u = wrap;
            sampling
        };
        // At 1.1 of `rgb`, repeating gives red; at 1.5, repeating or mirroring gives green.
        let color = "texture(image, vec2(1.1, 0)) + texture(image, vec2(1.5, 0))";
        let plain = stage.shade("uniform sampler2D image;", color, recipe([sampler("image")])).unwrap();
        let mirroring = recipe([sampler("image")]).sampling("image", wrapped(Wrap::MirroredRepeat));
        let mirroring = stage.backend.create_material(plain.program(), &mirroring.build().unwrap()).unwrap();
        let texture = stage.backend.create_texture(&art("rgb"), wrapped(Wrap::Repeat)).unwrap();
        for (material, own, expected) in
            [(&plain, None, "y"), (&mirroring, None, "c"), (&mirroring, Some(Sampling::CRISP), "b")]
        {
            let (mut binding, style) = (ImageBinding::new(&texture, 3), Style::new().material(material));
            binding.sampling = own;
            assert_eq!(stage.letter(one("image", binding), &flat(material)), expected);
            let style = own.into_iter().fold(style, Style::sampling);
            assert_eq!(
                text(&stage.paint(1, 1, |p| p.styled(&style)?.image(&texture, at(0.0, 1.0)))),
                expected
            );
        }
    });
}

#[test]
fn two_materials_on_one_program_inherit_nothing_from_each_other() {
    on_each_gl(|stage| {
        let with = |color| recipe([vec4("color").optional().with_default(color)]);
        let red = stage
            .shade("uniform vec4 color;", "color", with(RED).state(State::new(Blend::Additive)))
            .unwrap();
        let green = stage.backend.create_material(red.program(), &with(GREEN).build().unwrap()).unwrap();
        let dot = stage.sprite("b");
        let styles =
            [flat(&red), flat(&green), flat(&red).values(one("color", WHITE)), flat(&red), Style::new()];
        let picture = stage.paint(5, 1, |p| {
            p.fill_rect(WorldRect::new(0.0, 0.0, 1.0, 1.0), Color::rgb(0, 255, 0))?;
            p.sprite(dot.id(), FIRST, at(1.0, 0.0))?;
            (0..)
                .zip(&styles)
                .try_for_each(|(x, style)| p.styled(style)?.sprite(dot.id(), FIRST, at(x as f32, 0.0)))
        });
        assert_eq!(text(&picture), "ygwrb");
    });
}
