//! Packs pictures into pages. Never knows a file, a sheet or a GPU.
//!
//! [`pack`] lays out a whole set at once, on pages as small as it can find. The result depends on
//! the set alone: the same items in any order, on any machine, give the same bytes. A [`LiveAtlas`]
//! takes and gives back pictures one at a time. Both repeat each picture's edge into a border, so
//! that filtering never reaches a neighbour.
//!
//! ```
//! use sprigg_atlas::{Item, AtlasOptions, pack};
//! use sprigg_grid::{PixelRect, PixelSize};
//! use sprigg_pixels::{Color, Image};
//!
//! // Three frames side by side, each with a 4 x 6 figure, a step further right each time.
//! let strip = Image::from_fn(PixelSize::new(48, 16), |at| match (at.x % 17, at.y) {
//!     (2..6, 10..16) => Color::rgb(200, 80, 40),
//!     _ => Color::CLEAR,
//! });
//! let frames = [0, 16, 32].map(|x| Item::region(&strip, PixelRect::new(x, 0, 16, 16)).trim(true));
//!
//! // Once trimmed they are equal, so one copy is stored, in a border of one pixel.
//! let atlas = pack(&frames, &AtlasOptions::new())?;
//! assert_eq!(atlas.pages()[0].image().size(), PixelSize::new(6, 8));
//! assert_eq!(atlas.locations()[2].rect(), PixelRect::new(1, 1, 4, 6));
//! assert_eq!(atlas.locations()[2].content(), PixelRect::new(4, 10, 4, 6));
//! # Ok::<(), sprigg_atlas::AtlasError>(())
//! ```

mod atlas;
mod class;
mod cutout;
mod error;
mod item;
mod layout;
mod live;
mod location;
mod options;
mod pack;
mod paging;
mod plan;
mod shortlist;
mod shrink;
mod space;

// The crates whose types appear in this API, so that one dependency is enough.
pub use sprigg_grid as grid;
pub use sprigg_pixels as pixels;

pub use atlas::{Atlas, Page};
pub use class::AtlasClass;
pub use error::AtlasError;
pub use item::Item;
pub use live::{Added, EntryId, LiveAtlas, Removed};
pub use location::Location;
pub use options::{AtlasOptions, Oversize};
pub use pack::{Progress, pack, pack_with_progress};
#[doc(hidden)]
pub use plan::{Measured, PagePlan, Planner};
