use sprigg::render::SortOrder;
use sprigg::sheet::{Frame, PageIndex, Picture, Sheet};

use crate::rig::*;

/// The frame `..... .rgb. .ycw. .....`, stored trimmed, and turned or not, among black neighbours.
fn packed(stage: &mut Stage<'_>, turned: bool) -> Sprite {
    let (page, picture) = if turned {
        ("kyrk kcgk kwbk", Picture::new(PageIndex(0), PixelRect::new(1, 0, 2, 3)).turned())
    } else {
        ("kkkk krgb kycw", Picture::new(PageIndex(0), PixelRect::new(1, 1, 3, 2)))
    };
    let (texture, mut sheet) = (stage.texture(page), Sheet::builder());
    sheet.add_page(texture.size());
    let picture = sheet.add_picture(picture.trimmed(PixelPoint::new(1, 1), PixelSize::new(5, 4)));
    sheet.add_frame(Frame::new(picture, Anchor::BottomLeft));
    stage.catalog.add_sprite(sheet.build().unwrap(), [texture], None).unwrap()
}

#[test]
fn texel_tint_and_value_arrive_apart() {
    on_each_gpu(|stage| {
        let sprite = stage.sprite("rg");
        let placement = at(0.0, 0.0).tint(Color::rgb(0, 255, 255)).value([-7.0, 1000.5, 0.0, 1.0]);
        for (color, expected) in
            [("texel", "rg"), ("tint", "cc"), ("vec4(value == vec4(-7, 1000.5, 0, 1))", "ww")]
        {
            let style = Style::new().effect(&stage.effect("", color));
            assert_eq!(text(&stage.show([2, 1], &sprite, &style, placement)), expected);
        }
    });
}

#[test]
fn uv_is_the_place_in_the_untrimmed_frame() {
    on_each_gpu(|stage| {
        let style = Style::new().effect(&stage.effect("", "vec4(floor(uv * vec2(5, 4)) / 255.0, 0, 1)"));
        let expected = Image::from_fn(PixelSize::new(5, 4), |at| Color::rgb(at.x as u8, at.y as u8, 0));
        for turned in [false, true] {
            let sprite = packed(stage, turned);
            assert_eq!(stage.show([5, 4], &sprite, &style, at(0.0, 0.0)), expected);
        }
    });
}

#[test]
fn texel_at_looks_right_and_down_and_is_clear_outside_the_frame() {
    on_each_gpu(|stage| {
        for (offset, expected) in
            [("1, 0", "gb. cw."), ("0, 1", "ycw ..."), ("-1, -1", "... .rg"), ("0, 0", "rgb ycw")]
        {
            let style = Style::new().effect(&stage.effect("", &format!("texel_at(vec2({offset}))")));
            for turned in [false, true] {
                let sprite = packed(stage, turned);
                assert_eq!(text(&stage.show([3, 2], &sprite, &style, at(-1.0, -1.0))), expected);
            }
        }
    });
}

