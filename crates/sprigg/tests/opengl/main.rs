//! Materials, effects and the OpenGL backend's manners, on a core context and on an ES one.
#![cfg(test)]
#![expect(unsafe_code, reason = "these tests make OpenGL calls of their own, as a host program would")]

mod allocation;
mod effects;
mod host;
mod lifetimes;
mod manifests;
mod materials;
mod messages;
mod pitfalls;
mod reflection;
mod rig;
#[expect(dead_code, reason = "only some of it is needed here")]
#[path = "../drawing/stage.rs"]
mod stage;
mod trimmed;
mod values;
mod watch;
