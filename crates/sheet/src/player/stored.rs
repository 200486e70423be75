//! The forms in which a [`SavedPlayer`] is serialised.

use serde::{Deserialize, Serialize};

use super::SavedPlayer;

/// Some formats store only positions, so a released variant never changes. A new field takes a new one, at the end.
#[derive(Serialize, Deserialize)]
#[serde(rename = "SavedPlayer", rename_all = "lowercase")]
pub(super) enum Stored {
    V1(#[serde(with = "V1")] SavedPlayer),
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "SavedPlayer", default = "SavedPlayer::default")]
#[expect(clippy::struct_excessive_bools, reason = "each is an independent fact of the format")]
struct V1 {
    clip: String,
    facing: Option<String>,
    duplicate: u32,
    played_ns: u64,
    played_fraction: u16,
    frame: u32,
    direction: u16,
    speed: f64,
    looping: Option<bool>,
    paused: bool,
    reversed: bool,
    announced: bool,
    moved: bool,
    finish_announced: bool,
    lost: bool,
}

impl From<SavedPlayer> for Stored {
    fn from(saved: SavedPlayer) -> Self {
        Self::V1(saved)
    }
}

impl From<Stored> for SavedPlayer {
    fn from(Stored::V1(saved): Stored) -> Self {
        saved
    }
}
