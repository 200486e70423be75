//! Frames drawn with a mesh, against the same frames drawn as rectangles.

use sprigg::material::{Blend, Mipmaps};
use sprigg::pixels::{Silhouette, SilhouetteOptions};
use sprigg::prelude::*;
use sprigg::render::backend::Content;
use sprigg::render::{RenderError, Style, Texture};
use sprigg::sheet::{Frame, PageIndex, Picture, Sheet};

use crate::compare::assert_same_picture;
use crate::stage::{FIRST, Stage, art, at, text};

fn add(stage: &Stage<'_>, page: &Texture, frames: &[(Picture, Option<Silhouette>)], pivot: Anchor) -> Sprite {
    let mut sheet = Sheet::builder();
    sheet.add_page(page.size());
    let pictures: Vec<_> = frames.iter().map(|(picture, _)| sheet.add_picture(*picture)).collect();
    for &picture in &pictures {
        sheet.add_frame(Frame::new(picture, pivot));
    }
    let mut sheet = sheet.build().unwrap();
    for (picture, (_, mesh)) in pictures.into_iter().zip(frames) {
        if let Some(mesh) = mesh {
            sheet.set_silhouette(picture, mesh.clone()).unwrap();
        }
    }
    stage.catalog.add_sprite(sheet, [page.clone()], None).unwrap()
}

/// Frames of `rgb ycw` with meshes that are too small on purpose: 0 and 1 (stored turned and trimmed)
/// show the top left, 2 shows nothing, and 3 has no mesh.
fn cut(stage: &mut Stage<'_>) -> Sprite {
    let page = stage.backend.create_texture(&art("rgbkyr ycwkcg kkkkwb"), Sampling::CRISP).unwrap();
    let vertices = [(0, 0), (2, 0), (2, 1), (1, 1), (1, 2), (0, 2)].map(|(x, y)| PixelPoint::new(x, y));
    let mesh =
        |indices: &[u16]| Silhouette::from_parts(PixelSize::new(3, 2), vertices.into(), indices.into());
    let corner = mesh(&[0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5]);
    let upright = Picture::new(PageIndex(0), PixelRect::new(0, 0, 3, 2));
    let turned = Picture::new(PageIndex(0), PixelRect::new(4, 0, 2, 3)).turned();
    let packed = turned.trimmed(PixelPoint::new(1, 0), PixelSize::new(4, 3));
    let frames = [(upright, corner.clone()), (packed, corner), (upright, mesh(&[])), (upright, None)];
    add(stage, &page, &frames, Anchor::BottomLeft)
}

pub(crate) fn only_the_mesh_is_drawn_however_the_frame_is_stored_or_placed(stage: &mut Stage<'_>) {
    let sprite = cut(stage);
    for (frame, placement, expected) in [
        (0, at(0.0, 0.0), ".... rg.. y..."),
        (0, at(3.0, 0.0).flip_x(true), ".... .gr. ..y."),
        (0, at(0.0, 2.0).flip_y(true), ".... y... rg.."),
        (0, at(2.0, 0.0).rotate(Angle::from_degrees(90.0)), ".... g... ry.."),
        (1, at(0.0, 0.0), ".rg. .y.. ...."),
        (1, at(4.0, 3.0).flip_x(true).flip_y(true), ".... ..y. .gr."),
        (2, at(0.0, 0.0), ".... .... ...."),
        (3, at(0.0, 0.0), ".... rgb. ycw."),
    ] {
        assert_eq!(
            text(&stage.paint(4, 3, |p| p.sprite(sprite.id(), FrameIndex(frame), placement))),
            expected
        );
    }
}

