use sprigg_grid::{Angle, Pivot, Transform, WorldPoint, WorldRect};
use sprigg_sheet::*;

use crate::{tag, timed};

fn key(frame: u32, x: i32, y: i32, width: u32, height: u32) -> SliceKey {
    SliceKey::new(FrameIndex(frame), CanvasRect::new(x, y, width, height))
}

fn with_slice(keys: impl IntoIterator<Item = SliceKey>) -> SheetBuilder {
    let mut builder = timed(&[100; 8]);
    builder.add_slice(Slice::new("hit", keys));
    builder
}

#[test]
fn a_key_holds_until_the_next_and_an_empty_one_hides() {
    let slice = Slice::new("hit", [key(5, 50, 0, 1, 1), key(7, 0, 0, 0, 0), key(2, 20, 0, 1, 1)]);
    let xs = [0, 1, 2, 4, 5, 6, 7, 99].map(|frame| slice.key_at(FrameIndex(frame)).map(|key| key.bounds.x));
    assert_eq!(xs, [None, None, Some(20), Some(20), Some(50), Some(50), None, None]);
}

#[test]
fn a_slices_point_is_its_pivot_else_its_centers_middle_else_its_own() {
    let plain = key(1, 10, 20, 12, 8);
    let centered = key(2, 10, 20, 12, 8).with_center(CanvasRect::new(2, 2, 4, 2));
    let pivoted =
        key(3, 10, 20, 12, 8).with_center(CanvasRect::new(2, 2, 4, 2)).with_pivot(CanvasPoint::new(3, 4));
    let mut builder = with_slice([plain, centered, pivoted, key(4, -20, 70, 8, 8)]);
    let sheet = builder.clone().build().unwrap();
    let points = [(1, 16.0, 24.0), (2, 14.0, 23.0), (3, 13.0, 24.0), (4, -16.0, 74.0)];
    builder.follow_slice("hit");
    let following = builder.build().unwrap();
    for (frame, x, y) in points.map(|(frame, x, y)| (FrameIndex(frame), x, y)) {
        assert_eq!(sheet.slice_pivot("hit", frame), Some(Pivot::new(x / 64.0, y / 64.0)));
        assert_eq!(
            following.slice_point("hit", frame, WorldPoint::new(5.0, 6.0)),
            Some(WorldPoint::new(5.0, 6.0))
        );
    }
    assert_eq!(
        following.frames()[0].pivot,
        Pivot::new(0.5, 1.0),
        "before the first key, a frame keeps its own"
    );
    assert_eq!(
        [sheet.slice_pivot("miss", FrameIndex(1)), sheet.slice_pivot("hit", FrameIndex(8))],
        [None; 2]
    );
}

#[test]
fn a_hit_box_follows_flips_scale_and_turns() {
    const HIT: SliceId = SliceId::new("hit");
    // From 8 to 18 right of the feet, and from 10 to 14 above them.
    let sheet = with_slice([key(0, 40, 50, 10, 4)]).build().unwrap();
    let feet = Transform::translation(WorldPoint::new(100.0, 200.0));
    for (transform, expected) in [
        (Transform::IDENTITY, WorldRect::new(108.0, 210.0, 10.0, 4.0)),
        (Transform::scale(-1.0, 1.0), WorldRect::new(82.0, 210.0, 10.0, 4.0)),
        (Transform::scale(2.0, -1.0), WorldRect::new(116.0, 186.0, 20.0, 4.0)),
        (Transform::rotation(Angle::from_degrees(90.0)), WorldRect::new(86.0, 208.0, 4.0, 10.0)),
    ] {
        assert_eq!(sheet.slice_bounds(HIT, FrameIndex(3), feet * transform), Some(expected));
        assert_eq!(sheet.slice_point(HIT, FrameIndex(3), feet * transform), Some(expected.center()));
    }
}

#[test]
fn slices_of_one_name_are_all_kept() {
    let mut builder = with_slice([key(0, 1, 0, 1, 1)]);
    builder.add_slice(Slice::new("hit", [key(0, 2, 0, 1, 1)]));
    builder.add_slice(Slice::new("hit", [key(0, 3, 0, 1, 1)]));
    let sheet = builder.build().unwrap();
    assert_eq!(sheet.slice("hit"), Some(&sheet.slices()[0]));
    assert_eq!(sheet.to_builder().build().as_ref(), Ok(&sheet));
    assert!(sheet.slices().iter().all(|slice| sheet.slice(slice.id()) == Some(slice)));
}

#[test]
fn unsound_tags_and_slices_are_refused() {
    let refusal = |builder: SheetBuilder| builder.build().unwrap_err().to_string();
    let with_tag = |tag| {
        let mut builder = timed(&[100; 2]);
        builder.add_tag(tag);
        builder
    };
    let mut astray = timed(&[100]);
    astray.follow_slice("feet");
    assert_eq!(
        refusal(with_tag(tag("run", 0, u32::MAX))),
        r#""run" uses frame 4294967295, which the sheet lacks"#
    );
    assert_eq!(refusal(with_tag(tag("run", 1, 0))), r#"tag "run" ends before it starts"#);
    assert_eq!(refusal(with_tag(tag("", 0, 0))), "a clip, a tag or a slice needs a name");
    assert_eq!(refusal(with_slice([])), r#"slice "hit" has no keys"#);
    assert_eq!(refusal(with_slice([key(8, 0, 0, 1, 1)])), r#""hit" uses frame 8, which the sheet lacks"#);
    assert_eq!(refusal(astray), r#"there is no slice "feet" for the pivots to follow"#);
}
