use std::num::NonZeroU64;
use std::time::Duration;

use sprigg_animation::{Repeat, Step, Timeline};

use crate::wire::{Put, Reader, Result, Take, Writer, invalid, unknown};

impl Put for Duration {
    fn put(&self, out: &mut Writer) {
        out.put((self.as_secs(), self.subsec_nanos()));
    }
}

impl Take for Duration {
    fn take(input: &mut Reader<'_>) -> Result<Self> {
        match input.take()? {
            (seconds, nanos @ 0..1_000_000_000) => Ok(Self::new(seconds, nanos)),
            (_, nanos) => Err(invalid(format!("{nanos} nanoseconds are not a part of a second"))),
        }
    }
}

impl<F: Put + Copy> Put for Timeline<F> {
    fn put(&self, out: &mut Writer) {
        match self.repeat() {
            Repeat::Once => out.put(0_u8),
            Repeat::Forever => out.put(1_u8),
            Repeat::Steps(count) => out.put((2_u8, count.get())),
            _ => out.refuse("this kind of repeat"),
        };
        out.list(self.steps().map(|step| (step.frame, step.duration.as_millis() as u64)));
    }
}

impl<F: Take + Copy> Take for Timeline<F> {
    fn take(input: &mut Reader<'_>) -> Result<Self> {
        let repeat = match input.take()? {
            0 => Repeat::Once,
            1 => Repeat::Forever,
            2 => {
                Repeat::Steps(NonZeroU64::new(input.take()?).ok_or_else(|| invalid("a clip plays 0 steps"))?)
            }
            other => return Err(unknown("repeat", other)),
        };
        let steps =
            input.list_with(|input| Ok(Step::new(input.take()?, Duration::from_millis(input.take()?))))?;
        Self::new(steps, repeat).map_err(invalid)
    }
}
