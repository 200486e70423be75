mod beats;
mod coast;
mod course;
mod events;
mod history;
mod saved;
#[cfg(feature = "serde")]
mod stored;

use std::time::Duration;

use sprigg_animation::Timeline;

pub(crate) use self::beats::Beats;
use self::coast::Coast;
use self::course::Course;
use self::events::Stretch;
pub use self::events::{PlayEvent, PlayEvents};
use self::history::{Fact, History};
pub use self::saved::SavedPlayer;
use crate::{Clip, ClipError, ClipId, ClipRef, DirectionIndex, FrameIndex, Sheet};

/// Speed is kept in these parts of 1, so that time at any speed adds up exactly.
const SPEED_UNIT: u32 = 1 << SPEED_BITS;
const SPEED_BITS: u32 = 16;

/// One entity's place in a sheet: which clip, how far in, and how it is moving.
///
/// It is a few plain numbers, and holds nothing alive. Give its methods the sheet that it plays, or
/// a later version of that sheet: it finds its clip again by id. However a span of time is split
/// between calls of [`advance`](Self::advance), the frame and the events are the same.
///
/// Its clock counts nanoseconds in 64 bits, so it follows only the first 584 years of a clip.
///
/// ```
/// # use std::time::Duration;
/// # use sprigg_grid::{Anchor, Grid, PixelSize};
/// # use sprigg_sheet::{FrameIndex, Player, Sheet, Tag};
/// # let strip = Grid::builder(PixelSize::new(16, 16)).columns(4).build()?;
/// # let mut builder = Sheet::from_grid(PixelSize::new(64, 16), strip, Anchor::BottomCenter);
/// # builder.add_tag(Tag::new("run", FrameIndex(1)..=FrameIndex(3)));
/// # let sheet = builder.build()?;
/// // This clip shows frames 1 to 3, for 100 ms each.
/// let mut player = Player::new(&sheet, "run")?;
/// player.set_speed(2.0);
/// player.advance(&sheet, Duration::from_millis(60));
/// player.play(&sheet, "run")?; // It is playing already, so it goes on.
/// assert_eq!(player.frame(), FrameIndex(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Player {
    clip: ClipId,
    /// Nanoseconds played, in the direction of play. A loop keeps only those of its current cycle.
    time: u64,
    /// Parts of a nanosecond, in `SPEED_UNIT`s.
    fraction: u16,
    speed: u32,
    frame: FrameIndex,
    direction: DirectionIndex,
    looping: Option<bool>,
    paused: bool,
    reversed: bool,
    history: History,
    coast: Coast,
}

impl From<Player> for FrameIndex {
    #[inline]
    fn from(player: Player) -> Self {
        player.frame
    }
}

/// What a [`Player`] is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PlayStatus {
    /// Time moves it on.
    Playing,
    /// It is paused, its speed is zero, or it plays all of a sheet that is untimed or has one frame.
    Held,
    /// Its clip does not loop, and the last step has had all of its time.
    Finished,
    /// The sheet no longer has its clip. It holds its picture, and carries on if the clip comes back.
    Lost,
}

