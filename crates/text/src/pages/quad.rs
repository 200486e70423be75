use sprigg_grid::{PageIndex, PixelPoint, PixelRect, WorldPoint, WorldRect, WorldVector};
use sprigg_pixels::Color;

use super::BORDER;
use super::picture::{Look, Picture, PictureKey};
use crate::{Glyph, TextError, TextLayout};

/// How many places within a pixel a glyph can start at, if it need not start on a whole one.
pub(super) const PHASES: u8 = 4;

/// One rectangle of a page, to be drawn like a sprite.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GlyphQuad {
    /// The page that holds its picture.
    pub page: PageIndex,
    /// Where on that page. One clear texel lies all round it.
    pub texels: PixelRect,
    /// Where it is drawn, in the layout's space. It lies on whole pixels and is as large as its texels,
    /// unless a bitmap font is scaled.
    pub bounds: WorldRect,
    /// What its texels are multiplied by. Outlines and shadows fade with their glyph's alpha.
    pub color: Color,
    /// Which of [`TextLayout::glyphs`] it belongs to.
    pub glyph: u32,
    /// Which part of that glyph it is.
    pub layer: GlyphLayer,
}

/// A part of a glyph's look. Quads come in this order, so that no outline covers a neighbour's fill.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum GlyphLayer {
    /// Its [`Shadow`](crate::Shadow).
    Shadow,
    /// Its [`Outline`](crate::Outline), which is solid beneath the fill.
    Outline,
    /// The glyph itself.
    Fill,
}

/// A picture that has its place on a page.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placed {
    pub(super) page: PageIndex,
    pub(super) texels: PixelRect,
    /// From the pen to the top left corner, in texels.
    offset: WorldVector,
    colored: bool,
}

impl Placed {
    /// `corner` is that of the picture's border.
    pub(super) fn new(picture: &Picture, page: PageIndex, corner: PixelPoint) -> Self {
        let size = picture.image.size();
        let (width, height) = (size.width - 2 * BORDER, size.height - 2 * BORDER);
        let texels = PixelRect::new(corner.x + BORDER, corner.y + BORDER, width, height);
        Self { page, texels, offset: picture.offset, colored: picture.colored }
    }
}

/// Adds a layout's quads to `quads`. `find` says where a picture is, or that it is blank.
pub(super) fn append_quads(
    layout: &TextLayout,
    quads: &mut Vec<GlyphQuad>,
    mut find: impl FnMut(PictureKey) -> Result<Option<Placed>, TextError>,
) -> Result<(), TextError> {
    let (style, setting) = (&layout.style, Setting::new(layout));
    let outline = style.outline.filter(|outline| outline.width > 0.0);
    let outlined = outline.map(|outline| Look::outlined(outline.width, setting.scale));
    let shadow = style.shadow.map(|shadow| {
        let offset = setting.snap_vector(shadow.offset);
        (GlyphLayer::Shadow, outlined.unwrap_or(Look::Plain), Some(shadow.color), offset)
    });
    let still = WorldVector::default();
    let outline = outline.zip(outlined).map(|(it, look)| (GlyphLayer::Outline, look, Some(it.color), still));
    let fill = Some((GlyphLayer::Fill, Look::Plain, None, still));

    for (layer, look, color, offset) in [shadow, outline, fill].into_iter().flatten() {
        let scale = setting.scale / look.zoom() as f32;
        for (index, glyph) in layout.glyphs().iter().enumerate() {
            let (pen, key) = setting.locate(glyph, look);
            let placed = match find(key)? {
                Some(placed) if placed.colored && color.is_some() => {
                    find(PictureKey { look: Look::Flat, ..key })?
                }
                placed => placed,
            };
            let Some(Placed { page, texels, offset: corner, .. }) = placed else { continue };
            let corner = pen + offset + setting.snap_vector(corner * scale);
            let (width, height) = (texels.width as f32 * scale, texels.height as f32 * scale);
            let bounds = WorldRect::new(corner.x, corner.y - height, width, height);
            let color = color.map_or(glyph.color, |it| it.with_alpha(multiply(it.a, glyph.color.a)));
            quads.push(GlyphQuad { page, texels, bounds, color, glyph: index as u32, layer });
        }
    }
    Ok(())
}

/// The product of two channels, to the nearest value.
pub(super) fn multiply(one: u8, other: u8) -> u8 {
    ((u32::from(one) * u32::from(other) + 127) / 255) as u8
}

/// How a layout's glyphs meet the pixel grid.
struct Setting {
    /// The size of a texel of the font's ink.
    scale: f32,
    /// The em size that ink is made at, or 0 where the font has only one.
    size: f32,
    smooth: bool,
    phases: u8,
    snaps: bool,
}

impl Setting {
    fn new(layout: &TextLayout) -> Self {
        let smooth = layout.style.smooth;
        #[cfg(feature = "bitmap-font")]
        if let Some(font) = layout.font.as_bitmap() {
            let scale = layout.size / font.size();
            // Texels that cannot all meet the grid gain nothing by moving.
            return Self { scale, size: 0.0, smooth, phases: 1, snaps: !smooth || scale.fract() == 0.0 };
        }
        let phases = if smooth && layout.style.subpixel { PHASES } else { 1 };
        Self { scale: 1.0, size: layout.size, smooth, phases, snaps: true }
    }

    fn locate(&self, glyph: &Glyph, look: Look) -> (WorldPoint, PictureKey) {
        let phases = f32::from(self.phases);
        let steps = self.snap(glyph.position.x * phases);
        let (x, phase) = if self.phases == 1 {
            (steps, 0.0)
        } else {
            (steps.div_euclid(phases), steps.rem_euclid(phases))
        };
        let (size, smooth) = (self.size.to_bits(), self.smooth);
        let key = PictureKey { face: glyph.face, glyph: glyph.id, size, phase: phase as u8, smooth, look };
        (WorldPoint::new(x, self.snap(glyph.position.y)), key)
    }

    fn snap(&self, value: f32) -> f32 {
        // Centring puts whole lines on half pixels, where rounding noise must not split them.
        const JUST_OVER_HALF: f32 = 0.5 + 1.0 / 256.0;
        if self.snaps { (value + JUST_OVER_HALF).floor() } else { value }
    }

    fn snap_vector(&self, vector: WorldVector) -> WorldVector {
        WorldVector::new(self.snap(vector.x), self.snap(vector.y))
    }
}
