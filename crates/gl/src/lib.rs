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
//! With the feature `glow-0_18`, a backend can also share your `glow::Context`. If you have no
//! context, `sprigg-window` makes one, with a window or without.
//!
//! # Sharing a context
//!
//! The backend sets all the state that it depends on, so you need not tidy up for it. Only an active
//! transform feedback, conditional rendering or a changed `glClipControl` would disturb it.
//!
//! It saves nothing, since queries stall a driver. After any call, expect:
//!
//! | State | Left as |
//! |---|---|
//! | Framebuffer and viewport | the screen, and all of it once its size is set |
//! | Program, vertex array, array and pixel buffers, renderbuffer | none |
//! | Texture unit | 0 active; no 2D texture or sampler on 0, 31, or any that a draw used |
//! | Blending, depth test, culling, scissor | off, with depth writes on |
//! | Blend function and equation, depth function, cull face, scissor box | unspecified |
//! | Pixel storage, dithering | OpenGL's defaults |
//! | Stencil test, colour mask, front face, depth range, polygon mode and the other switches of the rasteriser | OpenGL's defaults, or as you left them |
//! | The error flag | possibly read, and so cleared |

#![expect(unsafe_code, reason = "this crate calls OpenGL")]

mod backend;
pub mod codes;
mod context;
mod draw;
mod objects;
mod sampler;
mod shader;
mod state;
mod texture;

pub use backend::GlBackend;
#[cfg(feature = "glow-0_18")]
pub use glow as glow_0_18;
pub use shader::{ActiveAttribute, ActiveUniform, BINDINGS_NAME, GlslType, Reflection, bindings};
