//! Playing a frame.

mod buffers;
mod built_in;
mod expanded;
mod player;
mod table;

pub(crate) use self::buffers::Buffers;
pub(crate) use self::built_in::{BuiltIns, OwnProgram};
pub(crate) use self::player::play;

/// Where a built-in program reads the draw's texture.
const IMAGE_UNIT: u32 = 0;
/// Where the program for tiles reads the index texture, and the one that mixes a copy of the output.
const INDEX_UNIT: u32 = 1;
/// Where sprites read any pages after the first.
const PAGE_UNITS: std::ops::RangeInclusive<u32> = 2..=sprigg_render::backend::Instance::MAX_PAGES as u32;
/// The one unit that no material or effect may use.
pub(crate) const FRAMES_UNIT: u32 = sprigg_render::ImageBinding::UNITS;
