//! The window behind `sprigg view`: a game's art as sprigg draws it, shown afresh on each save. It also edits
//! a tree's sprites, by changing its imports files. It uses only sprigg's public API.
//!
//! ```
//! use sprigg::grid::PixelSize;
//! use sprigg::soft::SoftBackend;
//! use sprigg_viewer::Viewer;
//!
//! # let graphics = concat!(env!("CARGO_MANIFEST_DIR"), "/../../graphics");
//! let viewer = Viewer::new(graphics).select("island:gardener");
//!
//! // Or `viewer.run(window)`, to use it.
//! let size = PixelSize::new(1280, 800);
//! let picture = viewer.picture(&mut SoftBackend::new(), size)?;
//! assert_eq!(picture.size(), size);
//! # Ok::<(), sprigg_viewer::ViewerError>(())
//! ```

mod bridge;
mod canvas;
mod editor;
mod error;
mod library;
mod panel;
mod panels;
mod session;
mod shell;
#[cfg(test)]
mod tests;
mod viewer;
mod widgets;
mod windowed;

pub use sprigg;

pub use error::ViewerError;
pub use viewer::Viewer;