#[test]
fn uniforms_come_from_the_style_and_then_the_pass() {
    on_each_gpu(|stage| {
        let declarations =
            "// uniform float old;\nuniform vec4 pal[2]; uniform int n; uniform sampler2D mask;";
        let effect = stage.effect(declarations, "pal[n] * texture(mask, uv) * texel");
        let mask = stage.texture("y");
        let shared =
            one("pal", Literal::array([RED, WHITE])).with("n", 0).with("mask", ImageBinding::new(&mask, 1));
        for (own, expected) in [
            (Values::new(), "r".into()),
            (one("n", 1), "y".into()),
            (one("n", 1.0), r#"parameter "n" is int, but its value is float"#.into()),
            (
                one("pal", Literal::array([RED])),
                r#"parameter "pal" is vec4[2], but its value is vec4[1]"#.into(),
            ),
            (one("mask", ImageBinding::new(&mask, 0)), RenderError::BadUnit(0).to_string()),
            (one("tint", RED), MaterialError::UnknownKey("tint".into()).to_string()),
            (one("old", 1.0), MaterialError::UnknownKey("old".into()).to_string()),
        ] {
            assert_eq!(
                stage.letter(shared.clone().with("for_others", 1), &Style::new().effect(&effect).values(own)),
                expected
            );
        }
        assert_eq!(
            stage.letter(Values::new(), &Style::new().effect(&effect)),
            r#"required parameter "mask" has no value"#
        );
    });
}

#[test]
fn a_targets_texels_arrive_straight() {
    on_each_gpu(|stage| {
        let target = stage.backend.create_target(PixelSize::new(1, 1), Sampling::CRISP).unwrap();
        for (color, expected) in
            [("vec4(texel.rgb, 1)", [200, 100, 0, 255]), ("texel.gbra", [100, 0, 200, 153])]
        {
            let (style, mut list) =
                (Style::new().effect(&stage.effect("", color)), DrawList::new(&stage.catalog));
            list.pass(pass(1, 1).target(&target).clear(Color::rgba(200, 100, 0, 153)));
            list.pass(pass(1, 1)).styled(&style).unwrap().image(&target, at(0.0, 1.0)).unwrap();
            assert_near(first(&stage.play(&list, target.size()).0), expected);
        }
    });
}

#[test]
fn values_follow_their_sprites_through_sorting() {
    on_each_gpu(|stage| {
        let (bar, style) = (stage.sprite("ww"), Style::new().effect(&stage.effect("", "value")));
        let picture = stage.paint(6, 1, |p| {
            p.styled(&style)?.sprite(bar.id(), FIRST, at(-1.0, 0.0).value(GREEN))?;
            p.sorted(SortOrder::Layer, |p| {
                p.sort_layer(3).sprite(bar.id(), FIRST, at(3.0, 0.0))?;
                [(4, BLUE), (1, RED), (2, GREEN)].into_iter().try_for_each(|(layer, value)| {
                    p.sort_layer(layer).styled(&style)?.sprite(
                        bar.id(),
                        FIRST,
                        at(layer as f32, 0.0).value(value),
                    )
                })
            })
        });
        assert_eq!(text(&picture), "grgwbb");
    });
}

#[test]
fn ten_thousand_different_values_take_no_more_calls_than_no_effect() {
    on_each_gpu(|stage| {
        let (dot, size) = (stage.sprite("w"), PixelSize::new(100, 100));
        let styles = [Style::new(), Style::new().effect(&stage.effect("", "value / 255.0"))];
        let [plain, shaded] = styles.map(|style| {
            stage.paint_through(&Camera::new(size), |p| {
                (0..10_000).map(|n| ((n % 100) as f32, (n / 100) as f32)).try_for_each(|(x, y)| {
                    p.styled(&style)?.sprite(dot.id(), FIRST, at(x, 99.0 - y).value([x, y, 0.0, 255.0]))
                })
            })
        });
        assert_eq!((plain.1.draw_calls, shaded.1.draw_calls, shaded.1.sprites), (1, 1, 10_000));
        assert_eq!(shaded.0, Image::from_fn(size, |at| Color::rgb(at.x as u8, at.y as u8, 0)));
    });
}

#[test]
fn an_effect_shades_meshes_and_shapes_in_one_call_with_sprites() {
    use sprigg::material::Topology;
    use sprigg::render::Vertex;

    on_each_gpu(|stage| {
        let (texture, negative) =
            (stage.texture("rg by"), stage.effect("", "vec4(1.0 - texel.rgb * tint.rgb, value.a)"));
        let strip = |color| {
            [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)]
                .map(|(u, v)| Vertex::new([2.0 * u, 2.0 * v], color).with_uv(u, v))
        };
        let (picture, stats) = stage.paint_through(&Camera::new(PixelSize::new(4, 2)), |p| {
            let mut p = p.styled(&Style::new().effect(&negative))?;
            p.mesh(
                Topology::TriangleStrip,
                &strip(Color::rgb(255, 0, 255)),
                Some(&texture),
                at(0.0, 0.0).value([1.0; 4]),
            )?;
            p.cropped(&texture, PixelRect::new(0, 0, 1, 2), at(2.0, 2.0).value([1.0; 4]))
        });
        assert_eq!((text(&picture).as_str(), stats.draw_calls), ("cwc. ycy.", 1));

        let quarters = Style::new().effect(&stage.effect("", "vec4(step(0.5, uv), 0, 1) * texel * tint"));
        let square = stage.paint(3, 2, |p| {
            p.styled(&quarters)?.fill_rect(WorldRect::new(1.0, 0.0, 2.0, 2.0), Color::WHITE)
        });
        assert_eq!(text(&square), ".kr .gy");

        // An effect that changes nothing draws what there would be without it.
        let same = Style::new().effect(&stage.effect("", "texel * tint"));
        let corners = [
            ([1.3, 2.1], [255, 0, 0, 255]),
            ([29.7, 8.4], [0, 255, 0, 90]),
            ([11.2, 30.6], [0, 0, 255, 255]),
        ];
        let corners = corners.map(|(at, color)| Vertex::new(at, color.into()));
        let [plain, shaded] = [&Style::new(), &same].map(|style| {
            stage.paint(32, 32, |p| p.styled(style)?.mesh(Topology::Triangles, &corners, None, at(0.0, 0.0)))
        });
        sprigg_testing::assert_same_picture(&shaded, &plain, 2);
    });
}

