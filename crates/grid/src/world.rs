use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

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
