//! Times one scene with no window, for `cargo xtask bench`. `docs/performance.md` has the method.
//!
//! ```text
//! cargo run --release -p sprigg --example bench_scene -- immediate 100000 21
//! ```
//!
//! The median frame and the picture's hash go to standard output, and what the frames allocated and
//! uploaded to standard error. `BENCH_PICTURE=frame.ppm` saves the picture.

mod crowd;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod discs;
mod game;
mod glitter;
#[cfg(not(target_family = "wasm"))]
mod heap;
#[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a page has its own way to report"))]
mod scene;
#[cfg(not(target_family = "wasm"))]
mod screen;
#[cfg(target_family = "wasm")]
mod web;

#[cfg(not(target_family = "wasm"))]
use desktop::main;

#[cfg(target_family = "wasm")]
fn main() {}
