//! Walking by distance rather than by time, so that feet do not slide.

use std::ops::{Add, Sub};
use std::sync::Arc;

use crate::TimelineError;

/// A step in whole pixels, with y down as in images. Arithmetic saturates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Shift {
    /// Pixels to the right.
    pub x: i32,
    /// Pixels down.
    pub y: i32,
}

impl Shift {
    /// No step.
    pub const ZERO: Self = Self::new(0, 0);

    /// A step from its components.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The nearest step to `[x, y]` in a world whose y is up.
    pub fn from_world(vector: impl Into<[f32; 2]>) -> Self {
        let [x, y] = vector.into();
        Self::new(x.round() as i32, (-y).round() as i32)
    }

    /// As `[x, y]` in a world whose y is up.
    pub fn to_world<V: From<[f32; 2]>>(self) -> V {
        [self.x as f32, -(self.y as f32)].into()
    }

    fn dot(self, other: Self) -> i128 {
        i128::from(self.x) * i128::from(other.x) + i128::from(self.y) * i128::from(other.y)
    }

    /// Times `numerator / denominator`, with halves rounded away from zero.
    fn scaled(self, numerator: i128, denominator: i128) -> Self {
        let [x, y] = [self.x, self.y].map(|along| {
            let product = i128::from(along) * numerator;
            ((2 * product + product.signum() * denominator) / (2 * denominator))
                .clamp(i32::MIN.into(), i32::MAX.into()) as i32
        });
        Self::new(x, y)
    }
}

impl Add for Shift {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x.saturating_add(other.x), self.y.saturating_add(other.y))
    }
}

impl Sub for Shift {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x.saturating_sub(other.x), self.y.saturating_sub(other.y))
    }
}

/// A cycle of frames, each with the ground that its picture covers. Clones share their steps.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Gait<F> {
    /// Each frame, and the sum of the motions up to its own.
    steps: Arc<[(F, Shift)]>,
}

impl<F: Copy> Gait<F> {
    /// Takes each frame with its motion from the one before.
    ///
    /// # Errors
    /// If there are no frames.
    pub fn new(steps: impl IntoIterator<Item = (F, Shift)>) -> Result<Self, TimelineError> {
        let steps = steps.into_iter().scan(Shift::ZERO, |sum, (frame, motion)| {
            *sum = *sum + motion;
            Some((frame, *sum))
        });
        Some(Self { steps: steps.collect() })
            .filter(|gait| !gait.steps.is_empty())
            .ok_or(TimelineError::Empty)
    }

    /// The ground that one whole cycle covers.
    pub fn stride(&self) -> Shift {
        self.steps[self.steps.len() - 1].1
    }

    /// How far the picture has moved by a step, counted from 0. For an action that plays by time,
    /// such as a lunge, add this to where the entity is drawn.
    pub fn reached(&self, index: usize) -> Option<Shift> {
        self.steps.get(index).map(|&(_, sum)| sum)
    }
}

/// One entity's place in its [`Gait`], during one move. Make a new one whenever a move starts.
///
/// It only says what to draw and where. It never moves the entity.
///
/// ```
/// use sprigg_animation::{Gait, Shift, Walk};
///
/// let gait = Gait::new([4, 6, 2, 8].into_iter().enumerate().map(|(frame, x)| (frame, Shift::new(x, 0)))).unwrap();
/// let mut walk = Walk::new();
/// walk.step(&gait, Shift::ZERO);
///
/// // The entity glides from 21 to 26, and its picture stays planted at 24.
/// for x in 21..=26 {
///     let footing = walk.step(&gait, Shift::new(x, 0));
///     assert_eq!((footing.frame, x + footing.offset.x), (0, 24));
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Walk {
    /// Where the current gait's cycles are counted from.
    anchor: Shift,
    /// That gait's stride.
    stride: Shift,
}

/// What to draw for a [`Walk`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Footing<F> {
    /// The frame whose feet are nearest to where the entity is.
    pub frame: F,
    /// What to add to the entity's position when drawing it.
    pub offset: Shift,
    /// How far through the cycle the entity is, from 0 up to 1.
    pub phase: f32,
}

impl Walk {
    /// A move that has not begun. Its cycles are counted from its first [`step`](Self::step).
    pub const fn new() -> Self {
        Self { anchor: Shift::ZERO, stride: Shift::ZERO }
    }

    /// Chooses the frame for an entity that has come `moved` since the move began.
    ///
    /// Give it another gait at any time, as for a turn or a run, and the phase carries over. A gait
    /// that covers no ground shows its first frame, in place.
    pub fn step<F: Copy>(&mut self, gait: &Gait<F>, moved: Shift) -> Footing<F> {
        let stride = gait.stride();
        if stride != self.stride {
            let done =
                self.progress(moved).map_or(Shift::ZERO, |(_, along, length)| stride.scaled(along, length));
            *self = Self { anchor: moved - done, stride };
        }
        let (mut frame, mut reached) = gait.steps[0];
        let Some((cycles, along, length)) = self.progress(moved) else {
            return Footing { frame, offset: Shift::ZERO, phase: 0.0 };
        };
        if let Some(&nearest) = gait.steps.iter().min_by_key(|(_, sum)| (sum.dot(stride) - along).abs()) {
            (frame, reached) = nearest;
        }
        let offset = self.anchor - moved + stride.scaled(cycles, 1) + reached;
        Footing { frame, offset, phase: (along as f64 / length as f64) as f32 }
    }

    /// Whole cycles so far, then the rest of the way and one cycle, both projected on the stride.
    fn progress(self, moved: Shift) -> Option<(i128, i128, i128)> {
        let (length, distance) = (self.stride.dot(self.stride), (moved - self.anchor).dot(self.stride));
        Some((distance.checked_div_euclid(length)?, distance.rem_euclid(length), length))
    }
}
