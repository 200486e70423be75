//! How images are sampled, as plain data. Never knows a graphics API.
//!
//! ```
//! use sprigg_material::{Filter, Sampling, Wrap};
//!
//! let mut wallpaper = Sampling::CRISP;
//! wallpaper.wrap_u = Wrap::Repeat;
//! assert_eq!(wallpaper.magnification, Filter::Nearest);
//! ```

mod keyword;
mod sampling;

pub use sampling::{Anisotropy, Filter, Mipmaps, Sampling, Wrap};
