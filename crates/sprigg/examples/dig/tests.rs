//! Plays the game with no window.

use std::time::Duration;

use sprigg::prelude::*;
use sprigg::render::backend::Recorder;

use crate::land::Land;
use crate::mole::Mole;

const DOWN: WorldVector = WorldVector::new(0.0, -1.0);

fn start() -> (Assets, Land, Mole) {
    let assets = Assets::load(crate::GRAPHICS, &mut Recorder::new()).unwrap();
    let land = Land::new(&assets).unwrap();
    let mole = Mole::new(&assets, land.start).unwrap();
    (assets, land, mole)
}

fn play(land: &mut Land, mole: &mut Mole, steps: u32, way: f32, jumps: bool) -> String {
    for _ in 0..steps {
        mole.step(land, way, jumps, Duration::from_millis(4));
        land.take_gems(mole.body());
    }
    land.world.level_at(mole.middle()).unwrap().name.clone()
}

#[test]
fn the_mole_hops_to_the_next_level() {
    let (_, mut land, mut mole) = start();
    assert_eq!(play(&mut land, &mut mole, 1500, 1.0, true), "Ridge");
}

#[test]
fn it_digs_down_to_the_cavern_and_keeps_all_through_a_reload() {
    let (assets, mut land, mut mole) = start();
    play(&mut land, &mut mole, 150, -1.0, false);
    let mut level = String::new();
    for _ in 0..6 {
        land.dig(mole.aim(DOWN)).unwrap();
        level = play(&mut land, &mut mole, 150, 0.0, false);
    }
    assert_eq!((&*level, land.gems()), ("Cavern", 1));
    land.build(mole.middle(), mole.body()).unwrap();
    land.build(mole.aim(-DOWN), mole.body()).unwrap();
    assert!(!land.is_solid(mole.middle()) && land.is_solid(mole.aim(-DOWN)));

    let maps = |land: &Land| land.levels.values().map(|(map, _)| map.clone()).collect::<Vec<_>>();
    let played = maps(&land);
    land.reload(&assets).unwrap();
    assert!(maps(&land) == played && maps(&Land::new(&assets).unwrap()) != played);
}
