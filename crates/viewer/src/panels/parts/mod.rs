//! What several panels share.

mod clock;
mod outline;
mod pattern;
mod tile;
mod tuner;
mod words;

pub(super) use clock::Clock;
pub(super) use outline::{mark_shape, trace_shape};
pub(super) use pattern::{Diagram, Palette};
pub(super) use sprigg::tilemap::Outline;
pub(super) use tile::{draw_tile, tile_thumbnail};
pub(super) use tuner::{Tuner, ids_of};
pub(super) use words::{object_title, properties};

use sprigg::grid::{PixelRect, WorldRect};

/// Where pixels of an image lie when its top left is the origin.
pub(super) fn in_world(rect: impl Into<PixelRect>) -> WorldRect {
    let rect = rect.into();
    WorldRect::new(rect.x as f32, -(rect.bottom() as f32), rect.width as f32, rect.height as f32)
}

/// The least rectangle that holds both.
pub(super) fn union(one: WorldRect, other: WorldRect) -> WorldRect {
    WorldRect {
        min: [one.min.x.min(other.min.x), one.min.y.min(other.min.y)].into(),
        max: [one.max.x.max(other.max.x), one.max.y.max(other.max.y)].into(),
    }
}
