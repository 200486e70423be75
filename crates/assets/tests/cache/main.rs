//! The sprite cache, on a backend that only records.
#![cfg(test)]

mod copies;
mod factories;
mod failures;
mod packs;
mod pages;
mod prototypes;
mod rig;
