//! Cameras, transforms and the order of draws.
#![cfg(test)]

mod geometry;
mod sorting;
