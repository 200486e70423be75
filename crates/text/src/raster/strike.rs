//! Coloured glyphs that come as bitmaps, at a few sizes.

use sprigg_grid::{PixelPoint, PixelSize};
use sprigg_pixels::{Color, Image};
use swash::FontRef;
use swash::scale::{Scaler, StrikeWith};

use crate::TextError;
use crate::ink::{Ink, InkRequest};

/// One size of a face's bitmaps.
#[derive(Clone, Copy)]
pub(super) struct Strike {
    index: u32,
    size: f32,
}

/// The smallest that has a glyph and needs no enlarging, or else the largest.
pub(super) fn best(face: FontRef<'_>, glyph: u16, size: f32) -> Option<Strike> {
    let strikes =
        (0..).zip(face.color_strikes()).filter(|(_, strike)| strike.ppem() > 0 && strike.contains(glyph));
    let (index, strike) = strikes
        .min_by_key(|(_, strike)| (f32::from(strike.ppem()) < size, strike.ppem().abs_diff(size as u16)))?;
    Some(Strike { index, size: strike.ppem().into() })
}

impl Strike {
    pub(super) fn read(self, scaler: &mut Scaler<'_>, glyph: u16) -> Option<swash::scale::image::Image> {
        scaler.scale_color_bitmap(glyph, StrikeWith::Index(self.index))
    }

    /// `scaler` has no size, so it gives the bitmap as it is stored. Its own scaling would darken the edges.
    pub(super) fn ink(
        self,
        scaler: &mut Scaler<'_>,
        glyph: u16,
        request: InkRequest,
    ) -> Result<Option<Ink>, TextError> {
        let Some(swash::scale::image::Image { placement: place, data, .. }) = self.read(scaler, glyph) else {
            return Err(TextError::BadFont {
                path: None,
                problem: format!("the bitmap of glyph {glyph} is corrupt"),
            });
        };
        let scale = request.size / self.size;
        let (left, top) = (place.left as f32 * scale + request.shift, place.top as f32 * scale);
        let (right, bottom) = (left + place.width as f32 * scale, top - place.height as f32 * scale);
        let size = PixelSize::new((right.ceil() - left.floor()) as u32, (top.ceil() - bottom.floor()) as u32);
        if size.width.max(size.height) > request.max_side {
            return Err(TextError::GlyphTooLarge { glyph: request.glyph, size, page_side: request.max_side });
        }
        // Each pixel is the mean of a box, which is never smaller than one texel.
        let half = 0.5 / scale.min(1.0);
        let shares = |pixel: u32, start: f32, side: u32| {
            let middle = (pixel as f32 + 0.5 - start) / scale;
            let (from, to) = (middle - half, middle + half);
            (from as u32..(to.ceil() as u32).min(side))
                .map(move |n| (n, (to.min(n as f32 + 1.0) - from.max(n as f32)) / (2.0 * half)))
        };
        let mean = |at: PixelPoint| {
            let (mut sums, mut alpha) = ([0.0; 3], 0.0);
            for (y, down) in shares(at.y, top.ceil() - top, place.height) {
                for (x, across) in shares(at.x, left - left.floor(), place.width) {
                    let texel = data
                        .as_chunks::<4>()
                        .0
                        .get((y * place.width + x) as usize)
                        .copied()
                        .unwrap_or_default();
                    let weight = f32::from(texel[3]) * across * down;
                    (sums, alpha) =
                        ([0, 1, 2].map(|n| sums[n] + f32::from(texel[n]) * weight), alpha + weight);
                }
            }
            let [red, green, blue] = sums.map(|sum: f32| (sum / alpha).round() as u8);
            Color::rgba(red, green, blue, alpha.round() as u8)
        };
        Ok(Some(Ink { image: Image::from_fn(size, mean), left: left.floor(), top: top.ceil() }))
    }
}
