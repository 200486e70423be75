use sprigg_grid::{Pivot, PixelSize, WorldPoint, WorldRect, WorldVector};

use crate::{Angle, Transform};

/// A place in a window or target, in physical pixels from its top left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ScreenPoint {
    /// Grows to the right.
    pub x: f32,
    /// Grows downward.
    pub y: f32,
}

impl ScreenPoint {
    /// A point from its coordinates.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }
}

/// Which part of the world fills the output.
///
/// ```
/// use sprigg_grid::{PixelSize, WorldPoint};
/// use sprigg_render::{Camera, ScreenPoint};
///
/// let mut camera = Camera::new(PixelSize::new(320, 180));
/// camera.center = WorldPoint::new(100.0, 50.0);
/// camera.zoom = 2.0;
/// assert_eq!(camera.to_world(ScreenPoint::new(0.0, 0.0)), WorldPoint::new(20.0, 95.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// The size of the output in physical pixels. A side of zero counts as 1.
    pub viewport: PixelSize,
    /// The point of the world in the middle of the output.
    pub center: WorldPoint,
    /// Physical pixels for each world unit. It should be above zero.
    pub zoom: f32,
    /// How far the camera is turned. The world appears turned the other way.
    pub rotation: Angle,
}

impl Camera {
    /// Shows the world at 1:1 with its origin at the bottom left.
    pub fn new(viewport: PixelSize) -> Self {
        let mut camera = Self { viewport, center: WorldPoint::ZERO, zoom: 1.0, rotation: Angle::ZERO };
        camera.center += camera.size() / 2.0;
        camera
    }

    /// The point of the world under a point of the screen.
    pub fn to_world(&self, point: ScreenPoint) -> WorldPoint {
        let half = self.size() / 2.0;
        let from_middle = WorldVector::new(point.x - half.x, half.y - point.y);
        self.center + Transform::rotation(self.rotation).vector(from_middle / self.zoom)
    }

    /// Where a point of the world shows on the screen.
    pub fn to_screen(&self, point: WorldPoint) -> ScreenPoint {
        let pixels = self.view_transform().point(point);
        ScreenPoint::new(pixels.x, self.size().y - pixels.y)
    }

    /// The point of the world at a corner, edge or any other fraction of the screen.
    pub fn anchor(&self, anchor: impl Into<Pivot>) -> WorldPoint {
        let (pivot, size) = (anchor.into(), self.size());
        self.to_world(ScreenPoint::new(pivot.x * size.x, pivot.y * size.y))
    }

    /// The smallest upright rectangle that holds all that the camera sees.
    pub fn visible(&self) -> WorldRect {
        let (turn, half) = (Transform::rotation(self.rotation), self.size() / (2.0 * self.zoom));
        let (x, y) = (turn.x_axis * half.x, turn.y_axis * half.y);
        let reach = WorldVector::new(x.x.abs() + y.x.abs(), x.y.abs() + y.y.abs());
        WorldRect { min: self.center - reach, max: self.center + reach }
    }

    /// Moves so that what was under `from` is under `to`, as when dragging with a mouse.
    pub fn drag(&mut self, from: ScreenPoint, to: ScreenPoint) {
        self.center += self.to_world(from) - self.to_world(to);
    }

    /// Sets the zoom, and moves so that what is under `fixed` stays there.
    pub fn zoom_about(&mut self, fixed: ScreenPoint, zoom: f32) {
        let before = self.to_world(fixed);
        self.zoom = zoom;
        self.center += before - self.to_world(fixed);
    }

    /// The column-major matrix from the world to physical pixels, counted from the bottom left.
    pub fn view(&self) -> [f32; 16] {
        self.view_transform().to_matrix()
    }

    /// The column-major matrix from those pixels to clip space, with near 0 and far 1.
    pub fn projection(&self) -> [f32; 16] {
        let WorldVector { x: width, y: height } = self.size();
        let (x, y) = (2.0 / width, 2.0 / height);
        [x, 0.0, 0.0, 0.0, 0.0, y, 0.0, 0.0, 0.0, 0.0, -2.0, 0.0, -1.0, -1.0, -1.0, 1.0]
    }

    fn view_transform(&self) -> Transform {
        let unturn = Transform::rotation(Angle::from_radians(-self.rotation.radians()));
        let mut view = Transform::scale(self.zoom, self.zoom) * unturn;
        view.origin += self.size() / 2.0 - view.vector(self.center - WorldPoint::ZERO);
        view
    }

    fn size(&self) -> WorldVector {
        WorldVector::new(self.viewport.width.max(1) as f32, self.viewport.height.max(1) as f32)
    }
}
