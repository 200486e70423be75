use std::collections::HashMap;

use sprigg_grid::{PageIndex, PixelPoint, WorldPoint, WorldRect};
use sprigg_material::Sampling;
use sprigg_pixels::Color;
use sprigg_text::{GlyphLayer, GlyphQuad, InlinePicture, TextLayout};

use crate::backend::FrameQuad;

/// A text in the form that is quickest to record: its distinct pictures, and where each is stamped.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stamps {
    /// Entries for the frame table, in pixels from the pen.
    pub(crate) quads: Vec<FrameQuad>,
    pub(crate) all: Vec<Stamp>,
    /// The page and the length of each run of consecutive stamps on one page.
    runs: Vec<(PageIndex, usize)>,
    /// The spans' pictures. Each stamp's pen is the bottom left of one.
    pub(crate) pictures: Vec<(Stamp, InlinePicture)>,
    /// Whether it has an outline or a shadow, and whether any glyph is translucent.
    pub(crate) is_layered: bool,
    pub(crate) is_faint: bool,
    /// The layout's box.
    pub(crate) bounds: WorldRect,
}

/// One glyph, or its outline or shadow.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stamp {
    pub(crate) pen: WorldPoint,
    pub(crate) quad: u32,
    /// As it would be if its glyph were opaque.
    pub(crate) color: Color,
    /// Its glyph's alpha.
    pub(crate) opacity: u8,
    pub(crate) glyph: u32,
    /// Where its glyph starts in the text.
    pub(crate) byte: u32,
}

/// The quad that each picture has at each size, while a text is being gathered.
pub(super) type Known = HashMap<(PageIndex, PixelPoint, GlyphLayer, u32), u32>;

/// How the pages of a layout's glyphs are read.
pub(super) const fn sampling(is_smooth: bool) -> Sampling {
    if is_smooth { Sampling::LINEAR } else { Sampling::CRISP }
}

impl Stamps {
    /// Replaces the contents, and keeps the memory. The quads are `zoom` times the layout's size.
    pub(super) fn set(&mut self, layout: &TextLayout, quads: &[GlyphQuad], zoom: f32, known: &mut Known) {
        known.clear();
        self.quads.clear();
        self.all.clear();
        self.runs.clear();
        self.bounds = layout.bounds();
        self.is_layered = quads.first().is_some_and(|quad| quad.layer != GlyphLayer::Fill);
        self.is_faint = layout.glyphs().iter().any(|glyph| glyph.color.a < u8::MAX);
        let stamp = |glyph: u32, pen, quad, color| {
            let own = &layout.glyphs()[glyph as usize];
            Stamp {
                pen,
                quad,
                color,
                opacity: own.color.a,
                glyph,
                byte: own.bytes.start.try_into().unwrap_or(u32::MAX),
            }
        };
        self.pictures.clear();
        self.pictures.extend(
            layout.pictures().map(|(glyph, picture, rect)| {
                (stamp(glyph as u32, rect.min, 0, Color::WHITE), picture.clone())
            }),
        );
        for quad in quads {
            let glyph = &layout.glyphs()[quad.glyph as usize];
            let (position, texels) = edges(quad, layout.is_smooth());
            let [left, top, right, bottom] = position.map(|edge| edge / zoom);
            let key = (quad.page, quad.texels.origin(), quad.layer, layout.font_of(glyph).1.to_bits());
            let index = *known.entry(key).or_insert_with(|| {
                let (x, y) = (glyph.position.x.round(), glyph.position.y.round());
                let position = [left - x, top - y, right - x, bottom - y];
                self.quads.push(FrameQuad { position, texels, local: [0.0, 0.0, 1.0, 1.0] });
                self.quads.len() as u32 - 1
            });
            let [x, y, ..] = self.quads[index as usize].position;
            self.all.push(stamp(
                quad.glyph,
                WorldPoint::new(left - x, top - y),
                index,
                quad.color.with_alpha(quad.own_alpha),
            ));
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
