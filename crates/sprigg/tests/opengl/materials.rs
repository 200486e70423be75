//! A material's fixed state and geometry.

use sprigg::render::{Constraints, Vertex};

use crate::rig::*;

#[test]
fn each_blend_mode_has_its_factors() {
    on_each_gl(|stage| {
        // The source is 0.4, 0.2, 0 with alpha 0.5, over 100, 100, 200.
        for (blend, expected) in [
            (Blend::Opaque, [204, 102, 0, 128]),
            (Blend::StraightAlpha, [101, 76, 100, 255]),
            (Blend::PremultipliedAlpha, [152, 101, 100, 255]),
            (Blend::Additive, [151, 126, 200, 255]),
        ] {
            let style =
                flat(&stage.solid(State::new(blend))).values(one("color", [0.4, 0.2, 0.0, 128.0 / 255.0]));
            let (dot, mut list) = (stage.sprite("w"), DrawList::new(&stage.catalog));
            let mut painter = list.pass(pass(1, 1).clear(Color::rgb(100, 100, 200)));
            painter.styled(&style).unwrap().sprite(dot.id(), FIRST, at(0.0, 0.0)).unwrap();
            assert_near(first(&stage.play(&list, PixelSize::new(1, 1)).0), expected);
        }
    });
}

#[test]
fn depth_is_tested_written_cleared_and_refused_by_a_flat_pass() {
    on_each_gl(|stage| {
        let [less, equal, reads] =
            [(Depth::Less, true), (Depth::LessEqual, true), (Depth::Less, false)].map(|depth| {
                let mut state = State::new(Blend::Opaque);
                (state.depth, state.depth_write) = depth;
                stage.solid(state)
            });
        let (dot, size) = (stage.sprite("w"), PixelSize::new(1, 1));
        let record = |list: &mut DrawList, pass, (material, z): (&Material, f32), color| {
            let mut model = Transform::IDENTITY.to_matrix();
            model[14] = z;
            let style = flat(material).model(model).values(one("color", color));
            list.pass(pass).styled(&style)?.sprite(dot.id(), FIRST, at(0.0, 0.0))
        };
        let free = || pass(1, 1).constraints(Constraints::NONE);
        for (earlier, later, second_pass, expected) in [
            (&less, (&less, -0.75), free(), "r"),
            (&less, (&less, -0.5), free(), "r"),
            (&less, (&less, -0.25), free(), "g"),
            (&less, (&equal, -0.5), free(), "g"),
            (&less, (&equal, -0.75), free(), "r"),
            (&reads, (&less, -0.75), free(), "g"),
            (&less, (&less, -0.75), free().clear(Color::BLACK), "g"),
        ] {
            let mut list = DrawList::new(&stage.catalog);
            record(&mut list, free(), (earlier, -0.5), RED).unwrap();
            record(&mut list, second_pass, later, GREEN).unwrap();
            assert_eq!(text(&stage.play(&list, size).0), expected);
        }
        let refused = record(&mut DrawList::new(&stage.catalog), pass(1, 1), (&less, 0.0), RED);
        assert_eq!(
            refused.unwrap_err().to_string(),
            "the pass demands depth disabled, but the draw has less"
        );
    });
}

#[test]
fn front_faces_wind_counter_clockwise_in_both_topologies() {
    on_each_gl(|stage| {
        let dot = stage.sprite("ww ww");
        for &topology in Topology::ALL {
            for (cull, expected) in
                [(Cull::None, "wwww wwww"), (Cull::Back, "..ww ..ww"), (Cull::Front, "ww.. ww..")]
            {
                let mut state = State::default();
                state.cull = cull;
                let recipe = recipe_for(VertexLayout::PositionUv, topology, []).state(state);
                let style = flat(&stage.shade("", "vec4(1)", recipe).unwrap());
                let picture = stage.paint(4, 2, |p| {
                    [false, true].iter().try_for_each(|&flip| {
                        p.styled(&style)?.sprite(dot.id(), FIRST, at(2.0, 0.0).flip_x(flip))
                    })
                });
                assert_eq!(text(&picture), expected);
            }
        }
    });
}

