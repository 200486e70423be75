use std::iter::FusedIterator;
use std::ops::Range;
use std::slice;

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
    course: Option<Course<'a>>,
    /// The steps yet to be reported.
    ordinals: Range<u128>,
    /// Whether the first of those is reported with no `Looped`: it has had one, or was not entered by wrapping.
    wrap_is_dealt_with: bool,
    marks: slice::Iter<'a, String>,
    finishes: bool,
}

impl<'a> PlayEvents<'a> {
    #[inline]
    pub(super) fn none(sheet: &'a Sheet) -> Self {
        Self {
            sheet,
            course: None,
            ordinals: 0..0,
            wrap_is_dealt_with: false,
            marks: [].iter(),
            finishes: false,
        }
    }

    /// The events of entering these steps of the first pass.
    #[inline]
    pub(super) fn of_steps(sheet: &'a Sheet, course: Course<'a>, steps: Range<usize>) -> Self {
        Self { course: Some(course), ordinals: steps.start as u128..steps.end as u128, ..Self::none(sheet) }
    }

    /// The events after the start of `time` and up to its end. With `announces`, also that of the
    /// step at its start.
    pub(super) fn new(
        sheet: &'a Sheet,
        course: Course<'a>,
        time: Range<u128>,
        announces: bool,
        finishes: bool,
    ) -> Self {
        Self {
            course: Some(course),
            ordinals: course.ordinal(time.start) + u128::from(!announces)..course.ordinal(time.end) + 1,
            wrap_is_dealt_with: announces,
            finishes,
            ..Self::none(sheet)
        }
    }
}

impl<'a> Iterator for PlayEvents<'a> {
    type Item = PlayEvent<'a>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(mark) = self.marks.next() {
            return Some(PlayEvent::Mark(mark));
        }
        let Some(course) = self.course.filter(|_| !self.ordinals.is_empty()) else {
            return std::mem::take(&mut self.finishes).then_some(PlayEvent::Finished);
        };
        let step = course.step(self.ordinals.start);
        if course.wraps_at(step) && !std::mem::replace(&mut self.wrap_is_dealt_with, true) {
            return Some(PlayEvent::Looped);
        }
        self.ordinals.start += 1;
        self.wrap_is_dealt_with = false;
        let frame = course.frame(step);
        self.marks = self.sheet.frame(frame).map_or([].iter(), |frame| frame.marks.iter());
        Some(PlayEvent::Frame(frame))
    }
}

impl FusedIterator for PlayEvents<'_> {}
