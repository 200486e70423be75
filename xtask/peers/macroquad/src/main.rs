//! The benchmark's scenes in macroquad, with `draw_texture_ex` for each sprite.
//!
//! The modes are `default` and `crowd`. `big` and `crowd-big` are the same with larger draw calls.

mod crowd;
#[path = "../../../../crates/sprigg/examples/bench_scene/scene/mod.rs"]
mod scene;

use std::ffi::CStr;
use std::time::Instant;

use macroquad::miniquad::gl;
use macroquad::prelude::*;

use crate::scene::discs::{ATLAS_SIDE, discs, texel};
use crate::scene::{CELL, HEIGHT, STEPS, TICKS_PER_STEP, WARM_UP, WIDTH};

const GL_RENDERER: u32 = 0x1F01;

fn arguments() -> (String, usize, u32) {
    scene::arguments().expect("usage: peer-macroquad default|big|crowd|crowd-big N FRAMES")
}

fn configuration() -> macroquad::conf::Conf {
    let mut configuration = macroquad::conf::Conf::default();
    let window = &mut configuration.miniquad_conf;
    (window.window_width, window.window_height) = (WIDTH as i32, HEIGHT as i32);
    window.sample_count = 0;
    window.platform.swap_interval = Some(0);
    if arguments().0.ends_with("big") {
        // Indices have 16 bits, so this is near the ceiling: 16,000 sprites a call.
        configuration.draw_call_vertex_capacity = 64_000;
        configuration.draw_call_index_capacity = 96_000;
    }
    configuration
}

#[macroquad::main(configuration)]
async fn main() {
    let (mode, count, frames) = arguments();
    let mut draw: Box<dyn FnMut(u32)> =
        if mode.starts_with("crowd") { Box::new(crowd::load(count)) } else { Box::new(load_discs(count)) };
    let (mut millis, mut hash) = (Vec::new(), 0);
    for tick in 1..=WARM_UP + frames {
        let start = Instant::now();
        clear_background(BLACK);
        draw(tick);
        // SAFETY: nothing else holds macroquad's context.
        unsafe { get_internal_gl().flush() };
        read(1, 1, &mut [0; 4]);
        if tick > WARM_UP {
            millis.push(start.elapsed().as_secs_f64() * 1e3);
        } else if tick == WARM_UP {
            let mut rgba = vec![0; (WIDTH * HEIGHT * 4) as usize];
            read(WIDTH, HEIGHT, &mut rgba);
            hash = scene::take_picture(&rgba).expect("the picture can be saved");
        }
        next_frame().await;
    }
    // SAFETY: the context is current, and owns the string.
    let renderer = unsafe { CStr::from_ptr(gl::glGetString(GL_RENDERER).cast()) };
    scene::report(&format!("macroquad/{mode}"), &renderer.to_string_lossy(), count, millis, hash);
}

fn load_discs(count: usize) -> impl FnMut(u32) {
    let atlas = paint(ATLAS_SIDE, ATLAS_SIDE, texel);
    let mut discs: Vec<_> = discs(count).collect();
    move |tick| {
        for disc in &mut discs {
            disc.body.step();
            let cell = disc.clip * STEPS + (tick + disc.phase) / TICKS_PER_STEP % STEPS;
            draw_texture_ex(&atlas, disc.body.x, disc.body.y, WHITE, from_cell(cell, ATLAS_SIDE / CELL));
        }
    }
}

fn from_cell(cell: u32, columns: u32) -> DrawTextureParams {
    let [x, y, side] = [cell % columns * CELL, cell / columns * CELL, CELL].map(|pixels| pixels as f32);
    DrawTextureParams { source: Some(Rect::new(x, y, side, side)), ..Default::default() }
}

fn paint(width: u32, height: u32, texel: impl Fn(u32, u32) -> [u8; 4]) -> Texture2D {
    let rgba: Vec<_> = (0..width * height).flat_map(|at| texel(at % width, at / width)).collect();
    let texture = Texture2D::from_rgba8(width as u16, height as u16, &rgba);
    texture.set_filter(FilterMode::Nearest);
    texture
}

fn read(width: u32, height: u32, rgba: &mut [u8]) {
    assert_eq!(rgba.len(), (width * height * 4) as usize);
    let into = rgba.as_mut_ptr().cast();
    // SAFETY: the context is current, and the slice fits.
    unsafe { gl::glReadPixels(0, 0, width as i32, height as i32, gl::GL_RGBA, gl::GL_UNSIGNED_BYTE, into) };
}
