//! Where a timeline is in its play, as the transport's buttons move it.

use std::time::Duration;

use sprigg::animation::Timeline;
use sprigg::sheet::FrameIndex;

type Steps = Timeline<FrameIndex>;

pub(super) struct Playhead {
    /// From the clip's start. It outlasts a reload, so the animation carries on.
    time: Duration,
    pub(super) is_playing: bool,
    /// Whether even a clip that ends starts over.
    pub(super) loops: bool,
    pub(super) is_reversed: bool,
    pub(super) speed: f64,
}

impl Playhead {
    pub(super) const START: Self =
        Self { time: Duration::ZERO, is_playing: true, loops: true, is_reversed: false, speed: 1.0 };

    pub(super) fn advance(&mut self, steps: &Steps, delta: Duration) {
        let delta = if self.is_playing {
            Duration::from_nanos((delta.as_nanos() as f64 * self.speed) as u64)
        } else {
            Duration::ZERO
        };
        if let Some(last) = self.last_moment(steps) {
            let (time, end) = if self.is_reversed {
                (self.time.saturating_sub(delta), Duration::ZERO)
            } else {
                (self.time.saturating_add(delta), last)
            };
            self.time = time.min(last);
            self.is_playing &= self.time != end;
        } else {
            let cycle = steps.duration().as_nanos();
            let ahead = if self.is_reversed { cycle - delta.as_nanos() % cycle } else { delta.as_nanos() };
            self.time = Duration::from_nanos_u128((self.time.as_nanos() + ahead) % cycle);
        }
    }

    /// A clip that has ended plays again from its start.
    pub(super) fn toggle(&mut self, steps: &Steps) {
        self.is_playing ^= true;
        if let Some(last) = self.last_moment(steps).filter(|_| self.is_playing) {
            let (start, end) = if self.is_reversed { (last, Duration::ZERO) } else { (Duration::ZERO, last) };
            if self.time == end {
                self.time = start;
            }
        }
    }

    pub(super) const fn rewind(&mut self) {
        self.time = Duration::ZERO;
    }

    pub(super) fn index(&self, steps: &Steps) -> usize {
        steps.index_in_cycle(self.time)
    }

    /// Pauses at the start of a step. Those beyond either end wrap.
    pub(super) fn go_to(&mut self, steps: &Steps, index: isize) {
        let index = index.rem_euclid(steps.steps().len() as isize);
        self.scrub(start_of(steps, index as usize));
    }

    pub(super) const fn scrub(&mut self, time: Duration) {
        (self.time, self.is_playing) = (time, false);
    }

    /// How long it is, on the clock, until another step shows.
    pub(super) fn until_next(&self, steps: &Steps) -> Option<Duration> {
        let (index, within) = (self.index(steps), self.time.as_nanos() % steps.duration().as_nanos());
        let boundary = start_of(steps, index + usize::from(!self.is_reversed));
        let left = boundary.abs_diff(Duration::from_nanos_u128(within)).min(Duration::from_hours(1));
        (self.is_playing && steps.steps().len() > 1).then(|| left.div_f64(self.speed))
    }

    fn last_moment(&self, steps: &Steps) -> Option<Duration> {
        steps
            .total_duration()
            .filter(|_| !self.loops)
            .map(|length| length.saturating_sub(Duration::from_nanos(1)))
    }
}

pub(super) fn start_of(steps: &Steps, index: usize) -> Duration {
    steps.steps().take(index).map(|step| step.duration).sum()
}
