//! A mole in an LDtk project, whose rules draw the ground again as it is dug and built on.
//! The arrows walk and aim, Space jumps, X digs and C builds. A click or a tap beside the mole digs or builds there, and
//! a dragged finger walks and jumps.
//!
//! `cargo run -p sprigg --features reload --example dig`, or for a browser `cargo xtask web --out DIR`
//!
//! While it runs, save any file in `graphics`, which is beside this one, or edit the mole in `sprigg view`. The mole keeps its
//! place, its gems and its tunnels. To leave those files as they are, give it the path of a copy of the folder.

/// Written by `sprigg ids graphics --out ids.rs`. A game of your own would leave that to its `build.rs`.
mod ids {
    include!("ids.rs");
}
mod land;
mod mole;
#[cfg(test)]
mod tests;

use std::time::Duration;

use sprigg::looks::Resolution;
use sprigg::prelude::*;
use sprigg::text::Outline;
use sprigg::window::Touch;

use crate::land::Land;
use crate::mole::Mole;

type Result<T, E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

const GRAPHICS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/dig/graphics");
const INK: Color = Color::rgb(0x40, 0x29, 0x3a);
const VIEW: PixelSize = PixelSize::new(320, 180);

fn main() -> std::process::ExitCode {
    Window::run(&WindowOptions::new("Dig"), async |window| {
        let (assets, mut watcher) = if cfg!(target_family = "wasm") {
            (Assets::fetch("graphics", window.backend()).await?, None)
        } else {
            let assets = Assets::new();
            let watcher =
                assets.watch(std::env::args_os().nth(1).unwrap_or(GRAPHICS.into()), window.backend())?;
            (assets, Some(watcher))
        };
        let (mut land, font) = (Land::new(&assets)?, Font::fallback());
        let (mut mole, mut list) = (Mole::new(&assets, land.start)?, DrawList::new(assets.catalog()));
        let mut follower =
            Follower::new(mole.middle()).dead_zone([24.0, 40.0]).lag(Duration::from_millis(80));
        let mut steps = FixedSteps::per_second(240);
        let mut screen = VirtualScreen::new(Resolution::Widening(VIEW));
        screen.bars = INK;
        // Each falls from 1 to 0.
        let (mut flash, mut curtain) = (0.0, 1.0);

        Ok(move |window: &mut Window, tick: &Tick| {
            if let Some(outcome) =
                watcher.as_mut().map(|it| it.apply(&assets, window.backend())).transpose()?.flatten()
            {
                sprigg::window::log(outcome);
                // A save that the game cannot use leaves it as it was, until the next.
                mole.reload(&assets).and_then(|()| land.reload(&assets)).unwrap_or_else(sprigg::window::log);
            }
            screen.resize(window.size());
            follower.bounds = Some(land.world.bounds());
            follower.update(&mut screen.camera, mole.middle(), tick.delta);

            let held = |key| f32::from(window.is_key_down(key));
            let keys = WorldVector::new(held(Key::Right) - held(Key::Left), held(Key::Up) - held(Key::Down));
            let dragged = window.touches().iter().find_map(|touch| drag(touch, window));
            for event in &tick.events {
                let pointed = match event {
                    Event::ButtonDown(Button::Left) => window.pointer(),
                    Event::TouchUp(touch) if drag(touch, window).is_none() => Some(touch.at),
                    _ => None,
                };
                match (event, pointed.and_then(|at| screen.to_world(at)).filter(|&at| mole.reaches(at))) {
                    (Event::KeyDown(Key::X), _) => land.dig(mole.aim(keys))?,
                    (Event::KeyDown(Key::C), _) => land.build(mole.aim(keys), mole.body())?,
                    (_, Some(at)) if land.is_solid(at) => land.dig(at)?,
                    (_, Some(at)) => land.build(at, mole.body())?,
                    _ => {}
                }
            }
            let jumps = window.is_key_down(Key::Space) || dragged.is_some_and(|way| way.y > 0.5);
            for step in steps.advance(tick.delta) {
                mole.step(&land, dragged.unwrap_or(keys).x, jumps, step);
            }
            let gems = land.gems();
            land.take_gems(mole.body());
            flash -= 4.0 * tick.delta.as_secs_f32();
            curtain -= 1.2 * tick.delta.as_secs_f32();
            if land.gems() > gems {
                flash = 1.0;
                follower.shake(2.0, Duration::from_millis(200));
            }

            list.begin();
            let mut painter = screen.world(&mut list, INK);
            land.draw(&mut painter, tick.now)?;
            mole.draw(&mut painter.look(&Look::new().flash(Color::WHITE, flash)))?;
            let words = format!("Gems: {}   X digs, C builds, Space jumps", land.gems());
            let mut painter = screen.show(&mut list, &[ScreenEffect::iris(INK, mole.middle(), curtain)])?;
            let style = TextStyle::new().size(6.0).outline(Outline::new(0.75, INK));
            painter.text(&words, &font, &style, WorldPoint::new(4.0, 4.0))?;
            window.present(&list)?;
            Ok(())
        })
    })
}

/// Which way a finger has gone since it came down, unless it is tapping.
fn drag(touch: &Touch, window: &Window) -> Option<WorldVector> {
    let way = WorldVector::new(touch.at.x - touch.start.x, touch.start.y - touch.at.y);
    (way.length() > 12.0 * window.scale_factor()).then(|| way.normalized())
}
