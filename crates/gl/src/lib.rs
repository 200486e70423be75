//! Draws sprigg's lists with OpenGL 3.3 core or OpenGL ES 3.0, on a context that you own. Never
//! opens a window or a file.
//!
//! ```
//! use std::ffi::{CStr, c_void};
//! use sprigg_gl::GlBackend;
//! use sprigg_grid::PixelSize;
//! use sprigg_render::RenderError;
//!
//! /// # Safety
//! /// `loader` belongs to a context that stays current for as long as the backend lives.
//! unsafe fn start(loader: impl FnMut(&CStr) -> *const c_void) -> Result<GlBackend, RenderError> {
//!     let mut backend = unsafe { GlBackend::from_loader(loader) }?;
//!     backend.set_screen_size(PixelSize::new(1280, 720));
//!     Ok(backend)
//! }
//!
//! // With no OpenGL behind the loader, that is an error and not a crash.
//! assert!(unsafe { start(|_| std::ptr::null()) }.is_err());
//! ```
//!
//! If you have no context, `sprigg-window` makes one, with a window or without.

#![expect(unsafe_code, reason = "this crate calls OpenGL")]

mod backend;
mod context;
mod frame_table;
mod program;
mod sampler;
mod sprites;
mod state;
mod texture;

pub use backend::GlBackend;
