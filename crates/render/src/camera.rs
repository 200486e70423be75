use sprigg_grid::{Angle, Pivot, PixelSize, Transform, WorldPoint, WorldRect, WorldVector};

use crate::{RenderError, Scissor};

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
    /// Whether the picture keeps to whole pixels: the zoom is rounded down to a whole number, 1 at
    /// least, and the view moves in steps of one physical pixel. Every texel is then the same size,
    /// and nothing shimmers however `center` moves.
    pub pixel_perfect: bool,
}

impl Camera {
    /// Shows the world at 1:1 with its origin at the bottom left.
    pub fn new(viewport: PixelSize) -> Self {
        let mut camera = Self {
            viewport,
            center: WorldPoint::ZERO,
            zoom: 1.0,
            rotation: Angle::ZERO,
            pixel_perfect: false,
        };
        camera.center += camera.size() / 2.0;
        camera
    }

    /// For an interface: a world unit is one logical pixel of a display with this scale factor, and
    /// the origin is at the bottom left. [`anchor`](Self::anchor) finds the other corners.
    pub fn screen(viewport: PixelSize, scale_factor: f32) -> Self {
        let mut camera = Self::new(viewport);
        camera.zoom = scale_factor;
        camera.center = WorldPoint::ZERO + camera.size() / (2.0 * scale_factor);
        camera
    }

    /// A [pixel-perfect](Self::pixel_perfect) camera with the largest whole zoom that shows all of
    /// `area`, which starts centred with its bottom left at the origin.
    ///
    /// ```
    /// # use sprigg_grid::PixelSize;
    /// # use sprigg_render::Camera;
    /// assert_eq!(Camera::fit_pixels(PixelSize::new(1366, 768), PixelSize::new(320, 180)).zoom, 4.0);
    /// ```
    pub fn fit_pixels(viewport: PixelSize, area: PixelSize) -> Self {
        let zoom = (viewport.width / area.width.max(1)).min(viewport.height / area.height.max(1));
        Self { viewport, zoom: zoom.max(1) as f32, pixel_perfect: true, ..Self::new(area) }
    }

    /// The point of the world under a point of the screen.
    pub fn to_world(&self, point: ScreenPoint) -> WorldPoint {
        let from_origin = WorldPoint::new(point.x, self.size().y - point.y) - self.view_transform().origin;
        WorldPoint::ZERO + Transform::rotation(self.rotation).vector(from_origin / self.shown_zoom())
    }

    /// The scissor that allows a rectangle of the world, or its upright bounds if the camera is turned.
    ///
    /// # Errors
    /// If the rectangle is not finite.
    pub fn scissor(&self, rect: WorldRect) -> Result<Scissor, RenderError> {
        let (WorldRect { min, max }, size) = (self.view_transform().bounds(rect), self.size());
        Scissor::new([min.x, size.y - max.y], [max.x, size.y - min.y], size.into())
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
        let half = self.size() / (2.0 * self.shown_zoom());
        let view = Transform { origin: self.anchor(Pivot::default()), ..Transform::rotation(self.rotation) };
        view.bounds(WorldRect { min: WorldPoint::ZERO - half, max: WorldPoint::ZERO + half })
    }

    /// Moves so that what was under `from` is under `to`, as when dragging with a mouse.
    pub fn drag(&mut self, from: ScreenPoint, to: ScreenPoint) {
        self.center += self.to_world(from) - self.to_world(to);
    }

    /// Sets the zoom, and moves so that what is under `fixed` stays there. A zoom that is not a
    /// finite number above zero changes nothing, since it would lose the centre for good.
    pub fn zoom_about(&mut self, fixed: ScreenPoint, zoom: f32) {
        if !(zoom.is_normal() && zoom > 0.0) {
            return;
        }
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
        let mut view = Transform::scale(self.shown_zoom(), self.shown_zoom()) * unturn;
        view.origin += self.size() / 2.0 - view.vector(self.center - WorldPoint::ZERO);
        if self.pixel_perfect {
            view.origin = WorldPoint::new((view.origin.x + 0.5).floor(), (view.origin.y + 0.5).floor());
        }
        view
    }

    pub(crate) fn shown_zoom(&self) -> f32 {
        if self.pixel_perfect && self.zoom.is_finite() { self.zoom.floor().max(1.0) } else { self.zoom }
    }

    fn size(&self) -> WorldVector {
        WorldVector::new(self.viewport.width.max(1) as f32, self.viewport.height.max(1) as f32)
    }
}
