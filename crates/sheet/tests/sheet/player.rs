use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sprigg_animation::{Repeat, Step, Timeline};
use sprigg_grid::{Anchor, PixelRect, PixelSize};
use sprigg_sheet::PlayOrder::*;
use sprigg_sheet::*;

use crate::{ms, tag, tagged, timed};

/// Events as text: a frame's number, `L` for a loop, `F` for the finish, and a mark's name.
fn show(events: PlayEvents<'_>) -> String {
    let words = events.map(|event| match event {
        PlayEvent::Frame(frame) => frame.to_string(),
        PlayEvent::Mark(mark) => mark.into(),
        PlayEvent::Looped => "L".into(),
        _ => "F".into(),
    });
    words.collect::<Vec<_>>().join(" ")
}

fn start(tag: Tag) -> (Sheet, Player) {
    let sheet = tagged(&[100; 4], [tag]);
    let player = Player::new(&sheet, &sheet.clips()[0]).unwrap();
    (sheet, player)
}

#[test]
fn a_tag_includes_both_ends_and_a_frame_owns_its_start() {
    let (sheet, mut player) = start(tag("a", 0, 2));
    let frames = [199, 1, 99, 1].map(|step| {
        player.advance(&sheet, ms(step));
        player.frame().0
    });
    assert_eq!(frames, [1, 2, 2, 0]);
}

#[test]
fn four_orders_loop_or_count_their_plays() {
    for (order, last, plays, expected) in [
        (Forward, 2, 0, "0 1 2 L 0 1 2 L 0 1"),
        (Reverse, 2, 0, "2 1 0 L 2 1 0 L 2 1"),
        (PingPong, 2, 0, "0 1 2 1 L 0 1 2 1"),
        (PingPongReverse, 2, 0, "2 1 0 1 L 2 1 0 1"),
        (PingPong, 3, 0, "0 1 2 3 2 1 L 0 1"),
        (PingPong, 1, 0, "0 1 L 0 1 L 0 1 L 0 1"),
        (PingPong, 2, 1, "0 1 2 F"),
        (PingPong, 2, 2, "0 1 2 1 L 0 F"),
        (PingPong, 2, 3, "0 1 2 1 L 0 1 2 F"),
        (PingPongReverse, 2, 2, "2 1 0 1 L 2 F"),
        (PingPong, 0, 2, "0 L 0 F"),
        (Forward, 2, 2, "0 1 2 L 0 1 2 F"),
        (Reverse, 2, 1, "2 1 0 F"),
    ] {
        let (sheet, mut player) = start(tag("a", 0, last).with_order(order).with_repeat(plays));
        assert_eq!(show(player.advance(&sheet, ms(799))), expected, "{order:?} x {plays}");
    }
}

#[test]
fn leftover_time_carries_over() {
    let sheet = tagged(&[50; 30], []);
    for slice in [1, 25, 1025] {
        let mut player = Player::new(&sheet, ClipId::WHOLE).unwrap();
        player.advance(&sheet, Duration::ZERO);
        let advances: usize = (0..1025 / slice).map(|_| player.advance(&sheet, ms(slice)).count()).sum();
        assert_eq!((advances, player.frame(), player.position(&sheet)), (20, FrameIndex(20), ms(1025)));
    }
}

#[test]
fn a_mark_that_one_step_jumps_over_still_arrives_once_and_in_order() {
    let mut builder = timed(&[100; 4]);
    builder.frames_mut()[1].marks = vec!["step".into(), "dust".into()];
    let sheet = builder.build().unwrap();
    let mut player = Player::new(&sheet, ClipId::WHOLE).unwrap();
    assert_eq!(show(player.advance(&sheet, ms(300))), "0 1 step dust 2 3");
    assert_eq!(show(player.advance(&sheet, ms(99))), "");
}

#[test]
fn the_longest_step_at_the_highest_speed_is_quick() {
    let (sheet, mut player) = start(tag("a", 0, 3));
    player.set_speed(f32::INFINITY);
    assert_eq!(player.advance(&sheet, Duration::MAX).nth(4), Some(PlayEvent::Looped));
    assert!(player.position(&sheet) < ms(400));
    assert!(size_of::<Player>() <= 48);
}

