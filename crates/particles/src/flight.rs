use std::ops::Range;
use std::time::Duration;

use crate::Wave;
use crate::bouncing::Swarm;

/// The steady stream of an emitter, or one burst.
#[derive(Clone, Debug)]
pub(crate) struct Flight {
    pub(crate) key: u32,
    pub(crate) start: Duration,
    /// Births a second, or zero for all at once.
    pub(crate) rate: f64,
    pub(crate) count: u64,
    /// A trail of one place, for a burst that the game asked for.
    pub(crate) place: Option<[f32; 4]>,
    pub(crate) swarm: Swarm,
}

impl Flight {
    pub(crate) fn trail<'a>(&'a self, shared: &'a [[f32; 4]]) -> &'a [[f32; 4]] {
        self.place.as_ref().map_or(shared, std::slice::from_ref)
    }

    /// The age of one of its particles at a time, in seconds.
    pub(crate) fn age(&self, index: u64, time: Duration) -> f64 {
        let delay = if self.rate > 0.0 { index as f64 / self.rate } else { 0.0 };
        time.saturating_sub(self.start).as_secs_f64() - delay
    }

    /// Those that are born by a time, and younger then than `life`.
    pub(crate) fn alive(&self, time: Duration, life: Duration) -> Range<u64> {
        let born = |time: Option<Duration>| match time.and_then(|time| time.checked_sub(self.start)) {
            Some(since) if self.rate > 0.0 => {
                ((since.as_secs_f64() * self.rate) as u64).saturating_add(1).min(self.count)
            }
            Some(_) => self.count,
            None => 0,
        };
        born(time.checked_sub(life))..born(Some(time))
    }

    pub(crate) fn wave(&self, alive: &Range<u64>, time: Duration) -> Wave {
        Wave {
            key: self.key.wrapping_add(alive.start as u32),
            count: (alive.end - alive.start) as usize,
            age: self.age(alive.start, time) as f32,
            interval: if self.rate > 0.0 { self.rate.recip() as f32 } else { 0.0 },
        }
    }
}
