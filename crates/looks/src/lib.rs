//! The looks that most 2D games want, with no shader to write, on every one of sprigg's backends. Never knows which.
//!
//! A [`Look`] changes one draw: a flash, an outline, a palette swap. A [`VirtualScreen`] draws the whole game at a
//! resolution of its own, under a chain of [`ScreenEffect`]s.
//!
//! ```
//! use sprigg_grid::{Anchor, PixelSize, WorldPoint};
//! use sprigg_looks::{Look, Looks, ScreenEffect, VirtualScreen};
//! use sprigg_material::Sampling;
//! use sprigg_pixels::{Color, Image};
//! use sprigg_render::{Backend, Catalog, DrawList, Output};
//!
//! # let mut backend = sprigg_render::backend::Recorder::new();
//! # let (catalog, image) = (Catalog::new(), Image::filled(PixelSize::new(16, 16), Color::WHITE));
//! # let hero = catalog.add_image(backend.create_texture(&image, Sampling::CRISP)?, Anchor::Center, None)?;
//! # let first = sprigg_sheet::FrameIndex(0);
//! let mut screen = VirtualScreen::new(PixelSize::new(320, 180));
//! let mut list = DrawList::new(&catalog);
//!
//! // Each frame:
//! screen.resize(PixelSize::new(1280, 720));
//! list.begin();
//! let hurt = Look::new().flash(Color::WHITE, 0.8).outline(Color::BLACK, 1);
//! screen.world(&mut list, Color::BLACK).look(&hurt).sprite(hero.id(), first, WorldPoint::new(160.0, 90.0))?;
//! screen.show(&mut list, &[ScreenEffect::fade(Color::BLACK, 0.25)])?;
//! backend.draw(&list, Output::Screen)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod blur;
mod color_table;
mod effects;
mod error;
mod look;
mod palette;
mod screen;
mod shade;

// The crates whose types appear in this API, so that one dependency is enough.
pub use sprigg_grid as grid;
pub use sprigg_pixels as pixels;
pub use sprigg_render as render;

pub use color_table::ColorTable;
pub use effects::ScreenEffect;
pub use error::LookError;
pub use look::{Look, Looks};
pub use palette::Palette;
pub use screen::{Resolution, Scaling, VirtualScreen};

/// Red, green and blue as one number, which a float holds exactly.
fn packed(color: sprigg_pixels::Color) -> f32 {
    u32::from_le_bytes([color.r, color.g, color.b, 0]) as f32
}

fn unpacked(number: f32) -> [f32; 3] {
    let [red, green, blue, _] = (number as u32).to_le_bytes();
    [red, green, blue].map(|channel| f32::from(channel) / 255.0)
}

/// From 0 to 1. What is not a number counts as 0.
const fn share(amount: f32) -> f32 {
    if amount > 0.0 { amount.min(1.0) } else { 0.0 }
}
