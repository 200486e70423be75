use std::iter::FusedIterator;
use std::ops::Range;
use std::slice;

use sprigg_animation::Timeline;

use super::course::Course;
use crate::{FrameIndex, Sheet};

/// Something that happened as a [`Player`](crate::Player) advanced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PlayEvent<'a> {
    /// A step began, and shows this frame. A clip's first step counts, on its first advance.
    Frame(FrameIndex),
    /// One of the [marks](crate::Frame::marks) of the frame just entered, such as `footstep`.
    Mark(&'a str),
    /// The clip came round again. The new cycle's first frame follows.
    Looped,
    /// The last step of a clip that does not loop has had all of its time, or a seek or a
    /// reload has taken the player past it.
    Finished,
}

/// Everything that happened in one [`Player::advance`](crate::Player::advance), in order.
///
/// Events are worked out as they are read, so none is lost however long the step.
#[derive(Clone, Debug)]
pub struct PlayEvents<'a> {
    sheet: &'a Sheet,
    // What is left to report of one step, in order.
    has_looped: bool,
    entered: Option<FrameIndex>,
    marks: slice::Iter<'a, String>,
    later: Option<Stretch<'a>>,
}

/// The steps that one advance entered, in few enough words that an advance with none need not move them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stretch<'a> {
    timeline: &'a Timeline<FrameIndex>,
    /// How many are left. More could never be read.
    count: u64,
    /// The timeline's index for the next.
    step: usize,
    /// The index of frame 0 in the player's direction.
    first: FrameIndex,
    reversed: bool,
    /// Whether the next is the step that it was on already.
    announces: bool,
    finishes: bool,
}

impl<'a> Stretch<'a> {
    /// The steps after the start of `time` and up to its end. With `announces`, also the step at its start.
    pub(super) fn new(course: Course<'a>, time: Range<u128>, announces: bool, finishes: bool) -> Self {
        let start = course.ordinal(time.start) + u128::from(!announces);
        let count = u64::try_from((course.ordinal(time.end) + 1).saturating_sub(start)).unwrap_or(u64::MAX);
        let (timeline, step) = (course.timeline(), if count > 0 { course.step(start) } else { 0 });
        Self { timeline, count, step, first: course.first, reversed: course.reversed, announces, finishes }
    }

    /// Whether the next step was entered by wrapping, and its frame.
    #[inline]
    fn next_step(&mut self) -> Option<(bool, FrameIndex)> {
        self.count = self.count.checked_sub(1)?;
        let (step, last) = (self.step, self.timeline.steps().len() - 1);
        let (opening, closing, way) = if self.reversed { (last, 0, -1) } else { (0, last, 1) };
        self.step = if step == closing { opening } else { step.wrapping_add_signed(way) };
        let frame = FrameIndex(self.first.0 + self.timeline.step(step)?.frame.0);
        Some((!std::mem::take(&mut self.announces) && step == opening, frame))
    }
}

impl<'a> PlayEvents<'a> {
    #[inline]
    pub(super) fn none(sheet: &'a Sheet) -> Self {
        Self::of_stretch(sheet, None)
    }

    #[inline]
    pub(super) fn of_step(sheet: &'a Sheet, has_looped: bool, frame: FrameIndex) -> Self {
        Self { has_looped, entered: Some(frame), ..Self::none(sheet) }
    }

    /// Gives `heard` the same events, with no iterator to keep.
    #[inline]
    pub(super) fn one_step(
        sheet: &'a Sheet,
        has_looped: bool,
        frame: FrameIndex,
        mut heard: impl FnMut(PlayEvent<'a>),
    ) {
        if has_looped {
            heard(PlayEvent::Looped);
        }
        heard(PlayEvent::Frame(frame));
        marks(sheet, frame).for_each(|mark| heard(PlayEvent::Mark(mark)));
    }

    #[inline]
    pub(super) fn of_stretch(sheet: &'a Sheet, later: Option<Stretch<'a>>) -> Self {
        Self { sheet, has_looped: false, entered: None, marks: [].iter(), later }
    }
}

impl<'a> Iterator for PlayEvents<'a> {
    type Item = PlayEvent<'a>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if let Some(mark) = self.marks.next() {
            return Some(PlayEvent::Mark(mark));
        }
        if self.entered.is_none() {
            let later = self.later.as_mut()?;
            let Some((has_looped, frame)) = later.next_step() else {
                return self.later.take()?.finishes.then_some(PlayEvent::Finished);
            };
            (self.has_looped, self.entered) = (has_looped, Some(frame));
        }
        if std::mem::take(&mut self.has_looped) {
            return Some(PlayEvent::Looped);
        }
        let frame = self.entered.take()?;
        self.marks = marks(self.sheet, frame);
        Some(PlayEvent::Frame(frame))
    }
}

#[inline]
fn marks(sheet: &Sheet, frame: FrameIndex) -> slice::Iter<'_, String> {
    sheet.frame(frame).map_or([].iter(), |frame| frame.marks.iter())
}

impl FusedIterator for PlayEvents<'_> {}
