//! For writing a [`Backend`](crate::Backend), or testing without one. Games do not need it.
//!
//! A backend keeps its objects in [`Pool`]s, mirrors the [`FrameTable`], and plays each pass's
//! [`Batch`]es in order.

mod batch;
mod frame_table;
pub(crate) mod interface;
mod pool;
mod quad;
mod recorder;

pub use batch::{Batch, Instance, RecordedPass, Recording, SpriteBatch};
pub use frame_table::FrameTable;
pub use pool::{Handle, Pool};
pub use quad::FrameQuad;
pub use recorder::Recorder;

use std::sync::atomic::{AtomicU64, Ordering};

use sprigg_grid::PixelSize;

use crate::RenderError;

/// Checks that a texture of this size can be made.
///
/// # Errors
/// If it is empty, or a side passes `max_side`.
pub fn check_texture_size(size: PixelSize, max_side: u32) -> Result<(), RenderError> {
    let fits = !size.is_empty() && size.width.max(size.height) <= max_side;
    if fits { Ok(()) } else { Err(RenderError::BadTextureSize { size, max_side }) }
}

/// A number above zero that nothing else in the process has, so that a handle or id taken to the
/// wrong owner is recognised.
pub(crate) fn unique_number() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
