use std::fmt;
use std::time::Duration;

use sprigg_grid::{CellIndex, Pivot};

use crate::PictureIndex;

/// One of a sheet's [`Frame`]s, counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FrameIndex(pub u32);

/// In a sheet cut from a grid, a frame's index is its cell's.
impl From<CellIndex> for FrameIndex {
    #[inline]
    fn from(cell: CellIndex) -> Self {
        Self(cell.0)
    }
}

impl fmt::Display for FrameIndex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A picture and the point by which it is placed. Frames may share a picture.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// What it shows.
    pub picture: PictureIndex,
    /// Its pivot, in fractions of the picture's logical size.
    pub pivot: Pivot,
    /// How long it shows when the whole sheet or a tag is played. Other clips have their own times.
    pub duration: Option<Duration>,
    /// What the file called it, as a packer does each sprite.
    pub name: Option<String>,
    /// Labels that a player reports on entering it, such as `footstep`.
    pub marks: Vec<String>,
}

impl Frame {
    /// How long a frame shows when nothing says otherwise, as in Aseprite.
    pub const DEFAULT_DURATION: Duration = Duration::from_millis(100);

    /// An untimed frame.
    pub fn new(picture: PictureIndex, pivot: impl Into<Pivot>) -> Self {
        Self { picture, pivot: pivot.into(), duration: None, name: None, marks: Vec::new() }
    }

    /// The same frame with a duration.
    #[must_use]
    pub fn with_duration(self, duration: Duration) -> Self {
        Self { duration: Some(duration), ..self }
    }
}
