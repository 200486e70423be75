use std::time::Duration;

use sprigg_animation::{Repeat, Timeline};

use crate::FrameIndex;

/// A timeline as one player goes through it: perhaps backward, and looping or not.
///
/// Times are nanoseconds played, so they rise whichever way it goes. An *ordinal* counts the steps
/// entered since time 0, across cycles.
#[derive(Clone, Copy, Debug)]
pub(super) struct Course<'a> {
    timeline: &'a Timeline<FrameIndex>,
    steps: u128,
    cycle: u128,
    /// How many steps are played in all, and how long that takes. A loop has no end.
    end: Option<(u128, u128)>,
    pub(super) reversed: bool,
    /// The index of frame 0 in the player's direction.
    pub(super) first: FrameIndex,
}

impl<'a> Course<'a> {
    #[inline]
    pub(super) fn new(
        timeline: &'a Timeline<FrameIndex>,
        looping: Option<bool>,
        reversed: bool,
        first: FrameIndex,
    ) -> Self {
        let (steps, cycle) = (timeline.steps().len() as u128, timeline.duration().as_nanos());
        let end = match (looping, timeline.repeat(), timeline.total_duration()) {
            (Some(true), ..) | (None, _, None) => None,
            (_, Repeat::Steps(count), Some(length)) => Some((count.get().into(), length.as_nanos())),
            _ => Some((steps, cycle)),
        };
        Self { timeline, steps, cycle, end, reversed, first }
    }

    pub(super) const fn timeline(&self) -> &'a Timeline<FrameIndex> {
        self.timeline
    }

    /// The whole length, or one cycle of a loop, as far as a player's clock reaches.
    pub(super) fn span(&self) -> u128 {
        self.whole().1.min(u64::MAX.into())
    }

    pub(super) fn is_over(&self, time: u128) -> bool {
        self.end.is_some_and(|(_, length)| time >= length)
    }

    /// Wraps or clamps.
    pub(super) fn fold(&self, time: u128) -> u128 {
        match self.end {
            Some((_, length)) => time.min(length),
            None if time < self.cycle => time,
            None => time % self.cycle,
        }
    }

    /// Between a folded time and a position from the clip's beginning, either way.
    pub(super) fn mirror(&self, time: u128) -> u128 {
        if self.reversed { self.span().saturating_sub(time) } else { time }
    }

    /// Keeps a position at either end of a loop from wrapping to the other.
    pub(super) fn keep_in_cycle(&self, position: u128) -> u128 {
        match (self.end, self.reversed) {
            (Some(_), _) => position,
            (None, false) => position.min(self.span() - 1),
            (None, true) => position.clamp(1, self.span() - 1),
        }
    }

    /// The time in `other` that matches `time` here. With as many steps, that is as far through the
    /// same step, so that no step's events come twice or not at all.
    pub(super) fn same_phase(&self, time: u128, other: &Self) -> u128 {
        let time = self.fold(time);
        let (from, to) = if self.whole().0 == other.whole().0 {
            let ordinal = self.ordinal(time);
            (self.start(ordinal)..self.start(ordinal + 1), other.start(ordinal)..other.start(ordinal + 1))
        } else {
            (0..self.span(), 0..other.span())
        };
        to.start + (time - from.start).saturating_mul(to.end - to.start) / (from.end - from.start)
    }

    pub(super) fn ordinal(&self, time: u128) -> u128 {
        // Backward, a step owns its end and not its start: hence each `- 1`.
        match (self.end, self.reversed) {
            (None, false) => self.forward(time),
            (None, true) => {
                time / self.cycle * self.steps + self.steps
                    - 1
                    - self.forward(self.cycle - 1 - time % self.cycle)
            }
            (Some((_, length)), false) => self.forward(time.min(length - 1)),
            (Some((count, length)), true) => count - 1 - self.forward((length - 1).saturating_sub(time)),
        }
    }

    /// The timeline's index for an ordinal.
    pub(super) fn step(&self, ordinal: u128) -> usize {
        let forward = match (self.end, self.reversed) {
            (_, false) => ordinal,
            (None, true) => self.steps - 1 - ordinal % self.steps,
            (Some((count, _)), true) => count - 1 - ordinal,
        };
        (if forward < self.steps { forward } else { forward % self.steps }) as usize
    }

    pub(super) fn step_at(&self, time: u128) -> usize {
        self.step(self.ordinal(time))
    }

    /// The step at a folded time that is not over, and how many more nanoseconds are in it.
    pub(super) fn rest_of_step(&self, time: u128) -> (usize, u128) {
        const NANOS_PER_MILLI: u128 = 1_000_000;
        let within = if self.reversed { self.whole().1 - 1 - time } else { time } % self.cycle;
        let Some((step, end)) = self.timeline.locate((within / NANOS_PER_MILLI) as u64) else {
            return (0, 0);
        };
        let (end, length) = (
            u128::from(end) * NANOS_PER_MILLI,
            self.timeline.step(step).map_or(0, |it| it.duration.as_nanos()),
        );
        (step, if self.reversed { within + length - end } else { end - 1 - within })
    }

    pub(super) fn frame(&self, step: usize) -> FrameIndex {
        FrameIndex(self.first.0 + self.timeline.step(step).map_or(0, |step| step.frame.0))
    }

    /// The steps and the time of the whole length, or of one cycle of a loop.
    fn whole(&self) -> (u128, u128) {
        self.end.unwrap_or((self.steps, self.cycle))
    }

    /// When an ordinal begins. It must be within the whole, or just past it.
    fn start(&self, ordinal: u128) -> u128 {
        let time_of = |steps: u128| {
            let rest = self.timeline.steps().take((steps % self.steps) as usize);
            steps / self.steps * self.cycle + rest.map(|step| step.duration.as_nanos()).sum::<u128>()
        };
        let (count, length) = self.whole();
        if self.reversed { length - time_of(count - ordinal) } else { time_of(ordinal) }
    }

    fn forward(&self, time: u128) -> u128 {
        let (cycles, within) =
            if time < self.cycle { (0, time) } else { (time / self.cycle, time % self.cycle) };
        cycles * self.steps + self.timeline.index_in_cycle(Duration::from_nanos_u128(within)) as u128
    }
}
