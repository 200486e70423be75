//! Pictures drawn by real backends, against pictures worked out pixel by pixel.
#![cfg(test)]

mod agreement;
mod batching;
mod blocks;
mod cameras;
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
#[path = "../opengl/watch.rs"]
mod watch;
mod wild;
