//! Packing and baking change where pixels are stored, and nothing that is drawn.
#![cfg(test)]

mod baking;
mod large;
#[cfg(feature = "tiled")]
mod maps;
#[expect(dead_code, unused_imports, reason = "only some of it is needed here")]
#[path = "../opengl/rig.rs"]
mod rig;
mod scenes;
mod shaders;
mod small;
#[path = "../drawing/stage.rs"]
mod stage;
mod stored;
mod trees;
#[path = "../opengl/watch.rs"]
mod watch;
