//! Joins egui to sprigg: a window's events go in, and a pass of a draw list comes out.

mod input;
mod paint;

pub(crate) use input::{Input, pointer_shape};
pub(crate) use paint::{Inset, Paint};
