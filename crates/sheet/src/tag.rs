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

/// A named run of frames, which becomes a [`Clip`](crate::Clip) with the frames' own durations.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tag {
    /// The clip's name.
    pub name: String,
    /// Its frames, both ends included.
    pub frames: RangeInclusive<FrameIndex>,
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
        Self { name: name.into(), frames, order: PlayOrder::Forward, repeat: None, data: UserData::default() }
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

    /// The frames of one cycle. The span must be in order.
    pub(crate) fn cycle(&self) -> impl Iterator<Item = FrameIndex> + use<> {
        let (first, last, order) = (self.frames.start().0, self.frames.end().0, self.order);
        let back = (1..if order.bounces() { last - first } else { 0 }).rev();
        let descends = matches!(order, PlayOrder::Reverse | PlayOrder::PingPongReverse);
        (0..=last - first)
            .chain(back)
            .map(move |step| FrameIndex(if descends { last - step } else { first + step }))
    }

    pub(crate) fn timeline_repeat(&self) -> Repeat {
        let frames = u64::from(self.frames.end().0 - self.frames.start().0) + 1;
        let steps = self.repeat.map(|plays| u64::from(plays.get())).map(|plays| {
            // A bounce starts on the frame that the last play ended on.
            if self.order.bounces() && frames > 1 { 1 + plays * (frames - 1) } else { plays * frames }
        });
        steps.and_then(NonZeroU64::new).map_or(Repeat::Forever, Repeat::Steps)
    }
}
