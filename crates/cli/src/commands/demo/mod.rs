//! The island: a small game's worth of sprigg. Start with [`scene`] for loading and drawing, and with
//! [`play`] for the loop.

mod cast;
mod controls;
mod ground;
mod night;
mod overlay;
mod route;
mod scene;

use std::path::{self, Path, PathBuf};
use std::time::{Duration, Instant};

use sprigg::diagnostic::escape;
use sprigg::grid::PixelSize;
use sprigg::render::DrawList;
use sprigg::window::{Event, Key, Window, WindowOptions};

use self::controls::Controls;
use self::scene::Scene;
use crate::backend::BackendChoice;
use crate::overwrite::Overwrite;
use crate::{console, files};

/// The whole island, at `ZOOM`.
const SIZE: PixelSize = PixelSize::new(1280, 768);
const ZOOM: f32 = 2.0;
const DEFAULT_PICTURE: &str = "sprigg-demo.png";
const CONTROLS: &str = "The left button paints what the keys 1 to 5 choose. The right button, the arrows or WASD pan. \
     The wheel, + and - zoom. N brings the night, Home goes back, and Escape closes.";

#[derive(clap::Args)]
#[command(after_help = format!("{CONTROLS}\n\nExamples:\n  sprigg demo\n  sprigg demo --out island.png --time 4000"))]
pub(crate) struct Demo {
    /// Draw one 1280 x 768 picture and open no window. With no display this is sprigg-demo.png
    #[arg(long, value_name = "PNG", value_parser = files::png_path())]
    out: Option<PathBuf>,
    /// The moment to draw or to start from, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 0)]
    time: u64,
    /// Start after dark
    #[arg(long)]
    night: bool,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    backend: BackendChoice,
}

impl Demo {
    pub(super) fn run(&self) -> anyhow::Result<()> {
        if let Some(out) = &self.out {
            return self.take_picture(out);
        }
        match self.backend.window(WindowOptions::new("sprigg").size(SIZE)) {
            Ok(window) => {
                console::note(CONTROLS);
                play(window, Duration::from_millis(self.time), self.night)
            }
            Err(cause) => {
                console::note(&format!("{cause}; drawing {DEFAULT_PICTURE} instead"));
                let out = path::absolute(DEFAULT_PICTURE)?;
                self.take_picture(&out)?;
                console::results(|results| writeln!(results, "wrote {}", escape(&out.to_string_lossy())))
            }
        }
    }

    fn take_picture(&self, out: &Path) -> anyhow::Result<()> {
        self.overwrite.check(out)?;
        let mut backend = self.backend.headless()?;
        let mut scene = Scene::load(&mut *backend)?;
        scene.is_night = self.night;
        let mut list = DrawList::new(scene.catalog());
        scene.draw(&mut list, &scene.overview(SIZE, ZOOM), ZOOM, Duration::from_millis(self.time))?;
        files::write_png(out, &backend.picture(&list, SIZE)?)
    }
}

fn natural_zoom(window: &Window) -> f32 {
    (ZOOM * window.scale_factor()).round().max(1.0)
}

fn play(mut window: Window, start: Duration, is_night: bool) -> anyhow::Result<()> {
    let mut scene = Scene::load(window.backend())?;
    scene.is_night = is_night;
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
        scene.draw(&mut list, &controls.camera, natural_zoom(&window), start + now)?;
        window.present(&list)?;
    }
}
