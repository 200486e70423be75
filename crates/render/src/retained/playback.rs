use std::time::Duration;

use sprigg_sheet::{ClipError, ClipId, ClipRef, DirectionIndex, FrameIndex, Player, Sheet, SliceId};

/// Speed, and time within a clip, have this many bits of fraction. A [`Player`]'s speed has too.
pub(super) const FRACTION_BITS: u32 = 16;

/// What a sprite of a [`SpriteLayer`](crate::SpriteLayer) shows, since when and how fast.
///
/// It is a rule and not a state: nothing advances it. Times on the clock count in whole milliseconds,
/// rounded down, and at each of those it shows the frame that a [`Player`] would. It follows the first
/// 8,900 years of a clip, and stops one that takes more than 49 days to go round once at that time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Playback {
    pub(super) show: Show,
    pub(super) since: u64,
    pub(super) from: u64,
    pub(super) speed: u32,
    pub(super) paused: bool,
}

/// The part of a playback that chooses its steps, which many sprites share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Show {
    pub(super) source: Source,
    pub(super) direction: Option<DirectionIndex>,
    pub(super) slice: Option<SliceId>,
    pub(super) looping: Option<bool>,
    pub(super) reversed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Source {
    Clip(ClipId),
    Still(FrameIndex),
}

impl Playback {
    /// Plays a clip from the clock's zero: `"idle"`, `("walk", "east")` or a [`ClipId`].
    ///
    /// # Errors
    /// If the sheet has no such clip, or it needs a facing.
    pub fn new<'a>(sheet: &Sheet, clip: impl Into<ClipRef<'a>>) -> Result<Self, ClipError> {
        Ok(Player::new(sheet, clip)?.clip().into())
    }

    /// Shows one frame.
    pub fn still(frame: impl Into<FrameIndex>) -> Self {
        Self::of(Source::Still(frame.into()))
    }

    /// Starts to move at this time on the clock. Until then it waits at its start.
    pub fn since(mut self, time: Duration) -> Self {
        self.since = millis(time);
        self
    }

    /// Starts with this much of the clip already played: for a crowd that should not move in step.
    pub fn skip(mut self, played: Duration) -> Self {
        self.from = u64::try_from((played.as_nanos() << FRACTION_BITS) / 1_000_000).unwrap_or(u64::MAX);
        self
    }

    /// Sets the speed, to the nearest 65,536th. One that is negative or not a number counts as zero.
    pub fn speed(mut self, speed: f32) -> Self {
        self.speed = (speed * (1 << FRACTION_BITS) as f32).round() as u32;
        self
    }

    /// Sets whether it stays at its start, whatever the clock says.
    pub const fn paused(mut self, paused: bool) -> Self {
        self.paused = paused;
        self
    }

    /// Shows the frames' counterparts in one of the sheet's directions.
    pub const fn direction(mut self, direction: DirectionIndex) -> Self {
        self.show.direction = Some(direction);
        self
    }

    /// Uses a slice's [point](Sheet::slice_point) as the pivot, on each frame where it has one.
    pub fn follow(mut self, slice: impl Into<SliceId>) -> Self {
        self.show.slice = Some(slice.into());
        self
    }

    /// Sets whether it loops, whatever its clip says, as [`Player::set_looping`] does.
    pub const fn looping(mut self, looping: bool) -> Self {
        self.show.looping = Some(looping);
        self
    }

    /// Sets whether the clip plays from its end to its beginning.
    pub const fn reversed(mut self, reversed: bool) -> Self {
        self.show.reversed = reversed;
        self
    }

    /// The same playback, restated to start from where it is at `now`. A new speed or a pause then
    /// takes effect from that moment, with no jump.
    pub(super) fn restated(self, now: Duration) -> Self {
        let now = millis(now);
        Self { from: played(self.from, self.since, self.rate(), now), since: self.since.max(now), ..self }
    }

    pub(super) const fn rate(&self) -> u32 {
        if self.paused { 0 } else { self.speed }
    }

    const fn of(source: Source) -> Self {
        let show = Show { source, direction: None, slice: None, looping: None, reversed: false };
        Self { show, since: 0, from: 0, speed: 1 << FRACTION_BITS, paused: false }
    }
}

impl From<ClipId> for Playback {
    fn from(clip: ClipId) -> Self {
        Self::of(Source::Clip(clip))
    }
}

impl From<FrameIndex> for Playback {
    fn from(frame: FrameIndex) -> Self {
        Self::still(frame)
    }
}

pub(super) fn millis(time: Duration) -> u64 {
    u64::try_from(time.as_millis()).unwrap_or(u64::MAX)
}

/// Time within a clip, with its fraction.
pub(super) fn played(from: u64, since: u64, speed: u32, clock: u64) -> u64 {
    clock.saturating_sub(since).saturating_mul(speed.into()).saturating_add(from)
}
