//! Runs a scene from the command line.

use std::process::ExitCode;
use std::time::Instant;

use sprigg::prelude::*;

use crate::game::{Game, MODES, Result};
use crate::heap;
use crate::scene::{self, WARM_UP};
use crate::screen::{Gl, Screen, Soft};

pub(crate) fn main() -> ExitCode {
    let Some((mode, count, frames)) = scene::arguments() else {
        eprintln!("usage: bench_scene MODE N FRAMES\n");
        for (name, _, about) in MODES {
            eprintln!("  {name:14}{about}");
        }
        eprintln!(
            "\n`soft-MODE` draws on the CPU, and `soft` is short for `soft-immediate`. `wgpu-MODE` needs the feature `wgpu`."
        );
        return ExitCode::FAILURE;
    };
    run(&mode, count, frames)
        .inspect_err(|error| eprintln!("{error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn frame(game: &mut Game, screen: &mut dyn Screen) -> Result<sprigg::render::FrameStats> {
    game.frame(screen.backend(), Output::Screen).inspect(|_| screen.wait())
}

fn run(mode: &str, count: usize, frames: u32) -> Result<()> {
    let mut screen: Box<dyn Screen> = match mode.split('-').next() {
        Some("soft") => Box::new(Soft::new()?),
        #[cfg(feature = "wgpu")]
        Some("wgpu") => Box::new(crate::screen::Wgpu::new()?),
        #[cfg(not(feature = "wgpu"))]
        Some("wgpu") => return Err("build this with `--features wgpu`".into()),
        _ => Box::new(Gl::new()?),
    };
    let (mut game, held) = with_heap(|| {
        let scene = if mode == "soft" {
            "immediate"
        } else {
            mode.trim_start_matches("soft-").trim_start_matches("wgpu-")
        };
        let mut game = Game::load(scene, screen.backend(), count)?;
        (0..WARM_UP).try_for_each(|_| frame(&mut game, &mut *screen).map(drop))?;
        Ok(game)
    })?;
    let hash = scene::take_picture(&screen.pixels(&game.list)?)?;

    let (mut millis, mut uploaded) = (Vec::with_capacity(frames as usize), 0);
    let ((), steady) = with_heap(|| {
        for _ in 0..frames {
            let start = Instant::now();
            uploaded = frame(&mut game, &mut *screen)?.uploaded_bytes.max(uploaded);
            millis.push(start.elapsed().as_secs_f64() * 1e3);
        }
        Ok(())
    })?;
    scene::report(&format!("sprigg/{mode}"), &screen.renderer(), count, millis, hash);
    // wgpu allocates for every frame, so one more is traced to tell whose each allocation is.
    let (last, traced) = heap::measure(mode.starts_with("wgpu"), || frame(&mut game, &mut *screen));
    let own = if traced.in_wgpu > 0 { traced.allocations - traced.in_wgpu } else { steady.allocations };
    let (last, in_wgpu) = (last?, traced.in_wgpu);
    let (calls, drawn) = (last.draw_calls, last.sprites - last.culled);
    eprintln!(
        "allocations={own} heap={} uploaded={uploaded} calls={calls} drawn={drawn} in_wgpu={in_wgpu}",
        held.bytes
    );
    Ok(())
}

fn with_heap<T>(work: impl FnOnce() -> Result<T>) -> Result<(T, heap::Heap)> {
    let (result, heap) = heap::measure(false, work);
    Ok((result?, heap))
}
