//! The packers, seen from outside.

mod live;
mod offline;
mod properties;
mod sampling;
mod support;
