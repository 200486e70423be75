//! One named rectangle of a page, and how it goes back on its canvas.

use sprigg_diagnostic::Span;
use sprigg_grid::{PageIndex, Pivot, PixelPoint, PixelRect, PixelSize};
use sprigg_sheet::{CanvasRect, FrameIndex, Picture, Property, Slice, SliceKey, UserData};

#[derive(Clone, Default)]
pub(crate) struct Region {
    pub(crate) place: Span,
    pub(crate) name: String,
    /// As it lies on the page. An empty one is a blank frame.
    pub(crate) rect: PixelRect,
    /// A quarter turn clockwise.
    pub(crate) is_turned: bool,
    /// Whether it must first be mirrored, across and down the page. Both together are a half turn.
    pub(crate) mirror: [bool; 2],
    /// Where its upright top left is on its canvas, and the canvas. It may reach outside.
    pub(crate) trim: Option<([i64; 2], PixelSize)>,
    /// In pixels from the canvas's top left.
    pub(crate) pivot: Option<[f64; 2]>,
    /// A nine-slice's borders: left, right, top and bottom.
    pub(crate) borders: Option<[u32; 4]>,
    /// The margins of what a nine-slice holds, in the same order.
    pub(crate) padding: Option<[u32; 4]>,
    /// Its clip, and its number there.
    pub(crate) step: Option<(String, u64)>,
}

impl Region {
    pub(crate) const fn upright_size(&self) -> PixelSize {
        let PixelRect { width, height, .. } = self.rect;
        if self.is_turned { PixelSize::new(height, width) } else { PixelSize::new(width, height) }
    }

    pub(super) const fn is_mirrored(&self) -> bool {
        self.mirror[0] || self.mirror[1]
    }

    /// The engines draw what hangs outside a canvas, so that grows to hold it, and the pivot stays on its pixel.
    pub(super) fn on_canvas(&self, page: PageIndex) -> (Picture, Pivot) {
        let size = self.upright_size();
        let (offset, canvas) = self.trim.filter(|(_, canvas)| !canvas.is_empty()).unwrap_or(([0; 2], size));
        let offset = if size.is_empty() { [0; 2] } else { offset };
        let along = |axis: usize, length: u32, side: u32| {
            let start = offset[axis].min(0);
            let grown = ((offset[axis] + i64::from(length)).max(side.into()) - start).max(1);
            let pivot = self.pivot.map_or(f64::from(side) / 2.0, |pivot| pivot[axis]);
            let narrow = |value: i64| u32::try_from(value).unwrap_or(u32::MAX);
            (narrow(offset[axis] - start), narrow(grown), ((pivot - start as f64) / grown as f64) as f32)
        };
        let ((x, width, across), (y, height, down)) =
            (along(0, size.width, canvas.width), along(1, size.height, canvas.height));
        let (whole, canvas) = (Picture::new(page, self.rect), PixelSize::new(width, height));
        let whole = if self.is_turned { whole.turned() } else { whole };
        (
            if canvas == size { whole } else { whole.trimmed(PixelPoint::new(x, y), canvas) },
            Pivot::new(across, down),
        )
    }

    /// Its nine-slice, on frame `at` alone. `None` if it has none, or if the borders overlap.
    pub(super) fn slice(&self, at: FrameIndex, is_last: bool) -> Option<Slice> {
        let (canvas, [left, right, top, bottom]) =
            (self.on_canvas(PageIndex(0)).0.logical_size(), self.borders?);
        let width = canvas.width.checked_sub(left)?.checked_sub(right)?;
        let height = canvas.height.checked_sub(top)?.checked_sub(bottom)?;
        let center = CanvasRect::new(left.try_into().ok()?, top.try_into().ok()?, width, height);
        let key = SliceKey::new(at, CanvasRect::new(0, 0, canvas.width, canvas.height)).with_center(center);
        // A key holds until the next.
        let hide = (!is_last).then(|| SliceKey::new(FrameIndex(at.0 + 1), CanvasRect::default()));
        // Padding may be wider than the picture, since it applies to a stretched one. So it is no rectangle.
        let pads = ["pad_left", "pad_right", "pad_top", "pad_bottom"]
            .into_iter()
            .zip(self.padding.into_iter().flatten());
        let mut data = UserData::default();
        data.properties.extend(pads.map(|(side, pixels)| (side.into(), Property::Integer(pixels.into()))));
        Some(Slice::new(&self.name, [key].into_iter().chain(hide)).with_data(data))
    }
}
