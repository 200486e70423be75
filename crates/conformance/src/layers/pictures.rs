//! A layer against the same sprites drawn one by one.

use sprigg::material::ShaderSource;
use sprigg::prelude::*;
use sprigg::render::Scissor;
use sprigg::sheet::{CanvasRect, Frame, Picture, Slice, SliceKey};

use super::{ms, play, tag};
use crate::compare::assert_same_picture;
use crate::stage::{FIRST, Stage, at, text};

/// Frames that are whole, trimmed, turned, and on another page, with a slice that comes late and moves.
fn walker(stage: &mut Stage<'_>) -> Sprite {
    let pages = [stage.page("rgbycw wcyb.r g.rrby ybgwcc"), stage.page("cy. wrg")];
    let mut sheet = Sheet::builder();
    let [first, second] = [0, 1].map(|page| sheet.add_page(pages[page].size()));
    let (offset, canvas) = (PixelPoint::new(1, 2), PixelSize::new(6, 6));
    for picture in [
        Picture::new(first, PixelRect::new(0, 0, 4, 4)),
        Picture::new(first, PixelRect::new(2, 1, 3, 2)).trimmed(offset, canvas),
        Picture::new(first, PixelRect::new(3, 0, 2, 4)).turned().trimmed(offset, canvas),
        Picture::new(second, PixelRect::new(0, 0, 3, 2)),
    ] {
        let picture = sheet.add_picture(picture);
        sheet.add_frame(Frame::new(picture, Anchor::BottomLeft));
    }
    let key = |frame, x| SliceKey::new(FrameIndex(frame), CanvasRect::new(x, 1, 2, 2));
    sheet.add_slice(Slice::new("hand", [key(1, 0), key(2, 3)]));
    sheet.add_tag(tag("one page", 0, 2));
    sheet.add_tag(tag("two pages", 0, 3));
    stage.catalog.add_sprite(sheet.build().unwrap(), pages, None).unwrap()
}

pub(crate) fn a_layer_looks_as_its_sprites_do(stage: &mut Stage<'_>) {
    let (sprite, mut layer) = (walker(stage), SpriteLayer::new(&stage.catalog));
    let (sheet, scissor) = (sprite.sheet(), Scissor::new([2.0, 3.0], [44.0, 30.0], [48.0, 36.0]).unwrap());
    let things: Vec<_> = (0..40_u8)
        .map(|n| {
            let placed = at(f32::from(n % 8 * 5 + 6), f32::from(n / 8 * 6 + 5)).flip_x(n % 3 == 0);
            let placed = placed.rotate(Angle::from_degrees(f32::from(n % 4) * 90.0));
            let placed =
                placed.tint(Color::rgba(255, n * 6, 200, 255 - n * 3)).value([f32::from(n) / 40.0; 4]);
            (if n % 9 == 4 { "two pages" } else { "one page" }, ms(u64::from(n) * 70), n % 5 < 3, placed)
        })
        .collect();
    for &(name, skip, follows, placed) in &things {
        let playback = play(&sprite, name).skip(skip);
        layer.insert(&sprite, if follows { playback.follow("hand") } else { playback }, placed).unwrap();
    }
    let mut styles =
        vec![(Style::new(), 1.0), (Style::new().blend(Blend::Additive).alpha(0.5).scale(2.0), 2.0)];
    if stage.backend.has_shaders() {
        let code = "uniform sampler2D mask; vec4 effect(vec4 texel, vec4 tint, vec2 uv, vec4 value) {
                return texel * tint + vec4(uv, value.x, 0.5) * texture(mask, uv); }";
        let effect = stage.backend.create_effect(&ShaderSource::new("glow.glsl", code)).unwrap();
        for unit in [1, 2] {
            let values = Values::new().with("mask", ImageBinding::new(&stage.page("w"), unit));
            styles.push((Style::new().effect(&effect).values(values), 1.0));
        }
    }
    for ((style, scale), now) in styles.iter().flat_map(|style| [0, 130, 260].map(|now| (style, ms(now)))) {
        let retained = stage.paint(48, 36, |p| p.scissored(scissor).styled(style)?.sprite_layer(&layer, now));
        let immediate = stage.paint(48, 36, |p| {
            things.iter().try_for_each(|&(name, skip, follows, placed)| {
                let frame = sheet.clip(name).unwrap().timeline().frame_at(now + skip);
                let hand = sheet.slice_point("hand", frame, WorldPoint::ZERO).filter(|_| follows);
                let hand = hand.map_or(WorldPoint::ZERO, |at| WorldPoint::new(at.x * scale, at.y * scale));
                p.scissored(scissor).styled(style)?.sprite(sprite.id(), frame, placed.about(hand))
            })
        });
        assert!(immediate.pixels().filter(|&pixel| pixel != Color::CLEAR).count() > 150);
        assert_same_picture(&retained, &immediate, 0);
    }
}

pub(crate) fn a_layer_sorts_as_a_whole(stage: &mut Stage<'_>) {
    let (sprites, mut layer) = (["rb", "g"].map(|it| stage.dots(it)), SpriteLayer::new(&stage.catalog));
    for (x, sprite) in [0.0, 1.0].into_iter().zip(&sprites) {
        layer.insert(sprite, FIRST, at(x, 0.0)).unwrap();
    }
    let picture = stage.paint(3, 1, |p| {
        p.sorted(SortOrder::Y, |p| {
            p.sort_y(-1.0).sprite(sprites[0].id(), FrameIndex(1), at(0.0, 0.0))?;
            p.sprite_layer(&layer, ms(0))?;
            p.sort_y(1.0).sprite(sprites[0].id(), FrameIndex(1), at(1.0, 0.0).scale_xy(2.0, 1.0))
        })
    });
    assert_eq!(text(&picture), "bgb");
}
