//! Packs written and read back, whole and damaged.
#![cfg(test)]

mod refusals;
mod round_trips;
mod samples;
