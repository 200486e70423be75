use std::fmt;
use std::num::NonZeroU64;
use std::sync::Arc;
use std::time::Duration;

use crate::Cursor;
use crate::slots::Slots;

/// A frame, and how long it shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step<F> {
    /// What shows: usually an index into a sheet.
    pub frame: F,
    /// For how long.
    pub duration: Duration,
}

impl<F> Step<F> {
    /// Shows `frame` for `duration`.
    pub const fn new(frame: F, duration: Duration) -> Self {
        Self { frame, duration }
    }
}

/// What follows a timeline's last step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Repeat {
    /// The last frame stays.
    Once,
    /// The first step comes again.
    Forever,
    /// The steps go round until so many have played in all, and then that one stays.
    Steps(NonZeroU64),
}

/// One or more steps in order, played once, for ever or for a count. Clones share their steps.
///
/// ```
/// use std::time::Duration;
/// use sprigg_animation::{Repeat, Step, Timeline};
///
/// let spinner = Timeline::new(['|', '/', '-'].map(|it| Step::new(it, Duration::from_secs(1))), Repeat::Forever)?;
/// assert_eq!(spinner.frame_at(Duration::from_secs(4)), '/');
/// # Ok::<(), sprigg_animation::TimelineError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Timeline<F>(Arc<Shared<F>>);

#[derive(PartialEq, Eq, Hash)]
struct Shared<F> {
    /// Each step's frame, and the millisecond at which it ends. Ends rise strictly from above 0.
    steps: Box<[(F, u64)]>,
    repeat: Repeat,
    /// How many milliseconds it plays in all, unless it loops for ever.
    length: Option<u64>,
    slots: Slots<F>,
}

/// Leaves out what is derived from the steps.
impl<F: fmt::Debug> fmt::Debug for Timeline<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Timeline").field("steps", &self.0.steps).field("repeat", &self.0.repeat).finish()
    }
}

impl<F: Copy> Timeline<F> {
    /// Lays `steps` end to end.
    ///
    /// Steps meet on whole milliseconds, which a GPU can follow exactly. Each *boundary* is
    /// rounded to the nearest one, so rounding never adds up:
    ///
    /// ```
    /// # use std::time::Duration;
    /// # use sprigg_animation::{Repeat, Step, Timeline};
    /// let twelfth = Duration::from_secs(1) / 12;
    /// let run = Timeline::new((0..12).map(|frame| Step::new(frame, twelfth)), Repeat::Forever)?;
    /// assert!(run.steps().take(3).map(|step| step.duration.as_millis()).eq([83, 84, 83]));
    /// assert_eq!(run.duration(), Duration::from_secs(1));
    /// # Ok::<(), sprigg_animation::TimelineError>(())
    /// ```
    ///
    /// # Errors
    /// If there are no steps, one is left with no time, or the total passes `u64::MAX` milliseconds.
    pub fn new(steps: impl IntoIterator<Item = Step<F>>, repeat: Repeat) -> Result<Self, TimelineError> {
        const NANOS_PER_MILLI: u128 = 1_000_000;
        let (mut nanos, mut start) = (0, 0);
        let steps = steps.into_iter().enumerate().map(|(index, step)| {
            nanos += step.duration.as_nanos();
            let end = (nanos + NANOS_PER_MILLI / 2) / NANOS_PER_MILLI;
            let end = u64::try_from(end).map_err(|_| TimelineError::TooLong)?;
            if std::mem::replace(&mut start, end) == end {
                return Err(TimelineError::InstantStep { index });
            }
            Ok((step.frame, end))
        });
        let steps = steps.collect::<Result<Box<[_]>, _>>()?;
        if steps.is_empty() {
            return Err(TimelineError::Empty);
        }
        let length = length_millis(&steps, repeat).map(u64::try_from).transpose();
        Ok(Self::from_parts(steps, repeat, length.map_err(|_| TimelineError::TooLong)?))
    }

    fn from_parts(steps: Box<[(F, u64)]>, repeat: Repeat, length: Option<u64>) -> Self {
        let slots = Slots::new(&steps, length.is_none());
        Self(Arc::new(Shared { steps, repeat, length, slots }))
    }

    /// What follows the last step.
    #[inline]
    pub fn repeat(&self) -> Repeat {
        self.0.repeat
    }

    /// The length of one pass through the steps.
    pub fn duration(&self) -> Duration {
        Duration::from_millis(self.total_millis())
    }

    /// How long it plays in all, or `None` if it loops for ever.
    pub fn total_duration(&self) -> Option<Duration> {
        self.0.length.map(Duration::from_millis)
    }

    /// A step, by its number from 0.
    #[inline]
    pub fn step(&self, index: usize) -> Option<Step<F>> {
        (index < self.0.steps.len()).then(|| self.step_in_range(index))
    }

    /// The steps, in order. There is at least one.
    pub fn steps(&self) -> impl ExactSizeIterator<Item = Step<F>> + DoubleEndedIterator {
        (0..self.0.steps.len()).map(|index| self.step_in_range(index))
    }

