//! A [`Backend`](sprigg_render::Backend) that draws on the CPU, so it works with no graphics driver.
//! Never knows a window or a file.
//!
//! ```
//! use sprigg_grid::PixelSize;
//! use sprigg_pixels::{Color, Image};
//! use sprigg_render::{Backend, Camera, Catalog, DrawList, Pass};
//! use sprigg_soft::SoftBackend;
//!
//! let size = PixelSize::new(64, 64);
//! let mut list = DrawList::new(&Catalog::new());
//! list.pass(Pass::new(&Camera::new(size)).clear(Color::WHITE));
//! assert_eq!(SoftBackend::new().picture(&list, size)?, Image::filled(size, Color::WHITE));
//! # Ok::<(), sprigg_render::RenderError>(())
//! ```
//!
//! It draws everything built in by OpenGL's rules: a pixel is covered if its centre is, corners settle
//! on sixteenths of a pixel, and an edge that two shapes share belongs to exactly one. A sprite or triangle
//! with a coordinate that is not finite draws nothing.
//!
//! It uses the widest vector instructions that the processor has, and shares large frames among
//! [threads](SoftBackend::set_threads) of its own. Neither changes a byte of the picture.
//!
//! It draws every look, but runs no shaders: a material or an effect is [`NoShaders`](sprigg_render::RenderError::NoShaders).
//! It takes no extra samples for anisotropy.
//!
//! Unoptimised, it is too slow for a window. To keep debug builds playable, add to your `Cargo.toml`:
//!
//! ```toml
//! [profile.dev.package]
//! sprigg-soft.opt-level = 3
//! ```

#![expect(
    clippy::inline_always,
    reason = "vector code must be inlined to where its instructions are enabled"
)]

mod backend;
mod bands;
mod bitmap;
mod blend;
mod canvas;
mod crew;
mod flat;
mod gradient;
mod normals;
mod polygon;
mod portable;
mod projection;
#[cfg(test)]
mod sameness;
mod sampler;
mod sprites;
mod stage;
mod texture;
mod triangles;
mod vector;

// The crates whose types appear in this API, so that one dependency is enough.
pub use sprigg_grid as grid;
pub use sprigg_material as material;
pub use sprigg_pixels as pixels;
pub use sprigg_render as render;

pub use backend::SoftBackend;
