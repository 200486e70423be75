//! Draws sprigg's lists with OpenGL 3.3 core or OpenGL ES 3.0, on a context that you own. Never
//! opens a window or a file.
//!
//! ```
//! use std::ffi::{CStr, c_void};
//! use sprigg_gl::GlBackend;
//! use sprigg_gl::grid::PixelSize;
//! use sprigg_gl::render::RenderError;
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
//! With the feature `glow-0_18`, a backend can also share your `glow::Context`. In a browser that is the only way to
//! start one, on WebGL 2. If you have no context, `sprigg-window` makes one, with a window or without.
//!
//! # Sharing a context
//!
//! The backend sets all the state that it depends on, so you need not tidy up for it. Only an active
//! transform feedback, conditional rendering or a changed `glClipControl` would disturb it.
//!
//! It does not save your state, since queries can stall a driver. What it changes, it leaves as a
//! new context has it. After any call that reaches OpenGL:
//!
//! | State | Left as |
//! |---|---|
//! | Program, vertex array, array buffer, pixel buffers | none |
//! | Texture units | 0 is active. It, and any that a draw used, has no 2D texture and no sampler |
//! | Alignment, row length, skipped rows and pixels, byte swapping | OpenGL's defaults |
//! | The error flag | possibly read, and so cleared |
//!
//! Only `draw` and `create_target`, and so `picture`, also change these:
//!
//! | State | Left as |
//! |---|---|
//! | Framebuffer | the screen |
//! | Viewport and scissor box | all of the screen, if its size is set, and otherwise unspecified |
//! | Copy-read buffer | none, if a sprite layer grew |
//! | The constant values of attributes 5 and 6 | zero, if an effect was drawn |
//! | Renderbuffer, and unit 31's 2D texture and sampler | none |
//! | Blending, depth test, culling, scissor test, stencil test | off |
//! | Blend function and equation, depth function and range, colour and depth masks, cull and front face | OpenGL's defaults |
//! | Dithering, polygon mode, and the switches for polygon offset and smoothing, rasteriser discard, sample coverage, logic operations, depth clamping, clip distances and sRGB | OpenGL's defaults |
//!
//! Everything else stays as you left it, such as the clear colour, the stencil function and uniform buffers.

#![expect(unsafe_code, reason = "this crate calls OpenGL")]
#![cfg_attr(
    all(target_family = "wasm", not(feature = "glow-0_18")),
    expect(dead_code, reason = "nothing can start a backend")
)]

mod backend;
mod context;
mod device;
mod draw;
mod objects;
#[cfg(all(target_family = "wasm", feature = "glow-0_18"))]
mod restore;
mod sampler;
mod shader;
mod state;
mod texture;

// The crates whose types appear in this API, so that one dependency is enough.
pub use sprigg_diagnostic as diagnostic;
pub use sprigg_grid as grid;
pub use sprigg_material as material;
pub use sprigg_pixels as pixels;
pub use sprigg_render as render;

pub use backend::GlBackend;
#[cfg(feature = "glow-0_18")]
pub use glow as glow_0_18;
pub use shader::{BINDINGS_NAME, bindings};
pub use sprigg_shader::{ActiveAttribute, ActiveUniform, GlslType, Reflection, codes};
