//! Draws sprigg's lists with wgpu, on a device and a queue that you own. Never opens a window or a file.
//!
//! ```
//! use sprigg_wgpu::grid::PixelSize;
//! use sprigg_wgpu::render::{Backend, DrawList, Output, RenderError};
//! use sprigg_wgpu::{Attachments, WgpuBackend, wgpu};
//!
//! /// Make the backend once, with `WgpuBackend::new(&device, &queue)`.
//! fn frame(backend: &mut WgpuBackend, list: &DrawList, pass: &mut wgpu::RenderPass<'_>) -> Result<(), RenderError> {
//!     backend.set_screen_size(PixelSize::new(1280, 720))?;
//!     backend.draw(list, Output::Screen)?;
//!     // Your draws before this lie under sprigg's, and those after it over them.
//!     backend.render(pass, Attachments::new(wgpu::TextureFormat::Bgra8UnormSrgb).samples(4))
//! }
//! # let _ = frame;
//! ```
//!
//! `draw` submits the whole frame to your queue. Its *screen* is a texture of the backend's own, which starts each frame
//! clear. [`render`](WgpuBackend::render) then lays that over your pass in one call. So the picture is the same whatever
//! your pass's format and sample count, and a list may use its targets in any order.
//!
//! Effects are the same GLSL as on OpenGL. A material needs [WGSL](bindings).

mod backend;
mod blit;
mod buffers;
mod device;
mod gpu;
mod pipelines;
mod player;
mod shader;
mod surface;
mod texture;

// The crates whose types appear in this API, so that one dependency is enough.
pub use sprigg_grid as grid;
pub use sprigg_material as material;
pub use sprigg_render as render;
pub use sprigg_shader::codes;
pub use wgpu;

pub use self::backend::{Attachments, WgpuBackend};
pub use self::shader::{BINDINGS_NAME, bindings};
pub use self::surface::WgpuSurface;
