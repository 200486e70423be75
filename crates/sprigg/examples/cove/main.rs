//! A small game. Chase the foxes off, pick the flowers, and take them over the sandbar to the rabbit.
//! The arrows walk, Space swings the sword, Enter starts again and Escape closes.
//!
//! `cargo run -p sprigg --features reload --example cove`
//!
//! While it runs, save any file in `graphics`, such as `aseprite/knight.aseprite`, `maps/cove.tmx` or
//! `shaders/flash.effect.glsl`. To leave those as they are, give it the path of a copy of the folder.
//!
//! | File | Shows |
//! |---|---|
//! | `main.rs` | The loop, input and hot reload |
//! | `level.rs` | A Tiled map, its collision shapes, and terrain that is painted in play |
//! | `actor.rs` | Clips and hit boxes |
//! | `game.rs` | The rules, which follow animation events and never draw |
//! | `view.rs` | Sorting, an effect, a nine-slice panel and text |

mod actor;
mod game;
mod level;
#[cfg(test)]
mod tests;
mod view;

use std::time::{Duration, Instant};

use sprigg::prelude::*;

use crate::game::{Controls, Game};
use crate::view::View;

type Result<T, E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

const GRAPHICS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../graphics");
/// After a stall, a longer step could carry someone through a wall.
const LONGEST_STEP: Duration = Duration::from_millis(50);

fn main() -> Result<()> {
    let mut window = Window::open(&WindowOptions::new("The cove"))?;
    let (assets, graphics) = (Assets::new(), std::env::args_os().nth(1).unwrap_or(GRAPHICS.into()));
    let mut watcher = assets.watch(graphics, window.backend())?;
    let (mut game, mut view) = (Game::new(&assets)?, View::new(&assets, window.backend())?);

    let (mut list, mut before) = (DrawList::new(assets.catalog()), Instant::now());
    loop {
        let mut controls = Controls::default();
        for event in window.poll() {
            match event {
                Event::Close | Event::KeyDown(Key::Escape) => return Ok(()),
                Event::KeyDown(Key::Enter) => game = Game::new(&assets)?,
                Event::KeyDown(Key::Space) => controls.attack = true,
                _ => {}
            }
        }
        let held = |key| f32::from(window.is_key_down(key));
        controls.way = WorldVector::new(held(Key::Right) - held(Key::Left), held(Key::Up) - held(Key::Down));

        if let Some(reload) = watcher.apply(&assets, window.backend())? {
            eprintln!("{reload}");
            // A save that the game cannot use leaves it as it was, until the next.
            let view_again = View::new(&assets, window.backend()).map(|fresh| view = fresh);
            for error in [view_again, game.reload(&assets)].into_iter().filter_map(Result::err) {
                eprintln!("{error}");
            }
        }

        let delta = std::mem::replace(&mut before, Instant::now()).elapsed();
        game.update(controls, delta.min(LONGEST_STEP))?;

        list.begin();
        view.draw(&mut list, &game, window.size())?;
        window.present(&list)?;
    }
}