    /// The frame that shows `elapsed` after the start.
    ///
    /// A boundary belongs to the later step. Past the end, the timeline wraps or holds its last
    /// frame, as [`repeat`](Self::repeat) says.
    #[inline]
    pub fn frame_at(&self, elapsed: Duration) -> F {
        self.0.slots.at(elapsed).map_or_else(|| self.search(elapsed).0, |(frame, _)| frame)
    }

    /// The number of the step that [`frame_at`](Self::frame_at) shows, counted from 0.
    #[inline]
    pub fn index_at(&self, elapsed: Duration) -> usize {
        self.0.slots.at(elapsed).map_or_else(|| self.search(elapsed).1, |(_, index)| index)
    }

    /// The number of the step that would show if the timeline looped for ever.
    #[inline]
    pub fn index_in_cycle(&self, elapsed: Duration) -> usize {
        self.index_at_millis(elapsed.as_millis())
    }

    /// The number of the step that shows so many milliseconds into one pass, and the millisecond at
    /// which it ends. `None` if the pass is over by then.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # use sprigg_animation::{Repeat, Step, Timeline};
    /// let blink = Timeline::new(['o', '-'].map(|eye| Step::new(eye, Duration::from_millis(50))), Repeat::Forever)?;
    /// assert_eq!([49, 50, 100].map(|millis| blink.locate(millis)), [Some((0, 50)), Some((1, 100)), None]);
    /// # Ok::<(), sprigg_animation::TimelineError>(())
    /// ```
    #[inline]
    pub fn locate(&self, millis: u64) -> Option<(usize, u64)> {
        if millis >= self.total_millis() {
            return None;
        }
        let index = self.index_in_pass(millis);
        Some((index, self.0.steps[index].1))
    }

    /// A new cursor at the start. It keeps the steps alive.
    pub fn cursor(&self) -> Cursor<F> {
        Cursor::new(self.clone())
    }

    /// The same timing with other frames.
    pub fn map<G: Copy>(&self, mut convert: impl FnMut(F) -> G) -> Timeline<G> {
        let steps = self.0.steps.iter().map(|&(frame, end)| (convert(frame), end)).collect();
        Timeline::from_parts(steps, self.0.repeat, self.0.length)
    }

    #[inline]
    pub(crate) fn frame(&self, index: usize) -> F {
        self.0.steps[index].0
    }

    #[inline]
    pub(crate) fn step_in_range(&self, index: usize) -> Step<F> {
        Step::new(self.frame(index), self.end(index).saturating_sub(self.start(index)))
    }

    pub(crate) fn start(&self, index: usize) -> Duration {
        index.checked_sub(1).map_or(Duration::ZERO, |previous| self.end(previous))
    }

    pub(crate) fn end(&self, index: usize) -> Duration {
        Duration::from_millis(self.0.steps[index].1)
    }

    #[inline]
    fn index_at_millis(&self, millis: u128) -> usize {
        let total = self.total_millis();
        // Dividing 128 bits is a call, and all but absurd times fit in 64.
        let millis = u64::try_from(millis)
            .map_or_else(|_| (millis % u128::from(total)) as u64, |millis| millis % total);
        self.index_in_pass(millis)
    }

    #[inline]
    fn index_in_pass(&self, millis: u64) -> usize {
        let search = || self.0.steps.partition_point(|&(_, end)| end <= millis);
        self.0.slots.in_pass(millis).map_or_else(search, |(_, index)| index)
    }

    #[cold]
    #[inline(never)]
    fn search(&self, elapsed: Duration) -> (F, usize) {
        let millis = elapsed.as_millis();
        let index =
            self.index_at_millis(self.0.length.map_or(millis, |length| millis.min((length - 1).into())));
        (self.frame(index), index)
    }

    #[inline]
    fn total_millis(&self) -> u64 {
        self.0.steps[self.0.steps.len() - 1].1
    }
}

fn length_millis<F>(steps: &[(F, u64)], repeat: Repeat) -> Option<u128> {
    let total = u128::from(steps[steps.len() - 1].1);
    match repeat {
        Repeat::Forever => None,
        Repeat::Once => Some(total),
        Repeat::Steps(count) => {
            let (last, in_pass) = (count.get() - 1, steps.len() as u64);
            Some(u128::from(last / in_pass) * total + u128::from(steps[(last % in_pass) as usize].1))
        }
    }
}

/// Why steps do not make a [`Timeline`] or a [`Gait`](crate::Gait).
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum TimelineError {
    /// There are no steps.
    Empty,
    /// A step would start and end on the same millisecond.
    InstantStep {
        /// Which step, counted from 0.
        index: usize,
    },
    /// The steps add up to more than `u64::MAX` milliseconds.
    TooLong,
}

impl fmt::Display for TimelineError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("an animation needs at least one step"),
            Self::InstantStep { index } => write!(f, "step {index} must last at least a millisecond"),
            Self::TooLong => write!(f, "the steps add up to more than {} milliseconds", u64::MAX),
        }
    }
}

/// The same as `Display`, since this is what a `main` that returns an error prints.
impl fmt::Debug for TimelineError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for TimelineError {}
