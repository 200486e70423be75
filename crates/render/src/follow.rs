//! Moving a camera after something.

use std::time::Duration;

use sprigg_grid::{Angle, WorldPoint, WorldRect, WorldVector};

use crate::Camera;

/// Keeps a [`Camera`] on a target. It has no clock of its own, so it pauses and replays with the game.
///
/// ```
/// use std::time::Duration;
/// use sprigg_grid::{PixelSize, WorldPoint, WorldRect};
/// use sprigg_render::{Camera, Follower};
///
/// let mut camera = Camera::new(PixelSize::new(320, 180));
/// let mut follower = Follower::new(WorldPoint::new(200.0, 0.0)).dead_zone([40.0, 30.0]);
/// follower.bounds = Some(WorldRect::new(0.0, 0.0, 2000.0, 500.0));
/// follower.update(&mut camera, WorldPoint::new(250.0, 0.0), Duration::from_millis(16));
/// assert_eq!(camera.center, WorldPoint::new(230.0, 90.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Follower {
    /// Where it looks, apart from any shake. Set it to cut to another place.
    pub center: WorldPoint,
    /// The size of the box around `center` in which the target moves freely.
    pub dead_zone: WorldVector,
    /// How long it takes to close half the distance. With zero it is never behind.
    pub lag: Duration,
    /// What the view stays inside, such as a map's bounds. A view that is too large is centred on it.
    pub bounds: Option<WorldRect>,
    shake: Shake,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Shake {
    reach: f32,
    length: Duration,
    age: Duration,
}

impl Shake {
    fn strength(self) -> f32 {
        if self.age < self.length { self.reach * (1.0 - self.age.div_duration_f32(self.length)) } else { 0.0 }
    }

    /// Two circles at unrelated rates, so that it neither repeats nor jumps.
    fn offset(self) -> WorldVector {
        let circle = |per_second: f64| {
            WorldVector::from_angle(Angle::from_degrees(
                (self.age.as_secs_f64() * per_second).fract() as f32 * 360.0,
            ))
        };
        (circle(17.0) + circle(-10.7)) * (self.strength() / 2.0)
    }
}

impl Follower {
    /// One that starts here, and keeps its target in the very middle.
    pub fn new(center: WorldPoint) -> Self {
        Self {
            center,
            dead_zone: WorldVector::ZERO,
            lag: Duration::ZERO,
            bounds: None,
            shake: Shake::default(),
        }
    }

    /// Sets the [dead zone](field@Self::dead_zone).
    pub fn dead_zone(self, size: impl Into<WorldVector>) -> Self {
        Self { dead_zone: size.into(), ..self }
    }

    /// Sets the [lag](field@Self::lag).
    pub const fn lag(self, lag: Duration) -> Self {
        Self { lag, ..self }
    }

    /// Shakes the view by up to `reach` world units, dying away over `length`. A stronger shake that is under way goes
    /// on instead. It may show that much beyond the bounds, so that a room of one screen shakes too.
    pub fn shake(&mut self, reach: f32, length: Duration) {
        if reach.is_finite() && reach >= self.shake.strength() && !length.is_zero() {
            self.shake = Shake { reach, length, age: Duration::ZERO };
        }
    }

    /// Lets `delta` pass, and sets the camera's centre. Set its viewport, zoom and rotation first. A target that is not
    /// finite is not followed.
    pub fn update(&mut self, camera: &mut Camera, target: WorldPoint, delta: Duration) {
        let beyond = target - WorldRect::from_center(self.center, self.dead_zone).nearest(target);
        let left = if self.lag.is_zero() { 0.0 } else { (-delta.div_duration_f32(self.lag)).exp2() };
        if beyond.length().is_finite() {
            self.center += beyond * (1.0 - left);
        }
        if let Some(bounds) = self.bounds {
            // Far from the origin, the difference of the view's edges would be rounded.
            let view = Camera { center: WorldPoint::ZERO, ..*camera }.visible().size();
            let slack = bounds.size() - view;
            let slack = WorldVector::new(slack.x.max(0.0), slack.y.max(0.0));
            self.center = WorldRect::from_center(bounds.center(), slack).nearest(self.center);
        }
        self.shake.age = self.shake.age.saturating_add(delta);
        camera.center = self.center + self.shake.offset();
    }
}
