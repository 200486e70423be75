//! Saves that every later release must open. The fixtures never change.

use sprigg_animation::{Repeat, Step, Timeline};
use sprigg_sheet::*;

use crate::{ms, timed};

const JSON: &str = include_str!("../fixtures/player-v1.json");
/// In a format that stores no names.
const POSTCARD: &[u8] = include_bytes!("../fixtures/player-v1.postcard");

fn saves() -> [SavedPlayer; 2] {
    [serde_json::from_str(JSON).unwrap(), postcard::from_bytes(POSTCARD).unwrap()]
}

/// Three directions of four frames, and two clips of one name and facing.
fn sheet() -> Sheet {
    let mut builder = timed(&[100; 12]);
    builder.set_direction_count(3);
    for frames in [[0, 1], [2, 3]] {
        let steps = frames.map(|frame| Step::new(FrameIndex(frame), ms(300)));
        builder
            .add_clip(Clip::new("walk", Timeline::new(steps, Repeat::Forever).unwrap()).with_facing("west"));
    }
    builder.build().unwrap()
}

#[test]
fn a_version_1_save_opens_whole() {
    for it in saves() {
        assert_eq!((it.clip.as_str(), it.facing.as_deref(), it.duplicate), ("walk", Some("west"), 1));
        assert_eq!((it.played_ns, it.played_fraction, it.frame, it.direction), (350_000_000, 300, 3, 2));
        assert_eq!((it.speed, it.looping), (1.5, Some(false)));
        let flags = [it.paused, it.reversed, it.announced, it.moved, it.finish_announced, it.lost];
        assert_eq!(flags, [true, false, true, true, false, false]);
    }
}

#[test]
fn a_version_1_save_plays_on() {
    let sheet = sheet();
    for saved in saves() {
        let mut player = Player::restore(&sheet, &saved).unwrap();
        assert_eq!((player.frame(), player.is_paused()), (FrameIndex(2 * 4 + 3), true));
        assert_eq!(player.save(&sheet), saved);

        // 250 ms of the clip are left, which take a little over 166 at this speed.
        player.set_paused(false);
        assert_eq!(player.advance(&sheet, ms(166)).count(), 0);
        assert!(player.advance(&sheet, ms(1)).eq([PlayEvent::Finished]));
    }
}

#[test]
fn saves_are_written_as_version_1() {
    let [saved, _] = saves();
    assert_eq!(serde_json::to_string_pretty(&saved).unwrap(), JSON.trim_end());
    assert_eq!(postcard::to_allocvec(&saved).unwrap(), POSTCARD);
}

#[test]
fn a_save_of_a_later_version_is_refused() {
    let problem = serde_json::from_str::<SavedPlayer>(&JSON.replace("v1", "v9")).unwrap_err();
    assert!(problem.to_string().contains("`v9`"), "{problem}");
}
