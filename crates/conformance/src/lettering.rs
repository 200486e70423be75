//! Text that fades, zooms, holds pictures and moves glyph by glyph.

use sprigg::prelude::*;
use sprigg::text::{Outline, Shadow, TextSpan};

use crate::blocks::{CRISP, blocks};
use crate::compare::assert_same_picture;
use crate::stage::{FIRST, Stage, art, at, text};

impl Stage<'_> {
    fn on_white(
        &mut self,
        width: u32,
        draw: impl FnOnce(&mut Painter<'_>) -> Result<(), RenderError>,
    ) -> Image {
        self.paint(width, 80, |p| {
            p.fill_rect(WorldRect::new(0.0, 0.0, width as f32, 80.0), Color::WHITE).and_then(|()| draw(p))
        })
    }
}

pub(crate) fn text_fades_as_one_thing_however_the_alpha_is_given(stage: &mut Stage<'_>) {
    let (font, half, origin) = (Font::fallback(), Color::WHITE.with_alpha(128), at(6.0, 20.0));
    let style = TextStyle::new().size(64.0).outline(Outline::new(3.0, Color::BLACK));
    let style = style.shadow(Shadow::new(WorldVector::new(4.0, -4.0), Color::rgb(0, 0, 200)));
    // The second is wider than the pages that it is drawn aside on.
    for (words, width) in [("HAVfj".into(), 200), ("HAVfj".repeat(12), 2048)] {
        let words: String = words;
        let mut expected = stage.on_white(width, |p| p.text(&words, &font, &style, origin));
        expected.map_pixels(|it| {
            Color::from(
                [it.r, it.g, it.b, 255].map(|channel| 255 - ((255 - u32::from(channel)) * 128 / 255) as u8),
            )
        });
        let (label, layout) = (
            Label::upload(stage.backend, &font.prepare(&words, &style).unwrap()).unwrap(),
            font.layout(&words, &style).unwrap(),
        );
        for picture in [
            stage.on_white(width, |p| p.text(&words, &font, &style, origin.tint(half))),
            stage.on_white(width, |p| p.text(&words, &font, &style.clone().color(half), origin)),
            stage.on_white(width, |p| p.styled(&Style::new().alpha(128.0 / 255.0))?.label(&label, origin)),
            stage.on_white(width, |p| p.text_layout_with(&layout, origin, |_, _| at(0.0, 0.0).tint(half))),
        ] {
            assert_eq!(picture.get(PixelPoint::new(15, 25)), Some(Color::WHITE), "the stem of the H");
            assert_same_picture(&picture, &expected, 2);
        }
    }
}

pub(crate) fn many_fading_texts_share_their_calls(stage: &mut Stage<'_>) {
    let (font, style) =
        (Font::fallback(), TextStyle::new().size(12.0).outline(Outline::new(1.0, Color::BLACK)));
    let (_, stats) = stage.paint_through(&Camera::new(PixelSize::new(64, 64)), |p| {
        (1..200_u8).try_for_each(|n| {
            p.text(n.to_string(), &font, &style, at(4.0, 4.0).tint(Color::WHITE.with_alpha(n)))
        })
    });
    assert_eq!(stats.draw_calls, 2);
    let unseen = stage.paint_through(&Camera::new(PixelSize::new(64, 64)), |p| {
        p.text("1", &font, &style, at(-90.0, 4.0).tint(Color::WHITE.with_alpha(9)))
    });
    assert_eq!(unseen.1.draw_calls, 0);
}

pub(crate) fn zoomed_text_is_the_same_as_larger_text(stage: &mut Stage<'_>) {
    let (font, size) = (Font::fallback(), PixelSize::new(240, 80));
    let style = |by: f32| TextStyle::new().size(16.0 * by).outline(Outline::new(2.0 * by, Color::BLACK));
    for (zoom, tint) in
        [(2.0, Color::WHITE), (1.25, Color::WHITE), (0.5, Color::WHITE), (3.0, Color::WHITE.with_alpha(200))]
    {
        let expected =
            stage.on_white(240, |p| p.text("Sharp, 21", &font, &style(zoom), at(6.0, 24.0).tint(tint)));
        let (seen, _) = stage.paint_through(&Camera::screen(size, zoom), |p| {
            p.fill_rect(WorldRect::new(0.0, 0.0, 500.0, 500.0), Color::WHITE)?;
            p.text("Sharp, 21", &font, &style(1.0), at(6.0 / zoom, 24.0 / zoom).tint(tint))
        });
        assert_same_picture(&seen, &expected, 2);
        let scaled = stage
            .on_white(240, |p| p.text("Sharp, 21", &font, &style(1.0), at(6.0, 24.0).scale(zoom).tint(tint)));
        assert_same_picture(&scaled, &expected, 2);
    }
}

pub(crate) fn spans_change_size_and_hold_a_sprite(stage: &mut Stage<'_>) {
    let icon = stage.image(&art("rg by"), Anchor::Center);
    let spans = [TextSpan::over(1..4).picture(icon.in_text(FIRST)), TextSpan::over(4..5).size(4.0)];
    let layout = blocks().layout_spans("I[A]L", &spans, &CRISP).unwrap();
    assert_eq!(
        text(&stage.paint(8, 4, |p| p.text_layout(&layout, at(0.0, 0.0)))),
        "....ww.. ....ww.. w.rgwwww w.bywwww"
    );
    let begun = TextPlacement::from(at(0.0, 0.0));
    assert_eq!(text(&stage.paint(4, 2, |p| p.text_layout(&layout, begun.up_to(1)))), "w... w...");
    assert_eq!(text(&stage.paint(4, 2, |p| p.text_layout(&layout, begun.up_to(2)))), "w.rg w.by");
}

pub(crate) fn a_hook_moves_turns_and_tints_each_glyph(stage: &mut Stage<'_>) {
    let layout = blocks().layout("IIL", &CRISP).unwrap();
    let picture = stage.paint(7, 3, |p| {
        p.text_layout_with(&layout, at(0.0, 0.0), |index, _| {
            [at(0.0, 0.9), at(0.0, 0.0).tint(Color::rgb(255, 0, 0)), at(0.0, 0.0).flip_x(true)][index]
        })
    });
    assert_eq!(text(&picture), "w...... w.r...w ..r..ww");
}
