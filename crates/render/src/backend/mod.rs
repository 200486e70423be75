//! A backend for tests, which needs no driver.

// The hidden items are for `sprigg-gl` and `sprigg-soft`. They follow the GPU's layout, which must stay free to change.
//
// A backend keeps its objects in `Pool`s, mirrors the `FrameTable` and the glyph pages, and plays each pass's `Batch`es
// in order. One with an index texture for tiles fills that through a `ChunkTable`, and one that animates sprite layers
// itself keeps a `LayerMirror` of each.

mod batch;
mod chunk_table;
mod frame_table;
pub(crate) mod interface;
mod live_image;
mod pixel_map;
mod pool;
pub(crate) mod quad;
mod recorder;
mod recording;
mod resource;
pub(crate) mod tile_chunks;

#[doc(hidden)]
pub use batch::{Batch, Content, EffectUse, Instance, Packet, Sprites, Triangles, Uniform};
#[doc(hidden)]
pub use chunk_table::ChunkTable;
#[doc(hidden)]
pub use frame_table::FrameTable;
pub(crate) use live_image::LiveImage;
#[doc(hidden)]
pub use pixel_map::{pixel_map, settled_corner};
#[doc(hidden)]
pub use pool::{Handle, Pool};
#[doc(hidden)]
pub use quad::FrameQuad;
pub use recorder::Recorder;
pub(crate) use recording::NUDGE;
#[doc(hidden)]
pub use recording::{RecordedPass, Recording};
#[doc(hidden)]
pub use resource::Resource;
#[doc(hidden)]
pub use tile_chunks::{PlacedChunk, TileChunks};

#[doc(hidden)]
pub use crate::retained::{LayerInstance, LayerMirror, LayerRow, LayerSprites};

use std::sync::atomic::{AtomicU64, Ordering};

use sprigg_grid::{PixelPoint, PixelRect, PixelSize};

use crate::RenderError;

/// Checks that a texture of this size can be made.
///
/// # Errors
/// If it is empty, or a side passes `max_side`.
#[doc(hidden)]
pub fn check_texture_size(size: PixelSize, max_side: u32) -> Result<(), RenderError> {
    let fits = !size.is_empty() && size.width.max(size.height) <= max_side;
    if fits { Ok(()) } else { Err(RenderError::BadTextureSize { size, max_side }) }
}

/// Checks that an image of size `patch`, put at `at`, lies within a texture.
///
/// # Errors
/// If it does not.
#[doc(hidden)]
pub fn check_patch(texture: PixelSize, at: PixelPoint, patch: PixelSize) -> Result<PixelRect, RenderError> {
    let rect = PixelRect::new(at.x, at.y, patch.width, patch.height);
    if texture.contains(rect) { Ok(rect) } else { Err(RenderError::OutsideTexture { rect, texture }) }
}

/// A number above zero that nothing else in the process has, so that a handle or id taken to the
/// wrong owner is recognised.
pub(crate) fn unique_number() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
