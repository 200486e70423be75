//! Births, motion and bounces, against counting and against small steps of Newton's laws.
#![cfg(test)]

use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use sprigg_grid::{MapCell, PixelSize, WorldPoint, WorldVector};
use sprigg_particles::{
    Area, Burst, Emissions, Emitter, Particle, Particles, Preset, Settings, Spread, Walls,
};
use sprigg_pixels::Color;

const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

fn started(change: impl FnOnce(&mut Emitter)) -> Particles {
    let mut emitter = Emitter::default();
    change(&mut emitter);
    Particles::new(emitter, WorldPoint::ZERO, 1).unwrap()
}

fn once(emitter: &mut Emitter, count: u32) {
    (emitter.rate, emitter.bursts) = (0.0, vec![Burst { at: Duration::ZERO, count }]);
}

fn after(particles: &mut Particles, millis: u64) -> Vec<Particle> {
    particles.advance(ms(millis));
    particles.iter().collect()
}

/// A room from -64 to 64 each way, whose walls are one cell thick.
fn room() -> Walls<impl Fn(MapCell) -> bool> {
    Walls::new(PixelSize::new(8, 8), |cell| [cell.column, cell.row].iter().any(|it| [-9, 8].contains(it)))
}

#[test]
fn a_rate_and_bursts_bear_as_many_as_they_say_until_the_end() {
    let mut stream = started(|it| (it.rate, it.duration) = (10.0, ms(2000)));
    assert_eq!([0, 450, 1000, 1000, 600].map(|step| after(&mut stream, step).len()), [1, 5, 10, 5, 0]);
    assert!(stream.is_finished());

    let mut pulses =
        started(|it| (it.rate, it.repeat, it.bursts) = (0.0, ms(600), vec![Burst { at: ms(100), count: 3 }]));
    assert_eq!(
        [99, 1, 600, 400].map(|step| (after(&mut pulses, step).len(), pulses.is_finished())),
        [(0, false), (3, false), (6, false), (3, false)]
    );
    pulses.burst(4);
    pulses.stop();
    assert_eq!(
        [0, 999, 1].map(|step| (after(&mut pulses, step).len(), pulses.is_finished())),
        [(7, false), (4, false), (0, true)]
    );
    assert_eq!(started(|it| it.warm_up = ms(5010)).iter().count(), 20);
}

#[test]
fn motion_follows_gravity_and_drag() {
    for drag in [0.0, 0.1, 0.4, 3.0] {
        let mut particles = started(|it| {
            once(it, 1);
            (it.speed, it.direction, it.gravity, it.drag) =
                (50.0.into(), 30.0.into(), WorldVector::new(5.0, -80.0), drag);
        });
        let (mut place, mut velocity) = ([0.0; 2], [50.0 * 0.75_f64.sqrt(), 25.0]);
        for _ in 0..90_000 {
            for (axis, gravity) in [5.0, -80.0].into_iter().enumerate() {
                velocity[axis] += (gravity - f64::from(drag) * velocity[axis]) * 1e-5;
                place[axis] += velocity[axis] * 1e-5;
            }
        }
        let particle = after(&mut particles, 900)[0];
        assert!(
            particle.placed.origin.distance(place.map(|it| it as f32).into()) < 0.005,
            "{particle:?}, not {place:?}"
        );
        assert!((particle.velocity - velocity.map(|it| it as f32).into()).length() < 0.005);
    }
}

#[test]
fn curves_spin_and_stretch_shape_each_particle() {
    let mut particles = started(|it| {
        once(it, 1);
        (it.sizes, it.scale, it.angle, it.spin) =
            (vec![1.0, 3.0, 0.0], 2.0.into(), 45.0.into(), 180.0.into());
        it.colors = vec![Color::rgba(0, 100, 200, 255), Color::rgba(200, 100, 0, 55)];
    });
    let particle = after(&mut particles, 250)[0];
    assert_eq!((particle.color, particle.progress), (Color::rgba(50, 100, 150, 205), 0.25));
    assert!((particle.placed.x_axis - WorldVector::new(0.0, 4.0)).length() < 1e-4);
    let streak = started(|it| (it.direction, it.stretch) = (180.0.into(), 0.1)).iter().next().unwrap().placed;
    assert!(
        (streak.x_axis - WorldVector::new(-4.0, 0.0)).length()
            + (streak.y_axis - WorldVector::new(0.0, -1.0)).length()
            < 1e-4
    );
}

#[test]
fn each_area_is_filled_evenly_and_outward_leads_away() {
    // How far out the median particle is, as a share of the way to the edge.
    for (area, median) in [(Area::Rect, 0.5_f32.sqrt()), (Area::Ellipse, 0.5_f32.sqrt()), (Area::Ring, 1.0)] {
        let particles = started(|it| {
            once(it, 4000);
            (it.area, it.extent, it.outward, it.direction) =
                (area, WorldVector::new(40.0, 20.0), true, 0.0.into());
        });
        let share = |at: WorldPoint| {
            if area == Area::Rect {
                (at.x / 20.0).abs().max((at.y / 10.0).abs())
            } else {
                (at.x / 20.0).hypot(at.y / 10.0)
            }
        };
        let mut shares: Vec<_> = particles.iter().map(|it| share(it.placed.origin)).collect();
        shares.sort_by(f32::total_cmp);
        assert!((shares[2000] - median).abs() < 0.02 && shares[3999] < 1.001, "{area:?}");
        assert!(
            particles.iter().all(|it| it
                .velocity
                .normalized()
                .dot(it.placed.origin.to_vector().normalized())
                > 0.999)
        );
    }
}