#[test]
fn speed_and_pause_keep_the_position() {
    let (sheet, mut player) = start(tag("a", 0, 3));
    player.set_speed(2.5);
    assert_eq!(show(player.advance(&sheet, ms(60))), "0 1");
    for speed in [0.0, -1.0, f32::NAN] {
        player.set_speed(speed);
        assert_eq!(
            (show(player.advance(&sheet, ms(500))), player.status(&sheet)),
            (String::new(), PlayStatus::Held)
        );
    }
    player.set_speed(0.5);
    player.set_paused(true);
    player.advance(&sheet, ms(500));
    player.set_paused(false);
    assert_eq!((player.position(&sheet), player.status(&sheet)), (ms(150), PlayStatus::Playing));
    assert_eq!(show(player.advance(&sheet, ms(100))), "2");
}

#[test]
fn looping_can_be_forced_either_way() {
    let (sheet, mut player) = start(tag("a", 0, 2).with_order(PingPong));
    player.set_looping(&sheet, Some(false));
    assert_eq!(show(player.advance(&sheet, ms(900))), "0 1 2 1 F");
    assert_eq!(
        (show(player.advance(&sheet, ms(900))), player.status(&sheet)),
        (String::new(), PlayStatus::Finished)
    );
    player.set_looping(&sheet, Some(true));
    assert_eq!(show(player.advance(&sheet, ms(100))), "0 1");

    let (sheet, mut player) = start(tag("a", 0, 1).with_repeat(1));
    player.set_looping(&sheet, Some(true));
    assert_eq!(show(player.advance(&sheet, ms(200))), "0 1 L 0");
}

#[test]
fn a_door_closes_from_wherever_it_is() {
    let (sheet, fresh) = start(tag("open", 0, 3).with_repeat(1));
    for (opened_for, closing, expected) in [
        (None, 400, "3 2 1 0 F"),
        (Some(150), 150, "0 F"),
        (Some(200), 200, "1 0 F"),
        (Some(999), 400, "2 1 0 F"),
    ] {
        let mut door = fresh;
        opened_for.map(|time| door.advance(&sheet, ms(time)));
        door.set_reversed(&sheet, true);
        assert_eq!(door.position(&sheet), ms(closing));
        assert_eq!(show(door.advance(&sheet, ms(closing))), expected);
    }
    let (sheet, mut wheel) = start(tag("spin", 0, 2));
    wheel.set_reversed(&sheet, true);
    assert_eq!(show(wheel.advance(&sheet, ms(400))), "2 1 0 L 2 1");
}

#[test]
fn seeking_wraps_or_clamps_and_skips_the_events_between() {
    let (sheet, mut player) = start(tag("a", 0, 3));
    player.advance(&sheet, ms(0));
    player.seek(&sheet, ms(650));
    assert_eq!((player.frame().0, show(player.advance(&sheet, ms(50))).as_str()), (2, "2 3"));
    player.seek(&sheet, ms(310));
    assert_eq!(show(player.advance(&sheet, ms(1))), "");

    let (sheet, mut player) = start(tag("a", 0, 3).with_repeat(1));
    player.seek(&sheet, Duration::MAX);
    assert_eq!((player.frame().0, player.status(&sheet)), (3, PlayStatus::Finished));
}

#[test]
fn normalised_time_runs_from_the_first_frame_to_the_last() {
    let sheet = tagged(&[100; 10], []);
    let mut player = Player::new(&sheet, ClipId::WHOLE).unwrap();
    for reversed in [false, true] {
        player.set_reversed(&sheet, reversed);
        for (progress, frame) in [(-3.0, 0), (0.0, 0), (0.35, 3), (f32::NAN, 3), (1.0, 9), (7.0, 9)] {
            player.set_progress(&sheet, progress);
            assert_eq!(player.frame(), FrameIndex(frame), "{progress}");
        }
    }
    player.set_reversed(&sheet, false);
    player.set_progress(&sheet, 0.7);
    assert_eq!((player.frame().0, player.progress(&sheet)), (7, 0.7));

    let untimed = Sheet::from_rects(PixelSize::new(1, 1), [PixelRect::new(0, 0, 1, 1); 5], Anchor::Center)
        .build()
        .unwrap();
    let mut dial = Player::new(&untimed, ClipId::WHOLE).unwrap();
    dial.set_progress(&untimed, 0.7);
    assert_eq!(dial.advance(&untimed, ms(999)).count(), 0);
    assert_eq!((dial.frame().0, dial.progress(&untimed), dial.status(&untimed)), (3, 0.75, PlayStatus::Held));
}