#[test]
fn texture_at_runs_the_same_way_up_as_uv_and_leaves_an_effects_own_alone() {
    on_each_gpu(|stage| {
        let (square, other) =
            (stage.sprite("ww ww"), one("other", ImageBinding::new(&stage.texture("rg by"), 1)));
        for (declarations, color, expected) in [
            ("", "texture_at(other, uv)", "rg by"),
            ("\n#define RAMP texture_at(other, uv)", "RAMP", "rg by"),
            ("", "texture(other, uv)", "by rg"),
            ("vec4 texture_at(vec2 at) { return texture(other, at.yx); }", "texture_at(uv)", "br yg"),
            ("const float texture_at = 0.25;", "texture(other, vec2(texture_at))", "bb bb"),
        ] {
            let effect = stage.effect(&format!("uniform sampler2D other; {declarations}"), color);
            let style = Style::new().effect(&effect).values(other.clone());
            assert_eq!(text(&stage.show([2, 2], &square, &style, at(0.0, 0.0))), expected, "{color}");
        }
    });
}

#[test]
fn a_screen_runs_a_games_own_effects_and_keeps_light_that_has_no_alpha() {
    on_each_gpu(|stage| {
        let turn = Style::new().effect(&stage.effect("", "mix(texel, texel.brga, value.x)"));
        let (screen, mut list) = (VirtualScreen::new(PixelSize::new(1, 1)), DrawList::new(&stage.catalog));
        screen.world(&mut list, Color::rgb(255, 0, 0));
        screen.show(&mut list, &[ScreenEffect::custom(&turn, [1.0; 4]); 2]).unwrap();
        assert_eq!(text(&stage.play(&list, screen.size()).0), "b");

        let (aside, light) =
            (Target::new(screen.size(), Sampling::CRISP), Style::new().blend(Blend::Additive));
        list.begin();
        list.pass(pass(1, 1).target(&aside))
            .styled(&light)
            .unwrap()
            .fill_rect(WorldRect::new(0.0, 0.0, 1.0, 1.0), Color::rgb(64, 32, 0))
            .unwrap();
        list.pass(pass(1, 1).clear(Color::rgb(0, 0, 200)))
            .styled(&turn)
            .unwrap()
            .image(&aside, at(0.0, 1.0))
            .unwrap();
        assert_near(first(&stage.play(&list, screen.size()).0), [64, 32, 200, 255]);
    });
}
