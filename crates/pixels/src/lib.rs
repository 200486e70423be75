//! Colours and images in memory. Never knows a file format, an atlas or a GPU.
//!
//! ```
//! use sprigg_grid::{PixelPoint, PixelSize};
//! use sprigg_pixels::{Color, Image};
//!
//! let mut dot = Image::from_fn(PixelSize::new(3, 3), |at| match (at.x, at.y) {
//!     (1, 1) => Color::rgb(255, 0, 0),
//!     _ => Color::CLEAR,
//! });
//!
//! // Clear pixels take their neighbours' colour, so linear filtering leaves no dark rim.
//! dot.spread_color();
//! assert_eq!(dot.get(PixelPoint::ZERO), Some(Color::rgba(255, 0, 0, 0)));
//! ```

mod bevel;
mod blend;
mod color;
mod coloring;
mod drawing;
mod image;
mod mask;
mod platform;
mod silhouette;
mod spread;
mod trim;

// The crates whose types appear in this API, so that one dependency is enough.
pub use sprigg_grid as grid;

pub use blend::LayerBlend;
pub use color::Color;
pub use coloring::{ByteOrder, Coloring, Ink, PixelAspect, PixelEncoding};
pub use drawing::{Drawing, DrawingError, DrawingFrame, DrawingLayer, LayerAt};
pub use image::Image;
pub use mask::HitMask;
pub use platform::{Platform, PlatformError, PlatformMode};
pub use silhouette::{Silhouette, SilhouetteOptions};
