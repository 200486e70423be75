use crate::{GridError, Pivot, PixelRect, PixelSize};

/// A corner of a [`Quad`]: five packed floats, the manifest layout `position3_uv2`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct QuadVertex {
    /// Pixels from the pivot, with y up and z = 0.
    pub position: [f32; 3],
    /// The place in the image: u = 0 at its left edge, and v = 1 at its **top**.
    pub uv: [f32; 2],
}

/// The geometry that draws one rectangle of an image about a pivot.
///
/// UVs sit exactly on the rectangle's borders, with no inset. Triangles wind counter-clockwise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quad([QuadVertex; 4]);

impl Quad {
    /// The quad for `rect` of an image.
    ///
    /// # Errors
    /// If the image is empty, or does not hold `rect`.
    pub fn new(rect: PixelRect, image: PixelSize, pivot: impl Into<Pivot>) -> Result<Self, GridError> {
        if image.is_empty() || !image.contains(rect) {
            return Err(GridError::RectOutsideImage { rect, image });
        }
        Ok(Self::inside(rect, image, pivot.into()))
    }

    pub(crate) fn inside(rect: PixelRect, image: PixelSize, pivot: Pivot) -> Self {
        let bounds = pivot.bounds(rect.size());
        let u = |x: u64| (x as f64 / f64::from(image.width)) as f32;
        let v = |y: u64| (1.0 - y as f64 / f64::from(image.height)) as f32;
        let (left, right) = ((bounds.min.x, u(rect.x.into())), (bounds.max.x, u(rect.right())));
        let (bottom, top) = ((bounds.min.y, v(rect.bottom())), (bounds.max.y, v(rect.y.into())));
        let corners = [(left, bottom), (right, bottom), (left, top), (right, top)];
        Self(corners.map(|((x, u), (y, v))| QuadVertex { position: [x, y, 0.0], uv: [u, v] }))
    }

    /// A triangle strip: bottom left, bottom right, top left, top right.
    pub const fn strip(&self) -> [QuadVertex; 4] {
        self.0
    }

    /// Two triangles: bottom left, bottom right, top right; bottom left, top right, top left.
    pub fn triangles(&self) -> [QuadVertex; 6] {
        [0, 1, 3, 0, 3, 2].map(|corner| self.0[corner])
    }
}
