use sprigg::prelude::*;
use sprigg::sheet::{CanvasRect, Frame, Picture, Sheet, SliceKey};

use crate::stage::{FIRST, Stage, art, at, text};

const PANEL: &str = "rgb ywc kgr";
const MIDDLE: PixelRect = PixelRect::new(1, 1, 1, 1);

pub(crate) fn a_crop_stays_where_it_is_in_the_whole_frame(stage: &mut Stage<'_>) {
    let panel = stage.image(&art(PANEL), Anchor::BottomLeft);
    let mut draw =
        |crop, placement| text(&stage.paint(3, 3, |p| p.cropped((panel.id(), FIRST), crop, placement)));
    assert_eq!(draw(PixelRect::new(1, 0, 1, 2), at(0.0, 0.0)), ".g. .w. ...");
    assert_eq!(draw(PixelRect::new(2, 1, 50, 50), at(0.0, 0.0)), "... ..c ..r");
    assert_eq!(draw(PixelRect::new(2, 1, 50, 50), at(3.0, 0.0).flip_x(true)), "... c.. r..");
    assert_eq!(draw(PixelRect::new(3, 0, 1, 1), at(0.0, 0.0)), "... ... ...");
}

pub(crate) fn a_nine_slice_keeps_its_corners_and_shrinks_them_only_when_it_must(stage: &mut Stage<'_>) {
    let panel = stage.image(&art(PANEL), Anchor::Center);
    let frame = (panel.id(), FIRST);
    let mut draw =
        |size, placement| text(&stage.paint(6, 4, |p| p.nine_slice(frame, MIDDLE, size, placement)));
    assert_eq!(draw([6.0, 4.0], at(3.0, 2.0)), "rggggb ywwwwc ywwwwc kggggr");
    assert_eq!(draw([2.0, 2.0], at(3.0, 2.0)), "...... ..rb.. ..kr.. ......");
    assert_eq!(draw([1.0, 1.0], at(3.0, 2.0).scale(2.0)), "...... ..rb.. ..kr.. ......");
    assert_eq!(draw([1.0, 2.0], at(3.0, 2.0).scale(2.0)), "..rb.. ..yc.. ..yc.. ..kr..");
    assert_eq!(draw([0.0, 0.0], at(3.0, 2.0)), "...... ...... ...... ......");
}

pub(crate) fn a_slices_key_makes_a_panel_of_just_that_slice(stage: &mut Stage<'_>) {
    let sheet = stage.image(&art("ccccc ccrgb ccywc cckgr"), Anchor::BottomLeft);
    let plain = SliceKey::new(FIRST, CanvasRect::new(2, 1, 3, 3));
    let mut draw = |key: SliceKey| {
        text(&stage.paint(6, 3, |p| p.nine_slice((sheet.id(), FIRST), &key, [6.0, 3.0], at(0.0, 0.0))))
    };
    assert_eq!(draw(plain.with_center(CanvasRect::new(1, 1, 1, 1))), "rggggb ywwwwc kggggr");
    assert_eq!(draw(plain), "rrggbb yywwcc kkggrr");
}

pub(crate) fn tiling_starts_at_the_top_left_and_cuts_the_far_edges(stage: &mut Stage<'_>) {
    let tile = stage.image(&art("rg by"), Anchor::BottomLeft);
    let frame = (tile.id(), FIRST);
    assert_eq!(
        text(&stage.paint(6, 3, |p| p.tiled(frame, [5.0, 3.0], at(0.0, 0.0)))),
        "rgrgr. bybyb. rgrgr."
    );
    assert_eq!(text(&stage.paint(4, 2, |p| p.tiled(frame, [4.0, 2.0], at(0.0, 0.0)))), "rgrg byby");
    let doubled =
        stage.paint(6, 2, |p| p.styled(&Style::new().scale(2.0))?.tiled(frame, [3.0, 1.0], at(0.0, 0.0)));
    assert_eq!(text(&doubled), "rrggrr rrggrr");
}

