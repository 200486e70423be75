use sprigg_grid::{PixelRect, PixelSize};
use sprigg_sheet::{CanvasRect, SliceKey};

use crate::RenderError;
use crate::backend::quad::Span;

/// Where [`Painter::nine_slice`](crate::Painter::nine_slice) cuts a frame.
///
/// A [`PixelRect`] converts to one as the centre of the whole untrimmed frame. A [`SliceKey`] converts
/// to one that draws only that slice, about its own centre, so one frame can hold many panels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NineSlice {
    /// On each axis: the panel's start, its centre's start and end, and its end if that is not the frame's.
    axes: [([i64; 3], Option<i64>); 2],
}

impl From<PixelRect> for NineSlice {
    fn from(center: PixelRect) -> Self {
        let axis = |start: u32, end: u64| ([0, start.into(), end as i64], None);
        Self { axes: [axis(center.x, center.right()), axis(center.y, center.bottom())] }
    }
}

/// A key with no centre stretches all over.
impl From<&SliceKey> for NineSlice {
    fn from(key: &SliceKey) -> Self {
        let bounds = key.bounds;
        let center = key.center.unwrap_or(CanvasRect { x: 0, y: 0, ..bounds });
        let axis = |start: i32, length: u32, inset: i32, middle: u32| {
            let (start, inner) = (i64::from(start), i64::from(start) + i64::from(inset));
            ([start, inner, inner + i64::from(middle)], Some(start + i64::from(length)))
        };
        Self {
            axes: [
                axis(bounds.x, bounds.width, center.x, center.width),
                axis(bounds.y, bounds.height, center.y, center.height),
            ],
        }
    }
}

impl NineSlice {
    /// The three columns and the three rows that fill `size` from `corner`.
    pub(super) fn spans(
        self,
        frame: PixelSize,
        corner: [f32; 2],
        size: [f32; 2],
    ) -> Result<[[Span; 3]; 2], RenderError> {
        let edges = |axis: usize, side: u32| {
            let ([start, near, far], end) = self.axes[axis];
            let edges = [start, near, far, end.unwrap_or(side.into())];
            if !edges.is_sorted() || near == far {
                return Err(RenderError::BadGeometry(
                    "a nine-slice centre must have pixels, and lie in its frame or slice",
                ));
            }
            Ok(edges.map(|edge| edge as f32))
        };
        let edges = [edges(0, frame.width)?, edges(1, frame.height)?];
        let borders = edges.map(|from| [from[1] - from[0], from[3] - from[2]]);
        // One factor for both axes keeps the corners' shape.
        let shrink = borders
            .iter()
            .zip(size)
            .fold(1.0, |least, ([before, after], length)| (length / (before + after)).min(least));
        Ok([0, 1].map(|axis| {
            let (from, [before, after], length) = (edges[axis], borders[axis], size[axis]);
            let to = [0.0, before * shrink, length - after * shrink, length].map(|edge| corner[axis] + edge);
            [0, 1, 2].map(|n| Span { from: [from[n], from[n + 1]], to: [to[n], to[n + 1]] })
        }))
    }
}
