//! Lays a clip out as the steps that a backend searches.

use sprigg_animation::{Repeat, Timeline};
use sprigg_grid::WorldPoint;
use sprigg_sheet::{Clip, ClipId, FrameIndex, Sheet};

use super::playback::{Show, Source, millis};
use crate::RenderError;

/// One cycle in the order of play.
pub(super) struct Steps {
    /// Each frame, and the millisecond at which it ends. There is at least one.
    pub(super) all: Vec<(FrameIndex, u32)>,
    /// The last millisecond that is played.
    pub(super) stop: u64,
}

impl Show {
    /// Refuses what a sheet lacks now. What a later version loses is no error.
    pub(super) fn check(&self, sheet: &Sheet) -> Result<(), RenderError> {
        match self.source {
            Source::Still(frame) if sheet.frame(frame).is_none() => {
                Err(RenderError::NoSuchFrame { index: frame.0, count: sheet.all_frames().len() as u32 })
            }
            Source::Clip(clip) if clip != ClipId::WHOLE && sheet.clip_by_id(clip).is_none() => {
                Err(RenderError::NoSuchClip)
            }
            _ if self.slice.is_some_and(|slice| sheet.slice(slice).is_none()) => {
                Err(RenderError::NoSuchSlice)
            }
            _ => Ok(()),
        }
    }

    /// `held` shows if there is nothing to play.
    pub(super) fn steps(&self, sheet: &Sheet, held: FrameIndex) -> Steps {
        let (timeline, held) = match self.source {
            Source::Clip(ClipId::WHOLE) => (sheet.timeline(), held),
            Source::Clip(clip) => (sheet.clip_by_id(clip).map(Clip::timeline), held),
            Source::Still(frame) => (None, frame),
        };
        let held = held.min(FrameIndex(sheet.all_frames().len() as u32 - 1));
        let mut steps =
            timeline.map_or_else(|| Steps { all: vec![(held, 1)], stop: 0 }, |it| self.lay_out(it));
        if let Some(direction) = self.direction {
            for (frame, _) in &mut steps.all {
                *frame = sheet.in_direction(*frame, direction);
            }
        }
        steps
    }

    /// The point of a frame that lands on the position.
    pub(super) fn point(&self, sheet: &Sheet, frame: FrameIndex) -> WorldPoint {
        self.slice
            .and_then(|slice| sheet.slice_point(slice, frame, WorldPoint::ZERO))
            .unwrap_or(WorldPoint::ZERO)
    }

    fn lay_out(&self, timeline: &Timeline<FrameIndex>) -> Steps {
        let mut steps: Vec<_> = timeline.steps().collect();
        let length = match self.looping {
            Some(true) => None,
            Some(false) => Some(timeline.total_duration().unwrap_or(timeline.duration())),
            None => timeline.total_duration(),
        };
        if self.reversed {
            // A count may end part of the way round, and that is where going backward begins.
            if let (Repeat::Steps(count), Some(_)) = (timeline.repeat(), length) {
                let beyond = count.get() % steps.len() as u64;
                steps.rotate_left(beyond as usize);
            }
            steps.reverse();
        }
        let mut stop = length.map_or(u64::MAX, |length| millis(length) - 1);
        if millis(timeline.duration()) > u32::MAX.into() {
            stop = stop.min(u64::from(u32::MAX) - 1);
        }
        let all = steps.iter().scan(0, |end, step| {
            *end += millis(step.duration);
            Some((step.frame, u32::try_from(*end).unwrap_or(u32::MAX)))
        });
        Steps { all: all.collect(), stop }
    }
}
