//! Playing a recording.

mod built_in;
mod expanded;
mod frame_table;
mod layer_copy;
mod layers;
mod player;
mod streams;
mod tile_index;
mod tile_program;
mod viewport;

#[cfg(all(target_family = "wasm", feature = "glow-0_18"))]
pub(crate) use self::built_in::Uniforms;
pub(crate) use self::built_in::{BuiltIn, BuiltIns};
pub(crate) use self::frame_table::FrameTexture;
pub(crate) use self::layers::Layers;
pub(crate) use self::player::play;
pub(crate) use self::streams::Streams;
pub(crate) use self::tile_index::TileIndex;
use self::tile_program::TileProgram;

/// Where a built-in program reads the draw's texture.
const IMAGE_UNIT: u32 = 0;
/// Where the program for tiles reads the index texture.
const INDEX_UNIT: u32 = 1;
/// The one unit that no material or effect may use.
pub(crate) const FRAMES_UNIT: u32 = sprigg_render::ImageBinding::UNITS;
