//! macroquad owns the window, and `device.rs` makes it a sprigg backend. From the repository's root:
//!
//! `cargo run --manifest-path examples/device/Cargo.toml`, and add `-- check` for the conformance suite.

mod device;

use std::error::Error;
use std::time::Instant;

use sprigg::prelude::*;
use sprigg::render::device::{Device, Renderer};

#[macroquad::main("sprigg on macroquad")]
async fn main() {
    let new_backend = || Renderer::new(device::Quad::new().expect("macroquad has OpenGL 3.3"));
    let has_worked = match std::env::args().nth(1).as_deref() {
        Some("check") => sprigg_conformance::check(new_backend),
        _ => show_the_cove(new_backend()).await.inspect_err(|error| eprintln!("{error}")).is_ok(),
    };
    std::process::exit((!has_worked).into());
}

async fn show_the_cove(mut backend: Renderer<device::Quad>) -> Result<(), Box<dyn Error>> {
    let assets = Assets::load("graphics", &mut backend)?;
    let ((map, art), mut list, start) =
        (assets.map("island:cove")?, DrawList::new(assets.catalog()), Instant::now());
    loop {
        let mut camera =
            Camera::fit_pixels(backend.device().screen_size().unwrap_or_default(), PixelSize::new(400, 280));
        camera.center = map.bounds().center();
        list.begin();
        list.pass(Pass::new(&camera).clear(map.background.unwrap_or(Color::BLACK))).map(
            &map,
            &art,
            start.elapsed(),
        )?;
        backend.draw(&list, Output::Screen)?;
        macroquad::window::next_frame().await;
    }
}
