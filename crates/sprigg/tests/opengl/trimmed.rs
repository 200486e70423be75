//! Effects and materials on frames that were trimmed, turned or given a mesh.

use sprigg::pixels::Silhouette;
use sprigg::sheet::{Frame, PageIndex, Picture, Sheet};
use sprigg_testing::assert_same_picture;

use crate::rig::*;

const CANVAS: PixelSize = PixelSize::new(8, 6);

/// The same frame whole, trimmed, and trimmed and turned, among black neighbours. Each has an empty
/// mesh, which would hide it if it were used.
fn frames(stage: &mut Stage<'_>) -> [Sprite; 3] {
    let stored = art("rg.b .ycw");
    let mut whole = Image::filled(CANVAS, Color::CLEAR);
    whole.paste(PixelPoint::new(3, 1), &stored);
    [(whole, false), (stored.clone(), false), (stored.turned_clockwise(), true)].map(|(image, turned)| {
        let mut page = Image::filled(PixelSize::new(11, 9), Color::BLACK);
        page.paste(PixelPoint::new(1, 2), &image);
        let rect = PixelRect::new(1, 2, image.size().width, image.size().height);
        let mut picture = Picture::new(PageIndex(0), rect);
        picture = if turned { picture.turned() } else { picture };
        if image.size() != CANVAS {
            picture = picture.trimmed(PixelPoint::new(3, 1), CANVAS);
        }
        let mut sheet = Sheet::builder();
        sheet.add_page(page.size());
        let index = sheet.add_picture(picture);
        sheet.add_frame(Frame::new(index, Anchor::BottomLeft));
        let mut sheet = sheet.build().unwrap();
        let nothing = Silhouette::from_parts(picture.content().size(), Vec::new(), Vec::new());
        sheet.set_silhouette(index, nothing.unwrap()).unwrap();
        let texture = stage.backend.create_texture(&page, Sampling::CRISP).unwrap();
        stage.catalog.add_sprite(sheet, [texture], None).unwrap()
    })
}

const OUTLINE: &str = "texel.a > 0.0 ? texel : vec4(0, 0, 0, sign(texel_at(vec2(1, 0)).a + texel_at(vec2(-1, 0)).a \
                       + texel_at(vec2(0, 1)).a + texel_at(vec2(0, -1)).a))";

#[test]
fn an_outline_reaches_into_what_was_trimmed() {
    on_each_gpu(|stage| {
        let style = Style::new().effect(&stage.effect("", OUTLINE));
        for sprite in frames(stage) {
            let picture = stage.show([8, 6], &sprite, &style, at(0.0, 0.0));
            assert_eq!(text(&picture), "...kk.k. ..krgkbk ...kycwk ....kkk. ........ ........");
        }
    });
}

fn every_draw(stage: &mut Stage<'_>, sprite: &Sprite, style: &Style) -> Image {
    let frame = (sprite.id(), FIRST);
    let camera = Camera::new(PixelSize::new(120, 70));
    let (picture, stats) = stage.paint_through(&camera, |p| {
        p.fill_rect(WorldRect::new(0.0, 0.0, 120.0, 70.0), Color::rgb(0, 0, 99))?;
        let mut p = p.styled(style)?;
        p.sprite(frame.0, frame.1, at(0.0, 0.0).scale(3.0))?;
        p.sprite(frame.0, frame.1, at(40.0, 10.0).flip_x(true).flip_y(true))?;
        p.sprite(frame.0, frame.1, at(60.0, 0.0).scale(3.0).rotate(Angle::from_degrees(90.0)))?;
        p.cropped(frame, PixelRect::new(1, 0, 4, 4), at(62.0, 0.0).scale(2.0))?;
        // Nothing of this part is stored.
        p.cropped(frame, PixelRect::new(0, 0, 3, 6), at(80.0, 0.0).scale(2.0))?;
        p.nine_slice(frame, PixelRect::new(2, 2, 3, 2), [14.0, 10.0], at(0.0, 30.0).scale(2.0))?;
        p.tiled(frame, [21.0, 14.0], at(40.0, 30.0).scale(2.0))
    });
    assert_eq!(stats.draw_calls, 2);
    picture
}

#[test]
fn effects_look_the_same_packed_and_unpacked_in_every_kind_of_draw() {
    on_each_gpu(|stage| {
        let sprites = frames(stage);
        // Filtering weights have eight bits in a driver, and more in the shader that stands in for them.
        for (color, sampling, tolerance) in [
            (OUTLINE, Sampling::CRISP, 0),
            ("texel_at(vec2(2, -2)) + texel", Sampling::CRISP, 0),
            ("vec4(floor(uv * vec2(8, 6)) / 7.0, texel.a, 1)", Sampling::CRISP, 0),
            ("vec4(texel.a, texel_at(vec2(1.25, -0.5)).a, uv.x, 1)", Sampling::LINEAR, 2),
        ] {
            let style = Style::new().effect(&stage.effect("", color)).sampling(sampling);
            let [whole, trimmed, turned] = sprites.each_ref().map(|sprite| every_draw(stage, sprite, &style));
            assert_same_picture(&trimmed, &whole, tolerance);
            assert_same_picture(&turned, &whole, tolerance);
        }
    });
}

#[test]
fn a_material_gets_the_rectangle_and_not_the_mesh() {
    on_each_gl(|stage| {
        let style = Style::new().material(&stage.textured());
        for sprite in frames(stage) {
            assert_eq!(text(&stage.show([4, 2], &sprite, &style, at(-3.0, -3.0))), "rg.b .ycw");
        }
    });
}
