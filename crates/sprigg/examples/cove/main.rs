//! A small game. Chase the foxes off, pick the flowers, and take them over the sandbar to the rabbit.
//! The arrows walk, Space swings the sword, Enter starts again, N brings the night, F fills the screen and Escape closes.
//! On a touch screen, drag to walk, and tap to swing or to start again.
//!
//! `cargo run -p sprigg --features reload --example cove`, or for a browser `cargo xtask web --out DIR`
//! With the feature `wgpu`, `COVE_BACKEND=wgpu` draws with that, as does `?wgpu` after the page's address.
//!
//! While it runs, save any file in `graphics`, such as `aseprite/knight.aseprite` or `maps/cove.tmx`.
//! To leave those as they are, give it the path of a copy of the folder.
//!
//! | File | Shows |
//! |---|---|
//! | `main.rs` | The loop, fixed steps and input |
//! | `art.rs` | Hot reload on a desktop, and a download with a progress bar in a browser |
//! | `level.rs` | A Tiled map, its collision shapes, and terrain that is painted in play |
//! | `actor.rs` | Clips and hit boxes |
//! | `game.rs` | The rules, which follow animation events and never draw |
//! | `view.rs` | Sorting, a look, lights, particles, a nine-slice panel and text |

mod actor;
mod art;
mod game;
mod level;
#[cfg(test)]
mod tests;
mod view;

use sprigg::prelude::*;
use sprigg::window::{BackendChoice, Touch, log};

use crate::art::Art;
use crate::game::{Controls, Game, Goal};
use crate::view::View;

type Result<T, E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

/// A finger that moves less than this, in logical pixels, is tapping.
const TAP_REACH: f32 = 12.0;

fn main() -> std::process::ExitCode {
    Window::run(&WindowOptions::new("The cove").min_size(view::AREA).backend(backend()), async |window| {
        let mut art = Art::load(window).await?;
        let (mut game, mut view) = (Game::new(&art.assets)?, View::new(&art.assets)?);
        let (mut list, mut steps) = (DrawList::new(art.assets.catalog()), FixedSteps::per_second(240));
        let (mut controls, mut is_night) = (Controls::default(), false);

        Ok(move |window: &mut Window, tick: &Tick| {
            let is_over = matches!(game.goal(), Goal::Won | Goal::Lost);
            for event in &tick.events {
                let is_tap = matches!(event, Event::TouchUp(touch) if drag(touch, window).is_none());
                match event {
                    // In a browser, Escape only leaves the full screen.
                    Event::KeyDown(Key::Escape) if !cfg!(target_family = "wasm") => window.close(),
                    Event::KeyDown(Key::N) => is_night ^= true,
                    Event::KeyDown(Key::F) => window.set_fullscreen(!window.is_fullscreen()),
                    _ if *event == Event::KeyDown(Key::Enter) || (is_tap && is_over) => {
                        game = Game::new(&art.assets)?;
                    }
                    _ => controls.attack |= *event == Event::KeyDown(Key::Space) || is_tap,
                }
            }
            let held = |key| f32::from(window.is_key_down(key));
            let keys = WorldVector::new(held(Key::Right) - held(Key::Left), held(Key::Up) - held(Key::Down));
            controls.way = window.touches().iter().find_map(|touch| drag(touch, window)).unwrap_or(keys);

            if art.refresh(window.backend())? {
                // A save that the game cannot use leaves it as it was, until the next.
                let view_again = View::new(&art.assets).map(|fresh| view = fresh);
                [view_again, game.reload(&art.assets)].into_iter().filter_map(Result::err).for_each(log);
            }
            for step in steps.advance(tick.delta) {
                game.update(controls, step)?;
                controls.attack = false;
            }

            list.begin();
            view.draw(&mut list, &game, window.size(), is_night)?;
            window.present(&list)?;
            Ok(())
        })
    })
}

fn backend() -> BackendChoice {
    #[cfg(target_family = "wasm")]
    let name = js_sys::eval("location.search.slice(1)").ok().and_then(|name| name.as_string());
    #[cfg(not(target_family = "wasm"))]
    let name = std::env::var("COVE_BACKEND").ok();
    BackendChoice::ALL.iter().find(|it| Some(it.1) == name.as_deref()).map_or(BackendChoice::Auto, |it| it.0)
}

/// Which way a finger has gone since it came down, unless it is tapping.
fn drag(touch: &Touch, window: &Window) -> Option<WorldVector> {
    let way = WorldVector::new(touch.at.x - touch.start.x, touch.start.y - touch.at.y);
    (way.length() > TAP_REACH * window.scale_factor()).then_some(way)
}
