//! The first scene, in the modes `default` and `big`.
//!
//! It is a program of its own, so that the compiler can fit `draw_texture_ex` to its one caller.

mod harness;
#[expect(dead_code, reason = "each program draws one of the scenes")]
#[path = "../../../../crates/sprigg/examples/bench_scene/scene/mod.rs"]
mod scene;

use macroquad::prelude::*;

use crate::harness::{configuration, from_cell, paint};
use crate::scene::discs::{ATLAS_SIDE, discs, texel};
use crate::scene::{CELL, STEPS, TICKS_PER_STEP};

#[macroquad::main(configuration)]
async fn main() {
    harness::run(load).await;
}

fn load(count: usize) -> impl FnMut(u32) {
    let atlas = paint(ATLAS_SIDE, ATLAS_SIDE, texel);
    let mut discs: Vec<_> = discs(count).collect();
    move |tick| {
        for disc in &mut discs {
            disc.body.step();
            let cell = disc.clip * STEPS + (tick + disc.phase) / TICKS_PER_STEP % STEPS;
            draw_texture_ex(&atlas, disc.body.x, disc.body.y, WHITE, from_cell(cell, ATLAS_SIDE / CELL));
        }
    }
}
