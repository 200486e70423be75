use sprigg_grid::{PixelRect, PixelSize};

use crate::RenderError;

/// A rectangle of the output that draws may not leave. No camera or placement moves it.
///
/// [`Camera::scissor`](crate::Camera::scissor) makes one from a rectangle of the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scissor {
    /// Fractions of the output from its top left, within 0 to 1.
    start: [f64; 2],
    end: [f64; 2],
}

impl Scissor {
    /// A rectangle in logical units from the top left of a viewport of `[width, height]` such units.
    ///
    /// # Errors
    /// If a number is not finite, the corners are out of order, or the viewport is empty.
    pub fn new(top_left: [f32; 2], bottom_right: [f32; 2], viewport: [f32; 2]) -> Result<Self, RenderError> {
        if ![top_left, bottom_right, viewport].as_flattened().iter().all(|number| number.is_finite()) {
            return Err(RenderError::NotFinite);
        }
        if (0..2).any(|axis| top_left[axis] > bottom_right[axis] || viewport[axis] <= 0.0) {
            return Err(RenderError::BadGeometry("a scissor needs ordered edges and a viewport above zero"));
        }
        let fractions = |corner: [f32; 2]| {
            [0, 1].map(|axis| (f64::from(corner[axis]) / f64::from(viewport[axis])).clamp(0.0, 1.0))
        };
        Ok(Self { start: fractions(top_left), end: fractions(bottom_right) })
    }

    /// The pixels that it allows in an output of this size: scaled, then rounded outward. An empty
    /// rectangle stays empty.
    ///
    /// ```
    /// # use sprigg_grid::{PixelRect, PixelSize};
    /// # use sprigg_render::Scissor;
    /// let scissor = Scissor::new([1.0, -5.0], [3.0, 2.0], [10.0, 10.0])?;
    /// assert_eq!(scissor.pixels(PixelSize::new(15, 15)), PixelRect::new(1, 0, 4, 3));
    /// # Ok::<(), sprigg_render::RenderError>(())
    /// ```
    pub fn pixels(&self, output: PixelSize) -> PixelRect {
        // An edge on a whole pixel must not be pushed out by the error of dividing and multiplying.
        const SLACK: f64 = 1e-3;
        if (0..2).any(|axis| self.start[axis] >= self.end[axis]) {
            return PixelRect::default();
        }
        let sides = [output.width, output.height].map(f64::from);
        let [x, y] = [0, 1].map(|axis| (self.start[axis] * sides[axis] + SLACK).floor() as u32);
        let [right, bottom] = [0, 1].map(|axis| (self.end[axis] * sides[axis] - SLACK).ceil() as u32);
        PixelRect::new(x, y, right.saturating_sub(x), bottom.saturating_sub(y))
    }

    pub(super) fn within(self, outer: Self) -> Self {
        Self {
            start: [0, 1].map(|axis| self.start[axis].max(outer.start[axis])),
            end: [0, 1].map(|axis| self.end[axis].min(outer.end[axis])),
        }
    }
}
