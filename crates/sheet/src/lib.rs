//! Sprite sheets as plain data. Never knows which tool made one, and holds no pixels.
//!
//! ```
//! use std::time::Duration;
//! use sprigg_animation::{Repeat, Step, Timeline};
//! use sprigg_grid::{Anchor, Grid, PixelSize};
//! use sprigg_sheet::{Clip, FrameIndex, Sheet};
//!
//! let grid = Grid::builder(PixelSize::new(16, 16)).rows(2).columns(2).build()?;
//! let steps = [2, 3].map(|frame| Step::new(FrameIndex(frame), Duration::from_millis(150)));
//!
//! let mut builder = Sheet::from_grid(grid.extent(), grid, Anchor::BottomCenter);
//! builder.add_clip(Clip::new("walk", Timeline::new(steps, Repeat::Forever)?).with_facing("east"));
//! let sheet = builder.build()?;
//!
//! let mut walk = sheet.clip_facing("walk", "east")?.cursor();
//! walk.advance(Duration::from_millis(200));
//! assert_eq!(walk.frame(), FrameIndex(3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Picture`] is a rectangle of a page. A [`Frame`] is a picture with a pivot. A [`Clip`] is
//! frames in time, under a name and perhaps a facing. A [`Sheet`] holds all three.

mod builder;
mod clip;
mod frame;
mod picture;
mod sheet;

pub use builder::{SheetBuilder, SheetError};
pub use clip::{Clip, ClipError};
pub use frame::{Frame, FrameIndex};
pub use picture::{PageIndex, Picture, PictureIndex};
pub use sheet::Sheet;
