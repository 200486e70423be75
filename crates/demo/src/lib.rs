//! The island: a small game's worth of sprigg. Start with `scene.rs` for loading and drawing, and with [`play`]
//! for the loop.
//!
//! ```
//! let dusk = sprigg_demo::Moment { is_night: true, ..Default::default() };
//! let picture = sprigg_demo::picture(&mut sprigg::soft::SoftBackend::new(), dusk)?;
//! assert_eq!(picture.size(), sprigg_demo::SIZE);
//! # anyhow::Ok(())
//! ```

mod cast;
mod controls;
mod ground;
mod night;
mod overlay;
mod route;
mod scene;

use std::time::{Duration, Instant};

use sprigg::grid::PixelSize;
use sprigg::pixels::Image;
use sprigg::render::{Backend, DrawList};
use sprigg::window::{Event, Key, Window};

use self::controls::Controls;
use self::scene::Scene;

/// The size that shows the whole island.
pub const SIZE: PixelSize = PixelSize::new(1280, 768);
const ZOOM: f32 = 2.0;
/// What to tell whoever plays.
pub const CONTROLS: &str = "The left button paints what the keys 1 to 5 choose. The right button, the arrows or WASD pan. \
     The wheel, + and - zoom. N brings the night, Home goes back, and Escape closes.";

/// When the island is seen.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moment {
    /// How long it has been moving.
    pub time: Duration,
    /// Whether it is dark.
    pub is_night: bool,
}

/// Draws the whole island once.
///
/// # Errors
/// If the backend fails.
pub fn picture(backend: &mut dyn Backend, moment: Moment) -> anyhow::Result<Image> {
    let mut scene = Scene::load(backend)?;
    scene.is_night = moment.is_night;
    let mut list = DrawList::new(scene.catalog());
    scene.draw(&mut list, &scene.overview(SIZE, ZOOM), ZOOM, moment.time)?;
    Ok(backend.picture(&list, SIZE)?)
}

fn natural_zoom(window: &Window) -> f32 {
    (ZOOM * window.scale_factor()).round().max(1.0)
}

/// Shows the island until the window is closed.
///
/// # Errors
/// If the window or its backend fails.
pub fn play(mut window: Window, start: Moment) -> anyhow::Result<()> {
    let mut scene = Scene::load(window.backend())?;
    scene.is_night = start.is_night;
    let mut controls = Controls::new(scene.overview(window.size(), natural_zoom(&window)));
    // One list serves every frame, so its memory is reused.
    let mut list = DrawList::new(scene.catalog());
    let (clock, mut before) = (Instant::now(), Duration::ZERO);
    loop {
        for event in window.poll() {
            match event {
                Event::Close | Event::KeyDown(Key::Escape) => return Ok(()),
                Event::KeyDown(Key::N) => scene.is_night ^= true,
                // Wayland gives the scale only after the first frame.
                Event::Rescaled(_) => controls.rescale(natural_zoom(&window)),
                _ => controls.handle(&event, &window, &mut scene.ground),
            }
        }
        let now = clock.elapsed();
        controls.update(&window, now.saturating_sub(before));
        scene.overlay.count_frame(now.saturating_sub(before));
        scene.overlay.brush = Some(controls.brush);
        before = now;

        list.begin();
        scene.draw(&mut list, &controls.camera, natural_zoom(&window), start.time + now)?;
        window.present(&list)?;
    }
}
