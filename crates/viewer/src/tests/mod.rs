//! Scripted input through the whole viewer, with assertions on what it draws.

mod driver;
mod editing;
mod panels;
mod saves;
mod shell;
mod sprite;
mod tuning;
mod window;

pub(crate) use driver::{CANVAS, Driver, graphics, tree};
