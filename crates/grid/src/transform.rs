use std::ops::Mul;

use crate::trigonometry::sin_cos;
use crate::{WorldPoint, WorldRect, WorldVector};

/// A turn. Positive is counter-clockwise, since the world's y is up.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Angle(f32);

impl Angle {
    /// No turn.
    pub const ZERO: Self = Self(0.0);

    /// An angle in radians.
    pub const fn from_radians(radians: f32) -> Self {
        Self(radians)
    }

    /// An angle in degrees.
    pub const fn from_degrees(degrees: f32) -> Self {
        Self(degrees.to_radians())
    }

    /// The angle in radians.
    pub const fn radians(self) -> f32 {
        self.0
    }
}

/// An affine map of the plane: any mix of moving, turning, scaling, mirroring and shearing.
///
/// `a * b` applies `b` first, so `parent * child` places a child in its parent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// Where one unit to the right ends up.
    pub x_axis: WorldVector,
    /// Where one unit upward ends up.
    pub y_axis: WorldVector,
    /// Where the origin ends up.
    pub origin: WorldPoint,
}

impl Transform {
    /// Changes nothing.
    pub const IDENTITY: Self = Self::scale(1.0, 1.0);

    /// Moves the origin to `position`.
    #[inline]
    pub const fn translation(position: WorldPoint) -> Self {
        Self { origin: position, ..Self::IDENTITY }
    }

    /// Turns about the origin.
    #[inline]
    pub fn rotation(angle: Angle) -> Self {
        let (sin, cos) = sin_cos(angle.0);
        Self { x_axis: WorldVector::new(cos, sin), y_axis: WorldVector::new(-sin, cos), ..Self::IDENTITY }
    }

    /// Scales about the origin. A negative factor mirrors.
    #[inline]
    pub const fn scale(x: f32, y: f32) -> Self {
        Self { x_axis: WorldVector::new(x, 0.0), y_axis: WorldVector::new(0.0, y), origin: WorldPoint::ZERO }
    }

    /// Where a point ends up.
    #[inline]
    pub fn point(&self, point: WorldPoint) -> WorldPoint {
        self.origin + self.vector(point - WorldPoint::ZERO)
    }

    /// What a step becomes.
    #[inline]
    pub fn vector(&self, vector: WorldVector) -> WorldVector {
        self.x_axis * vector.x + self.y_axis * vector.y
    }

    /// The smallest upright rectangle that holds what `rect` becomes.
    pub fn bounds(&self, rect: WorldRect) -> WorldRect {
        // From the edges rather than the centre, so that a far edge costs a near one no precision.
        let ordered = |a: f32, b: f32| if a <= b { [a, b] } else { [b, a] };
        let reach = |axis: WorldVector, from: f32, to: f32| {
            let (x, y) = (ordered(axis.x * from, axis.x * to), ordered(axis.y * from, axis.y * to));
            [0, 1].map(|end| WorldVector::new(x[end], y[end]))
        };
        let (across, up) =
            (reach(self.x_axis, rect.min.x, rect.max.x), reach(self.y_axis, rect.min.y, rect.max.y));
        let [min, max] = [0, 1].map(|end| self.origin + (across[end] + up[end]));
        WorldRect { min, max }
    }

    /// The map that undoes this one, or `None` if this one flattens the plane.
    pub fn inverse(&self) -> Option<Self> {
        let (x, y) = (self.x_axis, self.y_axis);
        let determinant = x.x * y.y - x.y * y.x;
        let linear = Self {
            x_axis: WorldVector::new(y.y, -x.y) / determinant,
            y_axis: WorldVector::new(-y.x, x.x) / determinant,
            origin: WorldPoint::ZERO,
        };
        let origin = WorldPoint::ZERO + linear.vector(WorldPoint::ZERO - self.origin);
        determinant.is_normal().then_some(Self { origin, ..linear })
    }

    /// As a 4 x 4 matrix in column-major order, which leaves z alone.
    pub const fn to_matrix(&self) -> [f32; 16] {
        let Self { x_axis: x, y_axis: y, origin } = *self;
        [x.x, x.y, 0.0, 0.0, y.x, y.y, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, origin.x, origin.y, 0.0, 1.0]
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Mul for Transform {
    type Output = Self;

    #[inline]
    fn mul(self, first: Self) -> Self {
        Self {
            x_axis: self.vector(first.x_axis),
            y_axis: self.vector(first.y_axis),
            origin: self.point(first.origin),
        }
    }
}

impl From<WorldPoint> for Transform {
    #[inline]
    fn from(position: WorldPoint) -> Self {
        Self::translation(position)
    }
}
