//! Somewhere to draw: a `Window`, or a [`Headless`] context that needs no display. Never knows an asset,
//! and owns no main loop.
//!
//! ```
//! use sprigg_grid::PixelSize;
//! use sprigg_pixels::{Color, Image};
//! use sprigg_render::{Backend, Camera, Catalog, DrawList, Pass};
//! use sprigg_window::Headless;
//!
//! let size = PixelSize::new(64, 64);
//! let mut list = DrawList::new(&Catalog::new());
//! list.pass(Pass::new(&Camera::new(size)).clear(Color::WHITE));
//!
//! match Headless::new() {
//!     Ok(mut gl) => assert_eq!(gl.backend().picture(&list, size)?, Image::filled(size, Color::WHITE)),
//!     Err(cause) => eprintln!("{cause}"),
//! }
//! # Ok::<(), sprigg_render::RenderError>(())
//! ```
//!
//! The default feature `window` brings `Window` and its input types. Without it no window system is built.

mod context;
mod error;
mod headless;
#[cfg(feature = "window")]
mod window;

pub use context::GlApi;
pub use error::{WindowError, WindowErrorKind};
pub use headless::Headless;
#[cfg(feature = "window")]
pub use window::{Button, Event, Key, Window, WindowOptions};
