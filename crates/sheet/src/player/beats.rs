//! A sheet's steps, laid out so that a player goes from one to the next with no search.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering};

use sprigg_animation::{Repeat, Timeline};

use super::SPEED_BITS;
use crate::FrameIndex;

/// Timelines beyond so many steps in one sheet are played without beats, so that sharing one costs no memory.
const MOST: usize = 4096;

/// What entering one step does to a player.
#[derive(Clone, Copy, Debug)]
pub(super) struct Beat {
    /// Its length, in the parts of a nanosecond that a player counts.
    pub(super) parts: u64,
    /// Its last nanosecond, from the start of its cycle.
    pub(super) last: u64,
    /// What is added to the frame of the step before, wrapping.
    pub(super) change: u32,
    pub(super) next: u32,
}

impl Beat {
    /// Names no beat.
    pub(super) const NONE: u32 = u32::MAX;
}

/// These follow from the rest of a sheet, so they play no part in equality.
#[derive(Clone, Debug, Default)]
pub(crate) struct Beats {
    /// Tells this version of a sheet from every other. It is not zero.
    pub(super) stamp: u32,
    pub(super) all: Vec<Beat>,
    /// Those of the unnamed clip, and then of each other.
    by_clip: Vec<Range<u32>>,
}

impl PartialEq for Beats {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Beats {
    pub(crate) fn new<'a>(timelines: impl Iterator<Item = Option<&'a Timeline<FrameIndex>>>) -> Self {
        static SHEETS: AtomicU32 = AtomicU32::new(1);
        let (stamp, mut all) = (SHEETS.fetch_add(1, Ordering::Relaxed).max(1), Vec::new());
        let by_clip = timelines.map(|timeline| {
            let first = all.len() as u32;
            if let Some(timeline) = timeline {
                lay_out(timeline, &mut all);
            }
            first..all.len() as u32
        });
        Self { stamp, by_clip: by_clip.collect(), all }
    }

    /// The beat that follows a step of the clip at this index, or of the unnamed one.
    pub(super) fn after(&self, clip: Option<usize>, step: usize) -> u32 {
        let own = self.by_clip.get(clip.map_or(0, |clip| clip + 1)).and_then(|beats| beats.clone().nth(step));
        own.map_or(Beat::NONE, |own| self.all[own as usize].next)
    }
}

fn lay_out(timeline: &Timeline<FrameIndex>, all: &mut Vec<Beat>) {
    let (first, count, repeat) = (all.len(), timeline.steps().len(), timeline.repeat());
    if matches!(repeat, Repeat::Steps(_))
        || first + count > MOST
        || timeline.duration().as_nanos() << SPEED_BITS > u64::MAX.into()
    {
        return;
    }
    let (mut end, mut before) = (0, timeline.steps().next_back().map_or(0, |step| step.frame.0));
    all.extend(timeline.steps().enumerate().map(|(index, step)| {
        let nanos = step.duration.as_nanos() as u64;
        end += nanos;
        let change = step.frame.0.wrapping_sub(std::mem::replace(&mut before, step.frame.0));
        let next = if index + 1 < count || repeat == Repeat::Forever {
            (first + (index + 1) % count) as u32
        } else {
            Beat::NONE
        };
        Beat { parts: nanos << SPEED_BITS, last: end - 1, change, next }
    }));
}
