use bytemuck::{Pod, Zeroable};
use sprigg_grid::{Anchor, Pivot, PixelRect, PixelSize};
use sprigg_pixels::Color;
use sprigg_sheet::Picture;

use crate::Vertex;

/// One entry of the frame table: all that a backend needs to draw a frame, as three `vec4`s.
///
/// Each field holds x and y at the picture's top-left corner, then x and y at its bottom right.
/// An entry that is one of an instance's [extras](super::Instance::extras) is read as that says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct FrameQuad {
    /// Pixels from the pivot, with y up.
    pub position: [f32; 4],
    /// Texels from the page's top left. If the first x is the greater, the picture is stored a
    /// quarter turn clockwise: going right in the picture goes down the page.
    ///
    /// Sampling is clamped to the centres of the outermost texels that this touches.
    pub texels: [f32; 4],
    /// Fractions of the untrimmed frame, from its top left.
    pub local: [f32; 4],
}

/// Along one axis, a stretch of an untrimmed frame and where it goes, in pixels right or down from the pivot.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub(crate) from: [f32; 2],
    pub(crate) to: [f32; 2],
}

impl Span {
    /// All of a picture's canvas, across and down.
    pub(crate) fn whole(picture: &Picture, pivot: Pivot) -> [Self; 2] {
        let size = picture.logical_size();
        let bounds = pivot.bounds(size);
        [
            Self { from: [0.0, size.width as f32], to: [bounds.min.x, bounds.max.x] },
            Self { from: [0.0, size.height as f32], to: [-bounds.max.y, -bounds.min.y] },
        ]
    }

    /// The part of it between `low` and `high` of the frame, unless that is empty.
    fn within(self, low: f32, high: f32) -> Option<Self> {
        let from = [self.from[0].max(low), self.from[1].min(high)];
        let stretch = (self.to[1] - self.to[0]) / (self.from[1] - self.from[0]);
        // Each end moves from its own place, so that an end that is not cut stays exactly there.
        let to = [0, 1].map(|end| self.to[end] + (from[end] - self.from[end]) * stretch);
        (from[0] < from[1] && to[0] < to[1]).then_some(Self { from, to })
    }
}

impl FrameQuad {
    /// Reads this entry as a triangle of a silhouette. Each corner is x and y as in
    /// [`position`](Self::position), and then as in [`texels`](Self::texels).
    pub fn as_triangle(&self) -> &[[f32; 4]; 3] {
        bytemuck::cast_ref(self)
    }

    pub(crate) fn new(picture: &Picture, pivot: Pivot) -> Self {
        Self::piece(picture, Span::whole(picture, pivot)).unwrap_or_default()
    }

    /// The quad for part of a picture, or `None` if trimming left none of that part.
    pub(crate) fn piece(picture: &Picture, spans: [Span; 2]) -> Option<Self> {
        Self::within(picture, spans, picture.content())
    }

    /// The quad for part of a picture as if nothing had been trimmed, and one whose texels are the
    /// stored ones. `None` if nothing was trimmed, or the part is empty.
    pub(crate) fn untrimmed(picture: &Picture, spans: [Span; 2]) -> Option<[Self; 2]> {
        let canvas = Some(picture.logical_size().into()).filter(|&canvas| canvas != picture.content())?;
        Some([Self::within(picture, spans, canvas)?, Self::new(picture, Anchor::TopLeft.into())])
    }

    /// How far it reaches from the pivot, along either axis.
    pub(crate) fn radius(&self) -> f32 {
        self.position.iter().fold(0.0, |radius, edge| edge.abs().max(radius))
    }

    pub(crate) fn is_turned(&self) -> bool {
        self.texels[0] > self.texels[2]
    }

    fn within(picture: &Picture, [across, down]: [Span; 2], area: PixelRect) -> Option<Self> {
        let (size, content, rect) = (picture.logical_size(), picture.content(), picture.rect());
        let across = across.within(area.x as f32, area.right() as f32)?;
        let down = down.within(area.y as f32, area.bottom() as f32)?;
        let [near, far] = [0, 1].map(|end| {
            let (x, y) = (across.from[end] - content.x as f32, down.from[end] - content.y as f32);
            if picture.is_turned() {
                [rect.right() as f32 - y, rect.y as f32 + x]
            } else {
                [rect.x as f32 + x, rect.y as f32 + y]
            }
        });
        let (width, height) = (size.width as f32, size.height as f32);
        Some(Self {
            position: [across.to[0], -down.to[0], across.to[1], -down.to[1]],
            texels: [near[0], near[1], far[0], far[1]],
            local: [
                across.from[0] / width,
                down.from[0] / height,
                across.from[1] / width,
                down.from[1] / height,
            ],
        })
    }

    /// Bottom left, bottom right, top left and top right, each as a corner of [a triangle](Self::as_triangle) is.
    pub(crate) fn corners(&self) -> [[f32; 4]; 4] {
        [(0, 1), (1, 1), (0, 0), (1, 0)].map(|(x, y)| {
            let (u, v) = if self.is_turned() { (y, x) } else { (x, y) };
            [self.position[2 * x], self.position[2 * y + 1], self.texels[2 * u], self.texels[2 * v + 1]]
        })
    }

    /// Those corners, for a material.
    pub(crate) fn strip(&self, page: PixelSize, color: Color) -> [Vertex; 4] {
        self.corners().map(|[x, y, u, v]| {
            Vertex::new([x, y], color).with_uv(u / page.width as f32, 1.0 - v / page.height as f32)
        })
    }
}
