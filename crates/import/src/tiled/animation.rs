//! A tile's animation.

use std::time::Duration;

use sprigg_animation::{Repeat, Step, Timeline};
use sprigg_grid::CellIndex;
use sprigg_tilemap::TileAnimation;

use super::Job;
use super::pictures::Pictures;
use super::syntax::Element;

/// The animation of `tile`, named `tile-` and its id.
pub(super) fn read(
    job: &mut Job<'_>,
    tile: &Element,
    target: CellIndex,
    pictures: &Pictures,
) -> Option<TileAnimation> {
    let (mut steps, mut repeat) = (Vec::new(), Repeat::Forever);
    for frame in tile.listed("animation", "frame") {
        let cell = CellIndex(job.required(frame, "tileid")?);
        let millis = job.signed(frame, "duration").unwrap_or(0);
        if !pictures.has(cell) {
            let message = format!("the tileset has no tile {cell}, so this frame is left out");
            job.warn(frame.place_of("tileid"), message, "remove the frame in Tiled's animation editor");
            continue;
        }
        steps.push(Step::new(cell, Duration::from_millis(millis.max(1) as u64)));
        // Tiled never moves on from such a frame, which is how people make an animation play once.
        if millis <= 0 {
            if tile.listed("animation", "frame").last().is_some_and(|last| !std::ptr::eq(last, frame)) {
                let message =
                    "the animation stops at this frame, which has no duration, and never shows the rest";
                job.warn(frame.place_of("duration"), message, "give the frame a duration, or remove it");
            }
            repeat = Repeat::Once;
            break;
        }
    }
    Some(TileAnimation::new(format!("tile-{target}"), target, Timeline::new(steps, repeat).ok()?))
}
