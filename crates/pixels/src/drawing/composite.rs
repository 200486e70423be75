use std::ops::Range;

use sprigg_grid::{PixelPoint, PixelSize};

use super::{Drawing, DrawingError, LayerAt};
use crate::{Color, Coloring, Image};

impl<X> Drawing<X> {
    /// The size of a [`composite`](Self::composite): the stored size times the pixel aspect.
    pub const fn shown_size(&self, coloring: &Coloring) -> PixelSize {
        let pixel = coloring.pixel_aspect().size();
        PixelSize::new(self.size.width * pixel.width, self.size.height * pixel.height)
    }

    /// Lays a frame's visible layers over one another, back to front, in straight alpha. Pixels that
    /// are not square are repeated, and clear ones come out as [`Color::CLEAR`].
    ///
    /// # Errors
    /// If there is no such frame, or a visible layer uses a slot that `coloring` lacks.
    pub fn composite(&self, frame: usize, coloring: &Coloring) -> Result<Image, DrawingError> {
        self.resample(frame, coloring, self.shown_size(coloring))
    }

    /// A [`composite`](Self::composite), shrunk by averaging until it fits `within`. It keeps its
    /// proportions, is never enlarged, and is at least 1 x 1.
    ///
    /// # Errors
    /// As for `composite`.
    pub fn thumbnail(
        &self,
        frame: usize,
        coloring: &Coloring,
        within: PixelSize,
    ) -> Result<Image, DrawingError> {
        let shown = self.shown_size(coloring);
        let ratio = |room: u32, side: u32| f64::from(room) / f64::from(side);
        let scale = ratio(within.width, shown.width).min(ratio(within.height, shown.height)).min(1.0);
        let shrink = |side: u32| ((f64::from(side) * scale).round() as u32).max(1);
        self.resample(frame, coloring, PixelSize::new(shrink(shown.width), shrink(shown.height)))
    }

    fn resample(&self, frame: usize, coloring: &Coloring, size: PixelSize) -> Result<Image, DrawingError> {
        let (paint, stored) = (self.flatten(frame, coloring)?, self.size);
        Ok(Image::from_fn(size, |at| {
            let (mut sum, mut count) = (Paint::default(), 0.0);
            for y in covered(at.y, size.height, stored.height) {
                for x in covered(at.x, size.width, stored.width) {
                    sum = paint[(y * stored.width + x) as usize].plus(sum, 1.0);
                    count += 1.0;
                }
            }
            sum.average(count)
        }))
    }

    fn flatten(&self, frame: usize, coloring: &Coloring) -> Result<Vec<Paint>, DrawingError> {
        let layers = &self.frames.get(frame).ok_or(DrawingError::UnknownFrame(frame))?.layers;
        let mut canvas = vec![Paint::default(); self.size.area() as usize];
        for (number, layer) in layers.iter().enumerate().filter(|(_, layer)| layer.visible) {
            for (index, (below, ink)) in (0..).zip(canvas.iter_mut().zip(&layer.pixels)) {
                let Some(ink) = *ink else { continue };
                let color = coloring.color(ink).ok_or_else(|| DrawingError::UnknownSlot {
                    layer: LayerAt::new(frame, number),
                    pixel: PixelPoint::new(index % self.size.width, index / self.size.width),
                    slot: ink,
                    slots: coloring.slots().map_or(0, <[_]>::len),
                })?;
                *below = Paint::of(color).over(*below);
            }
        }
        Ok(canvas)
    }
}

/// The stored pixels behind pixel `at` of a line that is `shown` long. There is always one.
fn covered(at: u32, shown: u32, stored: u32) -> Range<u32> {
    let start = at * stored / shown;
    start..((at + 1) * stored / shown).max(start + 1)
}

/// Premultiplied channels from 0 to 1, so that a stack of faint layers is rounded only once.
#[derive(Clone, Copy, Default)]
struct Paint([f32; 4]);

impl Paint {
    fn of(color: Color) -> Self {
        let [r, g, b, a] = color.to_floats();
        Self([r * a, g * a, b * a, a])
    }

    fn over(self, below: Self) -> Self {
        self.plus(below, 1.0 - self.0[3])
    }

    fn plus(self, other: Self, weight: f32) -> Self {
        Self(std::array::from_fn(|channel| self.0[channel] + other.0[channel] * weight))
    }

    /// The mean of the `count` paints that this is the sum of.
    fn average(self, count: f32) -> Color {
        let [r, g, b, a] = self.0;
        let byte = |value: f32| (value * 255.0).round() as u8;
        match byte(a / count) {
            0 => Color::CLEAR,
            alpha => Color::rgba(byte(r / a), byte(g / a), byte(b / a), alpha),
        }
    }
}
