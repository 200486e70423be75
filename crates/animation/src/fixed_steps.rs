use std::time::Duration;

/// Cuts the uneven time of frames into equal steps, so that a game plays alike on every display.
///
/// ```
/// use std::time::Duration;
///
/// let (mut steps, ms) = (sprigg_animation::FixedSteps::per_second(100), Duration::from_millis);
/// assert!(steps.advance(ms(25)).eq([ms(10), ms(10)]));
/// assert_eq!(steps.fraction(), 0.5);
/// assert_eq!(steps.advance(ms(5)).count(), 1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FixedSteps {
    step: Duration,
    left_over: Duration,
}

impl FixedSteps {
    /// So many steps a second, and at least one. A step is a whole number of nanoseconds.
    pub fn per_second(steps: u16) -> Self {
        Self { step: Duration::from_secs(1) / u32::from(steps.max(1)), left_over: Duration::ZERO }
    }

    /// Adds a frame's time, and gives the length of each step that is now due.
    pub fn advance(&mut self, delta: Duration) -> impl Iterator<Item = Duration> + use<> {
        let (time, step) = (self.left_over.saturating_add(delta).as_nanos(), self.step.as_nanos());
        self.left_over = Duration::from_nanos((time % step) as u64);
        std::iter::repeat_n(self.step, usize::try_from(time / step).unwrap_or(usize::MAX))
    }

    /// How much of the next step has passed, from 0 to 1. Draw things that far from where they were before the last
    /// step to where they are, and they move smoothly.
    pub fn fraction(&self) -> f32 {
        self.left_over.div_duration_f32(self.step)
    }
}
