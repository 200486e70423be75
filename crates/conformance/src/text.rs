//! Where text lands, and how it looks.

use sprigg::prelude::*;
use sprigg::render::Scissor;
use sprigg::text::{Outline, Shadow, TextSpan};

use crate::blocks::{CRISP, blocks, paged};
use crate::compare::assert_same_picture;
use crate::stage::{FIRST, Stage, art, at, on_soft, text};

const RED: Color = Color::rgb(255, 0, 0);
const BLUE: Color = Color::rgb(0, 0, 255);

/// The picture of a string, which must be the same from a layout and from a label.
fn each_way(
    stage: &mut Stage<'_>,
    [width, height]: [u32; 2],
    string: &str,
    style: &Style,
    at: TextPlacement,
) -> String {
    let font = blocks();
    let label = Label::upload(stage.backend, &paged(string, &CRISP)).unwrap();
    let direct = text(&stage.paint(width, height, |p| p.styled(style)?.text(string, &font, &CRISP, at)));
    let laid_out =
        stage.paint(width, height, |p| p.styled(style)?.text_layout(&font.layout(string, &CRISP)?, at));
    let prepared = stage.paint(width, height, |p| p.styled(style)?.label(&label, at));
    assert_eq!([text(&laid_out), text(&prepared)], [&*direct; 2]);
    direct
}

pub(crate) fn text_is_anchored_turned_tinted_and_revealed(stage: &mut Stage<'_>) {
    for (string, placement, expected) in [
        ("LI", at(1.0, 1.0).into(), "...... .w..w. .ww.w. ......"),
        ("L\nc", at(0.0, 4.0).anchor(Anchor::TopLeft).up_to(1), "w..... ww.... ...... ......"),
        ("L\nc", at(0.0, 3.0).into(), "ww.... ...... ...... rg...."),
        ("L", at(6.0, 0.0).anchor(Anchor::BottomRight), "...... ...w.. ...ww. ......"),
        ("L", at(6.0, 0.0).anchor(Anchor::BottomRight).on_baseline(), "...... ...... ...w.. ...ww."),
        ("II", at(3.0, 2.0).anchor(Anchor::Center), "...... .w.w.. .w.w.. ......"),
        ("Lc", at(0.0, 0.0).tint(RED).into(), "...... ...... r..... rr.rk."),
        ("L", at(1.0, 0.0).scale(2.0).into(), ".ww... .ww... .wwww. .wwww."),
        ("LI", at(2.0, 0.0).rotate(Angle::from_degrees(90.0)).into(), "ww.... ...... .w.... ww...."),
        ("LI", at(6.0, 0.0).flip_x(true).into(), "...... ...... ..w..w ..w.ww"),
        ("III", TextPlacement::from(at(0.0, 0.0)).up_to(2), "...... ...... w.w... w.w..."),
        ("III", TextPlacement::from(at(0.0, 0.0)).up_to(0), "...... ...... ...... ......"),
    ] {
        assert_eq!(each_way(stage, [6, 4], string, &Style::new(), placement), expected, "{placement:?}");
    }
}

pub(crate) fn glyph_offsets_are_scaled_through_the_callers_model(stage: &mut Stage<'_>) {
    let model = Transform { origin: WorldPoint::new(1.0, 0.0), ..Transform::scale(1.0, 0.5) };
    let style = Style::new().scale(2.0).model(model.to_matrix());
    assert_eq!(each_way(stage, [10, 2], "LI", &style, at(1.0, 0.0).into()), "..ww....ww ..wwww..ww");
    let from_right = at(9.0, 0.0).anchor(Anchor::TopRight).on_baseline();
    assert_eq!(each_way(stage, [10, 2], "I", &style, from_right), "......ww.. ......ww..");
}

#[test]
fn a_placement_maps_a_layout_to_the_world() {
    let layout = blocks().layout("II", &CRISP).unwrap();
    let map = at(10.0, 20.0).scale(2.0).anchor(Anchor::TopRight).transform(&layout);
    assert_eq!(map.point(layout.glyphs()[1].position), WorldPoint::new(6.0, 16.0));
}

pub(crate) fn spans_and_shadows_keep_their_colours_inside_a_clip(stage: &mut Stage<'_>) {
    let style = CRISP.shadow(Shadow::new(WorldVector::new(1.0, -1.0), BLUE));
    let layout = blocks().layout_spans("III", &[TextSpan::new(1..2, RED)], &style).unwrap();
    let scissor = Scissor::new([0.0, 0.0], [5.0, 3.0], [6.0, 3.0]).unwrap();
    let picture = stage.paint(6, 3, |p| p.scissored(scissor).text_layout(&layout, at(0.0, 1.0)));
    assert_eq!(text(&picture), "w.r.w. wbrbw. .b.b..");
}

