use std::num::{NonZeroU32, NonZeroU64};
use std::ops::RangeInclusive;

use sprigg_animation::Repeat;

use crate::{FrameIndex, UserData};

/// How a [`Tag`] walks its frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PlayOrder {
    /// 0, 1, 2, and round again.
    #[default]
    Forward,
    /// 2, 1, 0, and round again.
    Reverse,
    /// 0, 1, 2, 1, and round again: neither end is doubled.
    PingPong,
    /// 2, 1, 0, 1, and round again.
    PingPongReverse,
}

impl PlayOrder {
    /// Every order.
    pub const ALL: &[Self] = &[Self::Forward, Self::Reverse, Self::PingPong, Self::PingPongReverse];

    /// The name that Aseprite's exports use, such as `pingpong_reverse`.
    pub const fn name(self) -> &'static str {
        ["forward", "reverse", "pingpong", "pingpong_reverse"][self as usize]
    }

    const fn bounces(self) -> bool {
        matches!(self, Self::PingPong | Self::PingPongReverse)
    }
}

/// A named run of frames, or a list of runs, which becomes a [`Clip`](crate::Clip) with the frames' own durations.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tag {
    /// The clip's name.
    pub name: String,
    /// Its frames, both ends included.
    pub frames: RangeInclusive<FrameIndex>,
    /// The runs that follow `frames`, if its frames do not lie together. All are walked as one.
    pub rest: Vec<RangeInclusive<FrameIndex>>,
    /// How they are walked.
    pub order: PlayOrder,
    /// How many times they play, or `None` to loop. In a ping-pong, each way is one play: two plays
    /// of three frames are 0, 1, 2, 1, 0.
    pub repeat: Option<NonZeroU32>,
    /// What the artist attached.
    pub data: UserData,
}

impl Tag {
    /// A tag that loops forward.
    pub fn new(name: impl Into<String>, frames: RangeInclusive<FrameIndex>) -> Self {
        let (name, order) = (name.into(), PlayOrder::Forward);
        Self { name, frames, rest: Vec::new(), order, repeat: None, data: UserData::default() }
    }

    /// The same tag with more frames at its end. A run that carries on from the last is joined to it.
    ///
    /// ```
    /// use sprigg_sheet::{FrameIndex as F, Tag};
    ///
    /// let blink = Tag::new("blink", F(0)..=F(1)).then(F(2)..=F(2)).then(F(0)..=F(0));
    /// assert!(blink.runs().eq([F(0)..=F(2), F(0)..=F(0)]));
    /// ```
    #[must_use]
    pub fn then(mut self, frames: RangeInclusive<FrameIndex>) -> Self {
        let last = self.rest.last_mut().unwrap_or(&mut self.frames);
        let carries_on = last.end().0.checked_add(1) == Some(frames.start().0);
        if carries_on && last.start() <= last.end() && !frames.is_empty() {
            *last = *last.start()..=*frames.end();
        } else {
            self.rest.push(frames);
        }
        self
    }

    /// Its `frames`, and then the `rest`.
    pub fn runs(&self) -> impl Iterator<Item = RangeInclusive<FrameIndex>> {
        [&self.frames].into_iter().chain(&self.rest).cloned()
    }

    /// How many steps one cycle of its clip has.
    pub fn step_count(&self) -> u64 {
        let frames = self.frame_count();
        if self.order.bounces() && frames > 1 { 2 * (frames - 1) } else { frames }
    }

    fn frame_count(&self) -> u64 {
        self.runs().map(|run| u64::from(run.end().0.saturating_sub(run.start().0)) + 1).sum()
    }

    /// The same tag in another order.
    #[must_use]
    pub fn with_order(self, order: PlayOrder) -> Self {
        Self { order, ..self }
    }

    /// The same tag played so many times. Zero loops, as in Aseprite's files.
    #[must_use]
    pub fn with_repeat(self, plays: u32) -> Self {
        Self { repeat: NonZeroU32::new(plays), ..self }
    }

    /// The frames of one cycle.
    pub fn cycle(&self) -> Vec<FrameIndex> {
        let mut frames: Vec<_> =
            self.runs().flat_map(|run| run.start().0..=run.end().0).map(FrameIndex).collect();
        if matches!(self.order, PlayOrder::Reverse | PlayOrder::PingPongReverse) {
            frames.reverse();
        }
        if self.order.bounces() {
            for at in (1..frames.len().saturating_sub(1)).rev() {
                frames.push(frames[at]);
            }
        }
        frames
    }

    /// When its clip ends.
    pub fn timeline_repeat(&self) -> Repeat {
        let frames = self.frame_count();
        let steps = self.repeat.map(|plays| u64::from(plays.get())).map(|plays| {
            // A bounce starts on the frame that the last play ended on.
            if self.order.bounces() && frames > 1 { 1 + plays * (frames - 1) } else { plays * frames }
        });
        steps.and_then(NonZeroU64::new).map_or(Repeat::Forever, Repeat::Steps)
    }
}
