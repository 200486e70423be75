//! Cameras, transforms and the order of draws.
#![cfg(test)]

mod crowds;
mod following;
mod geometry;
#[cfg(feature = "text")]
mod labels;
mod sorting;
