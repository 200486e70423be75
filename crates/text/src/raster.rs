//! The ink of outline fonts.

use std::cell::RefCell;

use sprigg_grid::PixelSize;
use sprigg_pixels::{Color, Image};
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
pub(crate) fn has_any_outline(face: FontRef<'_>, mut glyphs: impl Iterator<Item = u32>) -> bool {
    RASTERIZER.with_borrow_mut(|Rasterizer { context, outline, .. }| {
        let mut scaler = context.builder(face).build();
        glyphs.any(|glyph| {
            u16::try_from(glyph).is_ok_and(|id| scaler.scale_outline_into(id, outline))
                && !outline.points().is_empty()
        })
    })
}

impl Rasterizer {
    fn ink(&mut self, face: FontRef<'_>, request: InkRequest) -> Result<Option<Ink>, TextError> {
        let InkRequest { glyph, size, shift, smooth, max_side, .. } = request;
        if size < MIN_SIZE {
            return Ok(None);
        }
        let mut scale = |hint| {
            let mut scaler = self.context.builder(face).size(size).hint(hint).build();
            u16::try_from(glyph.0).is_ok_and(|id| scaler.scale_outline_into(id, &mut self.outline))
        };
        // Hinting would bend a pixel font's squares, and round a fractional size away from the layout's.
        let hints = smooth && size <= MAX_HINTED_SIZE && size.fract() == 0.0;
        // A broken hint should not lose a glyph.
        if !((hints && scale(true)) || scale(false)) {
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

        let mut coverage = vec![0; size.area() as usize];
        Mask::with_scratch(self.outline.path(), &mut self.scratch)
            .origin(Origin::BottomLeft)
            .size(size.width, size.height)
            .offset(Vector::new(shift - left, -bottom))
            .render_into(&mut coverage, None);
        let image = Image::from_fn(size, |at| {
            Color::WHITE.with_alpha(coverage[at.y as usize * size.width as usize + at.x as usize])
        });
        // The bounds are those of the control points, which may lie outside the curves.
        Ok(image.visible_bounds(size.into()).and_then(|area| {
            Some(Ink { image: image.crop(area)?, left: left + area.x as f32, top: top - area.y as f32 })
        }))
    }
}
