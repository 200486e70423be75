//! Coloured glyphs that come as bitmaps, at a few sizes.

use sprigg_grid::{PixelPoint, PixelSize};
use sprigg_pixels::{Color, Image};
use swash::FontRef;
use swash::scale::{Scaler, StrikeWith};

use crate::TextError;
use crate::ink::{Ink, InkRequest};

/// Far beyond any real font's. The decoder makes room for whatever a file claims.
const LONGEST_SIDE: u32 = 2048;

/// One size of a face's bitmaps.
#[derive(Clone, Copy)]
pub(super) struct Strike {
    index: u32,
    size: f32,
    is_sound: bool,
}

/// The smallest that has a glyph and needs no enlarging, or else the largest.
pub(super) fn best(face: FontRef<'_>, glyph: u16, size: f32) -> Option<Strike> {
    let strikes =
        (0..).zip(face.color_strikes()).filter(|(_, strike)| strike.ppem() > 0 && strike.contains(glyph));
    let (index, strike) = strikes
        .min_by_key(|(_, strike)| (f32::from(strike.ppem()) < size, strike.ppem().abs_diff(size as u16)))?;
    let is_sound = claimed_side(face, index, glyph).is_none_or(|side| side <= LONGEST_SIDE);
    Some(Strike { index, size: strike.ppem().into(), is_sound })
}

/// The longer side in the header of a glyph's PNG, in an `sbix` table. The other tables give a side in one byte.
fn claimed_side(face: FontRef<'_>, strike: u32, glyph: u16) -> Option<u32> {
    let table = face.table(swash::tag_from_bytes(b"sbix"))?;
    let word = |at: usize| Some(u32::from_be_bytes(*table.get(at..)?.first_chunk()?));
    let strike = word(8 + 4 * strike as usize)? as usize;
    let png = strike
        .checked_add(word(strike.checked_add(4 + 4 * usize::from(glyph))?)? as usize)?
        .checked_add(8)?;
    Some(word(png.checked_add(16)?)?.max(word(png + 20)?))
}

impl Strike {
    /// `scaler` has no size, so it gives the bitmap as it is stored. Its own scaling would darken the edges.
    pub(super) fn ink(
        self,
        scaler: &mut Scaler<'_>,
        glyph: u16,
        request: InkRequest,
    ) -> Result<Option<Ink>, TextError> {
        let stored =
            self.is_sound.then(|| scaler.scale_color_bitmap(glyph, StrikeWith::Index(self.index))).flatten();
        let Some(swash::scale::image::Image { placement: place, data, .. }) = stored else {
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
