//! A camera that follows, keeps to its bounds and shakes.

use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sprigg_grid::{Angle, PixelSize, WorldPoint, WorldRect};
use sprigg_render::{Camera, Follower};

const SECOND: Duration = Duration::from_secs(1);

fn camera() -> Camera {
    Camera::new(PixelSize::new(100, 60))
}

#[test]
fn it_closes_half_the_distance_in_each_lag_at_any_frame_rate() {
    for steps in [1, 30, 250] {
        let (mut camera, mut follower) =
            (camera(), Follower::new(WorldPoint::ZERO).dead_zone([20.0, 20.0]).lag(SECOND / 2));
        for _ in 0..steps {
            follower.update(&mut camera, WorldPoint::new(90.0, -9.0), SECOND / steps);
        }
        assert!(camera.center.distance(WorldPoint::new(60.0, 0.0)) < 0.01, "{steps}: {camera:?}");
    }
}

#[test]
fn a_shake_stays_within_its_reach_and_leaves_nothing_behind() {
    let (mut camera, mut follower) = (camera(), Follower::new(WorldPoint::ZERO));
    follower.shake(8.0, SECOND);
    follower.shake(1.0, 9 * SECOND);
    let mut furthest = 0.0_f32;
    for step in 1..=50 {
        follower.update(&mut camera, WorldPoint::new(f32::NAN, 0.0), SECOND / 50);
        let distance = camera.center.distance(WorldPoint::ZERO);
        assert!(distance <= 8.0 * (1.0 - step as f32 / 50.0) + 0.001, "{step}");
        furthest = furthest.max(distance);
    }
    assert!(furthest > 4.0 && camera.center == WorldPoint::ZERO);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_view_stays_inside_its_bounds_or_else_holds_them(
        target in [-500.0..500.0_f32, -500.0..500.0_f32],
        size in [10.0..400.0_f32, 10.0..400.0_f32],
        zoom in 0.5..4.0_f32,
        turn in 0.0..90.0_f32,
    ) {
        let (mut camera, mut follower) = (camera(), Follower::new(WorldPoint::ZERO));
        let bounds = WorldRect::new(-30.0, 7.0, size[0], size[1]);
        (camera.zoom, camera.rotation, follower.bounds) = (zoom, Angle::from_degrees(turn), Some(bounds));
        follower.update(&mut camera, target.into(), SECOND);
        let seen = camera.visible();
        for [near, far] in [[seen.min.x - bounds.min.x, bounds.max.x - seen.max.x], [seen.min.y - bounds.min.y, bounds.max.y - seen.max.y]] {
            prop_assert!(near.min(far) > -0.01 || (near - far).abs() < 0.01);
        }
    }
}
