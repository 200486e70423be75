//! What is drawn and how a run is reported, with no library in it. `xtask/peers/macroquad` compiles
//! these same files, and `xtask/peers/sdl2` repeats them in C.
//!
//! Positions are in pixels from the screen's top left, with y down.

pub(crate) mod crowd;
pub(crate) mod discs;

use std::{env, fs, io};

pub(crate) const WIDTH: u32 = 1280;
pub(crate) const HEIGHT: u32 = 720;
/// Untimed frames. The last is the run's picture.
pub(crate) const WARM_UP: u32 = 3;
/// The side of every frame and tile.
pub(crate) const CELL: u32 = 16;
pub(crate) const STEPS: u32 = 8;
pub(crate) const TICKS_PER_STEP: u32 = 4;

const MODULUS: u64 = 2_147_483_647;

/// Park and Miller's generator, which is easily repeated in any language.
struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: u32) -> u32 {
        self.0 = self.0 * 16807 % MODULUS;
        self.0 as u32 % limit
    }
}

/// Positions are odd eighths and speeds are quarters, so motion is exact and no upright edge meets
/// a pixel's centre.
#[derive(Clone, Copy)]
pub(crate) struct Body {
    pub(crate) x: f32,
    pub(crate) y: f32,
    pub(crate) speed: [f32; 2],
}

impl Body {
    const RANGE: [u32; 2] = [WIDTH - CELL, HEIGHT - CELL];

    fn new(dice: &mut Dice) -> Self {
        let [x, y] = Self::RANGE.map(|range| dice.below(range * 4) as f32 / 4.0 + 0.125);
        Self { x, y, speed: [dice.below(16) as f32 / 4.0 - 2.0, (dice.below(8) + 1) as f32 / 4.0] }
    }

    #[inline]
    pub(crate) fn step(&mut self) {
        self.x = wrap(self.x + self.speed[0], Self::RANGE[0] as f32);
        self.y = wrap(self.y + self.speed[1], Self::RANGE[1] as f32);
    }
}

#[inline]
fn wrap(value: f32, limit: f32) -> f32 {
    if value < 0.0 {
        value + limit
    } else if value >= limit {
        value - limit
    } else {
        value
    }
}

/// The arguments `MODE N FRAMES`.
pub(crate) fn arguments() -> Option<(String, usize, u32)> {
    let [mode, count, frames]: [String; 3] = env::args().skip(1).collect::<Vec<_>>().try_into().ok()?;
    Some((mode, count.parse().ok()?, frames.parse().ok().filter(|&frames| frames > 0)?))
}

/// Hashes the colours of a frame whose RGBA rows run from the bottom, as OpenGL reads them. If
/// `BENCH_PICTURE` names a file, the frame is saved there as a PPM.
pub(crate) fn take_picture(rgba: &[u8]) -> io::Result<u64> {
    if let Some(path) = env::var_os("BENCH_PICTURE") {
        let mut file = format!("P6 {WIDTH} {HEIGHT} 255\n").into_bytes();
        file.extend(rgba.rchunks(WIDTH as usize * 4).flat_map(colors));
        fs::write(path, file)?;
    }
    Ok(colors(rgba).fold(0, |hash, value| (hash * 31 + u64::from(value)) % MODULUS))
}

fn colors(rgba: &[u8]) -> impl Iterator<Item = u8> {
    rgba.chunks(4).flat_map(|pixel| &pixel[..3]).copied()
}

/// Prints a run's one line, with its median frame.
pub(crate) fn report(name: &str, renderer: &str, count: usize, mut millis: Vec<f64>, hash: u64) {
    millis.sort_by(f64::total_cmp);
    let renderer = renderer.split(' ').next().unwrap_or("?");
    println!("{name} {renderer} n={count} ms={:.4} hash={hash:08x}", millis[millis.len() / 2]);
}