#[test]
fn particles_are_left_along_the_way_unless_they_are_local() {
    for (local, expected) in [(false, [2.5, 5.0, 7.5, 10.0]), (true, [10.0; 4])] {
        let mut particles = started(|it| (it.rate, it.speed, it.local) = (4.0, 0.0.into(), local));
        particles.position.x = 10.0;
        assert!(after(&mut particles, 1000).iter().map(|it| it.placed.origin.x).eq(expected));
        particles.jump_to(WorldPoint::new(50.0, 0.0));
        assert_eq!(after(&mut particles, 250).last().unwrap().placed.origin.x, 50.0);
    }
}

#[test]
fn with_no_walls_colliding_particles_follow_the_closed_form_a_step_late() {
    let mut emitter = Preset::Sparks.emitter();
    let mut stepped = Particles::new(emitter.clone(), WorldPoint::ZERO, 3).unwrap();
    emitter.collides = false;
    let mut exact = Particles::new(emitter, WorldPoint::ZERO, 3).unwrap();
    stepped.advance(Duration::from_nanos(16_666_667));
    for _ in 0..200 {
        let (ours, theirs) = (after(&mut stepped, 13), after(&mut exact, 13));
        assert_eq!(ours.len(), theirs.len());
        assert!(
            ours.iter()
                .zip(&theirs)
                .all(|(a, b)| a.placed.origin.distance(b.placed.origin) < 0.05 && a.color == b.color)
        );
    }
}

#[test]
fn a_bounce_keeps_its_share_of_the_speed_and_no_speed_gets_through_a_wall() {
    let mut ball = started(|it| {
        once(it, 1);
        (it.collides, it.speed, it.direction, it.bounce, it.friction, it.life) =
            (true, 100.0.into(), 0.0.into(), 0.6, 0.0, 5.0.into());
    });
    ball.advance_among(ms(1000), &room());
    let particle = ball.iter().next().unwrap();
    assert!(
        (particle.velocity.x + 60.0).abs() < 0.01
            && (particle.placed.origin.x - (64.0 - 0.34 * 60.0)).abs() < 2.0,
        "{particle:?}"
    );

    let mut hail = started(|it| {
        (it.collides, it.rate, it.speed, it.direction) =
            (true, 500.0, Spread::new(10.0, 5000.0), Spread::new(0.0, 360.0));
        (it.gravity.y, it.bounce) = (-400.0, 1.0);
    });
    for _ in 0..150 {
        hail.advance_among(ms(11), &room());
        assert!(hail.iter().all(|it| it.placed.origin.x.abs().max(it.placed.origin.y.abs()) <= 64.01));
    }
}

#[test]
fn every_problem_is_reported_under_its_key() {
    assert!(Preset::NAMED.iter().all(|(_, preset)| preset.emitter().problems().is_empty()));
    let mut emitter = Emitter::default();
    (emitter.life, emitter.drag, emitter.mark, emitter.clip) =
        (Spread::new(2.0, 1.0), f32::NAN, "step".into(), "spin".into());
    emitter.sizes.clear();
    assert!(emitter.problems().iter().map(|it| &*it.key).eq(["life", "drag", "sizes", "clip", "mark"]));
    assert_eq!(Particles::new(emitter, WorldPoint::ZERO, 0).unwrap_err().key, "life");
}

#[test]
fn every_preset_comes_back_from_its_properties() {
    for (_, emitter) in Emitter::presets() {
        assert_eq!(Emitter::from_properties(&emitter.to_properties()), Ok(emitter));
    }
}

#[test]
fn a_steady_run_allocates_nothing() {
    let (mut sparks, mut dust, mut puffs) = (
        Particles::new(Preset::Sparks.emitter(), WorldPoint::ZERO, 0).unwrap(),
        Preset::Dust.emitter(),
        Emissions::default(),
    );
    dust.mark = "step".into();
    puffs.add(dust, ()).unwrap();
    let mut run = || {
        for frame in 0..300_u16 {
            sparks.position.x = (frame % 30).into();
            sparks.advance_among(ms(16), &room());
            puffs.mark(if frame % 10 == 0 { "step" } else { "other" }, sparks.position);
            puffs.advance(ms(16));
        }
    };
    run();
    assert_eq!(allocation_counter::measure(run).count_total, 0);
}

proptest! {
    #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_particles_are_the_same_however_time_is_split(steps in prop::collection::vec(prop_oneof![0..40_000_u64, 0..3_000_000_u64], 1..30), preset in 0..6_usize, seed: u32) {
        let mut emitter = Preset::NAMED[preset].1.emitter();
        (emitter.repeat, emitter.bursts) = (ms(330), vec![Burst { at: ms(70), count: 5 }, Burst { at: ms(400), count: 9 }]);
        let [mut split, mut whole] = [(); 2].map(|()| Particles::new(emitter.clone(), WorldPoint::ZERO, seed).unwrap());
        for &micros in &steps {
            split.advance_among(Duration::from_micros(micros), &room());
        }
        whole.advance_among(Duration::from_micros(steps.iter().sum()), &room());
        prop_assert_eq!(split.iter().collect::<Vec<_>>(), whole.iter().collect::<Vec<_>>());
    }
}

#[test]
fn bursts_in_one_frame_each_stay_where_they_were_asked_for() {
    for collides in [false, true] {
        let mut hits = started(|it| (it.rate, it.speed, it.collides) = (0.0, 0.0.into(), collides));
        hits.advance(ms(100));
        for x in [10.0, 20.0] {
            hits.jump_to(WorldPoint::new(x, 0.0));
            hits.burst(1);
        }
        hits.advance(ms(20));
        for _ in 0..56 {
            let places: Vec<_> = after(&mut hits, 17).iter().map(|it| it.placed.origin.x).collect();
            assert!(places == [10.0, 20.0] || places == [20.0, 10.0], "{places:?}");
        }
    }
}
