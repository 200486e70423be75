//! Particles as plain values. An [`Emitter`] says what they do, and [`Particles`] runs one on your clock. Never knows a
//! renderer or a file.
//!
//! ```
//! use std::time::Duration;
//! use sprigg_grid::WorldPoint;
//! use sprigg_particles::{Particles, Preset};
//!
//! let mut emitter = Preset::Fire.emitter();
//! emitter.rate = 30.0;
//! let mut fire = Particles::new(emitter, WorldPoint::new(160.0, 40.0), 7)?;
//! fire.advance(Duration::from_millis(500));
//! assert!(fire.iter().all(|flame| flame.placed.origin.y > 35.0));
//! # Ok::<(), sprigg_particles::SettingError>(())
//! ```
//!
//! A particle's whole life follows from the seed and its number, so none is stored unless it can bounce. The same seed gives
//! the same particles however time is split between frames.

mod bouncing;
mod emissions;
mod emitter;
mod flight;
mod presets;
mod recipe;
mod settings;
mod system;

// The crates whose types appear in this API, so that one dependency is enough.
pub use sprigg_grid as grid;
pub use sprigg_material as material;
pub use sprigg_pixels as pixels;
pub use sprigg_sheet as sheet;

pub use emissions::Emissions;
pub use emitter::{Area, Dot, Emitter};
pub use presets::Preset;
pub use recipe::Particle;
#[doc(hidden)]
pub use recipe::{Recipe, Wave};
pub use sprigg_grid::Walls;
pub use sprigg_sheet::settings::{Burst, SettingError, Settings, Spread};
pub use system::Particles;
