//! Sprites from file to picture: loaded by path, packed live, played, picked and drawn.
#![cfg(test)]

mod files;
mod oversized;
mod pictures;
mod rules;
#[path = "../drawing/stage.rs"]
mod stage;
mod walking;
#[path = "../opengl/watch.rs"]
mod watch;