/// One picture twice: as drawn, and trimmed and turned among other pixels.
fn whole_and_packed(stage: &mut Stage<'_>) -> [Sprite; 2] {
    let (page, mut sheet) = (art("kyr kcg kwb"), Sheet::builder());
    let picture = Picture::new(sheet.add_page(page.size()), PixelRect::new(1, 0, 2, 3)).turned();
    let picture = sheet.add_picture(picture.trimmed(PixelPoint::new(1, 1), PixelSize::new(5, 4)));
    sheet.add_frame(Frame::new(picture, Anchor::BottomLeft));
    let texture = stage.backend.create_texture(&page, Sampling::CRISP).unwrap();
    let packed = stage.catalog.add_sprite(sheet.build().unwrap(), [texture], None).unwrap();
    [stage.image(&art("..... .rgb. .ycw. ....."), Anchor::BottomLeft), packed]
}

pub(crate) fn pieces_of_a_trimmed_and_turned_frame_match_those_of_the_whole_one(stage: &mut Stage<'_>) {
    let [whole, packed] = whole_and_packed(stage).map(|sprite| {
        let frame = (sprite.id(), FIRST);
        text(&stage.paint(40, 12, |p| {
            p.cropped(frame, PixelRect::new(2, 0, 3, 2), at(0.0, 0.0))?;
            p.nine_slice(frame, PixelRect::new(2, 2, 2, 1), [9.0, 8.0], at(6.0, 0.0))?;
            p.tiled(frame, [13.0, 10.0], at(30.0, 1.0).flip_x(true))
        }))
    });
    assert_eq!(packed, whole);
    assert!(whole.matches('b').count() >= 9, "{whole}");
}

pub(crate) fn pieces_share_a_call_with_whole_frames(stage: &mut Stage<'_>) {
    let panel = stage.image(&art(PANEL), Anchor::BottomLeft);
    let (_, stats) = stage.paint_through(&Camera::new(PixelSize::new(8, 8)), |p| {
        p.sprite(panel.id(), FIRST, at(0.0, 0.0))?;
        p.nine_slice((panel.id(), FIRST), MIDDLE, [8.0, 8.0], at(0.0, 0.0))?;
        p.tiled((panel.id(), FIRST), [7.0, 3.0], at(0.0, 0.0))?;
        p.image(&panel.pages()[0], at(0.0, 8.0))?;
        p.sprite(panel.id(), FIRST, at(0.0, 0.0))
    });
    assert_eq!((stats.sprites, stats.draw_calls), (15, 1));
}

pub(crate) fn impossible_pieces_are_errors_and_draw_nothing(stage: &mut Stage<'_>) {
    let panel = stage.image(&art(PANEL), Anchor::BottomLeft);
    let (frame, origin) = ((panel.id(), FIRST), at(0.0, 0.0));
    let picture = stage.paint(1, 1, |p| {
        let p = &mut p.styled(&Style::new().blend(Blend::Opaque))?;
        for result in [
            p.nine_slice(frame, PixelRect::new(1, 1, 3, 1), [4.0, 4.0], origin),
            p.nine_slice(frame, PixelRect::new(1, 1, 0, 1), [4.0, 4.0], origin),
            p.tiled(frame, [-1.0, 4.0], origin),
            p.tiled(frame, [1e30, 0.0], origin),
            p.tiled(frame, [1e5, 1e5], origin),
        ] {
            assert!(matches!(result, Err(RenderError::BadGeometry(_))), "{result:?}");
        }
        assert_eq!(p.tiled(frame, [f32::NAN, 4.0], origin), Err(RenderError::NotFinite));
        Ok(())
    });
    assert_eq!(text(&picture), ".");
}

pub(crate) fn any_affine_transform_draws(stage: &mut Stage<'_>) {
    let bar = stage.image(&art("r g b"), Anchor::BottomLeft);
    let shear =
        Transform { y_axis: WorldVector::new(1.0, 1.0), ..Transform::translation([-0.5, 0.0].into()) };
    assert_eq!(text(&stage.paint(3, 3, |p| p.sprite(bar.id(), FIRST, shear))), "..r .g. b..");
}
