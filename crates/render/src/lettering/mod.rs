//! What stands between a text's glyph quads and a draw list.

mod cache;
mod label;
mod pages;
mod placement;
mod stamps;
mod strain;

pub(crate) use self::cache::TextCache;
pub use self::label::Label;
pub use self::placement::TextPlacement;
pub(crate) use self::stamps::{Stamp, Stamps};
