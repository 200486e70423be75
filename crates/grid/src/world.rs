use std::ops::{Add, AddAssign, Div, Mul, MulAssign, Neg, Sub, SubAssign};

use crate::{Angle, Transform};

/// A place in the world. Y grows upward, and a unit is one image pixel at scale 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WorldPoint {
    /// Grows to the right.
    pub x: f32,
    /// Grows upward.
    pub y: f32,
}

impl WorldPoint {
    /// The origin.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// A point from its coordinates.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// How far it is to another.
    pub fn distance(self, other: Self) -> f32 {
        (other - self).length()
    }

    /// The point that is this `share` of the way to another.
    #[must_use]
    pub fn lerp(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }

    /// Where it gets to by going towards `target`, but no further than `step`.
    #[must_use]
    pub fn moved_towards(self, target: Self, step: f32) -> Self {
        if self.distance(target) <= step { target } else { self + (target - self).normalized() * step }
    }

    /// The nearest whole pixel.
    #[must_use]
    pub const fn round(self) -> Self {
        Self::new(self.x.round(), self.y.round())
    }

    /// The step from the origin to it.
    pub const fn to_vector(self) -> WorldVector {
        WorldVector::new(self.x, self.y)
    }
}

/// A step in the world: the difference of two [`WorldPoint`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WorldVector {
    /// Positive to the right.
    pub x: f32,
    /// Positive upward.
    pub y: f32,
}

impl WorldVector {
    /// No step.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// A step from its components.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The distance covered.
    pub fn length(self) -> f32 {
        self.x.hypot(self.y)
    }

    /// A step of length 1 at this angle from the right, anticlockwise.
    pub fn from_angle(angle: Angle) -> Self {
        Transform::rotation(angle).x_axis
    }

    /// Its angle from the right, anticlockwise, within a half turn either way.
    pub fn angle(self) -> Angle {
        Angle::from_radians(self.y.atan2(self.x))
    }

    /// The dot product.
    pub const fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// The cross product, which is positive if `other` lies to its left.
    pub const fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    /// The same way with length 1. No step stays no step.
    ///
    /// ```
    /// # use sprigg_grid::WorldVector;
    /// assert_eq!(WorldVector::new(3.0, -4.0).normalized(), WorldVector::new(0.6, -0.8));
    /// assert_eq!(WorldVector::ZERO.normalized(), WorldVector::ZERO);
    /// assert_eq!(WorldVector::new(30.0, 40.0).limited(10.0), WorldVector::new(6.0, 8.0));
    /// ```
    #[must_use]
    pub fn normalized(self) -> Self {
        if self == Self::ZERO { self } else { self / self.length() }
    }

    /// The same way, and no longer than `length`.
    #[must_use]
    pub fn limited(self, length: f32) -> Self {
        if self.length() > length { self.normalized() * length } else { self }
    }

    /// Turned a quarter anticlockwise.
    #[must_use]
    pub const fn perpendicular(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// Turned anticlockwise.
    #[must_use]
    pub fn rotated(self, angle: Angle) -> Self {
        Transform::rotation(angle).vector(self)
    }

    /// The step that is this `share` of the way to another.
    #[must_use]
    pub fn lerp(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }
}

/// An upright rectangle in the world.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WorldRect {
    /// The bottom-left corner.
    pub min: WorldPoint,
    /// The top-right corner.
    pub max: WorldPoint,
}

impl WorldRect {
    /// A rectangle from its bottom-left corner and its sides.
    pub const fn new(left: f32, bottom: f32, width: f32, height: f32) -> Self {
        Self { min: WorldPoint::new(left, bottom), max: WorldPoint::new(left + width, bottom + height) }
    }

    /// A rectangle from its middle and its sides.
    pub fn from_center(center: WorldPoint, size: WorldVector) -> Self {
        Self { min: center - size / 2.0, max: center + size / 2.0 }
    }

    /// The least rectangle that holds two points.
    pub const fn between(a: WorldPoint, b: WorldPoint) -> Self {
        Self {
            min: WorldPoint::new(a.x.min(b.x), a.y.min(b.y)),
            max: WorldPoint::new(a.x.max(b.x), a.y.max(b.y)),
        }
    }

