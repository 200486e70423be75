//! A baked tree that every later release must open and draw. The fixtures never change.

use std::time::Duration;

use sprigg::prelude::*;
use sprigg::source::Limits;

use crate::stage::on_each_backend;

const PACK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/game-v1.sprigg");
/// The map, as it was drawn from the pack's sources.
const MEADOW: &[u8] = include_bytes!("../fixtures/game-v1-meadow.png");
/// The source of the sprite: six frames of 18 x 24, side by side.
const GARDENER: &[u8] = include_bytes!("../fixtures/game-v1-gardener.png");

fn decoded(png: &[u8]) -> Image {
    sprigg::import::decode_image("fixture.png", png, &Limits::default()).unwrap()
}

#[test]
fn a_version_1_pack_draws_its_map() {
    let expected = decoded(MEADOW);
    on_each_backend(|stage| {
        let assets = Assets::load(PACK, stage.backend).unwrap();
        let (map, art) = assets.map("game:meadow").unwrap();
        let (corner, size) = (map.bounds().min, expected.size());
        let options = MapOptions::new(Duration::ZERO).origin(WorldPoint::new(-corner.x, -corner.y));
        let mut list = DrawList::new(assets.catalog());
        list.pass(Pass::new(&Camera::new(size))).map(&map, &art, options).unwrap();
        sprigg_testing::assert_same_picture(&stage.play(&list, size).0, &expected, 1);
    });
}

#[test]
fn a_version_1_pack_plays_and_draws_its_sprite() {
    let expected = decoded(GARDENER);
    on_each_backend(|stage| {
        let assets = Assets::load(PACK, stage.backend).unwrap();
        let gardener = assets.sprite("game:gardener").unwrap();
        let walk = gardener.sheet().clip("walk").unwrap().timeline();
        assert_eq!(
            [0, 119, 120, 479, 480].map(|ms| walk.frame_at(Duration::from_millis(ms)).0),
            [2, 2, 3, 5, 2]
        );

        let mut list = DrawList::new(assets.catalog());
        let mut painter = list.pass(Pass::new(&Camera::new(expected.size())));
        for frame in 0..6 {
            let feet = WorldPoint::new(frame as f32 * 18.0 + 9.0, 3.0);
            painter.sprite(gardener.id(), FrameIndex(frame), feet).unwrap();
        }
        sprigg_testing::assert_same_picture(&stage.play(&list, expected.size()).0, &expected, 1);
    });
}
