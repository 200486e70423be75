//! Walk with the arrows, with W, A, S and D or by dragging a finger, and pick the mushrooms.

mod art;
mod hero;
mod level;

/// A constant for each name in `graphics/`, written by `build.rs`.
mod ids {
    include!(concat!(env!("OUT_DIR"), "/ids.rs"));
}

use std::process::ExitCode;

use sprigg::prelude::*;

use crate::art::Art;
use crate::hero::Hero;
use crate::level::Level;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// How much of the world the window shows at least, in the art's pixels.
const VIEW: PixelSize = PixelSize::new(320, 192);
/// The game moves in equal steps, so it plays alike on every display.
const STEPS_PER_SECOND: u16 = 60;

fn main() -> ExitCode {
    let options = WindowOptions::new(env!("CARGO_PKG_NAME"))
        .size(PixelSize::new(960, 576))
        .min_size(VIEW);
    Window::run(&options, async |window| {
        let mut game = Game::new(window)?;
        Ok(move |window: &mut Window, tick: &Tick| game.frame(window, tick))
    })
}

struct Game {
    art: Art,
    level: Level,
    hero: Hero,
    steps: FixedSteps,
    list: DrawList,
}

impl Game {
    fn new(window: &mut Window) -> Result<Self> {
        let art = Art::load(window.backend())?;
        let level = Level::new(&art.assets)?;
        Ok(Self {
            hero: Hero::new(&art.assets, level.start())?,
            steps: FixedSteps::per_second(STEPS_PER_SECOND),
            list: DrawList::new(art.assets.catalog()),
            art,
            level,
        })
    }

    fn frame(&mut self, window: &mut Window, tick: &Tick) -> Result<()> {
        if tick.was_pressed(Key::F) {
            window.set_fullscreen(!window.is_fullscreen());
        }
        // In a browser, Escape only leaves the full screen.
        if tick.was_pressed(Key::Escape) && !cfg!(target_family = "wasm") {
            window.close();
        }
        if self.art.refresh(window.backend()) {
            self.level.reload(&self.art.assets);
            self.hero.reload(&self.art.assets);
        }

        for step in self.steps.advance(tick.delta) {
            self.hero.update(heading(window), step, &self.level);
            self.level.pick_near(self.hero.feet);
        }

        let (level, hero) = (&self.level, &self.hero);
        let feet = hero.feet_between_steps(self.steps.fraction());
        let mut camera = Camera::fit_pixels(window.size(), VIEW);
        camera.center = level.view_center(feet, camera.visible().size());
        self.list.begin();
        let mut painter = self.list.pass(Pass::new(&camera).clear(level.background()));
        level.draw(&mut painter, tick.now, |painter| hero.draw(painter, feet))?;
        level.draw_basket(&mut painter, camera.anchor(Anchor::TopLeft))?;
        window.present(&self.list)?;
        Ok(())
    }
}

/// Where a dragged finger or the keys point, with a length of at most 1. In the world, y is up.
fn heading(window: &Window) -> WorldVector {
    let held = |keys: [Key; 2]| f32::from(keys.into_iter().any(|key| window.is_key_down(key)));
    let mut heading = WorldVector::new(
        held([Key::Right, Key::D]) - held([Key::Left, Key::A]),
        held([Key::Up, Key::W]) - held([Key::Down, Key::S]),
    );
    if let Some(touch) = window.touches().first() {
        let drag = WorldVector::new(touch.at.x - touch.start.x, touch.start.y - touch.at.y);
        heading = drag / (30.0 * window.scale_factor());
    }
    heading / heading.length().max(1.0)
}