pub(crate) fn upright_text_lands_on_whole_pixels_of_the_output(stage: &mut Stage<'_>) {
    let (font, smooth) = (blocks(), TextStyle::new());
    let mut camera = Camera::new(PixelSize::new(4, 4));
    (camera.zoom, camera.center) = (2.0, WorldPoint::new(0.1, 0.2));
    // The origin shows at 1.3, 0.8.
    let placement = TextPlacement::from(at(-0.25, -0.4).scale(0.5));
    let mut show = |at| text(&stage.paint_through(&camera, |p| p.text("L", &font, &smooth, at)).0);
    assert_eq!(show(placement), ".... .w.. .ww. ....");
    assert!(show(placement.snap(false)).contains('?'));
}

pub(crate) fn smooth_and_unsmoothed_text_on_one_page_keep_their_filters(stage: &mut Stage<'_>) {
    let font = blocks();
    let picture = stage.paint(12, 4, |p| {
        p.text("L", &font, &CRISP, at(0.0, 0.0).scale(2.0))?;
        p.text("L", &font, &TextStyle::new(), at(7.0, 0.0).scale(2.0))
    });
    let [left, right] = [0, 6].map(|x| text(&picture.crop(PixelRect::new(x, 0, 5, 4)).unwrap()));
    assert_eq!(left, "ww... ww... wwww. wwww.");
    assert!(right.contains('?'));
}

pub(crate) fn a_text_is_sorted_as_one_thing_at_its_position(stage: &mut Stage<'_>) {
    let wall = stage.image(&art("bb bb bb bb bb bb"), Anchor::BottomLeft);
    let label = Label::upload(stage.backend, &paged("L\nI", &CRISP)).unwrap();
    // The baselines are at 4 and 1, and the anchor at 6.
    for (wall_y, expected) in [(5.0, "bb bb bb bb bb bb"), (7.0, "wb ww bb wb wb bb")] {
        let picture = stage.paint(2, 6, |p| {
            p.sorted(SortOrder::Y, |p| {
                p.label(&label, at(0.0, 6.0).anchor(Anchor::TopLeft))?;
                p.sort_y(wall_y).sprite(wall.id(), FIRST, at(0.0, 0.0))
            })
        });
        assert_eq!(text(&picture), expected);
    }
}

fn decorated(size: f32) -> TextStyle {
    let shadow = Shadow::new(WorldVector::new(2.0, -2.0), Color::BLACK.with_alpha(140));
    TextStyle::new()
        .size(size)
        .color(Color::rgb(255, 220, 90))
        .outline(Outline::new(1.5, BLUE))
        .shadow(shadow)
}

const MIXED: &str = "Zoë AV fi Жук\nשלום مرحبا Ωμέγα";

pub(crate) fn outline_fonts_are_drawn_as_the_text_crate_composes_them(stage: &mut Stage<'_>) {
    let font = Font::fallback();
    for style in [TextStyle::new().size(13.0), decorated(28.0), CRISP.size(16.0)] {
        let (expected, origin) = font.prepare(MIXED, &style).unwrap().to_image().unwrap();
        let PixelSize { width, height } = expected.size();
        let origin = at(origin.x as f32 + 0.3, (height - origin.y) as f32 - 0.4);
        assert!(expected.pixels().filter(|color| color.a > 128).count() > 200);
        assert_same_picture(
            &stage.paint(width, height, |p| p.text(MIXED, &font, &style, origin)),
            &expected,
            3,
        );
    }
}

pub(crate) fn turned_text_agrees_with_the_cpu_backends(stage: &mut Stage<'_>) {
    let font = Font::fallback();
    let paint = |stage: &mut Stage<'_>| {
        let placement =
            at(160.0, 90.0).rotate(Angle::from_degrees(17.0)).scale(1.2).tint(Color::WHITE.with_alpha(230));
        stage.paint(320, 180, |p| p.text(MIXED, &font, &decorated(24.0), placement.anchor(Anchor::Center)))
    };
    let soft = on_soft(paint);
    assert!(soft.pixels().filter(|color| color.a > 128).count() > 2000);
    assert_same_picture(&paint(stage), &soft, 4);
}
