//! Somewhere to draw: a `Window`, or a backend that needs no display. Both use OpenGL where it can be had,
//! and else the CPU. In a browser, a window is a canvas with WebGL 2. Never knows an asset.
//!
//! ```
//! use sprigg_grid::PixelSize;
//! use sprigg_pixels::{Color, Image};
//! use sprigg_render::{Camera, Catalog, DrawList, Pass};
//! use sprigg_window::BackendChoice;
//!
//! let size = PixelSize::new(64, 64);
//! let mut list = DrawList::new(&Catalog::new());
//! list.pass(Pass::new(&Camera::new(size)).clear(Color::WHITE));
//!
//! let (mut backend, chosen) = sprigg_window::headless(BackendChoice::Auto)?;
//! if let Some(cause) = chosen.why_not_gl() {
//!     eprintln!("drawing on the CPU: {cause}");
//! }
//! assert_eq!(backend.picture(&list, size)?, Image::filled(size, Color::WHITE));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Headless`] is the OpenGL context alone, for choosing its kind or making GL calls of your own.
//!
//! The default feature `window` brings `Window` and its input types. Without it no window system is built.
//! With `raw-window-handle-0_6`, a window gives its handle to other libraries. With `wgpu`, that is a choice of
//! backend too.

mod api;
mod choice;
mod error;
#[cfg_attr(not(target_family = "wasm"), path = "desktop/mod.rs")]
#[cfg_attr(target_family = "wasm", path = "web/mod.rs")]
mod platform;
#[cfg(feature = "wgpu")]
mod wgpu;
#[cfg(feature = "window")]
mod window;

// The crates whose types appear in this API, so that one dependency is enough.
pub use sprigg_gl as gl;
pub use sprigg_grid as grid;
#[cfg(feature = "window")]
pub use sprigg_pixels as pixels;
pub use sprigg_render as render;
#[cfg(feature = "raw-window-handle-0_6")]
pub use winit::raw_window_handle as raw_window_handle_0_6;

pub use api::GlApi;
pub use choice::{BackendChoice, ChosenBackend, headless};
pub use error::{WindowError, WindowErrorKind};
pub use platform::Headless;
#[cfg(feature = "window")]
pub use window::{
    Button, Event, Key, PointerGrab, PointerShape, Tick, Touch, TouchId, Window, WindowOptions,
};

/// Prints a line on standard error, or in a browser on its console, where `eprintln!` shows nothing.
pub fn log(message: impl std::fmt::Display) {
    platform::log(&message.to_string());
}