    /// The least rectangle that holds both.
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        Self { min: Self::between(self.min, other.min).min, max: Self::between(self.max, other.max).max }
    }

    /// What the two share, if they [overlap](Self::overlaps).
    ///
    /// ```
    /// # use sprigg_grid::{WorldRect, WorldVector};
    /// let unit = WorldRect::new(0.0, 0.0, 1.0, 1.0);
    /// let moved = unit + WorldVector::new(0.5, 0.0);
    /// assert_eq!(unit.intersection(moved), Some(WorldRect::new(0.5, 0.0, 0.5, 1.0)));
    /// assert_eq!(unit.union(moved).grown(1.0), WorldRect::new(-1.0, -1.0, 3.5, 3.0));
    /// ```
    pub fn intersection(self, other: Self) -> Option<Self> {
        self.overlaps(other).then(|| Self {
            min: Self::between(self.min, other.min).max,
            max: Self::between(self.max, other.max).min,
        })
    }

    /// With `margin` more on each side. A negative one shrinks it.
    #[must_use]
    pub fn grown(self, margin: f32) -> Self {
        let margin = WorldVector::new(margin, margin);
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The point of it, edges included, that is nearest to `point`.
    pub const fn nearest(self, point: WorldPoint) -> WorldPoint {
        WorldPoint::new(point.x.min(self.max.x).max(self.min.x), point.y.min(self.max.y).max(self.min.y))
    }

    /// Anticlockwise from the bottom left.
    pub const fn corners(self) -> [WorldPoint; 4] {
        [self.min, WorldPoint::new(self.max.x, self.min.y), self.max, WorldPoint::new(self.min.x, self.max.y)]
    }

    /// The width and height.
    pub fn size(self) -> WorldVector {
        self.max - self.min
    }

    /// The middle.
    pub fn center(self) -> WorldPoint {
        self.min + self.size() / 2.0
    }

    /// Whether the two share any area. Touching along an edge does not count.
    ///
    /// ```
    /// # use sprigg_grid::WorldRect;
    /// let unit = WorldRect::new(0.0, 0.0, 1.0, 1.0);
    /// assert!(unit.overlaps(WorldRect::new(0.5, -3.0, 9.0, 3.5)));
    /// assert!(!unit.overlaps(WorldRect::new(1.0, 0.0, 1.0, 1.0)));
    /// ```
    pub fn overlaps(self, other: Self) -> bool {
        // Not `max` and `min`, which pass over a not-a-number and would make it overlap everything.
        let before = |min: WorldPoint, max: WorldPoint| min.x < max.x && min.y < max.y;
        [self.min, other.min].into_iter().all(|min| before(min, self.max) && before(min, other.max))
    }

    /// Whether `point` is inside. The left and bottom edges count; the right and top do not.
    pub fn contains(self, point: WorldPoint) -> bool {
        (self.min.x..self.max.x).contains(&point.x) && (self.min.y..self.max.y).contains(&point.y)
    }
}

impl Sub for WorldPoint {
    type Output = WorldVector;

    #[inline]
    fn sub(self, other: Self) -> WorldVector {
        WorldVector::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for WorldVector {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Div<f32> for WorldVector {
    type Output = Self;

    #[inline]
    fn div(self, divisor: f32) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}

impl MulAssign<f32> for WorldVector {
    #[inline]
    fn mul_assign(&mut self, factor: f32) {
        *self = *self * factor;
    }
}

impl Add<WorldVector> for WorldRect {
    type Output = Self;

    #[inline]
    fn add(self, step: WorldVector) -> Self {
        Self { min: self.min + step, max: self.max + step }
    }
}

impl Sub<WorldVector> for WorldRect {
    type Output = Self;

    #[inline]
    fn sub(self, step: WorldVector) -> Self {
        Self { min: self.min - step, max: self.max - step }
    }
}

impl Neg for WorldVector {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

/// What points and vectors share: a vector moves either, and both convert to and from `[x, y]`.
macro_rules! planar {
    ($($type:ty),*) => {$(
        impl Add<WorldVector> for $type {
            type Output = Self;

            #[inline]
            fn add(self, step: WorldVector) -> Self {
                Self::new(self.x + step.x, self.y + step.y)
            }
        }

        impl Sub<WorldVector> for $type {
            type Output = Self;

            #[inline]
            fn sub(self, step: WorldVector) -> Self {
                Self::new(self.x - step.x, self.y - step.y)
            }
        }

        impl AddAssign<WorldVector> for $type {
            #[inline]
            fn add_assign(&mut self, step: WorldVector) {
                *self = *self + step;
            }
        }

        impl SubAssign<WorldVector> for $type {
            #[inline]
            fn sub_assign(&mut self, step: WorldVector) {
                *self = *self - step;
            }
        }

        impl From<[f32; 2]> for $type {
            #[inline]
            fn from([x, y]: [f32; 2]) -> Self {
                Self::new(x, y)
            }
        }

        impl From<$type> for [f32; 2] {
            #[inline]
            fn from(value: $type) -> Self {
                [value.x, value.y]
            }
        }
    )*};
}

planar!(WorldPoint, WorldVector);
