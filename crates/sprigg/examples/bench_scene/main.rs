//! Times one scene with no window, for `cargo xtask bench`. `docs/performance.md` has the method.
//!
//! ```text
//! cargo run --release -p sprigg --example bench_scene -- immediate 100000 21
//! ```
//!
//! The median frame and the picture's hash go to standard output, and what the frames allocated and
//! uploaded to standard error. `BENCH_PICTURE=frame.ppm` saves the picture.

mod crowd;
mod discs;
mod glitter;
mod heap;
mod scene;
mod screen;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use sprigg::prelude::*;
use sprigg::render::FrameStats;

use crate::scene::{HEIGHT, WARM_UP, WIDTH};
use crate::screen::{Gl, Screen, Soft};

type Result<T, E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

/// Records the frame for a time. It is given a list that has been begun.
type Record = Box<dyn FnMut(&mut DrawList, Duration) -> Result<(), RenderError>>;
type Load = fn(&mut dyn Backend, usize) -> Result<(DrawList, Record)>;

const SIZE: PixelSize = PixelSize::new(WIDTH, HEIGHT);
const TICK: Duration = Duration::from_millis(16);

const USAGE: &str = "usage: bench_scene MODE N FRAMES

  immediate   N moving sprites, each asking its clip for the frame
  players     the same, with a Player for each
  still       the same, standing still
  retained    the same, standing still in a retained layer
  looks       N moving sprites, each with its own flash, palette and outline
  crowd       N spinning, tinted, sorted sprites from 200 sheets, with tiles and text
  particles   N particles in one stream, which the backend works out
  bouncing    N particles that bounce off walls
  fountains   The same, in streams where they die and are born
  lights      N moving lights with shadows, on a map of 256 cells a side
  lights-4096 the same, on one of 4096
  soft        immediate, drawn on the CPU
  soft-MODE   any other, drawn on the CPU
  wgpu-MODE   any other, drawn by wgpu, with the feature of that name";

fn main() -> ExitCode {
    let Some((mode, count, frames)) = scene::arguments() else { return fail(USAGE) };
    let load: Load = match mode.trim_start_matches("soft-").trim_start_matches("wgpu-") {
        "immediate" | "soft" => discs::immediate::<true>,
        "players" => discs::players,
        "still" => discs::immediate::<false>,
        "retained" => discs::retained,
        "looks" => discs::looks,
        "crowd" => crowd::load,
        "particles" => glitter::particles,
        "bouncing" => glitter::bouncing,
        "fountains" => glitter::fountains,
        "lights" => glitter::lights::<256>,
        "lights-4096" => glitter::lights::<4096>,
        _ => return fail(USAGE),
    };
    run(&mode, load, count, frames).map_or_else(fail, |()| ExitCode::SUCCESS)
}

fn fail(message: impl std::fmt::Display) -> ExitCode {
    eprintln!("{message}");
    ExitCode::FAILURE
}

fn run(mode: &str, load: Load, count: usize, frames: u32) -> Result<()> {
    let mut screen: Box<dyn Screen> = match mode.split('-').next() {
        Some("soft") => Box::new(Soft::new()?),
        #[cfg(feature = "wgpu")]
        Some("wgpu") => Box::new(screen::Wgpu::new()?),
        #[cfg(not(feature = "wgpu"))]
        Some("wgpu") => return Err("build this with `--features wgpu`".into()),
        _ => Box::new(Gl::new()?),
    };
    let (mut game, held) = with_heap(|| {
        let (list, record) = load(screen.backend(), count)?;
        let mut game = Game { list, record, now: Duration::ZERO };
        (0..WARM_UP).try_for_each(|_| game.frame(&mut *screen).map(drop))?;
        Ok(game)
    })?;
    let hash = scene::take_picture(&screen.pixels(&game.list)?)?;

    let (mut millis, mut uploaded) = (Vec::with_capacity(frames as usize), 0);
    let ((), steady) = with_heap(|| {
        for _ in 0..frames {
            let start = Instant::now();
            uploaded = game.frame(&mut *screen)?.uploaded_bytes.max(uploaded);
            millis.push(start.elapsed().as_secs_f64() * 1e3);
        }
        Ok(())
    })?;
    scene::report(&format!("sprigg/{mode}"), &screen.renderer(), count, millis, hash);
    // wgpu allocates for every frame, so one more is traced to tell whose each allocation is.
    let (last, traced) = heap::measure(mode.starts_with("wgpu"), || game.frame(&mut *screen));
    let own = if traced.in_wgpu > 0 { traced.allocations - traced.in_wgpu } else { steady.allocations };
    let (calls, in_wgpu) = (last?.draw_calls, traced.in_wgpu);
    eprintln!("allocations={own} heap={} uploaded={uploaded} calls={calls} in_wgpu={in_wgpu}", held.bytes);
    Ok(())
}

struct Game {
    list: DrawList,
    record: Record,
    now: Duration,
}

impl Game {
    fn frame(&mut self, screen: &mut dyn Screen) -> Result<FrameStats> {
        self.now += TICK;
        self.list.begin();
        (self.record)(&mut self.list, self.now)?;
        let stats = screen.backend().draw(&self.list, Output::Screen)?;
        screen.wait();
        Ok(stats)
    }
}

fn with_heap<T>(work: impl FnOnce() -> Result<T>) -> Result<(T, heap::Heap)> {
    let (result, heap) = heap::measure(false, work);
    Ok((result?, heap))
}

/// The scenes' y runs down from the top of the screen, and the world's runs up.
#[inline]
fn to_world(x: f32, y: f32) -> WorldPoint {
    WorldPoint::new(x, -y)
}

/// A camera with this point of the scene at its top left.
fn camera([left, top]: [u32; 2]) -> Camera {
    let mut camera = Camera::new(SIZE);
    camera.center = to_world((left + WIDTH / 2) as f32, (top + HEIGHT / 2) as f32);
    camera
}

fn paint(width: u32, height: u32, texel: impl Fn(u32, u32) -> [u8; 4]) -> Image {
    Image::from_fn(PixelSize::new(width, height), |at| {
        let [red, green, blue, alpha] = texel(at.x, at.y);
        Color::rgba(red, green, blue, alpha)
    })
}
