use sprigg_grid::{PageIndex, PixelPoint, PixelRect, WorldPoint, WorldRect, WorldVector};
use sprigg_pixels::Color;

use super::BORDER;
use super::picture::{Look, Picture, PictureKey};
use crate::span::Voice;
use crate::{Font, Glyph, TextError, TextLayout};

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
    /// What that alpha would be if its glyph were opaque. To fade a text as one thing, draw it with this, and fade the result.
    pub own_alpha: u8,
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

/// Adds the quads of a layout that is `zoom` times its size to `quads`. `find` says where a font's picture is, or that it is
/// blank.
pub(super) fn append_quads(
    layout: &TextLayout,
    zoom: f32,
    quads: &mut Vec<GlyphQuad>,
    mut find: impl FnMut(&Font, PictureKey) -> Result<Option<Placed>, TextError>,
) -> Result<(), TextError> {
    let (style, still) = (&layout.style, WorldVector::ZERO);
    let outline = style.outline.filter(|outline| outline.width > 0.0);
    let layers = [
        style.shadow.map(|shadow| (GlyphLayer::Shadow, outline, Some(shadow.color), shadow.offset * zoom)),
        outline.map(|it| (GlyphLayer::Outline, outline, Some(it.color), still)),
        Some((GlyphLayer::Fill, None, None, still)),
    ];
    for (layer, outline, own_color, offset) in layers.into_iter().flatten() {
        let mut index = 0;
        for run in layout.glyphs().chunk_by(|a, b| a.voice == b.voice) {
            let (voice, first) = (&layout.voices[run[0].voice as usize], index);
            index += run.len() as u32;
            let setting = Setting::new(layout, voice, zoom);
            let look =
                outline.map_or(Look::Plain, |it| Look::outlined(it.width * setting.growth, setting.scale));
            let (scale, offset) = (setting.scale / look.zoom() as f32, setting.snap_vector(offset));
            for (index, glyph) in (first..).zip(run).filter(|_| voice.picture.is_none()) {
                let (pen, mut key) = setting.locate(glyph, look);
                // Such a face's pictures are made in their colours.
                let is_painted = voice.font.has_emoji(glyph.face);
                key.foreground = is_painted.then_some(if own_color.is_some() {
                    Color::WHITE
                } else {
                    glyph.color.with_alpha(255)
                });
                let placed = match find(&voice.font, key)? {
                    Some(placed) if placed.colored && own_color.is_some() => {
                        find(&voice.font, PictureKey { look: Look::Flat, ..key })?
                    }
                    placed => placed,
                };
                let Some(Placed { page, texels, offset: corner, .. }) = placed else { continue };
                let corner = pen + offset + setting.snap_vector(corner * scale);
                let (width, height) = (texels.width as f32 * scale, texels.height as f32 * scale);
                let bounds = WorldRect::new(corner.x, corner.y - height, width, height);
                let opaque =
                    own_color.unwrap_or(if is_painted { Color::WHITE } else { glyph.color.with_alpha(255) });
                let color = opaque.tinted(Color::WHITE.with_alpha(glyph.color.a));
                quads.push(GlyphQuad {
                    page,
                    texels,
                    bounds,
                    color,
                    own_alpha: opaque.a,
                    glyph: index,
                    layer,
                });
            }
        }
    }
    Ok(())
}

/// How one voice's glyphs meet the pixel grid.
struct Setting {
    zoom: f32,
    /// How much larger its pictures are for that zoom, which is nearly the same.
    growth: f32,
    /// The size of a texel of the font's ink.
    scale: f32,
    /// The em size that ink is made at, or 0 where the font has only one.
    size: f32,
    smooth: bool,
    phases: u8,
    snaps: bool,
}

impl Setting {
    fn new(layout: &TextLayout, voice: &Voice, zoom: f32) -> Self {
        let (smooth, mut size) = (layout.style.smooth, voice.size * zoom);
        if let Some(own) = voice.font.own_size() {
            let scale = size / own;
            // Texels that cannot all meet the grid gain nothing by moving.
            return Self {
                zoom,
                growth: zoom,
                scale,
                size: 0.0,
                smooth,
                phases: 1,
                snaps: !smooth || scale.fract() == 0.0,
            };
        }
        if zoom != 1.0 {
            // Few sizes, so that a zoom that keeps changing does not keep making glyphs.
            let step = if size < 4.0 { 0.25 } else { (size / 32.0).log2().floor().max(0.0).exp2() };
            size = (size / step).round() * step;
        }
        let phases = if smooth && layout.style.subpixel { PHASES } else { 1 };
        Self { zoom, growth: size / voice.size, scale: 1.0, size, smooth, phases, snaps: true }
    }

    fn locate(&self, glyph: &Glyph, look: Look) -> (WorldPoint, PictureKey) {
        let phases = f32::from(self.phases);
        let steps = self.snap(glyph.position.x * self.zoom * phases);
        let (x, phase) = if self.phases == 1 {
            (steps, 0.0)
        } else {
            (steps.div_euclid(phases), steps.rem_euclid(phases))
        };
        let (size, smooth) = (self.size.to_bits(), self.smooth);
        let key = PictureKey {
            face: glyph.face,
            glyph: glyph.id,
            size,
            phase: phase as u8,
            smooth,
            foreground: None,
            look,
        };
        (WorldPoint::new(x, self.snap(glyph.position.y * self.zoom)), key)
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
