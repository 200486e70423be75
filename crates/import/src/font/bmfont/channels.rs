//! Turns what a page's channels hold into plain colour with straight alpha.

use sprigg_pixels::{Color, Image};

/// What one channel of the pages holds.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Content {
    #[default]
    Glyph,
    /// The glyph grown by its outline.
    Outline,
    /// The outline in the lower half of the range, and the glyph in the upper.
    Both,
    /// All zero, or all one.
    Constant,
}

impl Content {
    pub(super) const fn from_code(code: u8) -> Self {
        match code {
            0 => Self::Glyph,
            1 => Self::Outline,
            2 => Self::Both,
            _ => Self::Constant,
        }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Channels {
    /// For red, green, blue and alpha.
    pub(super) contents: [Content; 4],
    /// Whether each channel has glyphs of its own.
    pub(super) is_packed: bool,
    /// With no outline, every channel that is not constant holds just the glyph.
    pub(super) lacks_outline: bool,
    /// If the channels hold distances from the glyphs' edges: the pixels that their whole range spans.
    pub(super) distance_range: Option<f32>,
}

const ALPHA: usize = 3;

impl Channels {
    /// Which of red, green, blue and alpha a glyph's mask picks, or `None` for the whole pixel.
    pub(super) fn pick(self, mask: u8) -> Option<usize> {
        [4, 2, 1, 8].iter().position(|&bit| self.is_packed && mask == bit)
    }

    /// The picture in one channel of a page, or in all of them.
    pub(super) fn resolve(self, mut page: Image, channel: Option<usize>) -> Image {
        // Exporters describe channels carelessly, so the pixels have a say.
        let first = page.bytes().get(ALPHA).copied().unwrap_or(0);
        let has_alpha = !matches!(first, 0 | u8::MAX) || page.pixels().any(|color| color.a != first);
        let is_gray = page.pixels().all(|color| color.r == color.g && color.g == color.b);
        let alpha = self.contents[ALPHA];
        if let Some(range) = self.distance_range {
            page.map_pixels(|color| {
                let [r, g, b, _] = color.into();
                let distance = match channel {
                    Some(channel) => <[u8; 4]>::from(color)[channel],
                    None if has_alpha && is_gray => color.a,
                    // The median, which keeps the corners of a field of several channels sharp.
                    None => b.clamp(r.min(g), r.max(g)),
                };
                Color::WHITE.with_alpha(((f32::from(distance) - 127.5) * range + 127.5).round() as u8)
            });
            return page;
        }
        match channel {
            Some(channel) => self.keep_only(channel, &mut page),
            // Colour that repeats the alpha is no colour: as straight alpha it would darken every edge.
            None if has_alpha && is_gray && page.pixels().all(|color| color.r == color.a) => {
                self.keep_only(ALPHA, &mut page);
            }
            None if has_alpha && alpha == Content::Both && !self.lacks_outline => {
                self.keep_only(ALPHA, &mut page);
            }
            None if has_alpha => {}
            // An 8-bit page holds the alpha channel alone, and decodes as grey.
            None if is_gray && alpha != Content::Constant => {
                page.map_pixels(|color| self.shade(alpha, color.r));
            }
            None if alpha == Content::Constant => page.map_pixels(|color| self.shade_from_color(color)),
            None => {}
        }
        page
    }

    fn keep_only(self, channel: usize, page: &mut Image) {
        page.map_pixels(|color| self.shade(self.contents[channel], <[u8; 4]>::from(color)[channel]));
    }

    /// White for the glyph, so that text can be tinted, and black for its outline.
    fn shade(self, content: Content, value: u8) -> Color {
        let doubled = 2 * u16::from(value);
        match content {
            Content::Both if !self.lacks_outline => {
                let light = doubled.saturating_sub(255) as u8;
                Color::rgba(light, light, light, doubled.min(255) as u8)
            }
            _ => Color::WHITE.with_alpha(value),
        }
    }

    fn shade_from_color(self, color: Color) -> Color {
        let values = [color.r, color.g, color.b];
        let most =
            |content| values.iter().zip(self.contents).filter(|it| it.1 == content).map(|it| *it.0).max();
        match (most(Content::Glyph), most(Content::Outline), most(Content::Both)) {
            (_, _, Some(both)) => self.shade(Content::Both, both),
            (Some(glyph), Some(outline), _) if !self.lacks_outline => {
                Color::rgba(glyph, glyph, glyph, outline)
            }
            // Glyphs on black, which may have colours of their own.
            (Some(glyph), ..) if glyph > 0 && self.contents[..ALPHA] == [Content::Glyph; 3] => {
                color.with_alpha(glyph).unpremultiply()
            }
            (glyph, outline, _) => Color::WHITE.with_alpha(glyph.or(outline).unwrap_or(color.r)),
        }
    }
}