fn walker() -> Sheet {
    let mut builder = timed(&[100; 8]);
    for (name, facing, first, time) in
        [("walk", "east", 0, 100), ("walk", "west", 2, 300), ("idle", "east", 4, 50), ("idle", "west", 6, 50)]
    {
        let steps = [first, first + 1].map(|frame| Step::new(FrameIndex(frame), ms(time)));
        builder.add_clip(Clip::new(name, Timeline::new(steps, Repeat::Forever).unwrap()).with_facing(facing));
    }
    builder.build().unwrap()
}

#[test]
fn the_same_clip_carries_on_a_turn_keeps_the_phase_and_another_starts_afresh() {
    const WALK_EAST: ClipId = ClipId::new("walk", Some("east"));
    let sheet = walker();
    assert!(matches!(Player::new(&sheet, "walk"), Err(ClipError::Ambiguous { .. })));
    let mut player = Player::new(&sheet, WALK_EAST).unwrap();
    player.advance(&sheet, ms(150));
    let before = player;
    player.play(&sheet, ("walk", "east")).unwrap();
    player.play(&sheet, "walk").unwrap();
    assert!(player.play(&sheet, "wlak").is_err() && player.face(&sheet, "up").is_err());
    assert_eq!(player, before);

    player.face(&sheet, "west").unwrap();
    assert_eq!((player.frame().0, player.progress(&sheet)), (3, 0.75));
    assert_eq!(show(player.advance(&sheet, ms(1))), "", "a turn is not a new step");
    player.play(&sheet, "idle").unwrap();
    assert_eq!(show(player.advance(&sheet, ms(1))), "6");
}

#[test]
fn a_player_outlives_tags_being_added_and_removed() {
    let (_, mut player) = start(tag("walk", 1, 3));
    let added = tagged(&[100; 6], [tag("attack", 0, 0), tag("walk", 3, 5)]);
    assert_eq!(show(player.advance(&added, ms(250))), "3 4 5");

    let removed = tagged(&[100; 2], [tag("attack", 0, 0)]);
    assert_eq!(player.advance(&removed, ms(500)).count(), 0);
    assert_eq!((player.status(&removed), player.frame().0), (PlayStatus::Lost, 1));
    let restored = Player::restore(&removed, &player.save(&removed)).unwrap();
    assert_eq!((restored.status(&removed), restored.frame().0), (PlayStatus::Lost, 1));

    let shorter = tagged(&[100; 2], [tag("walk", 0, 1)]);
    assert_eq!(show(player.advance(&shorter, ms(50))), "1");
}

#[test]
fn a_turn_neither_repeats_nor_skips_a_step_that_the_other_facing_times_differently() {
    let mut builder = timed(&[100; 4]);
    for (facing, steps) in [("east", [(0, 100), (1, 300)]), ("west", [(2, 300), (3, 100)])] {
        let steps = steps.map(|(frame, time)| Step::new(FrameIndex(frame), ms(time)));
        builder
            .add_clip(Clip::new("walk", Timeline::new(steps, Repeat::Forever).unwrap()).with_facing(facing));
    }
    let sheet = builder.build().unwrap();
    for (from, to, reversed, before, after, expected) in [
        ("east", "west", false, 250, 50, ["0 1", "L 2"]),
        ("west", "east", false, 150, 50, ["2", "1"]),
        ("east", "west", true, 150, 50, ["1", "2"]),
        ("west", "east", true, 250, 50, ["3 2", "L 1"]),
    ] {
        let mut player = Player::new(&sheet, ("walk", from)).unwrap();
        player.set_reversed(&sheet, reversed);
        let before = show(player.advance(&sheet, ms(before)));
        player.face(&sheet, to).unwrap();
        assert_eq!(show(player.advance(&sheet, ms(after - 1))), "", "{from} to {to}");
        assert_eq!([before, show(player.advance(&sheet, ms(1)))], expected);
    }
}

#[test]
fn the_finish_comes_once_however_the_end_is_reached() {
    let (sheet, mut player) = start(tag("attack", 0, 3).with_repeat(1));
    player.advance(&sheet, ms(350));
    let shorter = tagged(&[100; 2], [tag("attack", 0, 1).with_repeat(1)]);
    let restored = Player::restore(&shorter, &player.save(&sheet)).unwrap();
    let mut skipped = player;
    skipped.set_progress(&sheet, 1.0);
    for (mut player, sheet) in [(player, &shorter), (restored, &shorter), (skipped, &sheet)] {
        assert_eq!(show(player.advance(sheet, ms(1))), "F");
        player.set_progress(sheet, 1.0);
        player = Player::restore(sheet, &player.save(sheet)).unwrap();
        assert_eq!(show(player.advance(sheet, ms(1))), "");
        player.restart(sheet);
        assert_eq!(player.advance(sheet, ms(400)).last(), Some(PlayEvent::Finished));
    }
}

