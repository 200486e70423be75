//! The usual advances. After a full one, a player notes how much of its step is left, and *coasts* on that: staying on the frame
//! is then a compare and a subtraction, and entering the next step is a look at its [`Beat`].

use std::time::Duration;

use sprigg_animation::Repeat;

use super::beats::Beat;
use super::course::Course;
use super::events::Stretch;
use super::history::History;
use super::{PlayEvent, PlayEvents, Player, SPEED_BITS};
use crate::Sheet;

/// While a player coasts, its `time` and `fraction` are those of its step's last moment.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Coast {
    /// Parts of a nanosecond until then.
    left: u64,
    /// Of the sheet that this holds for, or zero if it is not coasting.
    stamp: u32,
    next: u32,
}

/// In place of a beat, for a player that time does nothing to.
const IDLE: u32 = Beat::NONE - 1;

enum Coasted {
    /// It is still on its step.
    Within,
    /// It has entered the next.
    Into { has_looped: bool },
    /// This advance takes more work, and nothing has changed.
    Not,
}

impl Player {
    /// Lets time pass, and gives what happened in order. The player has moved whether or not the
    /// events are read, and a long step costs no more than a short one until they are.
    #[inline]
    pub fn advance<'s>(&mut self, sheet: &'s Sheet, delta: Duration) -> PlayEvents<'s> {
        match self.coast(sheet, delta) {
            Coasted::Within => PlayEvents::none(sheet),
            Coasted::Into { has_looped } => PlayEvents::of_step(sheet, has_looped, self.frame),
            Coasted::Not => PlayEvents::of_stretch(sheet, self.advance_and_coast(sheet, delta)),
        }
    }

    /// Advances each of a column of players that share a sheet, and gives `heard` each event with its player's index.
    ///
    /// ```
    /// # use {std::time::Duration, sprigg_sheet::{PlayEvent, Player, Sheet}};
    /// fn march(players: &mut [Player], sheet: &Sheet, delta: Duration, steps: &mut Vec<usize>) {
    ///     Player::advance_all(players, sheet, delta, |soldier, event| {
    ///         steps.extend((event == PlayEvent::Mark("footstep")).then_some(soldier));
    ///     });
    /// }
    /// ```
    pub fn advance_all<'s>(
        players: &mut [Self],
        sheet: &'s Sheet,
        delta: Duration,
        mut heard: impl FnMut(usize, PlayEvent<'s>),
    ) {
        // In fours, since the compiler would not unroll a loop with so many ways out. Nothing coasts for a second.
        let (fours, rest) =
            if delta.as_secs() == 0 { players.as_chunks_mut() } else { (&mut [][..], players) };
        for (four, [a, b, c, d]) in fours.iter_mut().enumerate() {
            a.report(sheet, delta, |event| heard(4 * four, event));
            b.report(sheet, delta, |event| heard(4 * four + 1, event));
            c.report(sheet, delta, |event| heard(4 * four + 2, event));
            d.report(sheet, delta, |event| heard(4 * four + 3, event));
        }
        for (index, player) in (4 * fours.len()..).zip(rest) {
            player.report(sheet, delta, |event| heard(index, event));
        }
    }

    #[inline]
    fn report<'s>(&mut self, sheet: &'s Sheet, delta: Duration, heard: impl FnMut(PlayEvent<'s>)) {
        match self.coast(sheet, delta) {
            Coasted::Within => {}
            Coasted::Into { has_looped } => PlayEvents::one_step(sheet, has_looped, self.frame, heard),
            Coasted::Not => {
                PlayEvents::of_stretch(sheet, self.advance_and_coast(sheet, delta)).for_each(heard);
            }
        }
    }

    #[inline]
    fn coast(&mut self, sheet: &Sheet, delta: Duration) -> Coasted {
        if !self.is_coasting_on(sheet) || delta.as_secs() != 0 {
            return Coasted::Not;
        }
        let (left, leaves) =
            self.coast.left.overflowing_sub(u64::from(delta.subsec_nanos()) * u64::from(self.speed));
        if !leaves {
            self.coast.left = left;
            return Coasted::Within;
        }
        let Some(beat) = sheet.beats.all.get(self.coast.next as usize) else { return Coasted::Not };
        let (left, true) = left.overflowing_add(beat.parts) else { return Coasted::Not };
        let has_looped = beat.last <= self.time;
        (self.coast.left, self.coast.next, self.time) = (left, beat.next, beat.last);
        self.frame.0 = self.frame.0.wrapping_add(beat.change);
        Coasted::Into { has_looped }
    }

    #[cold]
    #[inline(never)]
    fn advance_and_coast<'s>(&mut self, sheet: &'s Sheet, delta: Duration) -> Option<Stretch<'s>> {
        if self.is_coasting_on(sheet) && self.coast.next == IDLE {
            return None;
        }
        self.stop_coasting();
        let stretch = self.advance_anyhow(sheet, delta);
        self.coast = self.start_coasting(sheet);
        stretch
    }

    fn start_coasting(&mut self, sheet: &Sheet) -> Coast {
        let idle = Coast { left: 0, stamp: sheet.beats.stamp, next: IDLE };
        let moves = |course: &Course<'_>| !self.paused && self.speed > 0 && !course.is_over(self.time.into());
        let Some(course) = self.course(sheet).filter(moves) else { return idle };
        let (step, nanos) = course.rest_of_step(self.time.into());
        let (Some(last), History::MID_STEP, 0) =
            (self.time.checked_add(nanos as u64), self.history, nanos >> (64 - SPEED_BITS))
        else {
            return Coast::default();
        };
        let left = (nanos as u64) << SPEED_BITS | u64::from(u16::MAX - self.fraction);
        (self.time, self.fraction) = (last, u16::MAX);
        let leaves_the_beats =
            self.reversed || (self.looping == Some(false) && course.timeline().repeat() == Repeat::Forever);
        let clip = sheet.clip_index(self.clip);
        Coast {
            left,
            next: if leaves_the_beats { Beat::NONE } else { sheet.beats.after(clip, step) },
            ..idle
        }
    }

    #[inline]
    pub(super) const fn is_coasting_on(&self, sheet: &Sheet) -> bool {
        self.coast.stamp == sheet.beats.stamp
    }

    /// Comes before anything but an advance reads or changes the time.
    pub(super) const fn stop_coasting(&mut self) {
        self.time -= self.coast.left >> SPEED_BITS;
        self.fraction -= self.coast.left as u16;
        self.coast = Coast { left: 0, stamp: 0, next: 0 };
    }

    pub(super) const fn stopped(mut self) -> Self {
        self.stop_coasting();
        self
    }
}

impl PartialEq for Player {
    fn eq(&self, other: &Self) -> bool {
        let facts = |player: &Self| {
            let Self {
                clip,
                time,
                fraction,
                speed,
                frame,
                direction,
                looping,
                paused,
                reversed,
                history,
                coast: _,
            } = player.stopped();
            (clip, time, fraction, speed, frame, direction, looping, paused, reversed, history)
        };
        facts(self) == facts(other)
    }
}

impl Eq for Player {}
