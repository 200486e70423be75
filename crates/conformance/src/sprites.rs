use sprigg::prelude::*;
use sprigg::sheet::{Frame, PageBinding, PageIndex, Picture};

use crate::compare::assert_same_picture;
use crate::stage::{FIRST, Stage, art, at, text};

pub(crate) fn position_flips_turns_and_scale_are_about_the_pivot(stage: &mut Stage<'_>) {
    let sprite = stage.image(&art("rg by"), Anchor::BottomLeft);
    let (middle, quarter) = (at(2.0, 2.0), Angle::from_degrees(90.0));
    for (placement, expected) in [
        (middle, "..rg ..by .... ...."),
        (middle.flip_x(true), "gr.. yb.. .... ...."),
        (middle.flip_y(true), ".... .... ..by ..rg"),
        (middle.rotate(quarter), "gy.. rb.. .... ...."),
        (middle.rotate(quarter).flip_x(true), ".... .... rb.. gy.."),
        (middle.flip_x(true).rotate(quarter), ".... .... rb.. gy.."),
        (at(0.0, 0.0).scale(2.0), "rrgg rrgg bbyy bbyy"),
        (at(0.0, 1.0).scale_xy(2.0, 1.0), ".... rrgg bbyy ...."),
        (middle.tint(Color::rgb(0, 255, 255)), "..kg ..bg .... ...."),
    ] {
        assert_eq!(text(&stage.paint(4, 4, |p| p.sprite(sprite.id(), FIRST, placement))), expected);
    }
}

pub(crate) fn an_odd_sized_sprite_about_its_center_keeps_every_texel(stage: &mut Stage<'_>) {
    let sprite = stage.image(&art("rgb ycw kkr"), Anchor::Center);
    let mut draw = |placement| text(&stage.paint(4, 4, |p| p.sprite(sprite.id(), FIRST, placement)));
    assert_eq!(draw(at(2.0, 2.0)), "rgb. ycw. kkr. ....");
    assert_eq!(draw(at(2.0, 2.0).scale(-1.0)), "rkk. wcy. bgr. ....");
}

pub(crate) fn a_trimmed_and_turned_picture_on_a_second_page_sits_where_the_whole_one_would(
    stage: &mut Stage<'_>,
) {
    let whole = stage.image(&art("..... .rgb. .ycw. ..... ....."), Pivot::new(0.2, 0.8));
    let pages = [art("k"), art("kyr kcg kwb")];
    let mut sheet = Sheet::builder();
    for page in &pages {
        sheet.add_page(page.size());
    }
    let picture = Picture::new(PageIndex(1), PixelRect::new(1, 0, 2, 3)).turned();
    let picture = sheet.add_picture(picture.trimmed(PixelPoint::new(1, 1), PixelSize::new(5, 5)));
    sheet.add_frame(Frame::new(picture, Pivot::new(0.2, 0.8)));
    let textures = pages.map(|page| stage.backend.create_texture(&page, Sampling::CRISP).unwrap());
    let packed = stage.catalog.add_sprite(sheet.build().unwrap(), textures, None).unwrap();
    for placement in [at(5.0, 5.0), at(5.0, 5.0).flip_x(true), at(5.0, 5.0).flip_y(true)] {
        let mut draw =
            |sprite: &Sprite| text(&stage.paint(10, 10, |p| p.sprite(sprite.id(), FIRST, placement)));
        assert_eq!(draw(&packed), draw(&whole));
    }
}

pub(crate) fn a_sheet_bound_into_part_of_a_texture_draws_and_crops_from_there(stage: &mut Stage<'_>) {
    let texture = stage.backend.create_texture(&art("kkkkk krrgg kbbyy"), Sampling::CRISP).unwrap();
    let page = PixelSize::new(2, 2);
    let mut sheet = Sheet::from_rects(page, [page.into()], Anchor::BottomLeft).build().unwrap();
    sheet.bind(PageIndex(0), PageBinding::new(texture.size(), PixelRect::new(1, 1, 4, 2)).unwrap()).unwrap();
    let sprite = stage.catalog.add_sprite(sheet, [texture], None).unwrap();
    let picture = stage.paint(6, 2, |p| {
        p.sprite(sprite.id(), FIRST, at(0.0, 0.0))?;
        p.cropped((sprite.id(), FIRST), PixelRect::new(1, 0, 1, 2), at(2.0, 0.0))?;
        p.sprite(sprite.id(), FIRST, at(5.0, 2.0).flip_x(true).about(WorldPoint::new(1.0, 2.0)))
    });
    assert_eq!(text(&picture), "rg.ggr by.yyb");
}

pub(crate) fn later_draws_blend_over_earlier_ones(stage: &mut Stage<'_>) {
    let blue = stage.image(&art("b."), Anchor::BottomLeft);
    let red =
        stage.image(&Image::filled(PixelSize::new(2, 1), Color::rgba(255, 0, 0, 128)), Anchor::BottomLeft);
    let picture = stage.paint(2, 1, |p| {
        p.sprite(blue.id(), FIRST, at(0.0, 0.0))?;
        p.sprite(red.id(), FIRST, at(0.0, 0.0))
    });
    let expected = Image::from_bytes(PixelSize::new(2, 1), vec![128, 0, 127, 255, 255, 0, 0, 128]);
    assert_same_picture(&picture, &expected.unwrap(), 1);
}

pub(crate) fn a_smoothed_frame_takes_nothing_from_its_neighbor(stage: &mut Stage<'_>) {
    let strip = stage.strip(&art("bbrrbb"), 3, Anchor::BottomLeft, Sampling::LINEAR);
    let picture = stage.paint(8, 1, |p| p.sprite(strip.id(), FrameIndex(1), at(0.0, 0.0).scale(4.0)));
    assert_eq!(text(&picture), "rrrrrrrr");
}

pub(crate) fn the_picture_agrees_with_the_camera(stage: &mut Stage<'_>) {
    let dot = stage.image(&art("r"), Anchor::Center);
    let mut camera = Camera::new(PixelSize::new(40, 30));
    (camera.center, camera.zoom, camera.rotation) = ([100.0, -50.0].into(), 3.0, Angle::from_degrees(30.0));
    let place = camera.to_world(ScreenPoint::new(31.5, 4.5));
    let (picture, _) = stage.paint_through(&camera, |p| p.sprite(dot.id(), FIRST, place));
    assert_eq!(picture.get(PixelPoint::new(31, 4)), Some(Color::rgb(255, 0, 0)));
    assert_eq!(picture.pixels().filter(|pixel| pixel.a > 0).count(), 9);
}
