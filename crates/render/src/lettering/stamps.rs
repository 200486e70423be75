use std::collections::HashMap;

use sprigg_grid::{PageIndex, PixelPoint, WorldPoint, WorldRect};
use sprigg_material::Sampling;
use sprigg_pixels::Color;
use sprigg_text::{GlyphLayer, GlyphQuad, TextLayout};

use crate::backend::FrameQuad;

/// A text in the form that is quickest to record: its distinct pictures, and where each is stamped.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stamps {
    /// Entries for the frame table, in pixels from the pen.
    pub(crate) quads: Vec<FrameQuad>,
    all: Vec<Stamp>,
    /// The page and the length of each run of consecutive stamps on one page.
    runs: Vec<(PageIndex, usize)>,
    /// The layout's box.
    pub(crate) bounds: WorldRect,
}

/// One glyph, or its outline or shadow.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stamp {
    pub(crate) pen: WorldPoint,
    pub(crate) quad: u32,
    pub(crate) color: Color,
    /// Where its glyph starts in the text.
    pub(crate) byte: u32,
}

/// The quad that each picture has, while a text is being gathered.
pub(super) type Known = HashMap<(PageIndex, PixelPoint, GlyphLayer), u32>;

/// How the pages of a layout's glyphs are read.
pub(super) const fn sampling(is_smooth: bool) -> Sampling {
    if is_smooth { Sampling::LINEAR } else { Sampling::CRISP }
}

impl Stamps {
    /// Replaces the contents, and keeps the memory.
    pub(super) fn set(&mut self, layout: &TextLayout, quads: &[GlyphQuad], known: &mut Known) {
        known.clear();
        self.quads.clear();
        self.all.clear();
        self.runs.clear();
        self.bounds = layout.bounds();
        for quad in quads {
            let glyph = &layout.glyphs()[quad.glyph as usize];
            let ([left, top, right, bottom], texels) = edges(quad, layout.is_smooth());
            let index = *known.entry((quad.page, quad.texels.origin(), quad.layer)).or_insert_with(|| {
                let (x, y) = (glyph.position.x.round(), glyph.position.y.round());
                let position = [left - x, top - y, right - x, bottom - y];
                self.quads.push(FrameQuad { position, texels, local: [0.0, 0.0, 1.0, 1.0] });
                self.quads.len() as u32 - 1
            });
            let [x, y, ..] = self.quads[index as usize].position;
            let byte = glyph.bytes.start.try_into().unwrap_or(u32::MAX);
            self.all.push(Stamp {
                pen: WorldPoint::new(left - x, top - y),
                quad: index,
                color: quad.color,
                byte,
            });
            match self.runs.last_mut() {
                Some((page, length)) if *page == quad.page => *length += 1,
                _ => self.runs.push((quad.page, 1)),
            }
        }
    }

    pub(crate) fn runs(&self) -> impl Iterator<Item = (PageIndex, &[Stamp])> {
        let mut rest = &self.all[..];
        self.runs.iter().map_while(move |&(page, length)| Some((page, rest.split_off(..length)?)))
    }

    pub(super) fn heap_bytes(&self) -> usize {
        size_of_val(&*self.quads) + size_of_val(&*self.all) + size_of_val(&*self.runs)
    }
}

/// A quad's position and texels, as a [`FrameQuad`] orders them. Smooth text takes in the clear border,
/// or its edges would be cut hard when it is turned or scaled.
fn edges(quad: &GlyphQuad, is_smooth: bool) -> ([f32; 4], [f32; 4]) {
    let (WorldRect { min, max }, texels, border) = (quad.bounds, quad.texels, f32::from(is_smooth));
    let reach = border * (max.x - min.x) / texels.width as f32;
    let (right, bottom) = (texels.right() as f32, texels.bottom() as f32);
    (
        [min.x - reach, max.y + reach, max.x + reach, min.y - reach],
        [texels.x as f32 - border, texels.y as f32 - border, right + border, bottom + border],
    )
}

impl Stamp {
    #[inline]
    pub(crate) fn tinted(&self, tint: Color) -> Color {
        if tint == Color::WHITE {
            return self.color;
        }
        let (own, tint) = (<[u8; 4]>::from(self.color), <[u8; 4]>::from(tint));
        [0, 1, 2, 3].map(|n| ((u32::from(own[n]) * u32::from(tint[n]) + 127) / 255) as u8).into()
    }
}
