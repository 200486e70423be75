use sprigg_grid::{Angle, Transform, WorldPoint};
use sprigg_pixels::Color;

/// Where and how one thing is drawn. A bare [`WorldPoint`] or [`Transform`] converts to one.
///
/// The pivot lands on the position. About the pivot, the picture is scaled and flipped along its
/// own axes and then turned, in whatever order the methods are called.
///
/// ```
/// use sprigg_grid::WorldPoint;
/// use sprigg_render::Placement;
///
/// let feet = WorldPoint::new(40.0, 8.0);
/// let giant = Placement::at(feet).scale(3.0).flip_x(true);
/// assert_eq!(giant.transform().origin, feet);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Placement {
    transform: Transform,
    pub(crate) tint: Color,
    pub(crate) value: [f32; 4],
}

impl Placement {
    /// Upright, unscaled and untinted, with the pivot at `position`.
    #[inline]
    pub fn at(position: impl Into<WorldPoint>) -> Self {
        Transform::translation(position.into()).into()
    }

    /// Turns counter-clockwise about the pivot.
    #[inline]
    pub fn rotate(mut self, angle: Angle) -> Self {
        let turn = Transform::rotation(angle);
        let Transform { x_axis, y_axis, .. } = &mut self.transform;
        // Usually this is known as it compiles, which may not itself drop a product with 0 or 1.
        (*x_axis, *y_axis) = if (*x_axis, *y_axis) == (Transform::IDENTITY.x_axis, Transform::IDENTITY.y_axis)
        {
            (turn.x_axis, turn.y_axis)
        } else {
            (turn.vector(*x_axis), turn.vector(*y_axis))
        };
        self
    }

    /// Scales both axes about the pivot.
    #[inline]
    pub fn scale(self, factor: f32) -> Self {
        self.scale_xy(factor, factor)
    }

    /// Scales the picture's own width and height about the pivot.
    #[inline]
    pub fn scale_xy(mut self, x: f32, y: f32) -> Self {
        self.transform.x_axis *= x;
        self.transform.y_axis *= y;
        self
    }

    /// Swaps left and right about the pivot, if `flip` is true.
    #[inline]
    pub fn flip_x(self, flip: bool) -> Self {
        self.scale_xy(if flip { -1.0 } else { 1.0 }, 1.0)
    }

    /// Swaps top and bottom about the pivot, if `flip` is true.
    #[inline]
    pub fn flip_y(self, flip: bool) -> Self {
        self.scale_xy(1.0, if flip { -1.0 } else { 1.0 })
    }

    /// Sets the colour that multiplies every texel. Its alpha fades the picture.
    ///
    /// A custom material gets it as its vertex colour or, if it has none, gets only the alpha.
    #[inline]
    pub const fn tint(mut self, tint: Color) -> Self {
        self.tint = tint;
        self
    }

    /// Sets the four numbers that an [`Effect`](crate::Effect) gets for this draw. They start at zero.
    #[inline]
    pub const fn value(mut self, value: [f32; 4]) -> Self {
        self.value = value;
        self
    }

    /// Uses this point of the picture, in pixels from its pivot with y up, as the pivot for this draw.
    /// Call it after turning, scaling and flipping.
    ///
    /// With [`Sheet::slice_point`](sprigg_sheet::Sheet::slice_point) at the origin, one entity can follow
    /// a slice that the sheet's own pivots do not.
    #[inline]
    pub fn about(self, point: WorldPoint) -> Self {
        self.shifted(WorldPoint::new(-point.x, -point.y))
    }

    /// The same placement, moved to a point of the picture's own space.
    #[inline]
    pub(crate) fn shifted(mut self, to: WorldPoint) -> Self {
        self.transform.origin = self.transform.point(to);
        self
    }

    #[cfg(feature = "text")]
    pub(crate) const fn moved_to(mut self, position: WorldPoint) -> Self {
        self.transform.origin = position;
        self
    }

    /// The map from the picture's own space, in pixels from its pivot, to the world.
    #[inline]
    pub const fn transform(&self) -> Transform {
        self.transform
    }
}

impl From<Transform> for Placement {
    #[inline]
    fn from(transform: Transform) -> Self {
        Self { transform, tint: Color::WHITE, value: [0.0; 4] }
    }
}

impl From<WorldPoint> for Placement {
    #[inline]
    fn from(position: WorldPoint) -> Self {
        Self::at(position)
    }
}

impl From<Placement> for Transform {
    #[inline]
    fn from(placement: Placement) -> Self {
        placement.transform
    }
}
