use sprigg_grid::{Anchor, Angle, PixelPoint, PixelRect, PixelSize, Transform, WorldPoint};
use sprigg_pixels::{Color, HitMask, Image};
use sprigg_sheet::*;

const CANVAS: PixelSize = PixelSize::new(6, 4);
const FRAME: FrameIndex = FrameIndex(0);

/// An L of three pixels at 1, 1 on the canvas, stored trimmed and turned.
fn packed() -> Sheet {
    let whole = Sheet::from_rects(CANVAS, [CANVAS.into()], Anchor::BottomLeft).build().unwrap();
    let picture = Picture::new(PageIndex(0), PixelRect::new(5, 5, 2, 2))
        .turned()
        .trimmed(PixelPoint::new(1, 1), CANVAS);
    let mut sheet = whole.repacked([PixelSize::new(9, 9)], [picture]).unwrap();
    let upright = Image::from_fn(PixelSize::new(2, 2), |at| {
        Color::WHITE.with_alpha(if (at.x, at.y) == (1, 0) { 127 } else { 128 })
    });
    sheet.set_mask(PictureIndex(0), HitMask::new(&upright, HitMask::DEFAULT_THRESHOLD)).unwrap();
    sheet
}

#[test]
fn picking_follows_trim_turn_flip_and_scale_and_misses_everything_else() {
    let (sheet, at) = (packed(), Transform::translation(WorldPoint::new(20.0, -7.0)));
    for transform in
        [Transform::IDENTITY, Transform::scale(-3.0, 2.0), Transform::rotation(Angle::from_degrees(70.0))]
    {
        let placed = at * transform;
        let pixels = (-2..6).flat_map(|y| (-2..8).map(move |x| (x, y)));
        let hits = pixels.filter(|&(x, y)| {
            sheet.hit(FRAME, placed, placed.point(WorldPoint::new(x as f32 + 0.5, 3.5 - y as f32)))
        });
        assert_eq!(hits.collect::<Vec<_>>(), [(1, 1), (1, 2), (2, 2)]);
    }
    assert!(!sheet.hit(FRAME, Transform::scale(0.0, 0.0), WorldPoint::ZERO));
    assert!(!sheet.hit(FRAME, at, WorldPoint::new(f32::NAN, 0.0)));
}

#[test]
fn with_no_mask_the_whole_frame_counts() {
    let sheet = packed().repacked([CANVAS], [Picture::new(PageIndex(0), CANVAS.into())]).unwrap();
    assert_eq!(
        [5.9, 6.1].map(|x| sheet.hit(FRAME, WorldPoint::ZERO, WorldPoint::new(x, 1.0))),
        [true, false]
    );
}

#[test]
fn masks_and_moved_pictures_must_keep_their_sizes() {
    let wrong = Err(SheetError::WrongSize(PictureIndex(0)));
    assert_eq!(
        packed().set_mask(PictureIndex(0), HitMask::new(&Image::filled(CANVAS, Color::WHITE), 0)),
        wrong
    );
    assert_eq!(
        packed().repacked([CANVAS], [Picture::new(PageIndex(0), PixelRect::new(0, 0, 2, 2))]).map(drop),
        wrong
    );
    assert_eq!(packed().repacked([CANVAS], []).map(drop), wrong);
}
