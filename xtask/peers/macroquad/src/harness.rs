//! The window and the timed loop. A mode that ends in `big` has larger draw calls.

use std::ffi::CStr;
use std::time::{Duration, Instant};

use macroquad::miniquad::gl;
use macroquad::prelude::*;

use crate::scene::{self, CELL, HEIGHT, WARM_UP, WIDTH};

const GL_RENDERER: u32 = 0x1F01;

fn arguments() -> (String, usize, u32) {
    scene::arguments().expect("usage: MODE N FRAMES")
}

pub(crate) fn configuration() -> macroquad::conf::Conf {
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

pub(crate) async fn run<Draw: FnMut(u32)>(load: impl FnOnce(usize) -> Draw) {
    let (mode, count, frames) = arguments();
    let mut draw = load(count);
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
        // Its particles age by the real clock, so as many die in a frame only at the same rate of frames.
        if mode == "fountains" {
            std::thread::sleep(Duration::from_micros(16_667).saturating_sub(start.elapsed()));
        }
        next_frame().await;
    }
    // SAFETY: the context is current, and owns the string.
    let renderer = unsafe { CStr::from_ptr(gl::glGetString(GL_RENDERER).cast()) };
    scene::report(&format!("macroquad/{mode}"), &renderer.to_string_lossy(), count, millis, hash);
}

pub(crate) fn from_cell(cell: u32, columns: u32) -> DrawTextureParams {
    let [x, y, side] = [cell % columns * CELL, cell / columns * CELL, CELL].map(|pixels| pixels as f32);
    DrawTextureParams { source: Some(Rect::new(x, y, side, side)), ..Default::default() }
}

pub(crate) fn paint(width: u32, height: u32, texel: impl Fn(u32, u32) -> [u8; 4]) -> Texture2D {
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
