//! One frame as a preview shows it: enlarged, and perhaps under its slices and pivot.
//!
//! Positions are in output pixels from the top left of the frame's canvas.

use sprigg::pixels::Color;
use sprigg::sheet::{CanvasRect, FrameIndex, Slice};

use super::canvas::{Area, Canvas};
use crate::art::Art;
use crate::console;

/// More outlines than this could not be told apart.
const MOST_SLICES: usize = 64;
const SLICE_COLORS: [Color; 6] = [
    Color::rgb(255, 72, 88),
    Color::rgb(32, 184, 255),
    Color::rgb(64, 208, 96),
    Color::rgb(255, 152, 32),
    Color::rgb(184, 120, 255),
    Color::rgb(0, 200, 184),
];
pub(super) const PIVOT_COLOR: Color = Color::rgb(255, 48, 224);

pub(super) struct Figures<'a> {
    pub(super) art: &'a Art,
    pub(super) scale: i64,
    pub(super) has_overlay: bool,
    pub(super) background: Color,
}

impl<'a> Figures<'a> {
    pub(super) fn new(art: &'a Art, scale: u32, has_overlay: bool, background: Color) -> Self {
        let slices = art.sheet.slices().len();
        if has_overlay && slices > MOST_SLICES {
            console::warning(&format!("only the first {MOST_SLICES} of {slices} slices are outlined"));
        }
        Self { art, scale: scale.into(), has_overlay, background }
    }

    /// The slices that are outlined, each with its colour.
    pub(super) fn slices(&self) -> impl Iterator<Item = (&'a Slice, Color)> + use<'a> {
        let shown = if self.has_overlay { MOST_SLICES } else { 0 };
        self.art.sheet.slices().iter().take(shown).zip(SLICE_COLORS.into_iter().cycle())
    }

    pub(super) fn canvas(&self, frame: FrameIndex) -> Area {
        let size = self.art.size(frame);
        self.enlarged(CanvasRect::new(0, 0, size.width, size.height))
    }

    /// All that [`draw`](Self::draw) may paint.
    pub(super) fn extent(&self, frame: FrameIndex) -> Area {
        self.overlay(frame).into_iter().map(|(area, _)| area).fold(self.canvas(frame), Area::union)
    }

    /// The corner of one of the art's pixels that is nearest the pivot. Frames placed by it share a pixel grid.
    pub(super) fn anchor(&self, frame: FrameIndex) -> (i64, i64) {
        let (x, y) = self.pivot(frame, 1);
        (x * self.scale, y * self.scale)
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, frame: FrameIndex, x: i64, y: i64) {
        canvas.image(x, y, &self.art.image(frame), self.scale);
        for (area, color) in self.overlay(frame) {
            canvas.fill(area.moved(x, y), color);
        }
    }

    fn pivot(&self, frame: FrameIndex, scale: i64) -> (i64, i64) {
        let (size, pivot) = (self.art.size(frame), self.art.sheet.all_frames()[frame.0 as usize].pivot);
        // The slack keeps a half that `f32` could not hold exactly from rounding either way.
        let place = |fraction: f32, side: u32| {
            i64::from((f64::from(fraction) * f64::from(side) * scale as f64 + 0.501).floor() as i32)
        };
        (place(pivot.x, size.width), place(pivot.y, size.height))
    }

    fn overlay(&self, frame: FrameIndex) -> Vec<(Area, Color)> {
        if !self.has_overlay {
            return Vec::new();
        }
        let cross = |(x, y): (i64, i64), color| {
            let arm = (1 + self.scale / 2).min(5);
            [Area::new(x - arm, y, 2 * arm + 1, 1), Area::new(x, y - arm, 1, 2 * arm + 1)]
                .map(|it| (it, color))
        };
        let mut lines = Vec::new();
        for (key, color) in self.slices().filter_map(|(slice, color)| Some((slice.key_at(frame)?, color))) {
            let bounds = self.enlarged(key.bounds);
            let center = key.center.map(|center| self.enlarged(center).moved(bounds.x, bounds.y));
            lines.extend(center.into_iter().flat_map(Area::edges).map(|edge| (edge, color.with_alpha(144))));
            lines.extend(bounds.edges().map(|edge| (edge, color)));
            if let Some(pivot) = key.pivot {
                let pivot = self.enlarged(CanvasRect::new(pivot.x, pivot.y, 0, 0)).moved(bounds.x, bounds.y);
                lines.extend(cross((pivot.x, pivot.y), color));
            }
        }
        lines.extend(cross(self.pivot(frame, self.scale), PIVOT_COLOR));
        // A sword's reach shows beyond the frame, but one stray slice must not shrink all else to a dot.
        let canvas = self.canvas(frame);
        let reach = canvas.grown(canvas.width.max(canvas.height).max(16 * self.scale));
        lines.into_iter().filter_map(|(line, color)| Some((line.within(reach)?, color))).collect()
    }

    fn enlarged(&self, rect: CanvasRect) -> Area {
        let [x, y, width, height] = [rect.x.into(), rect.y.into(), rect.width.into(), rect.height.into()]
            .map(|it: i64| it * self.scale);
        Area::new(x, y, width, height)
    }
}
