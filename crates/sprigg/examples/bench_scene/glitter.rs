//! Particles, and lights with shadows.

use std::time::Duration;

use sprigg::grid::{Grid, Walls};
use sprigg::particles::{Burst, Spread};
use sprigg::prelude::*;
use sprigg::tilemap::{Layer, Projection, Tile, TileLayer, Tileset, TilesetIndex};

use crate::game::{Record, Result, TICK, camera, paint, to_world};
use crate::scene::discs::discs;
use crate::scene::{CELL, HEIGHT, WIDTH};

/// `macroquad-particles` holds no more in one emitter, so both have as many.
const MOST_IN_A_BURST: usize = 10_000;

fn spray() -> Emitter {
    let mut emitter = Emitter::default();
    (emitter.speed, emitter.direction, emitter.gravity.y) =
        (Spread::new(100.0, 200.0), Spread::new(0.0, 360.0), -50.0);
    (emitter.scale, emitter.spin, emitter.sizes) = (Spread::new(1.0, 2.0), 90.0.into(), vec![0.5, 1.0, 0.0]);
    emitter.colors = vec![Color::WHITE, Color::rgb(255, 160, 0), Color::rgba(255, 0, 0, 0)];
    emitter
}

fn run(emitters: impl Iterator<Item = Emitter>) -> Result<(DrawList, Record)> {
    let middle = to_world(WIDTH as f32 / 2.0, HEIGHT as f32 / 2.0);
    let mut all = (0..)
        .zip(emitters)
        .map(|(seed, emitter)| Particles::new(emitter, middle, seed))
        .collect::<Result<Vec<_>, _>>()?;
    let is_outside = |cell: MapCell| {
        !(0..(WIDTH / CELL) as i32).contains(&cell.column) || !(0..(HEIGHT / CELL) as i32).contains(&cell.row)
    };
    let room = Walls::new(PixelSize::new(CELL, CELL), is_outside);
    let record: Record = Box::new(move |list, _| {
        let mut painter = list.pass(Pass::new(&camera([0, 0])).clear(Color::BLACK));
        all.iter_mut().try_for_each(|particles| {
            particles.advance_among(TICK, &room);
            painter.particles(particles, None)
        })
    });
    Ok((DrawList::new(&Catalog::new()), record))
}

/// One stream, whose motion has a closed form.
pub(crate) fn particles(_: &mut dyn Backend, count: usize) -> Result<(DrawList, Record)> {
    let mut emitter = spray();
    (emitter.rate, emitter.life, emitter.warm_up) = (count as f32 / 2.0, 2.0.into(), Duration::from_secs(2));
    run([emitter].into_iter())
}

/// Bursts that bounce off the edges of the screen, and so are moved on the CPU.
pub(crate) fn bouncing(_: &mut dyn Backend, count: usize) -> Result<(DrawList, Record)> {
    run((0..count).step_by(MOST_IN_A_BURST).map(|first| {
        let (mut emitter, count) = (spray(), (count - first).min(MOST_IN_A_BURST) as u32);
        (emitter.rate, emitter.life, emitter.collides) = (0.0, 60.0.into(), true);
        emitter.bursts = vec![Burst { at: Duration::ZERO, count }];
        emitter
    }))
}

/// The same as streams, in which each that dies is replaced.
pub(crate) fn fountains(_: &mut dyn Backend, count: usize) -> Result<(DrawList, Record)> {
    run((0..count).step_by(MOST_IN_A_BURST).map(|first| {
        let (mut emitter, count) = (spray(), (count - first).min(MOST_IN_A_BURST) as f32);
        (emitter.life, emitter.collides) = (Spread::new(1.0, 2.0), true);
        (emitter.rate, emitter.warm_up) = (count / 1.5, Duration::from_secs(2));
        emitter
    }))
}

/// Moving lights with soft shadows, in a corner of a square map of which about one cell in twelve is solid.
pub(crate) fn lights<const SIDE: u32>(backend: &mut dyn Backend, count: usize) -> Result<(DrawList, Record)> {
    let (catalog, size) = (Catalog::new(), PixelSize::new(CELL, CELL));
    let tileset = Tileset::builder(Grid::builder(size).build()?).build()?;
    let texture = backend.create_texture(
        &paint(CELL, CELL, |x, y| [200, 180 + 4 * (x ^ y) as u8, 160, 255]),
        Sampling::CRISP,
    )?;
    let art = MapArt::new([catalog.add_tiles(tileset.clone(), [texture], None)?]);
    let (mut map, mut rock, area) =
        (Map::new(Projection::orthogonal(size)?), TileLayer::new(), MapRect::new(MapCell::ZERO, SIDE, SIDE));
    let is_solid =
        |cell: MapCell| ((cell.column / 2 * 7919 + cell.row) as u32).wrapping_mul(0x9e37_79b9) >> 24 < 21;
    rock.set_area(
        area,
        area.cells().map(|cell| Tile::new(TilesetIndex(0), CellIndex(0)).filter(|_| is_solid(cell))),
    );
    map.tilesets.push(tileset.into());
    map.layers.push(Layer::new("rock", rock));

    let (mut lighting, mut bodies) = (Lighting::new(), Vec::new());
    for (number, disc) in (1_u32..).zip(discs(count)) {
        let mut light =
            Light::point(Color::from(number.wrapping_mul(0x9e37_79b9).to_le_bytes()).with_alpha(160), 96.0);
        light.softness = 2.0;
        lighting.add(&light, WorldPoint::ZERO);
        bodies.push(disc.body);
    }
    let record: Record = Box::new(move |list, now| {
        for (lamp, body) in lighting.lamps.iter_mut().zip(&mut bodies) {
            body.step();
            lamp.position = to_world(body.x, body.y);
        }
        let (camera, walls) = (camera([0, 0]), map.walls(&map.layers[0]).ok_or(RenderError::NotFinite)?);
        list.pass(Pass::new(&camera).clear(Color::BLACK)).lit(&lighting, &walls, |painter| {
            painter.fill_rect(camera.visible(), Color::rgb(130, 130, 130))?;
            painter.map(&map, &art, now)
        })
    });
    Ok((DrawList::new(&catalog), record))
}