pub(crate) fn meshes_and_quads_share_a_call_sorted_or_not(stage: &mut Stage<'_>) {
    let sprite = cut(stage);
    let plain = stage.catalog.add_image(sprite.pages()[0].clone(), Anchor::TopLeft, None).unwrap();
    let scene = |p: &mut Painter<'_>| {
        p.sprite(plain.id(), FIRST, at(12.0, 2.0))?;
        [(3, 0.0), (2, 3.0), (0, 6.0), (3, 9.0)]
            .into_iter()
            .try_for_each(|(frame, x)| p.sprite(sprite.id(), FrameIndex(frame), at(x, 0.0)))?;
        p.sprite(plain.id(), FIRST, at(13.0, 2.0))
    };
    let camera = Camera::new(PixelSize::new(14, 2));
    for (picture, stats) in
        [stage.paint_through(&camera, scene), stage.paint_through(&camera, |p| p.sorted(SortOrder::Y, scene))]
    {
        assert_eq!(text(&picture), "rgb...rg.rgbrr ycw...y..ycwyy");
        assert_eq!((stats.draw_calls, stats.sprites), (1, 6));
    }
}

pub(crate) fn a_batch_has_as_many_triangles_as_the_largest_mesh_that_it_draws(stage: &mut Stage<'_>) {
    let sprite = cut(stage);
    let triangles = |frames: &[u32]| {
        let mut list = DrawList::new(&stage.catalog);
        let mut painter = list.pass(Pass::new(&Camera::new(PixelSize::new(1, 1))));
        let draw = |p: &mut Painter<'_>, frame| p.sprite(sprite.id(), FrameIndex(frame), at(0.0, 0.0));
        frames.iter().try_for_each(|&frame| draw(&mut painter, frame)).unwrap();
        let undone = painter.group(|p| draw(p, 0).and_then(|()| draw(p, 4)));
        assert!(matches!(undone, Err(RenderError::NoSuchFrame { index: 4, count: 4, .. })));
        let batch = list.batches().next().unwrap();
        let Content::Sprites(sprites) = batch.content else { panic!("not sprites") };
        sprites.triangles
    };
    assert_eq!([triangles(&[3]), triangles(&[3, 2]), triangles(&[2, 0, 2, 3])], [0, 1, 4]);
}

pub(crate) fn pieces_and_styles_that_could_show_the_rest_stay_rectangles(stage: &mut Stage<'_>) {
    let (sprite, origin) = (cut(stage), at(0.0, 0.0));
    let frame = (sprite.id(), FIRST);
    let mut pictures = vec![
        stage.paint(3, 2, |p| p.cropped(frame, PixelRect::new(0, 0, 3, 2), origin)),
        stage.paint(3, 2, |p| p.tiled(frame, [3.0, 2.0], origin)),
        stage.paint(3, 2, |p| p.nine_slice(frame, PixelRect::new(1, 0, 1, 1), [3.0, 2.0], origin)),
    ];
    let mut mipmapped = Sampling::CRISP;
    mipmapped.mipmaps = Mipmaps::Linear;
    for style in [
        Style::new().blend(Blend::Opaque),
        Style::new().blend(Blend::PremultipliedAlpha),
        Style::new().sampling(mipmapped),
    ] {
        pictures.push(stage.paint(3, 2, |p| p.styled(&style)?.sprite(frame.0, frame.1, origin)));
    }
    assert_eq!(pictures.iter().map(text).collect::<Vec<_>>(), ["rgb ycw"; 6]);
}

pub(crate) fn the_table_is_right_after_a_meshed_sprite_gives_its_room_back(stage: &mut Stage<'_>) {
    let (first, second) = (cut(stage), cut(stage));
    stage.paint(3, 2, |p| p.sprite(first.id(), FIRST, at(0.0, 0.0)));
    drop(first);
    let (small, third) = (stage.image(&art("w"), Anchor::BottomLeft), cut(stage));
    let picture = stage.paint(5, 2, |p| {
        p.sprite(second.id(), FIRST, at(0.0, 0.0))?;
        p.sprite(third.id(), FIRST, at(2.0, 0.0))?;
        p.sprite(small.id(), FIRST, at(4.0, 0.0))
    });
    assert_eq!(text(&picture), "rgrg. y.y.w");
}

