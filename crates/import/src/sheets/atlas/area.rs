//! Rectangles as an export writes them, which need not lie on whole pixels.

use sprigg_grid::{PixelRect, PixelSize};

use super::entry::Dialect;
use crate::json::Node;

/// Halves round down, and by a margin, so that a scaled edge never passes the scaled image's.
const HALF: f64 = 0.499_999;

#[derive(Clone, Copy)]
pub(super) struct Area {
    origin: (f64, f64),
    sides: (f64, f64),
}

impl Area {
    /// From `frame`.
    pub(super) fn of_frame(node: &Node, dialect: Dialect) -> Option<Self> {
        let read: fn(&Node) -> _ =
            if dialect.is_scaled { length } else { |node| node.unsigned().map(f64::from) };
        let fields = node.object()?;
        let (origin, sides) = fields.point(read).zip(fields.sides(read))?;
        Some(Self { origin, sides })
    }

    /// From `spriteSourceSize`. Only the offset is needed, and some packers write no more.
    pub(super) fn of_trim(node: &Node) -> Option<Self> {
        let fields = node.object()?;
        let side = |key| fields.get_or(key, 0.0, length);
        let (origin, sides) = fields.point(Node::number).zip(side("w").zip(side("h")))?;
        Some(Self { origin, sides })
    }

    pub(super) const fn turned(self) -> Self {
        Self { sides: (self.sides.1, self.sides.0), ..self }
    }

    pub(super) fn origin(self) -> [i64; 2] {
        let far = i64::from(u32::MAX) + 1;
        <[f64; 2]>::from(self.origin).map(|at| (at.round() as i64).clamp(-far, far))
    }

    pub(super) const fn size(self) -> PixelSize {
        PixelSize::new(self.sides.0.round() as u32, self.sides.1.round() as u32)
    }

    /// Each edge goes to the nearest pixel's, so that neighbours do not overlap. A sliver keeps one pixel.
    pub(super) fn pixels(self) -> PixelRect {
        let span = |start: f64, length: f64| {
            let (from, to) = ((start + HALF) as u32, (start + length + HALF) as u32);
            if from == to && length > 0.0 { (from.saturating_sub(1), 1) } else { (from, to - from) }
        };
        let ((x, width), (y, height)) =
            (span(self.origin.0, self.sides.0), span(self.origin.1, self.sides.1));
        PixelRect::new(x, y, width, height)
    }
}

fn length(node: &Node) -> Option<f64> {
    node.rounded().and_then(|_| node.number()).map(|length| length.max(0.0))
}
