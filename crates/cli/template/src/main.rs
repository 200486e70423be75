//! Walk with the arrows or W, A, S and D, and pick the mushrooms.

mod art;
mod hero;
mod level;

/// A constant for each name in `graphics/`, written by `build.rs`.
mod ids {
    include!(concat!(env!("OUT_DIR"), "/ids.rs"));
}

use std::process::ExitCode;
use std::time::{Duration, Instant};

use sprigg::prelude::*;

use crate::art::Art;
use crate::hero::Hero;
use crate::level::Level;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// How much of the world the window shows at least, in the art's pixels.
const VIEW: PixelSize = PixelSize::new(320, 192);
/// After a pause, the hero must not leap through a tree.
const LONGEST_STEP: Duration = Duration::from_millis(50);

fn main() -> ExitCode {
    if let Err(error) = play() {
        eprintln!("{error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn play() -> Result<()> {
    let options = WindowOptions::new(env!("CARGO_PKG_NAME")).size(PixelSize::new(960, 576));
    let mut window = Window::open(&options)?;
    let mut art = Art::load(window.backend())?;
    let mut level = Level::new(&art.assets)?;
    let mut hero = Hero::new(&art.assets, level.start())?;

    let mut list = DrawList::new(art.assets.catalog());
    let (clock, mut before) = (Instant::now(), Duration::ZERO);
    let ends = |event| matches!(event, Event::Close | Event::KeyDown(Key::Escape));
    while !window.poll().any(ends) {
        if art.refresh(window.backend()) {
            level.reload(&art.assets);
            hero.reload(&art.assets);
        }

        let now = clock.elapsed();
        let step = now.saturating_sub(before).min(LONGEST_STEP);
        before = now;
        hero.update(heading(&window), step, &level);
        level.pick_near(hero.feet);

        let mut camera = Camera::fit_pixels(window.size(), VIEW);
        camera.center = level.view_center(hero.feet, camera.visible().size());
        list.begin();
        let mut painter = list.pass(Pass::new(&camera).clear(level.background()));
        level.draw(&mut painter, now, |painter| hero.draw(painter))?;
        level.draw_basket(&mut painter, camera.anchor(Anchor::TopLeft))?;
        window.present(&list)?;
    }
    Ok(())
}

/// Where the keys point, with a length of 1 or 0. In the world, y is up.
fn heading(window: &Window) -> WorldVector {
    let held = |keys: [Key; 2]| f32::from(keys.into_iter().any(|key| window.is_key_down(key)));
    let heading = WorldVector::new(
        held([Key::Right, Key::D]) - held([Key::Left, Key::A]),
        held([Key::Up, Key::W]) - held([Key::Down, Key::S]),
    );
    heading / heading.length().max(1.0)
}
