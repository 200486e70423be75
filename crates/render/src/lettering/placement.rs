use sprigg_grid::{Pivot, Transform, WorldPoint, WorldRect};
use sprigg_text::TextLayout;

use crate::Placement;

/// Where text is drawn, and how much of it. A [`Placement`] or a bare point converts to one, and puts
/// the layout's origin there: the left end of its first baseline.
///
/// ```
/// # use sprigg_grid::Anchor;
/// # use sprigg_render::{Placement, TextPlacement};
/// let title = Placement::at([160.0, 90.0]).anchor(Anchor::Center);
/// let score = Placement::at([316.0, 4.0]).anchor(Anchor::BottomRight).on_baseline();
/// let typing = TextPlacement::from(Placement::at([8.0, 40.0])).up_to(12);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct TextPlacement {
    pub(crate) placement: Placement,
    /// Fractions of the layout's box from its top left. `None` is the layout's own origin.
    across: Option<f32>,
    down: Option<f32>,
    pub(crate) end: usize,
    pub(crate) snaps: bool,
}

impl Placement {
    /// For text: puts this point of the [layout's box](TextLayout::bounds) on the position, to be turned
    /// and scaled about.
    pub fn anchor(self, anchor: impl Into<Pivot>) -> TextPlacement {
        let Pivot { x, y } = anchor.into();
        TextPlacement { across: Some(x), down: Some(y), ..self.into() }
    }
}

impl TextPlacement {
    /// Keeps the anchor's place across the text, but puts it on the first baseline.
    pub const fn on_baseline(self) -> Self {
        Self { down: None, ..self }
    }

    /// Draws only the glyphs whose source starts before this byte of the text, each where it is in the
    /// whole: a typewriter effect. They appear in reading order, whatever the direction.
    pub const fn up_to(self, byte: usize) -> Self {
        Self { end: byte, ..self }
    }

    /// Whether upright text moves to the nearest whole pixel of a [`Camera`](crate::Camera)'s output,
    /// which keeps it sharp. It does unless you turn this off, for text that drifts slowly.
    pub const fn snap(self, snaps: bool) -> Self {
        Self { snaps, ..self }
    }

    /// The map from a layout's coordinates to the world, to draw a caret or find the glyph under the
    /// mouse. It leaves out snapping and the painter's style.
    pub fn transform(&self, layout: &TextLayout) -> Transform {
        self.anchored(layout.bounds(), 1.0).transform()
    }

    /// The placement of the layout's origin. That is whole texels from the anchor, to keep to the art's grid.
    pub(crate) fn anchored(&self, bounds: WorldRect, scale: f32) -> Placement {
        let size = bounds.size();
        let x = self.across.map_or(0.0, |across| (bounds.min.x + across * size.x).round());
        let y = self.down.map_or(0.0, |down| (bounds.max.y - down * size.y).round());
        self.placement.about(WorldPoint::new(x * scale, y * scale))
    }
}

impl From<Placement> for TextPlacement {
    fn from(placement: Placement) -> Self {
        Self { placement, across: None, down: None, end: usize::MAX, snaps: true }
    }
}

impl From<WorldPoint> for TextPlacement {
    fn from(position: WorldPoint) -> Self {
        Placement::from(position).into()
    }
}

impl From<Transform> for TextPlacement {
    fn from(transform: Transform) -> Self {
        Placement::from(transform).into()
    }
}
