use std::time::Duration;

use crate::{Repeat, Timeline};

/// One entity's place in a [`Timeline`]. Made by [`Timeline::cursor`].
///
/// A clone shares the steps and keeps its own time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cursor<F> {
    timeline: Timeline<F>,
    index: usize,
    /// Time left in the current step, so that most advances are one subtraction. Zero once finished.
    remaining: Duration,
    /// The time taken by earlier passes, if the timeline counts them.
    passed: Duration,
}

impl<F: Copy> Cursor<F> {
    pub(crate) fn new(timeline: Timeline<F>) -> Self {
        Self { index: 0, remaining: timeline.end(0), passed: Duration::ZERO, timeline }
    }

    /// The timeline being played.
    pub const fn timeline(&self) -> &Timeline<F> {
        &self.timeline
    }

    /// The frame that shows now.
    #[inline]
    pub fn frame(&self) -> F {
        self.timeline.frame(self.index)
    }

    /// The number of the current step, counted from 0.
    pub const fn index(&self) -> usize {
        self.index
    }

    /// The whole length of the current step.
    pub fn step_duration(&self) -> Duration {
        self.timeline.step_in_range(self.index).duration
    }

    /// The time since the start of the current pass.
    pub fn position(&self) -> Duration {
        self.timeline.end(self.index).saturating_sub(self.remaining)
    }

    /// Whether a timeline that does not loop has given its last step all of its time.
    pub const fn is_finished(&self) -> bool {
        self.remaining.is_zero()
    }

    /// Lets time pass. Leftover time carries into the next step, and a huge `delta` costs no more
    /// than a small one.
    #[inline]
    pub fn advance(&mut self, delta: Duration) {
        match self.remaining.checked_sub(delta) {
            Some(remaining) if !remaining.is_zero() => self.remaining = remaining,
            _ => self.seek_nanos((self.passed + self.position()).as_nanos() + delta.as_nanos()),
        }
    }

    /// Goes to `elapsed` after the start, as if a new cursor had advanced that far.
    pub fn seek(&mut self, elapsed: Duration) {
        self.seek_nanos(elapsed.as_nanos());
    }

    /// Goes to the start of a step. Past the last, a looping timeline wraps and any other clamps.
    pub fn set_index(&mut self, index: usize) {
        let count = self.timeline.steps().len();
        let played = match self.timeline.repeat() {
            Repeat::Forever => index % count,
            Repeat::Once => index.min(count - 1),
            Repeat::Steps(steps) => index.min(usize::try_from(steps.get() - 1).unwrap_or(usize::MAX)),
        };
        self.index = played % count;
        self.passed =
            Duration::from_nanos_u128(self.timeline.duration().as_nanos() * (played / count) as u128);
        self.remaining = self.step_duration();
    }

    fn seek_nanos(&mut self, nanos: u128) {
        let total = self.timeline.duration().as_nanos();
        let (nanos, passed) = match self.timeline.total_duration().map(|length| length.as_nanos()) {
            None => (nanos % total, 0),
            Some(length) => (nanos.min(length), nanos.min(length - 1) / total * total),
        };
        self.index = self.timeline.index_at(Duration::from_nanos_u128(nanos));
        self.passed = Duration::from_nanos_u128(passed);
        self.remaining =
            self.timeline.end(self.index).saturating_sub(Duration::from_nanos_u128(nanos - passed));
    }
}