#[test]
fn an_open_door_that_changes_its_mind_twice_stays_open() {
    let (sheet, mut door) = start(tag("open", 0, 3).with_repeat(1));
    door.advance(&sheet, ms(400));
    door.set_reversed(&sheet, true);
    door = Player::restore(&sheet, &door.save(&sheet)).unwrap();
    door.set_reversed(&sheet, false);
    assert_eq!((door.frame().0, door.status(&sheet)), (3, PlayStatus::Finished));
    assert_eq!(show(door.advance(&sheet, ms(100))), "");
}

#[test]
fn setting_what_is_already_set_changes_nothing() {
    let (sheet, mut player) = start(tag("a", 0, 3));
    player.set_speed(0.3);
    player.advance(&sheet, ms(7));
    let before = player;
    player.set_looping(&sheet, None);
    player.set_reversed(&sheet, false);
    assert_eq!(player, before);
}

#[test]
fn a_save_holds_names() {
    let sheet = tagged(&[100; 4], [tag("fall", 0, 1), tag("fall", 2, 3)]);
    let mut player = Player::new(&sheet, &sheet.clips()[1]).unwrap();
    player.advance(&sheet, ms(150));
    let saved = player.save(&sheet);
    assert_eq!((saved.clip.as_str(), saved.duplicate), ("fall", 1));
    assert_eq!(Player::restore(&sheet, &saved), Ok(player));

    let reordered = tagged(&[100; 4], [tag("new", 0, 0), tag("fall", 1, 2)]);
    assert_eq!(Player::restore(&reordered, &saved).unwrap().frame(), FrameIndex(2));
    assert!(matches!(Player::restore(&walker(), &saved), Err(ClipError::UnknownName { .. })));
}

#[cfg(feature = "serde")]
#[test]
fn a_save_reads_from_json_with_fields_missing_or_unknown() {
    let json =
        r#"{ "v1": { "clip": "walk", "facing": "west", "played_ns": 350000000, "speed": 2, "x": [] } }"#;
    let sheet = walker();
    let player = Player::restore(&sheet, &serde_json::from_str(json).unwrap()).unwrap();
    assert_eq!((player.frame().0, player.speed()), (3, 2.0));
    let again = serde_json::from_str(&serde_json::to_string(&player.save(&sheet)).unwrap()).unwrap();
    assert_eq!(Player::restore(&sheet, &again), Ok(player));
}

