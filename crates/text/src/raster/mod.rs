//! The ink of outline fonts.

mod strike;

use std::cell::RefCell;

use sprigg_grid::{PixelPoint, PixelSize};
use sprigg_pixels::{Color, Image, LayerBlend};
use swash::FontRef;
use swash::scale::ScaleContext;
use swash::scale::outline::Outline;
use swash::zeno::{Mask, Origin, Scratch, Vector};

use crate::TextError;
use crate::ink::{Ink, InkRequest};

/// Up to this em size, outlines are fitted to the rows of pixels. Above it, that is hard to see.
const MAX_HINTED_SIZE: f32 = 32.0;

/// Under this em size nothing shows, and the scaler would take a size of 0 to mean font units.
const MIN_SIZE: f32 = 1.0 / 64.0;

/// Buffers and hinting programs, of bounded size, that are worth keeping between glyphs.
#[derive(Default)]
struct Rasterizer {
    context: ScaleContext,
    outline: Outline,
    scratch: Scratch,
}

thread_local! {
    static RASTERIZER: RefCell<Rasterizer> = RefCell::default();
}

/// Draws a glyph of a face, whose key must be the same for every call and unlike any other face's.
pub(crate) fn ink(face: FontRef<'_>, request: InkRequest) -> Result<Option<Ink>, TextError> {
    RASTERIZER.with_borrow_mut(|rasterizer| rasterizer.ink(face, request))
}

/// Whether any of these glyphs would draw something.
#[cfg(feature = "shaping")]
pub(crate) fn draws_any(face: FontRef<'_>, mut glyphs: impl Iterator<Item = u32>) -> bool {
    RASTERIZER.with_borrow_mut(|Rasterizer { context, outline, .. }| {
        let mut scaler = context.builder(face).build();
        glyphs.any(|glyph| {
            u16::try_from(glyph).is_ok_and(|id| {
                let has_outline =
                    scaler.scale_color_outline_into(id, outline) || scaler.scale_outline_into(id, outline);
                has_outline && !outline.points().is_empty()
                    || strike::best(face, id, 0.0).and_then(|it| it.read(&mut scaler, id)).is_some()
            })
        })
    })
}

impl Rasterizer {
    fn ink(&mut self, face: FontRef<'_>, request: InkRequest) -> Result<Option<Ink>, TextError> {
        let InkRequest { glyph, size, shift, smooth, foreground, max_side, .. } = request;
        if size < MIN_SIZE {
            return Ok(None);
        }
        let id = u16::try_from(glyph.0).ok();
        if let Some((id, strike)) =
            id.filter(|_| foreground.is_some()).and_then(|id| Some((id, strike::best(face, id, size)?)))
        {
            return strike.ink(&mut self.context.builder(face).build(), id, request);
        }
        let mut scale = |hint| {
            let mut scaler = self.context.builder(face).size(size).hint(hint).build();
            id.is_some_and(|id| {
                foreground.is_some() && scaler.scale_color_outline_into(id, &mut self.outline)
                    || scaler.scale_outline_into(id, &mut self.outline)
            })
        };
        // Hinting would bend a pixel font's squares, and round a fractional size away from the layout's.
        let hints = smooth && size <= MAX_HINTED_SIZE && size.fract() == 0.0;
        // A broken hint should not lose a glyph.
        if !((hints && scale(true)) || scale(false)) {
            // A font of bitmaps has no outline for its space.
            if !self.context.builder(face).build().has_outlines() {
                return Ok(None);
            }
            let problem = format!("the outline of glyph {} is missing or corrupt", glyph.0);
            return Err(TextError::BadFont { path: None, problem });
        }
        if self.outline.points().is_empty() {
            return Ok(None);
        }

        let bounds = self.outline.bounds();
        let (left, bottom) = ((bounds.min.x + shift).floor(), bounds.min.y.floor());
        let (right, top) = ((bounds.max.x + shift).ceil(), bounds.max.y.ceil());
        let size = PixelSize::new((right - left) as u32, (top - bottom) as u32);
        if size.width.max(size.height) > max_side {
            return Err(TextError::GlyphTooLarge { glyph, size, page_side: max_side });
        }
        if size.is_empty() {
            return Ok(None);
        }

        let (mut coverage, mut image) =
            (vec![0; size.area() as usize], Image::filled(size, Color::WHITE.with_alpha(0)));
        let (plain, palette) = (foreground.unwrap_or(Color::WHITE), face.color_palettes().next());
        for layer in (0..self.outline.len()).filter_map(|index| self.outline.get(index)) {
            coverage.fill(0);
            Mask::with_scratch(layer.path(), &mut self.scratch)
                .origin(Origin::BottomLeft)
                .size(size.width, size.height)
                .offset(Vector::new(shift - left, -bottom))
                .render_into(&mut coverage, None);
            let color =
                layer.color_index().zip(palette).map_or(plain, |(index, palette)| palette.get(index).into());
            for (index, &share) in (0..).zip(&coverage).filter(|(_, share)| **share > 0) {
                let at = PixelPoint::new(index % size.width, index / size.width);
                image.set(at, LayerBlend::Normal.apply(image.get(at).unwrap_or_default(), color, share));
            }
        }
        // The bounds are those of the control points, which may lie outside the curves.
        Ok(image.visible_bounds(size.into()).and_then(|area| {
            Some(Ink { image: image.crop(area)?, left: left + area.x as f32, top: top - area.y as f32 })
        }))
    }
}
