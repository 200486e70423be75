//! Scripted input through the whole viewer, with assertions on what it draws.

mod driver;
mod saves;
mod shell;
mod sprite;
mod window;
mod panels;

pub(crate) use driver::{CANVAS, Driver, graphics, tree};