prop_compose! {
    fn any_playback()(
        durations in prop::collection::vec(1..9_u64, 1..6),
        order in prop::sample::select(PlayOrder::ALL),
        plays in 0..4_u32,
        looping: Option<bool>,
        reversed: bool,
    ) -> (Sheet, Player) {
        let sheet = tagged(&durations, [tag("a", 0, durations.len() as u32 - 1).with_order(order).with_repeat(plays)]);
        let mut player = Player::new(&sheet, "a").unwrap();
        player.set_looping(&sheet, looping);
        player.set_reversed(&sheet, reversed);
        (sheet, player)
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_split_of_a_step_gives_the_same_frame_and_events_even_across_saves(
        (sheet, mut whole) in any_playback(),
        speed in prop_oneof![Just(1.0), 0.01..4_f32],
        deltas in prop::collection::vec(prop_oneof![0..9_000_000_u64, (0..9_u64).prop_map(|n| n * 1_000_000)], 1..25),
    ) {
        whole.set_speed(speed);
        let (mut split, mut events) = (whole, Vec::new());
        for &delta in &deltas {
            events.extend(split.advance(&sheet, Duration::from_nanos(delta)));
            split = Player::restore(&sheet, &split.save(&sheet)).unwrap();
        }
        prop_assert_eq!(events, whole.advance(&sheet, Duration::from_nanos(deltas.iter().sum())).collect::<Vec<_>>());
        prop_assert_eq!(split, whole);
    }

    #[test]
    fn no_mix_of_controls_and_reloads_leaves_the_sheet(
        sheets in prop::collection::vec(any_playback(), 2),
        calls in prop::collection::vec((0..7_u8, 0..40_u64, 0..2_usize), 0..30),
    ) {
        let mut player = sheets[0].1;
        for (call, number, version) in calls {
            let sheet = &sheets[version].0;
            match call {
                0 => player.seek(sheet, ms(number)),
                1 => player.set_reversed(sheet, number % 2 == 0),
                2 => player.set_looping(sheet, [None, Some(true), Some(false)][number as usize % 3]),
                3 => player.set_progress(sheet, number as f32 / 30.0),
                4 => player = Player::restore(sheet, &player.save(sheet)).unwrap(),
                _ => {}
            }
            let events: Vec<_> = player.advance(sheet, ms(number / 8)).collect();
            prop_assert!(sheet.frame(player.frame()).is_some() && (0.0..=1.0).contains(&player.progress(sheet)));
            let shown = events.iter().rfind(|event| matches!(event, PlayEvent::Frame(_)));
            prop_assert!(shown.is_none_or(|&event| event == PlayEvent::Frame(player.frame())));
            prop_assert!(!events.contains(&PlayEvent::Finished) || player.status(sheet) == PlayStatus::Finished);
        }
    }

    #[test]
    fn a_player_that_coasts_does_what_one_restored_before_each_call_does(
        sheets in prop::collection::vec(any_playback(), 2),
        calls in prop::collection::vec((0..40_u8, 0..40_u64, 0..3_000_000_u64), 0..120),
    ) {
        let (mut sheet, mut coasting, mut column) = (&sheets[0].0, sheets[0].1, [sheets[0].1; 5]);
        for (call, number, nanos) in calls {
            let mut fresh = Player::restore(sheet, &coasting.save(sheet)).unwrap();
            prop_assert_eq!(fresh, coasting);
            sheet = if call == 0 { &sheets[number as usize % 2].0 } else { sheet };
            for player in column.iter_mut().chain([&mut coasting, &mut fresh]) {
                match call {
                    1 => player.seek(sheet, ms(number)),
                    2 => player.set_reversed(sheet, number % 3 == 0),
                    3 => player.set_looping(sheet, [None, Some(true), Some(false)][number as usize % 3]),
                    4 => player.set_progress(sheet, number as f32 / 30.0),
                    5 => player.set_speed((number % 8) as f32 / 3.0),
                    6 => player.set_paused(number % 3 == 0),
                    7 => player.set_direction(sheet, DirectionIndex(number as u16 % 2)),
                    8 => player.play(sheet, [ClipId::WHOLE, sheet.clips()[0].id()][number as usize % 2]).unwrap(),
                    9 => player.prewarm(sheet, number),
                    _ => {}
                }
            }
            let delta = if call % 2 == 0 { Duration::from_nanos(nanos) } else { ms(nanos / 1_000_000) };
            let (events, mut heard): (Vec<_>, _) = (fresh.advance(sheet, delta).collect(), vec![Vec::new(); 5]);
            prop_assert_eq!(&coasting.advance(sheet, delta).collect::<Vec<_>>(), &events);
            Player::advance_all(&mut column, sheet, delta, |index, event| heard[index].push(event));
            prop_assert_eq!((heard, column, coasting), (vec![events; 5], [fresh; 5], fresh));
            prop_assert_eq!((coasting.position(sheet), coasting.status(sheet)), (fresh.position(sheet), fresh.status(sheet)));
        }
    }

    #[test]
    fn each_millisecond_shows_the_frame_of_a_list_written_out_in_full((sheet, mut player) in any_playback()) {
        let timeline = sheet.clips()[0].timeline();
        let cycle: Vec<_> = timeline.steps().collect();
        let count = match (player.looping(), timeline.repeat()) {
            (Some(true), _) | (None, Repeat::Forever) => cycle.len() * 100,
            (_, Repeat::Steps(count)) => count.get() as usize,
            _ => cycle.len(),
        };
        let steps = cycle.iter().cycle().take(count);
        let mut table: Vec<_> = steps.flat_map(|step| vec![step.frame; step.duration.as_millis() as usize]).collect();
        if player.is_reversed() {
            table.reverse();
        }
        for millisecond in 0..100 {
            prop_assert_eq!(player.frame(), table[millisecond.min(table.len() - 1)]);
            prop_assert_eq!(player.status(&sheet) == PlayStatus::Finished, millisecond >= table.len());
            player.advance(&sheet, ms(1));
        }
    }
}
