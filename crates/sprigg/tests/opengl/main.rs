//! Materials, effects and the OpenGL backend's manners, on a core context and on an ES one.
#![cfg(test)]
#![cfg_attr(
    not(target_family = "wasm"),
    expect(unsafe_code, reason = "these tests make OpenGL calls of their own, as a host program would")
)]

#[cfg(target_family = "wasm")]
#[macro_use]
extern crate sprigg_testing;

#[cfg(not(target_family = "wasm"))]
mod allocation;
#[path = "../../../conformance/src/blocks.rs"]
mod blocks;
mod effects;
#[cfg(not(target_family = "wasm"))]
mod host;
#[cfg(not(target_family = "wasm"))]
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
#[cfg_attr(target_family = "wasm", path = "watch_web.rs")]
mod watch;
