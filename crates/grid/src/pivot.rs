use crate::{PixelSize, WorldPoint, WorldRect};

/// The point of a frame that lands on its position, and about which it turns and scales.
///
/// Measured in fractions of the frame from its top left, so `(0.5, 1.0)` is the middle of the
/// bottom edge. It may lie outside the frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pivot {
    /// 0 at the left edge, 1 at the right.
    pub x: f32,
    /// 0 at the top edge, 1 at the bottom.
    pub y: f32,
}

impl Pivot {
    /// A pivot anywhere. For the usual nine, convert an [`Anchor`].
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// Where a frame of this size lies when its pivot is at the origin, with y up.
    ///
    /// ```
    /// # use sprigg_grid::{Pivot, PixelSize, WorldPoint};
    /// let bounds = Pivot::new(0.25, 1.0).bounds(PixelSize::new(16, 32));
    /// assert_eq!(bounds.min, WorldPoint::new(-4.0, 0.0));
    /// assert_eq!(bounds.max, WorldPoint::new(12.0, 32.0));
    /// ```
    pub fn bounds(self, size: PixelSize) -> WorldRect {
        let (width, height) = (size.width as f32, size.height as f32);
        WorldRect {
            min: WorldPoint::new(-self.x * width, (self.y - 1.0) * height),
            max: WorldPoint::new((1.0 - self.x) * width, self.y * height),
        }
    }
}

/// The centre.
impl Default for Pivot {
    fn default() -> Self {
        Anchor::Center.into()
    }
}

/// The nine usual pivots, by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Anchor {
    /// `(0, 0)`
    TopLeft,
    /// `(0.5, 0)`
    TopCenter,
    /// `(1, 0)`
    TopRight,
    /// `(0, 0.5)`
    CenterLeft,
    /// `(0.5, 0.5)`
    Center,
    /// `(1, 0.5)`
    CenterRight,
    /// `(0, 1)`
    BottomLeft,
    /// `(0.5, 1)`: a character's feet.
    BottomCenter,
    /// `(1, 1)`
    BottomRight,
}

impl From<Anchor> for Pivot {
    fn from(anchor: Anchor) -> Self {
        let (row, column) = (anchor as u8 / 3, anchor as u8 % 3);
        Self::new(f32::from(column) / 2.0, f32::from(row) / 2.0)
    }
}
