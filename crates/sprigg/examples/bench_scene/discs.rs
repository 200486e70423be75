//! The first scene, in each of the ways that a game might draw it.

use std::hint::black_box;

use sprigg::animation::Timeline;
use sprigg::grid::Grid;
use sprigg::prelude::*;
use sprigg::render::{Playback, SpriteLayer};
use sprigg::sheet::{ClipId, Tag};

use crate::game::{Record, Result, TICK, camera, paint, to_world};
use crate::scene::crowd::scroll;
use crate::scene::discs::{ATLAS_SIDE, CLIPS, Disc, discs, texel};
use crate::scene::{Body, CELL, STEPS, TICKS_PER_STEP};

fn load(backend: &mut dyn Backend, catalog: &Catalog) -> Result<Sprite> {
    let image = paint(ATLAS_SIDE, ATLAS_SIDE, texel);
    let grid = Grid::builder(PixelSize::new(CELL, CELL)).fill(image.size(), 0).build()?;
    let mut sheet = Sheet::from_grid(image.size(), grid, Anchor::TopLeft);
    sheet.fill_durations(TICK * TICKS_PER_STEP);
    for clip in 0..CLIPS {
        let first = clip * STEPS;
        sheet.add_tag(Tag::new(clip.to_string(), FrameIndex(first)..=FrameIndex(first + STEPS - 1)));
    }
    Ok(catalog.add_sprite(sheet.build()?, [backend.create_texture(&image, Sampling::CRISP)?], None)?)
}

fn pass() -> Pass {
    Pass::new(&camera([0, 0])).clear(Color::BLACK)
}

fn clip_id(clip: u32) -> ClipId {
    ClipId::new(&clip.to_string(), None)
}

fn player(sheet: &Sheet, disc: &Disc) -> Result<Player> {
    let mut player = Player::new(sheet, clip_id(disc.clip))?;
    player.seek(sheet, TICK * disc.phase);
    Ok(player)
}

/// Every sprite asks its clip for the frame at its own time.
pub(crate) fn immediate<const MOVES: bool>(
    backend: &mut dyn Backend,
    count: usize,
) -> Result<(DrawList, Record)> {
    let catalog = Catalog::new();
    let sprite = load(backend, &catalog)?;
    let timeline = |clip: u32| Ok(sprite.sheet().clip(&clip.to_string())?.timeline().clone());
    let clips = (0..CLIPS).map(timeline).collect::<Result<Vec<Timeline<_>>>>()?;
    let mut entities: Vec<_> =
        discs(count).map(|disc| (disc.body, clips[disc.clip as usize].clone(), TICK * disc.phase)).collect();
    let record: Record = Box::new(move |list, now| {
        let (mut painter, id) = (list.pass(pass()), sprite.id());
        for (body, clip, phase) in &mut entities {
            if MOVES {
                body.step();
            }
            painter.sprite(id, clip.frame_at(now + *phase), to_world(body.x, body.y))?;
        }
        Ok(())
    });
    Ok((DrawList::new(&catalog), record))
}

/// Every sprite has a player, as one that needs events or changes speed would.
pub(crate) fn players(backend: &mut dyn Backend, count: usize) -> Result<(DrawList, Record)> {
    let catalog = Catalog::new();
    let sprite = load(backend, &catalog)?;
    let entities = discs(count).map(|disc| Ok((disc.body, player(sprite.sheet(), &disc)?)));
    let mut entities = entities.collect::<Result<Vec<_>>>()?;
    let record: Record = Box::new(move |list, _| {
        let (mut painter, id, sheet) = (list.pass(pass()), sprite.id(), sprite.sheet());
        // A game's time step is not known when it is compiled.
        let delta = black_box(TICK);
        for (body, player) in &mut entities {
            body.step();
            player.advance(sheet, delta);
            painter.sprite(id, player.frame(), to_world(body.x, body.y))?;
        }
        Ok(())
    });
    Ok((DrawList::new(&catalog), record))
}

