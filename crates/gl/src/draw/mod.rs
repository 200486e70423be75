//! Playing a recording.

mod built_in;
mod frame_table;
mod player;
mod streams;

pub(crate) use self::built_in::{BuiltIn, BuiltIns};
pub(crate) use self::frame_table::FrameTexture;
pub(crate) use self::player::play;
pub(crate) use self::streams::Streams;

/// Where a built-in program reads the draw's texture.
const IMAGE_UNIT: u32 = 0;
/// The one unit that no material or effect may use.
pub(crate) const FRAMES_UNIT: u32 = sprigg_render::ImageBinding::UNITS;
