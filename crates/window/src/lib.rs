//! Somewhere to draw: a `Window`, or a backend that needs no display. Both use OpenGL where it can be had,
//! and else the CPU. Never knows an asset, and owns no main loop.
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

mod choice;
mod context;
mod error;
mod headless;
#[cfg(feature = "window")]
mod window;

// The crates whose types appear in this API, so that one dependency is enough.
pub use sprigg_gl as gl;
pub use sprigg_grid as grid;
pub use sprigg_render as render;

pub use choice::{BackendChoice, ChosenBackend, headless};
pub use context::GlApi;
pub use error::{WindowError, WindowErrorKind};
pub use headless::Headless;
#[cfg(feature = "window")]
pub use window::{Button, Event, Key, PointerShape, Window, WindowOptions};