/// A ring, a slanted stroke and two islands, each stored upright and then turned and trimmed; without
/// meshes, and with. They are half clear, so that a pixel blended twice shows as well as a crack does.
fn traced(stage: &mut Stage<'_>, color: impl Fn(PixelPoint) -> Color) -> [Sprite; 2] {
    let shapes: [fn(i32, i32) -> bool; 3] = [
        |x, y| (x - 20).pow(2) + 2 * (y - 15).pow(2) > 330,
        |x, y| (3 * x - 4 * y).abs() < 14,
        |x, y| x + y < 14 || (x - 30).abs() + (y - 20).abs() < 7,
    ];
    let (mut page, mut frames) = (Image::filled(PixelSize::new(74, 123), Color::BLACK), Vec::new());
    for (top, shape) in (0..).step_by(41).zip(shapes) {
        let image = Image::from_fn(PixelSize::new(41, 30), |at| Color {
            a: if shape(at.x as i32, at.y as i32) { 128 } else { 0 },
            ..color(at)
        });
        let mesh = Silhouette::trace(&image, &SilhouetteOptions::default());
        assert!(mesh.as_ref().is_some_and(|mesh| mesh.triangles().len() > 2));
        page.paste(PixelPoint::new(0, top), &image);
        page.paste(PixelPoint::new(43, top), &image.turned_clockwise());
        let turned = Picture::new(PageIndex(0), PixelRect::new(43, top, 30, 41)).turned();
        frames.push((Picture::new(PageIndex(0), PixelRect::new(0, top, 41, 30)), mesh.clone()));
        frames.push((turned.trimmed(PixelPoint::new(3, 5), PixelSize::new(45, 37)), mesh));
    }
    let page = stage.backend.create_texture(&page, Sampling::CRISP).unwrap();
    let bare: Vec<_> = frames.iter().map(|(picture, _)| (*picture, None)).collect();
    [bare, frames].map(|frames| add(stage, &page, &frames, Anchor::Center))
}

/// Every frame, flipped every way, over black.
fn scene(stage: &mut Stage<'_>, sprite: &Sprite, style: &Style, scale: f32, turn: f32) -> Image {
    let mut list = DrawList::new(&stage.catalog);
    let size = PixelSize::new(360, 240);
    let mut painter = list.pass(Pass::new(&Camera::new(size)).clear(Color::BLACK));
    for (row, frame) in (0..4_u32).flat_map(|row| (0..6).map(move |frame| (row, frame))) {
        let placement = at(30.0 + frame as f32 * 60.25, 30.0 + row as f32 * 59.5).scale(scale);
        let placement = placement
            .rotate(Angle::from_degrees(turn * (frame + row) as f32))
            .flip_x(row % 2 == 1)
            .flip_y(row > 1);
        painter.styled(style).unwrap().sprite(sprite.id(), FrameIndex(frame), placement).unwrap();
    }
    stage.play(&list, size).0
}

pub(crate) fn traced_meshes_change_no_pixel_of_unturned_crisp_sprites(stage: &mut Stage<'_>) {
    let sprites = traced(stage, |at| Color::rgb((at.x * 83) as u8, (at.y * 57) as u8, 255));
    for style in [Style::new(), Style::new().blend(Blend::Additive).alpha(0.5).scale(2.0)] {
        for scale in [1.0, 2.0, 3.0, 0.5, 1.37] {
            let [off, on] = sprites.each_ref().map(|sprite| scene(stage, sprite, &style, scale, 0.0));
            assert!(off.pixels().filter(|pixel| pixel.b > 0).count() > 1000);
            assert_same_picture(&on, &off, 0);
        }
    }
}

pub(crate) fn turned_and_smoothed_meshes_have_no_cracks_and_blend_nothing_twice(stage: &mut Stage<'_>) {
    let sprites = traced(stage, |_| Color::WHITE);
    for (scale, turn) in [(1.0, 0.0), (2.5, 0.0), (1.0, 21.0), (2.9, 63.5), (0.6, 45.0)] {
        let style = Style::new().sampling(Sampling::LINEAR);
        let [off, on] = sprites.each_ref().map(|sprite| scene(stage, sprite, &style, scale, turn));
        assert_same_picture(&on, &off, 2);
    }
}
