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
