//! Materials, effects and the OpenGL backend's manners, on a core context and on an ES one.
#![cfg(test)]
#![expect(unsafe_code, reason = "these tests make OpenGL calls of their own, as a host program would")]

mod allocation;
#[path = "../drawing/blocks.rs"]
mod blocks;
mod effects;
mod host;
mod lifetimes;
mod manifests;
mod maps;
mod materials;
mod messages;
mod own_materials;
mod pitfalls;
mod reflection;
mod rig;
#[path = "../drawing/stage.rs"]
mod stage;
mod text;
mod trimmed;
mod values;
mod watch;
