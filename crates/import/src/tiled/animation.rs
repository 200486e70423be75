//! A tile's animation.

use std::collections::BTreeMap;
use std::time::Duration;

use sprigg_animation::{Repeat, Step, Timeline};
use sprigg_grid::CellIndex;
use sprigg_tilemap::TileAnimation;

use super::pictures::Pictures;
use super::syntax::Element;
use super::{Job, values};

/// The animation of `tile`, named `tile-` and its id.
pub(super) fn read(
    job: &mut Job<'_>,
    tile: &Element,
    target: CellIndex,
    pictures: &Pictures,
) -> Option<TileAnimation> {
    let (mut steps, mut repeat) = (Vec::new(), Repeat::Forever);
    let frames = frames(job, tile);
    for (at, &(cell, millis, frame)) in frames.iter().enumerate() {
        if !pictures.has(cell) {
            let message = format!("the tileset has no tile {cell}, so this frame is left out");
            job.warn(frame.place_of("tileid"), message, "remove the frame in Tiled's animation editor");
            continue;
        }
        steps.push(Step::new(cell, Duration::from_millis(millis.max(1) as u64)));
        // Tiled never moves on from such a frame, which is how people make an animation play once.
        if millis <= 0 {
            if at + 1 < frames.len() {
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

/// Each frame's tile, its milliseconds, and what says so.
fn frames<'a>(job: &mut Job<'_>, tile: &'a Element) -> Vec<(CellIndex, i32, &'a Element)> {
    let listed = |frame| {
        (
            CellIndex(job.unsigned(frame, "tileid").unwrap_or(0)),
            job.signed(frame, "duration").unwrap_or(0),
            frame,
        )
    };
    let frames: Vec<_> = tile.listed("animation", "frame").map(listed).collect();
    if !frames.is_empty() || tile.place.is_in_json() {
        return frames;
    }
    // The Mana World kept animations in properties before Tiled had any, in hundredths of a second.
    let properties: BTreeMap<_, _> =
        tile.listed("properties", "property").map(|it| (it.string("name"), it)).collect();
    let old = |number: u32| {
        let [frame, delay] =
            ["frame", "delay"].map(|part| properties.get(&*format!("animation-{part}{number}")).copied());
        let millis = values::whole(delay?.string("value").trim()).unwrap_or(0_i32).saturating_mul(10);
        Some((CellIndex(values::whole(frame?.string("value").trim()).unwrap_or(0)), millis, frame?))
    };
    (0..).map_while(old).collect()
}
