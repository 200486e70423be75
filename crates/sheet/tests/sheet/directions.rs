use sprigg_animation::{Shift, Walk};
use sprigg_grid::{Pivot, PixelSize, WorldPoint, WorldVector};
use sprigg_sheet::*;

use crate::{ms, tag, timed};

/// Four frames in each direction. A frame's motion is its direction to the right, and 1 down.
fn directional(directions: u16) -> SheetBuilder {
    let mut builder = timed(&vec![100; 4 * usize::from(directions)]);
    builder.set_direction_count(directions);
    for (n, frame) in (0..).zip(builder.frames_mut()) {
        frame.motion = Shift::new(n / 4, 1);
    }
    builder
}

#[test]
fn a_heading_picks_the_nearest_direction_clockwise_from_north_east() {
    // NE, E, SE, S, SW, W, NW, N.
    let headings = [[1, 1], [1, 0], [1, -1], [0, -1], [-1, -1], [-1, 0], [-1, 1], [0, 1]];
    for (count, expected) in [
        (8, [0, 1, 2, 3, 4, 5, 6, 7]),
        (6, [0, 1, 2, 3, 3, 4, 5, 0]),
        (4, [1, 1, 2, 2, 3, 3, 0, 0]),
        (1, [0; 8]),
    ] {
        let sheet = directional(count).build().unwrap();
        let found =
            headings.map(|[x, y]| sheet.direction_towards(WorldVector::new(x as f32, y as f32)).unwrap().0);
        assert_eq!(found, expected, "{count} directions");
        assert_eq!([0.0, f32::NAN].map(|x| sheet.direction_towards(WorldVector::new(x, 0.0))), [None; 2]);
    }
}

#[test]
fn turning_keeps_the_frame_and_clips_and_slices_serve_every_direction() {
    let mut builder = directional(6);
    builder.add_tag(tag("tail", 2, 3));
    builder.add_slice(Slice::new("hit", [SliceKey::new(FrameIndex(3), CanvasRect::new(0, 0, 2, 2))]));
    let sheet = builder.build().unwrap();
    assert_eq!(
        (sheet.frames().len(), sheet.all_frames().len(), sheet.timeline().unwrap().duration()),
        (4, 24, ms(400))
    );

    let mut player = Player::new(&sheet, "tail").unwrap();
    player.advance(&sheet, ms(50));
    player.set_direction(&sheet, DirectionIndex(5));
    assert_eq!((player.frame(), player.position(&sheet)), (FrameIndex(22), ms(50)));
    assert_eq!(sheet.slice_point("hit", player.frame(), WorldPoint::ZERO), None);
    assert!(player.advance(&sheet, ms(50)).eq([PlayEvent::Frame(FrameIndex(23))]));
    assert_eq!(
        sheet.slice_point("hit", player.frame(), WorldPoint::ZERO),
        Some(WorldPoint::new(-31.0, 63.0))
    );
    assert_eq!(Player::restore(&sheet, &player.save(&sheet)), Ok(player));
}

#[test]
fn one_direction_answers_for_all_and_directions_must_be_even() {
    assert_eq!(directional(1).build().unwrap().in_direction(FrameIndex(2), DirectionIndex(5)), FrameIndex(2));
    for count in [0, 3] {
        let mut builder = directional(2);
        builder.set_direction_count(count);
        assert_eq!(builder.build(), Err(SheetError::UnevenDirections));
    }
    let mut builder = directional(2);
    builder.add_tag(tag("across", 0, 4));
    assert!(matches!(builder.build(), Err(SheetError::UnknownFrame { .. })));
}

#[test]
fn a_new_player_starts_at_frame_and_direction_zero_and_one_frame_does_not_play() {
    let mut builder = timed(&[100]);
    builder.set_role(Some("armed".into()), Some("idle".into()));
    let sheet = builder.build().unwrap().clone();
    let mut player = Player::new(&sheet, ClipId::WHOLE).unwrap();
    assert_eq!((player.frame(), player.direction()), (FrameIndex(0), DirectionIndex(0)));
    assert_eq!((player.advance(&sheet, ms(999)).count(), player.status(&sheet)), (0, PlayStatus::Held));
    assert_eq!((sheet.state(), sheet.action()), (Some("armed"), Some("idle")));
}

#[test]
fn prewarming_spreads_a_crowd_evenly_over_the_frames_whatever_their_lengths() {
    let sheet = timed(&[10, 1000, 10, 10]).build().unwrap();
    for reversed in [false, true] {
        let mut counts = [0_u32; 4];
        for seed in 0..400 {
            let mut player = Player::new(&sheet, ClipId::WHOLE).unwrap();
            player.set_reversed(&sheet, reversed);
            player.prewarm(&sheet, seed);
            counts[player.frame().0 as usize] += 1;
            assert_eq!(player.position(&sheet).as_millis() % 10, 0);
        }
        assert!(counts.iter().all(|count| count.abs_diff(100) <= 3), "{counts:?}");
    }
}

#[test]
fn offset_and_motion_are_separate_and_only_the_offset_places_a_picture() {
    let (mut frame, size) = (Frame::new(PictureIndex(0), Pivot::default()), PixelSize::new(5, 8));
    frame.motion = Shift::new(7, 7);
    frame.set_offset(size, Shift::new(-3, 2));
    assert_eq!((frame.offset(size), frame.motion), (Shift::new(-3, 2), Shift::new(7, 7)));
    // The top left is at (-5 / 2 - 3, -8 + 2), with y down.
    let bounds = frame.pivot.bounds(size);
    assert_eq!((bounds.min.x, bounds.max.y), (-5.0, 6.0));
}

#[test]
fn a_gait_has_its_own_directions_frames_and_motions() {
    let sheet = directional(6).build().unwrap();
    let gait = sheet.gait(ClipId::WHOLE, DirectionIndex(2)).unwrap();
    let mut walk = Walk::new();
    walk.step(&gait, Shift::ZERO);
    assert_eq!((gait.stride(), walk.step(&gait, Shift::new(6, 3)).frame), (Shift::new(8, 4), FrameIndex(10)));
}

#[test]
fn a_sequence_shares_pictures_and_owns_its_tables() {
    let (turning, plain) = (directional(2).build().unwrap(), directional(1).build().unwrap());
    let run = |from, to| FrameIndex(from)..=FrameIndex(to);
    let mut builder = Sheet::splice(&[(&turning, run(2, 3)), (&plain, run(1, 1))]).unwrap();
    builder.frames_mut()[0].motion = Shift::new(9, 9);
    let sequence = builder.build().unwrap();
    let stored = (0..6)
        .map(|frame| sequence.picture(FrameIndex(frame)).unwrap())
        .map(|at| (at.page().0, at.rect().x / 64));
    assert!(stored.eq([(0, 2), (0, 3), (1, 1), (0, 6), (0, 7), (1, 1)]));
    assert_eq!((sequence.pictures().len(), sequence.pages().len(), sequence.direction_count()), (5, 2, 2));
    assert_eq!(
        (sequence.frames()[0].motion, turning.frames()[2].motion),
        (Shift::new(9, 9), Shift::new(0, 1))
    );

    assert!(matches!(Sheet::splice(&[(&plain, run(0, 4))]), Err(SheetError::UnknownFrame { .. })));
    let six = directional(6).build().unwrap();
    assert_eq!(
        Sheet::splice(&[(&six, run(0, 0)), (&turning, run(0, 0))]).err(),
        Some(SheetError::UnevenDirections)
    );
}
