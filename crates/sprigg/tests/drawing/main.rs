//! Pictures drawn by real backends, against pictures worked out pixel by pixel.
#![cfg(test)]

mod batching;
mod sprites;
mod stage;
mod tiles;
