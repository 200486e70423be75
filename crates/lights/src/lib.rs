//! Lights and shadows as plain values. A [`Lighting`] holds the lights of a scene, and an [`Occluder`] is whatever stands
//! in their way. Never knows a renderer or a file, so a server can ask what a guard sees.
//!
//! ```
//! use sprigg_grid::{PixelSize, Walls, WorldPoint};
//! use sprigg_lights::{Light, Lighting, Occluder};
//! use sprigg_pixels::Color;
//!
//! let wall = Walls::new(PixelSize::new(16, 16), |cell| cell.column == 2);
//! let (torch, thief) = (WorldPoint::new(8.0, -8.0), WorldPoint::new(56.0, -8.0));
//! let mut lighting = Lighting::new();
//! lighting.add(&Light::point(Color::rgb(255, 200, 120), 96.0), torch);
//!
//! assert!(lighting.brightness_at(thief, &()) > 0.4);
//! assert_eq!(lighting.brightness_at(thief, &wall), 0.0);
//! assert!(!wall.sees(torch, thief));
//! ```

mod beam;
mod cells;
mod light;
mod lighting;
mod map;
mod occluder;
mod outlines;
mod picture;
mod table;

// The crates whose types appear in this API, so that one dependency is enough.
pub use sprigg_grid as grid;
pub use sprigg_pixels as pixels;
pub use sprigg_sheet as sheet;
pub use sprigg_tilemap as tilemap;

pub use light::{Light, LightKind};
pub use lighting::{Lamp, Lighting};
pub use occluder::{Edge, Moved, Occluder};
pub use outlines::Outlines;
pub use picture::LightPicture;
pub use sprigg_sheet::settings::{SettingError, Settings};
#[doc(hidden)]
pub use table::Table;
