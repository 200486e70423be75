//! The scenes `bouncing` and `fountains` with no walls, which `macroquad-particles` does not have.

#[expect(dead_code, reason = "it draws no texture")]
mod harness;
#[expect(dead_code, reason = "each program draws one of the scenes")]
#[path = "../../../../crates/sprigg/examples/bench_scene/scene/mod.rs"]
mod scene;

use macroquad::prelude::*;
use macroquad_particles::{ColorCurve, Curve, Emitter, EmitterConfig};

use crate::harness::configuration;
use crate::scene::{HEIGHT, WIDTH};

const MOST_IN_AN_EMITTER: usize = 10_000;

#[macroquad::main(configuration)]
async fn main() {
    harness::run(load).await;
}

fn load(count: usize) -> impl FnMut(u32) {
    let is_burst = scene::arguments().is_some_and(|(mode, ..)| mode == "bouncing");
    let burst = |first: usize| {
        Emitter::new(EmitterConfig {
            amount: (count - first).min(MOST_IN_AN_EMITTER) as u32,
            one_shot: is_burst,
            explosiveness: is_burst.into(),
            lifetime: if is_burst { 60.0 } else { 2.0 },
            lifetime_randomness: if is_burst { 0.0 } else { 0.5 },
            initial_direction_spread: std::f32::consts::TAU,
            initial_velocity: 200.0,
            initial_velocity_randomness: 0.5,
            initial_angular_velocity: std::f32::consts::FRAC_PI_2,
            gravity: vec2(0.0, 50.0),
            size: 1.0,
            size_randomness: 0.5,
            size_curve: Some(Curve { points: vec![(0.0, 0.5), (0.5, 1.0), (1.0, 0.0)], ..Curve::default() }),
            colors_curve: ColorCurve { start: WHITE, mid: ORANGE, end: RED.with_alpha(0.0) },
            ..EmitterConfig::default()
        })
    };
    let mut emitters: Vec<_> = (0..count).step_by(MOST_IN_AN_EMITTER).map(burst).collect();
    move |_| emitters.iter_mut().for_each(|emitter| emitter.draw(vec2(WIDTH as f32, HEIGHT as f32) / 2.0))
}