/// The same as an ECS would hold it: a column for each component, and a system for each step.
pub(crate) fn columns(backend: &mut dyn Backend, count: usize) -> Result<(DrawList, Record)> {
    let catalog = Catalog::new();
    let sprite = load(backend, &catalog)?;
    let mut players = discs(count).map(|disc| player(sprite.sheet(), &disc)).collect::<Result<Vec<_>>>()?;
    let mut places: Vec<_> = discs(count).map(|disc| to_world(disc.body.x, disc.body.y)).collect();
    let speeds: Vec<_> = discs(count).map(|disc| disc.body.speed).collect();
    let record: Record = Box::new(move |list, _| {
        for (place, &speed) in places.iter_mut().zip(&speeds) {
            let mut body = Body { x: place.x, y: -place.y, speed };
            body.step();
            *place = to_world(body.x, body.y);
        }
        Player::advance_all(&mut players, sprite.sheet(), black_box(TICK), |_, _| {});
        list.pass(pass()).sprites(&[sprite.id()], &players, &places)
    });
    Ok((DrawList::new(&catalog), record))
}

/// Trees and houses with a few people among them, so that the order changes little from frame to frame.
pub(crate) fn village(backend: &mut dyn Backend, count: usize) -> Result<(DrawList, Record)> {
    let catalog = Catalog::new();
    let (sprite, mut entities) = (load(backend, &catalog)?, discs(count).collect::<Vec<_>>());
    let record: Record = Box::new(move |list, _| {
        entities.iter_mut().step_by(100).for_each(|disc| disc.body.step());
        list.pass(pass()).sorted(SortOrder::Y, |painter| {
            entities.iter().try_for_each(|disc| {
                painter.sprite(sprite.id(), FrameIndex(disc.clip * STEPS), to_world(disc.body.x, disc.body.y))
            })
        })
    });
    Ok((DrawList::new(&catalog), record))
}

/// Every sprite has a flash, a palette and an outline of its own.
pub(crate) fn looks(backend: &mut dyn Backend, count: usize) -> Result<(DrawList, Record)> {
    let catalog = Catalog::new();
    let sprite = load(backend, &catalog)?;
    let own = |number: u32| Color::from(number.wrapping_mul(0x9e37_79b9).to_le_bytes()).with_alpha(255);
    let palette = |number| Palette::new(&[0, 1, 2, 3].map(own), &[4, 5, 6, 7].map(|n| own(number + n)));
    let entity = |(number, disc)| Ok((disc, palette(number)?, own(number)));
    let mut entities = (0..).zip(discs(count)).map(entity).collect::<Result<Vec<_>>>()?;
    let record: Record = Box::new(move |list, now| {
        let (mut painter, id, fading) = (list.pass(pass()), sprite.id(), now.as_secs_f32().fract());
        for (disc, palette, color) in &mut entities {
            disc.body.step();
            let look = Look::new().flash(*color, fading).palette(palette).outline(*color, 1);
            painter.look(&look).sprite(
                id,
                FrameIndex(disc.clip * STEPS),
                to_world(disc.body.x, disc.body.y),
            )?;
        }
        Ok(())
    });
    Ok((DrawList::new(&catalog), record))
}

/// The sprites are inserted once, and the backend finds their frames.
pub(crate) fn retained(backend: &mut dyn Backend, count: usize) -> Result<(DrawList, Record)> {
    let (list, layer) = layer(backend, count, 1.0)?;
    Ok((list, Box::new(move |list, now| list.pass(pass()).sprite_layer(&layer, now))))
}

/// The same sprites are spread ten times as far each way, in no order.
pub(crate) fn world(backend: &mut dyn Backend, count: usize) -> Result<(DrawList, Record)> {
    let (list, layer) = layer(backend, count, 10.0)?;
    let record: Record = Box::new(move |list, now| {
        let corner = scroll((now.as_millis() / TICK.as_millis()) as u32).map(|edge| edge + 2000);
        list.pass(Pass::new(&camera(corner)).clear(Color::BLACK)).sprite_layer(&layer, now)
    });
    Ok((list, record))
}

fn layer(backend: &mut dyn Backend, count: usize, spread: f32) -> Result<(DrawList, SpriteLayer)> {
    let catalog = Catalog::new();
    let (sprite, mut layer) = (load(backend, &catalog)?, SpriteLayer::new(&catalog));
    for disc in discs(count) {
        let playback = Playback::from(clip_id(disc.clip)).skip(TICK * disc.phase);
        layer.insert(&sprite, playback, to_world(disc.body.x * spread, disc.body.y * spread))?;
    }
    Ok((DrawList::new(&catalog), layer))
}
