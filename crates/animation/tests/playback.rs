//! Timelines and cursors: boundaries, wrapping, and freedom from drift.
#![cfg(test)]

use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sprigg_animation::{Repeat, Step, Timeline, TimelineError};

const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

fn try_timeline(durations: &[u64], repeat: Repeat) -> Result<Timeline<usize>, TimelineError> {
    Timeline::new(durations.iter().enumerate().map(|(frame, &time)| Step::new(frame, ms(time))), repeat)
}

fn timeline(durations: &[u64], repeat: Repeat) -> Timeline<usize> {
    try_timeline(durations, repeat).unwrap()
}

#[test]
fn a_step_owns_its_start_and_not_its_end() {
    let times = [0, 99, 100, 149, 150, 349, 350, 450];
    let frames = |repeat| times.map(|time| timeline(&[100, 50, 200], repeat).frame_at(ms(time)));
    assert_eq!(frames(Repeat::Forever), [0, 0, 1, 1, 2, 2, 0, 1]);
    assert_eq!(frames(Repeat::Once), [0, 0, 1, 1, 2, 2, 2, 2]);
    assert_eq!(timeline(&[100, 50], Repeat::Once).frame_at(Duration::from_nanos(99_999_999)), 0);
}

#[test]
fn bad_steps_are_refused() {
    assert_eq!(try_timeline(&[], Repeat::Once), Err(TimelineError::Empty));
    assert_eq!(try_timeline(&[5, 0, 5], Repeat::Once), Err(TimelineError::InstantStep { index: 1 }));
    assert_eq!(try_timeline(&[u64::MAX, 1], Repeat::Once), Err(TimelineError::TooLong));
}

#[test]
fn the_longest_times_are_exact() {
    // `Duration::MAX` is a whole number of seconds and 999 ms.
    let second = timeline(&[998, 1, 1], Repeat::Forever);
    assert_eq!(second.frame_at(Duration::MAX), 2);
    let mut cursor = second.cursor();
    cursor.advance(ms(999));
    cursor.advance(Duration::MAX);
    assert_eq!(cursor.frame(), 1);
    assert_eq!(timeline(&[1, u64::MAX - 1], Repeat::Once).frame_at(Duration::MAX), 1);
}

#[test]
fn leftover_time_carries_over() {
    for slice in [1, 25, 1025] {
        let mut cursor = timeline(&[50; 30], Repeat::Forever).cursor();
        (0..1025 / slice).for_each(|_| cursor.advance(ms(slice)));
        assert_eq!((cursor.index(), cursor.position()), (20, ms(1025)));
    }
}

#[test]
fn playing_once_finishes_after_the_last_step_has_had_its_time() {
    let mut cursor = timeline(&[10, 20], Repeat::Once).cursor();
    cursor.advance(ms(29));
    assert_eq!((cursor.frame(), cursor.is_finished()), (1, false));
    cursor.advance(ms(1));
    assert_eq!((cursor.frame(), cursor.is_finished()), (1, true));
    cursor.advance(ms(500));
    assert_eq!((cursor.frame(), cursor.position()), (1, ms(30)));
}

#[test]
fn setting_the_index_wraps_or_clamps_and_restarts_the_step() {
    for (repeat, index, start, length) in [(Repeat::Forever, 1, 10, 20), (Repeat::Once, 2, 30, 40)] {
        let mut cursor = timeline(&[10, 20, 40], repeat).cursor();
        cursor.advance(ms(15));
        cursor.set_index(7);
        assert_eq!(
            (cursor.index(), cursor.position(), cursor.step_duration()),
            (index, ms(start), ms(length))
        );
    }
}

#[test]
fn a_cloned_cursor_keeps_its_own_time() {
    let mut first = timeline(&[10, 10, 10], Repeat::Forever).cursor();
    first.advance(ms(15));
    let mut second = first.clone();
    second.advance(ms(5));
    assert_eq!((first.frame(), second.frame()), (1, 2));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Default::default() })]

    #[test]
    fn cursor_and_timeline_agree_with_a_table_of_every_millisecond(
        durations in prop::collection::vec(1..20_u64, 1..6),
        deltas in prop::collection::vec(prop_oneof![0..40_000_000_u64, (0..9_u64).prop_map(|n| n * 1_000_000)], 0..30),
        limit in prop::option::of(0..15_u64),
    ) {
        // No limit loops for ever, and a limit of zero plays once.
        let (looping, count) = (limit.is_none(), limit.and_then(std::num::NonZeroU64::new));
        let played = durations.iter().enumerate().cycle().take(count.map_or(durations.len(), |count| count.get() as usize));
        let table: Vec<_> = played.flat_map(|(frame, &n)| vec![frame; n as usize]).collect();
        let timeline = timeline(&durations, if looping { Repeat::Forever } else { count.map_or(Repeat::Once, Repeat::Steps) });
        let (mut cursor, mut elapsed) = (timeline.cursor(), Duration::ZERO);
        for delta in deltas.into_iter().map(Duration::from_nanos) {
            cursor.advance(delta);
            elapsed += delta;
            let millis = elapsed.as_millis() as usize;
            let expected = table[if looping { millis % table.len() } else { millis.min(table.len() - 1) }];
            prop_assert_eq!((cursor.frame(), timeline.frame_at(elapsed)), (expected, expected));
        }
        let mut jumped = timeline.cursor();
        jumped.seek(elapsed);
        prop_assert_eq!(jumped, cursor);
    }
}
