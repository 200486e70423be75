//! Plays the game with no window.

use std::time::Duration;

use sprigg::prelude::*;
use sprigg::render::backend::Recorder;

use crate::game::{Controls, Game, Goal};

const TICK: Duration = Duration::from_millis(40);

fn new_game() -> Game {
    Game::new(&Assets::load(crate::art::GRAPHICS, &mut Recorder::new()).unwrap()).unwrap()
}

fn play(game: &mut Game, seconds: u32, controls: impl Fn(&Game) -> Controls) {
    (0..seconds * 25).for_each(|_| game.update(controls(game), TICK).unwrap());
}

fn walk_to(game: &mut Game, place: WorldPoint) {
    play(game, 6, |game| Controls { way: place - game.hero.feet, attack: false });
}

/// Goes for the nearest fox, and swings once it is in reach.
fn hunt(game: &Game) -> Controls {
    let ways = game.foxes.iter().map(|fox| fox.feet - game.hero.feet);
    let way = ways.min_by(|a, b| a.length().total_cmp(&b.length()));
    way.map(|way| Controls { way, attack: way.length() < 28.0 }).unwrap_or_default()
}

#[test]
fn the_game_can_be_won() {
    let mut game = new_game();
    play(&mut game, 40, hunt);
    assert!(matches!(game.goal(), Goal::Flowers(1..)), "{:?}", game.goal());

    let lane = WorldPoint::new(200.0, -120.0);
    let places: Vec<_> = game.flowers.iter().chain([&game.friend]).map(|it| it.feet).collect();
    for place in places {
        walk_to(&mut game, lane);
        walk_to(&mut game, place);
    }
    assert_eq!(game.goal(), Goal::Won);
}

#[test]
fn a_hero_who_never_swings_loses() {
    let mut game = new_game();
    play(&mut game, 30, |game| Controls { attack: false, ..hunt(game) });
    assert_eq!(game.goal(), Goal::Lost);
}

#[test]
fn the_sea_is_in_the_way_until_it_ebbs() {
    let mut level = new_game().level;
    let (beach, step) = (WorldPoint::new(264.0, -120.0), WorldVector::new(1.0, 0.0));
    assert!((0..80).fold(beach, |feet, _| level.slide(feet, step)).x < 280.0);
    level.ebb();
    assert_eq!((0..80).fold(beach, |feet, _| level.slide(feet, step)), beach + step * 80.0);
    assert_eq!(level.map.layer("ground").unwrap().terrain().unwrap().unmatched().len(), 0);
}
