//! Durations, tags, slices and marks, mended where Aseprite allows what a sheet does not.

use std::collections::BTreeSet;
use std::mem;
use std::time::Duration;

use sprigg_diagnostic::quote;
use sprigg_sheet::{PlayOrder, Slice, Tag};

use super::warn;
use crate::aseprite::document::Document;
use crate::aseprite::paint::Role;
use crate::sheets::Job;

pub(super) fn durations(job: &mut Job<'_>, document: &Document<'_>) -> Vec<Duration> {
    let mut fallback = Duration::from_millis(document.header.speed.into());
    if fallback.is_zero()
        && let Some(first) = document.frames.iter().position(|frame| frame.milliseconds == 0)
    {
        fallback = job.frame_duration();
        warn(job, format!("frame {first} has no duration; such frames show for {} ms", fallback.as_millis()));
    }
    let own = document.frames.iter().map(|frame| Duration::from_millis(frame.milliseconds.into()));
    own.map(|duration| if duration.is_zero() { fallback } else { duration }).collect()
}

pub(super) fn tags(job: &mut Job<'_>, document: &mut Document<'_>) -> Option<Vec<Tag>> {
    let (last, mut tags, mut steps) = (document.last_frame(), Vec::new(), 0);
    for (index, mut tag) in mem::take(&mut document.tags).into_iter().enumerate() {
        name_if_unnamed(job, &mut tag.name, "tag", index);
        let (name, (mut from, mut to)) = (quote(&tag.name), tag.frames.into_inner());
        if from > to {
            warn(job, format!("tag {name} runs from frame {from} back to {to}; its ends are swapped"));
            (from, to) = (to, from);
        }
        if from > last {
            warn(job, format!("tag {name} starts on frame {from}, but the last is {last}; it is left out"));
            continue;
        }
        if to > last {
            warn(
                job,
                format!("tag {name} ends on frame {to}, but the last is {last}; it ends there instead"),
            );
            to = last;
        }
        let ways = if matches!(tag.order, PlayOrder::Forward | PlayOrder::Reverse) { 1 } else { 2 };
        steps += ways * u64::from(to.0 - from.0 + 1);
        tag.frames = from..=to;
        tags.push(tag);
    }
    job.check_steps(steps).map(|()| tags)
}

pub(super) fn slices(job: &mut Job<'_>, document: &mut Document<'_>) -> Vec<Slice> {
    let (last, mut slices) = (document.last_frame(), Vec::new());
    for (index, mut slice) in mem::take(&mut document.slices).into_iter().enumerate() {
        name_if_unnamed(job, &mut slice.name, "slice", index);
        let (name, written) = (quote(&slice.name), slice.keys.len());
        slice.keys.retain(|key| key.frame <= last);
        if slice.keys.is_empty() {
            warn(job, format!("slice {name} has no key on frames 0 to {last}; it is left out"));
            continue;
        }
        if slice.keys.len() < written {
            warn(job, format!("slice {name} has keys after the last frame, {last}; they are left out"));
        }
        slices.push(Slice::new(slice.name, slice.keys).with_data(slice.data));
    }
    slices
}

fn name_if_unnamed(job: &mut Job<'_>, name: &mut String, what: &str, index: usize) {
    if name.is_empty() {
        *name = format!("{what}-{index}");
        warn(job, format!("a {what} has no name; it is called {}", quote(name)));
    }
}

/// Each frame's marks, from the bottom layer up.
///
/// Linked cels share their text. A run of them is one pose held, so only its first frame has the mark, and
/// any frame on which a tag starts to play.
pub(super) fn marks(document: &Document<'_>, roles: &[Role], tags: &[Tag]) -> Vec<Vec<String>> {
    let entry = |tag: &Tag| match tag.order {
        PlayOrder::Reverse | PlayOrder::PingPongReverse => tag.frames.end().0 as usize,
        _ => tag.frames.start().0 as usize,
    };
    let entries: BTreeSet<_> = tags.iter().map(entry).collect();
    let frames = document.frames.iter().enumerate().map(|(index, frame)| {
        let before = document.frames[..index].last().filter(|_| !entries.contains(&index));
        let fresh = frame.cels.iter().filter(|(layer, cel)| {
            let held = before
                .and_then(|before| before.cels.get(layer))
                .is_some_and(|old| old.content == cel.content);
            !held && *layer.of(roles) != Role::Excluded
        });
        let mut seen = BTreeSet::new();
        let marks = fresh.filter_map(|(_, cel)| document.contents[cel.content].mark.as_ref());
        marks.filter(|&mark| seen.insert(mark)).cloned().collect()
    });
    frames.collect()
}
