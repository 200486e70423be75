//! The new game's own `Level`, compiled here so that it can be played with no window.

#[rustfmt::skip]
#[expect(dead_code, unreachable_pub, reason = "it is a game's module, and only a part of it is called")]
#[path = "../../template/src/level.rs"]
mod game;

use std::fs;
use std::process::Command;
use std::time::Duration;

use sprigg::prelude::*;
use sprigg::soft::SoftBackend;

pub(crate) type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// What the game's build script writes.
pub(crate) mod ids {
    pub(crate) mod game {
        pub(crate) const MEADOW: &str = "game:meadow";
        pub(crate) const MUSHROOM: &str = "game:mushroom";
        pub(crate) mod meadow {
            pub(crate) mod layer {
                pub(crate) const SCENERY: &str = "scenery";
            }
            pub(crate) mod object {
                pub(crate) const START: &str = "start";
            }
        }
    }
}

/// The start and the picture of the new game's level, once its map has been edited.
fn play(edit: impl Fn(&str) -> String) -> (WorldPoint, Image) {
    let folder = tempfile::tempdir().unwrap();
    crate::succeed(Command::new(crate::SPRIGG).args(["new", "game"]).current_dir(folder.path()));
    let tree = folder.path().join("game/graphics");
    let map = tree.join("maps/meadow.tmx");
    fs::write(&map, edit(&fs::read_to_string(&map).unwrap())).unwrap();

    let mut backend = SoftBackend::new();
    let assets = Assets::load(tree, &mut backend).unwrap();
    let (level, mut list) = (game::Level::new(&assets).unwrap(), DrawList::new(assets.catalog()));
    let mut camera = Camera::new(PixelSize::new(640, 480));
    camera.center = WorldPoint::new(320.0, -240.0);
    level.draw(&mut list.pass(Pass::new(&camera)), Duration::ZERO, |_| Ok(())).unwrap();
    (level.start(), backend.picture(&list, camera.viewport).unwrap())
}

#[test]
fn a_layers_offset_moves_the_mushrooms_and_the_start_as_moving_each_object_does() {
    let unmoved = play(str::to_owned);
    let by_offset = play(|map| map.replace(r#"name="places""#, r#"name="places" offsetx="16""#));
    let one_by_one = play(|map| {
        let (before, places) = map.split_once(r#"name="places""#).unwrap();
        let (places, after) = places.split_once("</objectgroup>").unwrap();
        let mut parts = places.split(r#" x=""#);
        let moved = parts.next().unwrap().to_owned();
        let moved = parts
            .map(|part| part.split_once('"').unwrap())
            .fold(moved, |all, (x, rest)| format!(r#"{all} x="{}"{rest}"#, x.parse::<f32>().unwrap() + 16.0));
        format!(r#"{before}name="places"{moved}</objectgroup>{after}"#)
    });
    assert_eq!(by_offset.0, unmoved.0 + WorldVector::new(16.0, 0.0));
    assert!(by_offset == one_by_one && by_offset.1 != unmoved.1);
}
