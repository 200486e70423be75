//! Walking by distance.
#![cfg(test)]

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sprigg_animation::{Gait, Shift, TimelineError, Walk};

fn gait(motions: &[(i32, i32)]) -> Gait<usize> {
    Gait::new(motions.iter().map(|&(x, y)| Shift::new(x, y)).enumerate()).unwrap()
}

fn east() -> Gait<usize> {
    gait(&[(4, 0), (6, 0), (2, 0), (8, 0)])
}

fn begun(gait: &Gait<usize>) -> Walk {
    let mut walk = Walk::new();
    walk.step(gait, Shift::ZERO);
    walk
}

#[test]
fn distance_picks_the_nearest_frame_and_the_lowest_wins_a_tie() {
    let mut walk = begun(&east());
    for (x, frame, offset) in [(19, 3, 1), (21, 0, 3), (29, 1, 1), (7, 0, -3), (11, 1, -1), (-1, 3, 1)] {
        let footing = walk.step(&east(), Shift::new(x, 0));
        assert_eq!((footing.frame, footing.offset), (frame, Shift::new(offset, 0)), "at {x}");
    }
    assert_eq!(
        (east().stride(), east().reached(2), east().reached(4)),
        (Shift::new(20, 0), Some(Shift::new(12, 0)), None)
    );
}

#[test]
fn a_turn_keeps_the_phase() {
    let (mut walk, north) = (begun(&east()), gait(&[(0, -3), (0, -3), (0, -2), (0, -2)]));
    let corner = Shift::new(25, 0);
    assert_eq!(walk.step(&east(), corner).phase, 0.25);
    // A quarter of 10 is 2.5, which rounds away from zero: the new cycle began 3 to the south.
    let footing = walk.step(&north, corner);
    assert_eq!((footing.frame, footing.offset, footing.phase), (0, Shift::ZERO, 0.3));
}

#[test]
fn a_gait_that_goes_nowhere_stands_on_its_first_frame_and_the_next_starts_afresh() {
    let (mut walk, still) = (begun(&east()), gait(&[(3, 1), (-3, -1)]));
    let footing = walk.step(&still, Shift::new(13, 5));
    assert_eq!((footing.frame, footing.offset), (0, Shift::ZERO));
    assert_eq!(walk.step(&east(), Shift::new(13, 5)).phase, 0.0);
    assert_eq!(Gait::<u8>::new([]), Err(TimelineError::Empty));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn feet_never_slide(motions in prop::collection::vec((1..9, -4..=0), 2..8)) {
        let gait = gait(&motions);
        let (mut walk, stride, mut last) = (begun(&gait), gait.stride(), None);
        for n in 0..400 {
            let moved = Shift::new(stride.x * n / 100, stride.y * n / 100);
            let footing = walk.step(&gait, moved);
            let (planted, cycle) = (moved + footing.offset, moved + footing.offset - gait.reached(footing.frame).unwrap());
            prop_assert_eq!(cycle.x * stride.y, cycle.y * stride.x);
            prop_assert_eq!(cycle.x % stride.x, 0);
            // A very short stride can come round to the same frame in one step.
            if let Some((frame, phase, was)) = last.replace((footing.frame, footing.phase, planted))
                && frame == footing.frame
                && phase <= footing.phase
            {
                prop_assert_eq!(planted, was);
            }
        }
    }

    #[test]
    fn no_numbers_overflow(motions in prop::collection::vec(any::<(i32, i32)>(), 1..4), x: i32, y: i32) {
        let mut walk = begun(&east());
        let footing = walk.step(&gait(&motions), Shift::new(x, y));
        prop_assert!((0.0..=1.0).contains(&footing.phase));
    }
}
