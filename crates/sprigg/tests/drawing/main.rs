//! Pictures drawn by real backends, against pictures worked out pixel by pixel.
#![cfg(test)]

#[cfg(target_family = "wasm")]
#[macro_use]
extern crate sprigg_testing;

mod agreement;
mod batching;
mod blocks;
mod cameras;
mod drivers;
mod imported;
mod layers;
mod live_pages;
mod maps;
mod order;
mod pieces;
mod shapes;
mod silhouettes;
mod sprites;
mod stage;
mod text;
mod text_pages;
mod textures;
#[cfg_attr(not(target_family = "wasm"), path = "../opengl/watch.rs")]
#[cfg_attr(target_family = "wasm", path = "../opengl/watch_web.rs")]
mod watch;
mod wild;
