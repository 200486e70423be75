//! Sheets, their slices, the registry and playback.
#![cfg(test)]

mod building;
mod directions;
mod parts;
mod player;
mod registry;
mod shapes;
mod slices;
#[cfg(feature = "serde")]
mod stored;

use std::time::Duration;

use sprigg_grid::{Anchor, Grid, PixelSize};
use sprigg_sheet::{FrameIndex, Sheet, SheetBuilder, Tag};

const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

/// Frames of 64 x 64 with these durations, standing on their bottom centres.
fn timed(durations: &[u64]) -> SheetBuilder {
    let grid = Grid::builder(PixelSize::new(64, 64)).columns(durations.len() as u32).build().unwrap();
    let mut builder = Sheet::from_grid(grid.extent(), grid, Anchor::BottomCenter);
    for (frame, &duration) in builder.frames_mut().iter_mut().zip(durations) {
        frame.duration = Some(ms(duration));
    }
    builder
}

fn tag(name: &str, from: u32, to: u32) -> Tag {
    Tag::new(name, FrameIndex(from)..=FrameIndex(to))
}

fn tagged(durations: &[u64], tags: impl IntoIterator<Item = Tag>) -> Sheet {
    let mut builder = timed(durations);
    for tag in tags {
        builder.add_tag(tag);
    }
    builder.build().unwrap()
}
