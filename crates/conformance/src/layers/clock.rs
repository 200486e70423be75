//! Every backend, and the layer itself, against a `Player` that has been advanced as far.

use sprigg::animation::{Repeat, Step, Timeline};
use sprigg::prelude::*;
use sprigg::sheet::{Clip, DirectionIndex, PlayOrder};

use super::{dots, ms, play, tag};
use crate::stage::{Stage, at};

/// Two directions of four frames. A frame's colour is its index, in red.
fn sprite(stage: &mut Stage<'_>) -> Sprite {
    let mut sheet = dots(8);
    sheet.set_direction_count(2);
    for (frame, millis) in sheet.frames_mut().iter_mut().zip([3, 1, 5, 2].into_iter().cycle()) {
        frame.duration = Some(ms(millis));
    }
    for &order in PlayOrder::ALL {
        for plays in 0..4 {
            sheet.add_tag(tag(&format!("{order:?} {plays}"), 0, 3).with_order(order).with_repeat(plays));
        }
    }
    let steps =
        |times: [u64; 3]| (0..).zip(times).map(|(frame, time)| Step::new(FrameIndex(frame), ms(time)));
    let slow = Timeline::new(steps([1 << 31, 7, (1 << 31) - 100]), Repeat::Forever);
    let many = Timeline::new(steps([2, 3, 6]), Repeat::Steps(3_000_000_002.try_into().unwrap()));
    sheet.add_clip(Clip::new("slow", slow.unwrap()));
    sheet.add_clip(Clip::new("many", many.unwrap()));
    let image = Image::from_fn(PixelSize::new(8, 1), |at| Color::rgb(at.x as u8, 0, 0));
    let page = stage.backend.create_texture(&image, Sampling::CRISP).unwrap();
    stage.catalog.add_sprite(sheet.build().unwrap(), [page], None).unwrap()
}

/// Each clip in each manner, starting at `since`.
fn cases(sprite: &Sprite, since: u64) -> Vec<(Playback, Player)> {
    let (sheet, mut cases) = (sprite.sheet(), Vec::new());
    for clip in sheet.clips() {
        for speed in [1.0, 0.0, 0.5, 1.0 / 3.0, 2.0, 7.3] {
            for (looping, reversed) in
                [None, Some(true), Some(false)].into_iter().flat_map(|it| [(it, false), (it, true)])
            {
                let direction = DirectionIndex(cases.len() as u16 % 5);
                let mut player = Player::new(sheet, clip).unwrap();
                player.set_speed(speed);
                player.set_direction(sheet, direction);
                player.set_looping(sheet, looping);
                player.set_reversed(sheet, reversed);
                let playback = Playback::from(clip.id()).since(ms(since)).speed(speed);
                let playback = playback.direction(direction).reversed(reversed);
                cases.push((looping.map_or(playback, |looping| playback.looping(looping)), player));
            }
        }
    }
    cases
}

fn check(stage: &mut Stage<'_>, layer: &SpriteLayer, ids: &[InstanceId], now: u64, expected: &[FrameIndex]) {
    let picture = stage.paint(ids.len() as u32, 1, |p| p.sprite_layer(layer, ms(now)));
    for ((pixel, &id), &frame) in picture.pixels().zip(ids).zip(expected) {
        let found = (pixel, layer.frame(id, ms(now)));
        assert_eq!(
            found,
            (Color::rgb(frame.0 as u8, 0, 0), Some(frame)),
            "at {now}: {:?}",
            layer.playback(id)
        );
    }
}

fn layer_of(
    stage: &Stage<'_>,
    sprite: &Sprite,
    cases: &[(Playback, Player)],
) -> (SpriteLayer, Vec<InstanceId>) {
    let mut layer = SpriteLayer::new(&stage.catalog);
    let ids = (0..).zip(cases).map(|(x, case)| layer.insert(sprite, case.0, at(x as f32, 0.0)).unwrap());
    let ids = ids.collect();
    (layer, ids)
}

pub(crate) fn the_frame_is_a_players_at_every_millisecond_and_after_ages(stage: &mut Stage<'_>) {
    let sprite = sprite(stage);
    // Around the ends of the long clips, and where a float or a word would give out.
    let marks = [1 << 24, 1 << 31, (1 << 32) - 93, 1 << 32, 1 << 33, 11_000_000_000, (1 << 44) + 12_345];
    let far = || marks.into_iter().flat_map(|mark: u64| mark - 2..mark + 9);
    for since in [5, (1 << 32) - 20, 1 << 60] {
        let cases = cases(&sprite, since);
        let (layer, ids) = layer_of(stage, &sprite, &cases);
        let near = since - 2..since + if since == 5 { 110 } else { 30 };
        for now in near.chain(far().step_by(if since == 5 { 1 } else { 4 }).map(|time| since + time)) {
            let frames = cases.iter().map(|&(_, mut player)| {
                player.advance(sprite.sheet(), ms(now.saturating_sub(since)));
                player.frame()
            });
            check(stage, &layer, &ids, now, &frames.collect::<Vec<_>>());
        }
    }
}

pub(crate) fn pauses_and_changes_of_speed_lose_no_time(stage: &mut Stage<'_>) {
    let (sprite, start) = (sprite(stage), (1 << 32) - 30);
    let mut cases = cases(&sprite, start);
    let (mut layer, ids) = layer_of(stage, &sprite, &cases);
    for tick in 0..70 {
        let now = ms(start + tick);
        for (index, (&id, (_, player))) in (0..).zip(ids.iter().zip(&mut cases)) {
            player.advance(sprite.sheet(), ms(tick.min(1)));
            match (tick + index) % 17 {
                turn @ (3 | 8) => {
                    player.set_paused(turn == 3);
                    layer.set_paused(id, turn == 3, now).unwrap();
                }
                turn @ (5 | 14) => {
                    player.set_speed(turn as f32 / 9.0);
                    layer.set_speed(id, turn as f32 / 9.0, now).unwrap();
                }
                _ => {}
            }
        }
        check(
            stage,
            &layer,
            &ids,
            start + tick,
            &cases.iter().map(|case| case.1.frame()).collect::<Vec<_>>(),
        );
    }
}

pub(crate) fn time_stops_at_its_limit_and_never_wraps(stage: &mut Stage<'_>) {
    let (sprite, mut layer) = (sprite(stage), SpriteLayer::new(&stage.catalog));
    let forward = play(&sprite, "Forward 0");
    let cases =
        [forward.speed(f32::MAX), forward.speed(1.5), forward.skip(ms(u64::MAX)), forward.skip(ms(1 << 47))];
    let ids = [0, 1, 2, 3].map(|x| layer.insert(&sprite, cases[x], at(x as f32, 0.0)).unwrap());
    let last = sprite.sheet().clip("Forward 0").unwrap().timeline().frame_at(ms((1 << 48) - 1));
    for now in [0xc000_0000_0000, 0xc000_0000_0004, 1 << 48, 1 << 63, u64::MAX] {
        check(stage, &layer, &ids, now, &[last; 4]);
    }
}