impl Player {
    /// Starts a clip: `"idle"`, `("walk", "east")`, or a [`ClipId`] such as [`ClipId::WHOLE`].
    ///
    /// # Errors
    /// If the sheet has no such clip, or it needs a facing.
    pub fn new<'a>(sheet: &Sheet, clip: impl Into<ClipRef<'a>>) -> Result<Self, ClipError> {
        let mut player = Self {
            clip: sheet.resolve(clip.into(), None)?,
            time: 0,
            fraction: 0,
            speed: SPEED_UNIT,
            frame: FrameIndex(0),
            direction: DirectionIndex(0),
            looping: None,
            paused: false,
            reversed: false,
            history: History::default(),
            coast: Coast::default(),
        };
        player.restart(sheet);
        Ok(player)
    }

    /// The frame to draw, in the player's direction.
    #[inline]
    pub const fn frame(&self) -> FrameIndex {
        self.frame
    }

    /// The clip being played. [`Sheet::clip_by_id`] has its name and facing.
    pub const fn clip(&self) -> ClipId {
        self.clip
    }

    /// Whether it is moving, and if not, why.
    pub fn status(&self, sheet: &Sheet) -> PlayStatus {
        match self.course(sheet) {
            Some(course) if course.is_over(self.stopped().time.into()) => PlayStatus::Finished,
            Some(_) if !self.paused && self.speed > 0 => PlayStatus::Playing,
            None if self.clip != ClipId::WHOLE => PlayStatus::Lost,
            _ => PlayStatus::Held,
        }
    }

    fn advance_anyhow<'s>(&mut self, sheet: &'s Sheet, delta: Duration) -> Option<Stretch<'s>> {
        let course = self.course(sheet);
        let Some(course) = course.filter(|_| !self.paused && self.speed > 0) else {
            self.settle(sheet, self.time.into());
            return None;
        };
        let parts = delta.as_nanos() * u128::from(self.speed) + u128::from(self.fraction);
        let from = course.fold(self.time.into());
        let to = from + parts / u128::from(SPEED_UNIT);
        let is_over = course.is_over(to);
        // A seek or a reload may have put it at the end without an event.
        let was_announced = self.history.set(Fact::FinishAnnounced, is_over);
        let finishes = is_over && !(was_announced && course.is_over(from));
        self.fraction = if is_over { 0 } else { parts as u16 };
        self.go(&course, to);
        Some(Stretch::new(course, from..to, !self.history.set(Fact::Announced, true), finishes))
    }

    /// Changes clip. Call it every frame with what should be showing:
    ///
    /// - The clip that is already playing carries on, even if it has finished.
    /// - Another facing of the same name keeps the phase: the same step if it has as many, and
    ///   otherwise the same fraction of the whole.
    /// - Any other starts from its beginning. A name alone keeps the current facing if it has that.
    ///
    /// Speed, pause, reverse and looping stay as they are.
    ///
    /// # Errors
    /// If the sheet has no such clip, or it needs a facing. Nothing then changes.
    pub fn play<'a>(&mut self, sheet: &Sheet, clip: impl Into<ClipRef<'a>>) -> Result<(), ClipError> {
        let old = sheet.clip_by_id(self.clip);
        let id = sheet.resolve(clip.into(), old.and_then(Clip::facing))?;
        if id == self.clip {
            return Ok(());
        }
        let is_turn = old
            .zip(sheet.clip_by_id(id))
            .is_some_and(|(old, new)| old.name() == new.name() && old.facing() != new.facing());
        self.stop_coasting();
        let before = self.course(sheet);
        self.clip = id;
        match before.zip(self.course(sheet)).filter(|_| is_turn) {
            Some((before, after)) => self.go(&after, before.same_phase(self.time.into(), &after)),
            None => self.restart(sheet),
        }
        Ok(())
    }

    /// Turns to another facing of the current clip, keeping the phase.
    ///
    /// # Errors
    /// If the clip lacks that facing. Nothing then changes.
    pub fn face(&mut self, sheet: &Sheet, facing: &str) -> Result<(), ClipError> {
        self.play(sheet, (sheet.clip_by_id(self.clip).map_or("", Clip::name), facing))
    }

    /// The direction that it shows, in a sheet that has several.
    pub const fn direction(&self) -> DirectionIndex {
        self.direction
    }

    /// Turns, and keeps everything else. [`Sheet::direction_towards`] finds the direction for a heading.
    pub fn set_direction(&mut self, sheet: &Sheet, direction: DirectionIndex) {
        if direction == self.direction && self.is_coasting_on(sheet) {
            return;
        }
        self.stop_coasting();
        self.direction = direction;
        self.settle(sheet, self.time.into());
    }

    /// Jumps to the start of a step chosen evenly by `seed`, such as an entity's number, to put a
    /// crowd out of step.
    pub fn prewarm(&mut self, sheet: &Sheet, seed: u64) {
        self.stop_coasting();
        // Fibonacci hashing: neighbouring seeds land far apart, and any run of them spreads evenly.
        let pick = |count: usize| {
            ((u128::from(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15)) * count as u128) >> 64) as usize
        };
        if let Some(timeline) = self.course(sheet).map(|course| course.timeline()) {
            let played = pick(timeline.steps().len()) + usize::from(self.reversed);
            self.seek(sheet, timeline.steps().take(played).map(|step| step.duration).sum());
        } else if self.clip == ClipId::WHOLE {
            self.frame = FrameIndex(pick(sheet.frames().len()) as u32);
            self.settle(sheet, 0);
        }
    }

    /// Goes back to the start, which is the clip's end when reversed.
    pub fn restart(&mut self, sheet: &Sheet) {
        self.stop_coasting();
        (self.frame, self.fraction, self.history) = (FrameIndex(0), 0, History::default());
        self.settle(sheet, 0);
    }

    /// How far it is from the clip's beginning: within one cycle if it loops, or else within all its plays.
    pub fn position(&self, sheet: &Sheet) -> Duration {
        Duration::from_nanos_u128(
            self.course(sheet).map_or(0, |course| course.mirror(course.fold(self.stopped().time.into()))),
        )
    }

    /// Jumps to a [position](Self::position), wrapping or clamping. What it jumps over gives no
    /// events; the frame that it lands on gives its own with the next advance, if it is another step.
    /// So does the end of a clip that does not loop.
    pub fn seek(&mut self, sheet: &Sheet, position: Duration) {
        self.stop_coasting();
        if let Some(course) = self.course(sheet) {
            let before = course.step_at(course.fold(self.time.into()));
            self.go(&course, course.mirror(course.fold(position.as_nanos())));
            self.fraction = 0;
            self.announce_again_if(course.step_at(self.time.into()) != before);
        }
    }

    /// The position as a fraction, from 0 at the clip's beginning to 1 at its end.
    pub fn progress(&self, sheet: &Sheet) -> f32 {
        match self.course(sheet) {
            Some(course) => (self.position(sheet).as_nanos() as f64 / course.span() as f64) as f32,
            None => {
                sheet.in_direction(self.frame, DirectionIndex(0)).0 as f32
                    / (sheet.frames().len() - 1).max(1) as f32
            }
        }
    }

    /// Jumps to a fraction of the clip, clamped so that 0 is its first frame and 1 its last. In an
    /// untimed sheet that picks the nearest frame. Not-a-number changes nothing.
    pub fn set_progress(&mut self, sheet: &Sheet, progress: f32) {
        self.stop_coasting();
        let progress = f64::from(progress).clamp(0.0, 1.0);
        match self.course(sheet) {
            _ if progress.is_nan() => {}
            Some(course) => {
                // An `f32` is only near the fraction that was meant, so a step's boundary gets the benefit.
                let exact = progress * course.span() as f64;
                let millisecond = (exact / 1e6).round() * 1e6;
                let nanos = if (millisecond - exact).abs() <= exact * f64::from(f32::EPSILON) {
                    millisecond
                } else {
                    exact
                };
                self.seek(sheet, Duration::from_nanos_u128(course.keep_in_cycle(nanos as u128)));
            }
            None if self.clip == ClipId::WHOLE => {
                self.frame = FrameIndex((progress * (sheet.frames().len() - 1) as f64).round() as u32);
                self.settle(sheet, 0);
            }
            None => {}
        }
    }

    /// The factor for the clip's own timing.
    pub fn speed(&self) -> f32 {
        self.speed as f32 / SPEED_UNIT as f32
    }

    /// Sets the speed, to the nearest 65,536th and below 65,536. Zero, less, or not-a-number holds
    /// the frame; to play backward, see [`set_reversed`](Self::set_reversed).
    pub fn set_speed(&mut self, speed: f32) {
        if self.speed == 0 {
            self.stop_coasting();
        }
        self.speed = (speed * SPEED_UNIT as f32).round() as u32;
    }

    /// Whether it is paused.
    pub const fn is_paused(&self) -> bool {
        self.paused
    }

    /// Pauses or resumes, keeping the position.
    pub const fn set_paused(&mut self, paused: bool) {
        if paused != self.paused {
            self.stop_coasting();
        }
        self.paused = paused;
    }

    /// Whether looping is forced on or off, or left to each clip.
    pub const fn looping(&self) -> Option<bool> {
        self.looping
    }

    /// Makes every clip loop, or makes a looping one play one cycle. `None` leaves it to each clip.
    pub fn set_looping(&mut self, sheet: &Sheet, looping: Option<bool>) {
        if self.looping == looping {
            return;
        }
        self.stop_coasting();
        let (position, was_started, frame) = (self.position(sheet), self.time > 0, self.frame);
        self.looping = looping;
        if was_started {
            self.seek(sheet, position);
        } else {
            self.settle(sheet, 0);
        }
        self.announce_again_if(self.frame != frame);
    }

    /// Whether it plays backward.
    pub const fn is_reversed(&self) -> bool {
        self.reversed
    }

    /// Plays backward or forward from where it is, so a door that is half open closes from there.
    /// A player that has not yet moved starts from the other end.
    pub fn set_reversed(&mut self, sheet: &Sheet, reversed: bool) {
        if self.reversed == reversed {
            return;
        }
        self.stop_coasting();
        let before = self.course(sheet);
        self.reversed = reversed;
        if let Some((before, after)) = before.zip(self.course(sheet)) {
            let time = before.fold(self.time.into());
            self.go(
                &after,
                if self.history.has(Fact::Moved) { before.span().saturating_sub(time) } else { 0 },
            );
            self.announce_again_if(after.step_at(self.time.into()) != before.step_at(time));
        }
    }

    const fn announce_again_if(&mut self, is_another_step: bool) {
        if is_another_step {
            self.history.set(Fact::Announced, false);
        }
    }

    #[inline]
    fn timeline<'s>(&self, sheet: &'s Sheet) -> Option<&'s Timeline<FrameIndex>> {
        if self.clip == ClipId::WHOLE {
            sheet.timeline().filter(|_| sheet.frames().len() > 1)
        } else {
            sheet.clip_by_id(self.clip).map(Clip::timeline)
        }
    }

    fn course<'s>(&self, sheet: &'s Sheet) -> Option<Course<'s>> {
        Some(Course::new(
            self.timeline(sheet)?,
            self.looping,
            self.reversed,
            sheet.in_direction(FrameIndex(0), self.direction),
        ))
    }

    fn go(&mut self, course: &Course<'_>, time: u128) {
        if time > 0 {
            self.history.set(Fact::Moved, true);
        }
        let time = course.fold(time);
        (self.time, self.frame) =
            (u64::try_from(time).unwrap_or(u64::MAX), course.frame(course.step_at(time)));
    }

    /// Goes to `time` if there is anything to play, and in any case to a frame that the sheet has.
    fn settle(&mut self, sheet: &Sheet, time: u128) {
        if let Some(course) = self.course(sheet) {
            self.go(&course, time);
        } else {
            let last = FrameIndex(sheet.all_frames().len() as u32 - 1);
            self.frame = sheet.in_direction(self.frame.min(last), self.direction);
        }
    }
}