#[test]
fn vertices_come_in_the_documented_order_with_v_one_at_the_top() {
    on_each_gl(|stage| {
        // Puts each vertex in its place only if it has the position and UV expected at its index.
        let sprite = stage.sprite("rg by");
        for (topology, corners) in
            [(Topology::TriangleStrip, "0, 1, 2, 3"), (Topology::Triangles, "0, 1, 3, 0, 3, 2")]
        {
            let check = format!(
                "int n = int[]({corners})[gl_VertexID]; vec2 corner = vec2(n % 2, n / 2);
                uv = in_Position == vec3(corner * 2.0, 0) && in_Texcoord == corner ? corner : vec2(0);"
            );
            let recipe = recipe_for(VertexLayout::PositionUv, topology, [sampler("image")]);
            let fragment = fragment("uniform sampler2D image;", "texture(image, uv)");
            let material =
                stage.build(&VERTEX.replace("uv = in_Texcoord;", &check), &fragment, recipe).unwrap();
            assert_eq!(
                text(&stage.show([2, 2], &sprite, &Style::new().material(&material), at(0.0, 0.0))),
                "rg by"
            );
        }
    });
}

#[test]
fn the_color_layout_carries_vertex_colors_and_tints() {
    on_each_gl(|stage| {
        let vertex = VERTEX.replace(
            "void main() {",
            "layout(location = 2) in vec4 in_Color; out vec4 c; void main() { c = in_Color;",
        );
        let dot = stage.sprite("w");
        for &topology in Topology::ALL {
            let material = stage
                .build(
                    &vertex,
                    &fragment("in vec4 c;", "c"),
                    recipe_for(VertexLayout::PositionUvColor, topology, []),
                )
                .unwrap();
            let triangle = [[0.0, 0.0], [1.4, 0.0], [0.0, 1.4]]
                .map(|corner| Vertex::new(corner, Color::rgb(0, 255, 255)));
            let picture = stage.paint(2, 1, |p| {
                let mut p = p.styled(&flat(&material))?;
                p.mesh(topology, &triangle, None, at(0.0, 0.0))?;
                p.sprite(dot.id(), FIRST, at(1.0, 0.0).tint(Color::rgb(255, 255, 0)))
            });
            assert_eq!(text(&picture), "cy");
        }
    });
}

#[test]
fn scale_grows_a_quad_about_its_pivot_and_leaves_translation_alone() {
    on_each_gl(|stage| {
        let (sprite, material, effect) =
            (stage.image(&art("rg by"), Anchor::Center), stage.textured(), stage.effect("", "texel"));
        let moved = Transform::translation([1.0, 0.0].into()).to_matrix();
        for style in [Style::new(), Style::new().material(&material), Style::new().effect(&effect)] {
            let picture = stage.show([5, 4], &sprite, &style.scale(2.0).model(moved), at(2.0, 2.0));
            assert_eq!(text(&picture), ".rrgg .rrgg .bbyy .bbyy");
        }
    });
}

#[test]
fn alpha_scales_only_alpha_unless_blending_is_premultiplied() {
    on_each_gl(|stage| {
        let (dot, effect) = (stage.sprite("r"), stage.effect("", "texel"));
        for style in [Style::new(), Style::new().effect(&effect)] {
            for blend in [Blend::StraightAlpha, Blend::PremultipliedAlpha] {
                let faded = stage.show([1, 1], &dot, &style.clone().blend(blend).alpha(0.6), at(0.0, 0.0));
                assert_near(first(&faded), [255, 0, 0, 153]);
            }
        }
    });
}

#[test]
fn a_sprite_layer_takes_its_styles_material_or_its_sprites() {
    on_each_gl(|stage| {
        let swapped =
            stage.shade("uniform sampler2D image;", "texture(image, uv).grba", recipe([sampler("image")]));
        let (swapped, red, page) = (swapped.unwrap(), stage.sprite("r"), stage.texture("r"));
        let own = stage.catalog.add_image(page, Anchor::BottomLeft, Some(swapped.clone())).unwrap();
        let mut layer = SpriteLayer::new(&stage.catalog);
        layer.insert(&red, FIRST, at(0.0, 0.0)).unwrap();
        layer.insert(&own, FIRST, at(1.0, 0.0)).unwrap();
        for (style, expected) in [(Style::new(), "rg"), (Style::new().material(&swapped), "gg")] {
            let picture =
                stage.paint(2, 1, |p| p.styled(&style)?.sprite_layer(&layer, std::time::Duration::ZERO));
            assert_eq!(text(&picture), expected);
        }
    });
}
