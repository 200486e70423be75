//! Packs written and read back, whole and damaged.
#![cfg(test)]

mod grids;
mod maps;
mod refusals;
mod round_trips;
mod samples;
mod small;
mod stored;
mod threads;
