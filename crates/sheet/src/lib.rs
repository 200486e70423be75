//! Sprite sheets as plain data, and their playback. Never knows which tool made a sheet, and holds no pixels.
//!
//! ```
//! use std::time::Duration;
//! use sprigg_grid::{Anchor, Grid, PixelSize, WorldPoint, WorldRect};
//! use sprigg_sheet::{CanvasRect, FrameIndex, Player, Sheet, Slice, SliceKey, Tag};
//!
//! let image = PixelSize::new(64, 16);
//! let grid = Grid::builder(PixelSize::new(16, 16)).fill(image, 0).build()?;
//! let mut builder = Sheet::from_grid(image, grid, Anchor::BottomCenter);
//! builder.add_tag(Tag::new("swing", FrameIndex(1)..=FrameIndex(3)));
//! builder.add_slice(Slice::new("blade", [SliceKey::new(FrameIndex(2), CanvasRect::new(12, 4, 4, 2))]));
//! let sheet = builder.build()?;
//!
//! let mut player = Player::new(&sheet, "swing")?;
//! player.advance(&sheet, Duration::from_millis(150));
//! assert_eq!(player.frame(), FrameIndex(2));
//!
//! let blade = sheet.slice_bounds("blade", player.frame(), WorldPoint::new(100.0, 0.0));
//! assert_eq!(blade, Some(WorldRect::new(104.0, 10.0, 4.0, 2.0)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Picture`] is a rectangle of a page. A [`Frame`] is a picture with a pivot. A [`Clip`] is
//! frames in time, under a name and perhaps a facing; a [`Tag`] is one way to make one. A [`Slice`]
//! is a named rectangle that moves from frame to frame. A [`Sheet`] holds them all, and a
//! [`Player`] is one entity's place in it.
//!
//! The feature `serde` makes [`SavedPlayer`] serialisable, and lets properties be read into a struct.

mod builder;
mod check;
mod clip;
#[cfg(feature = "serde")]
mod deserialize;
mod direction;
mod frame;
mod id;
mod notes;
mod options;
mod page;
mod picture;
mod player;
mod registry;
mod rework;
pub mod settings;
mod shape;
mod sheet;
mod slice;
mod tag;
mod user_data;
mod values;

// The crates whose types appear in this API, so that one dependency is enough.
pub use sprigg_animation as animation;
pub use sprigg_grid as grid;
pub use sprigg_pixels as pixels;

pub use builder::SheetBuilder;
pub use check::SheetError;
pub use clip::{Clip, ClipError, ClipRef};
pub use direction::DirectionIndex;
pub use frame::{Frame, FrameIndex};
pub use id::{ClipId, SliceId};
pub use notes::{ClipNote, FacingNote, FrameNote, Frames, KeyNote, StepNote};
pub use options::{GridOptions, SheetOption, SheetOptions};
pub use page::PageBinding;
pub use picture::{Picture, PictureIndex};
pub use player::{PlayEvent, PlayEvents, PlayStatus, Player, SavedPlayer};
pub use registry::{Registry, SheetId};
pub use sheet::Sheet;
pub use slice::{CanvasPoint, CanvasRect, Slice, SliceKey};
pub use sprigg_grid::PageIndex;
pub use tag::{PlayOrder, Tag};
pub use user_data::{Property, UserData};
pub use values::{FromProperty, PropertyError, PropertyValues};
