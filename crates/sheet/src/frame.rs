use std::fmt;
use std::time::Duration;

use sprigg_animation::Shift;
use sprigg_grid::{CellIndex, Pivot, PixelSize};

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
    /// How far its picture moves on from the previous frame's. Nothing applies this but a
    /// [gait](crate::Sheet::gait), and it never moves an entity.
    pub motion: Shift,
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
        Self {
            picture,
            pivot: pivot.into(),
            duration: None,
            motion: Shift::ZERO,
            name: None,
            marks: Vec::new(),
        }
    }

    /// The pivot as an *offset*: how far the bottom centre of a picture of this logical size lies
    /// from its position, to the nearest pixel. The centre of an odd width is rounded down.
    pub fn offset(&self, size: PixelSize) -> Shift {
        let along = |root: u32, side: u32, pivot: f32| {
            (f64::from(root) - f64::from(pivot) * f64::from(side)).round() as i32
        };
        Shift::new(
            along(size.width / 2, size.width, self.pivot.x),
            along(size.height, size.height, self.pivot.y),
        )
    }

    /// Sets the pivot from an [offset](Self::offset). The motion stays as it is.
    pub fn set_offset(&mut self, size: PixelSize, offset: Shift) {
        let along = |root: u32, side: u32, offset: i32| {
            ((f64::from(root) - f64::from(offset)) / f64::from(side)) as f32
        };
        self.pivot = Pivot::new(
            along(size.width / 2, size.width, offset.x),
            along(size.height, size.height, offset.y),
        );
    }

    /// The same frame with a duration.
    #[must_use]
    pub fn with_duration(self, duration: Duration) -> Self {
        Self { duration: Some(duration), ..self }
    }
}
