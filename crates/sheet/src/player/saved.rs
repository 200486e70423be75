use super::history::{Fact, History};
use super::{Coast, Player, SPEED_UNIT};
use crate::{ClipError, ClipId, DirectionIndex, FrameIndex, Sheet};

/// A [`Player`] by name, for a saved game. It restores onto any later version of its sheet.
///
/// With the feature `serde` it serialises as a version that holds these fields: in JSON, `{"v1": {"clip": …}}`.
/// Later releases read it back from any format, whether or not that stores names. A missing field takes its default.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "super::stored::Stored", into = "super::stored::Stored"))]
#[non_exhaustive]
#[expect(clippy::struct_excessive_bools, reason = "each is an independent fact of the format")]
pub struct SavedPlayer {
    /// The clip's name, or empty for the unnamed clip.
    pub clip: String,
    /// The clip's facing, if it has one.
    pub facing: Option<String>,
    /// How many earlier clips of the sheet have the same name and facing. Nearly always 0.
    pub duplicate: u32,
    /// Nanoseconds played, in the direction of play, within one cycle if it loops.
    pub played_ns: u64,
    /// 65,536ths of a nanosecond more, so that a replay at any speed stays exact.
    pub played_fraction: u16,
    /// The frame that showed. It counts only where there is no timeline to give one.
    pub frame: u32,
    /// As [`Player::direction`].
    pub direction: u16,
    /// As [`Player::speed`].
    pub speed: f64,
    /// As [`Player::looping`].
    pub looping: Option<bool>,
    /// As [`Player::is_paused`].
    pub paused: bool,
    /// As [`Player::is_reversed`].
    pub reversed: bool,
    /// Whether the current step has already given its event.
    pub announced: bool,
    /// Whether it has left its start since the clip began.
    pub moved: bool,
    /// Whether the finish has already given its event.
    pub finish_announced: bool,
    /// Whether the clip was already lost, and with it its name. It restores as a held picture.
    pub lost: bool,
}

/// The unnamed clip at its start.
impl Default for SavedPlayer {
    fn default() -> Self {
        Self {
            clip: String::new(),
            facing: None,
            duplicate: 0,
            played_ns: 0,
            played_fraction: 0,
            frame: 0,
            direction: 0,
            speed: 1.0,
            looping: None,
            paused: false,
            reversed: false,
            announced: false,
            moved: false,
            finish_announced: false,
            lost: false,
        }
    }
}

impl Player {
    /// Everything about the player, with names in place of ids.
    pub fn save(&self, sheet: &Sheet) -> SavedPlayer {
        let (clip, Self { time, fraction, .. }) = (sheet.clip_by_id(self.clip), self.stopped());
        let earlier = sheet.clips().iter().take_while(|other| other.id() != self.clip);
        SavedPlayer {
            clip: clip.map_or("", |clip| clip.name()).into(),
            facing: clip.and_then(|clip| clip.facing()).map(String::from),
            duplicate: earlier.filter(|other| clip.is_some_and(|clip| clip.key() == other.key())).count()
                as u32,
            played_ns: time,
            played_fraction: fraction,
            frame: sheet.in_direction(self.frame, DirectionIndex(0)).0,
            direction: self.direction.0,
            speed: f64::from(self.speed) / f64::from(SPEED_UNIT),
            looping: self.looping,
            paused: self.paused,
            reversed: self.reversed,
            announced: self.history.has(Fact::Announced),
            moved: self.history.has(Fact::Moved),
            finish_announced: self.history.has(Fact::FinishAnnounced),
            lost: clip.is_none() && self.clip != ClipId::WHOLE,
        }
    }

    /// The player that was saved. A time past the end of a clip that has since shrunk wraps or clamps.
    ///
    /// # Errors
    /// If the sheet no longer has the clip.
    pub fn restore(sheet: &Sheet, saved: &SavedPlayer) -> Result<Self, ClipError> {
        let key = (saved.clip.as_str(), saved.facing.as_deref());
        let clip = match (
            key,
            sheet.clips().iter().filter(|clip| clip.key() == key).nth(saved.duplicate as usize),
        ) {
            // No clip may have an empty name, so none has this id.
            _ if saved.lost => ClipId::new("", None),
            (("", _), _) => ClipId::WHOLE,
            (_, Some(clip)) => clip.id(),
            ((name, Some(facing)), None) => sheet.clip_facing(name, facing)?.id(),
            ((name, None), None) => sheet.clip(name)?.id(),
        };
        let mut player = Self {
            clip,
            time: saved.played_ns,
            fraction: saved.played_fraction,
            speed: (saved.speed * f64::from(SPEED_UNIT)).round() as u32,
            frame: FrameIndex(saved.frame.min(sheet.frames().len() as u32 - 1)),
            direction: DirectionIndex(saved.direction),
            looping: saved.looping,
            paused: saved.paused,
            reversed: saved.reversed,
            history: History::default(),
            coast: Coast::default(),
        };
        player.history.set(Fact::Announced, saved.announced);
        player.history.set(Fact::Moved, saved.moved);
        player.history.set(Fact::FinishAnnounced, saved.finish_announced);
        player.settle(sheet, player.time.into());
        Ok(player)
    }
}
