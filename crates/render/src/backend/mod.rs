//! A backend for tests, which needs no driver. To write one of your own, see [`device`](crate::device).

// The hidden items are the fast tier, for sprigg's own devices. They follow the GPU's layout, which must stay free to
// change. Such a device sends a frame's `Upload`s, and then plays each pass's `Batch`es in order.

mod batch;
mod batches;
pub(crate) mod interface;
mod live_image;
mod outline;
mod pixel_map;
mod pool;
pub(crate) mod quad;
mod recorder;
mod shaders;
pub(crate) mod tile_chunks;

use std::sync::atomic::{AtomicU64, Ordering};

pub(crate) use self::batches::NUDGE;
pub(crate) use self::live_image::LiveImage;
pub use self::recorder::Recorder;
pub(crate) use self::tile_chunks::PlacedChunk;
#[doc(hidden)]
pub use self::{
    batch::{
        Batch, Channel, Content, EffectUse, Generator, Instance, Packet, Shade, Sprites, Triangles, Uniform,
    },
    outline::{DEPTH, MOST_CORNERS, Outline},
    pixel_map::{is_upright, pixel_map, settled_corner},
    pool::{Handle, Pool, Resource},
    quad::FrameQuad,
    shaders::{EffectInputs, Shaders},
    tile_chunks::{ChunkInstance, TileChunks},
};
#[doc(hidden)]
pub use crate::device::tables::{Stream, Table, Tier, Upload};
#[doc(hidden)]
pub use crate::retained::{LayerInstance, LayerRow, LayerSprites};
#[doc(hidden)]
pub use crate::shading::portable::{Coat, Fragment, Portable, Reach, SharedNumbers, Texels};

/// A number above zero that nothing else in the process has, so that a handle or id taken to the
/// wrong owner is recognised.
pub(crate) fn unique_number() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
