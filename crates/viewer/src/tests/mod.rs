//! Scripted input through the whole viewer, with assertions on what it draws.

mod driver;
mod shell;
mod sprite;
mod panels;

pub(crate) use driver::{CANVAS, Driver, graphics, tree};
