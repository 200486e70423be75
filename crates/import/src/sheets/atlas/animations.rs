//! A packer's `animations`: lists of frames by name, which may lie on any page.

use std::collections::{BTreeMap, BTreeSet};

use sprigg_animation::{Repeat, Step, Timeline};
use sprigg_diagnostic::{did_you_mean, quote};
use sprigg_sheet::{Clip, Frame, FrameIndex};

use super::annotations::skip;
use crate::codes;
use crate::json::Node;

/// Each suggestion compares a name with every frame's.
const MOST_SUGGESTIONS: usize = 10;

/// `frames` has a `None` for each entry that was refused, whose name is still in `names`.
pub(super) fn clips(
    animations: &[Node],
    frames: &[Option<Frame>],
    names: &BTreeMap<String, FrameIndex>,
) -> Vec<Clip> {
    let mut unknown = 0;
    let mut find = |animation: &str, step: &Node| {
        let name = step.string()?;
        names.get(&name).copied().or_else(|| {
            unknown += 1;
            let meant =
                (unknown <= MOST_SUGGESTIONS).then(|| did_you_mean(&name, names.keys().map(String::as_str)));
            let advice = meant.flatten().map_or_else(
                || "if it is on another page, name that page's file in `meta.related_multi_packs`".into(),
                |meant| format!("did you mean {}?", quote(meant)),
            );
            let message =
                format!("animation {} uses {}, which is not a frame", quote(animation), quote(&name));
            step.refuse(codes::INVALID_SHEET, message, &advice)
        })
    };
    let mut seen = BTreeSet::new();
    let clips = animations.iter().filter_map(|animation| {
        let (name, steps) = (animation.key()?, animation.array()?);
        if name.is_empty() || steps.is_empty() {
            let lacks = if name.is_empty() { "name" } else { "frames" };
            return skip(animation, &format!("this animation has no {lacks}"), "complete it, or delete it");
        }
        let indices: Vec<_> = steps.iter().filter_map(|step| find(name, step)).collect();
        // Linked pages may each list the same animation.
        if !seen.insert((name, indices.clone())) {
            return None;
        }
        let steps = indices
            .into_iter()
            .filter_map(|at| Some(Step::new(at, frames[at.0 as usize].as_ref()?.duration?)));
        let timeline = Timeline::new(steps, Repeat::Forever);
        // It is empty only if its frames were refused, and instant only if the whole sheet is.
        timeline.ok().map(|timeline| Clip::new(name, timeline))
    });
    clips.collect()
}
