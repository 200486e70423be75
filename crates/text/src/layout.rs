use std::ops::Range;

use sprigg_grid::{WorldPoint, WorldRect, WorldVector};
use sprigg_pixels::Color;

use crate::{Align, Font, TextStyle};

/// Which face of a font collection a glyph is from. A bitmap font has only face 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FaceIndex(pub u32);

/// A glyph's number within its face.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GlyphId(pub u32);

/// One placed glyph.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Glyph {
    /// Its face.
    pub face: FaceIndex,
    /// Its number in that face.
    pub id: GlyphId,
    /// Where its origin lies.
    pub position: WorldPoint,
    /// How far it moves the pen to the right, kerning included.
    pub advance: f32,
    /// The bytes of the text that it shows. A ligature has several characters' bytes, and a letter
    /// shares its bytes with its marks.
    pub bytes: Range<usize>,
    /// The same, counted in Unicode scalar values.
    pub scalars: Range<usize>,
    /// Whether it stands in for something that the font lacks.
    pub missing: bool,
    /// Whether it is part of right-to-left text, so that its first byte is at its right edge.
    pub right_to_left: bool,
    /// Its colour, from a span or the style.
    pub color: Color,
}

/// One line of a [`TextLayout`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// Its bytes in the text, with any spaces at its end but without the break that ends it.
    pub bytes: Range<usize>,
    /// The same, counted in Unicode scalar values.
    pub scalars: Range<usize>,
    /// Which of [`TextLayout::glyphs`] it has. They run from left to right.
    pub glyphs: Range<usize>,
    /// Where its left end lies.
    pub left: f32,
    /// The sum of its advances. Spaces at its end do not count.
    pub width: f32,
    /// The y of its baseline.
    pub baseline: f32,
    /// Whether its paragraph runs right to left.
    pub right_to_left: bool,
    /// Whether it is wider than the style allows, because one grapheme is.
    pub overflow: bool,
}

/// A colour for part of a text. It changes no glyph and no position.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TextSpan {
    bytes: Range<usize>,
    color: Color,
}

impl TextSpan {
    /// Colours each glyph whose first byte is in `bytes`. Where spans overlap, the later wins.
    pub const fn new(bytes: Range<usize>, color: Color) -> Self {
        Self { bytes, color }
    }
}

/// What a kind of font makes of a text: each line starts at x = 0 on a baseline at y = 0, and
/// [`TextLayout::new`] then stacks, aligns and colours them.
#[derive(Debug, Default)]
pub(crate) struct Arrangement {
    pub(crate) glyphs: Vec<Glyph>,
    /// Never empty.
    pub(crate) lines: Vec<Line>,
    /// From one baseline to the next, before the style's spacing.
    pub(crate) line_height: f32,
    /// From a baseline up to the top of its line.
    pub(crate) ascent: f32,
    /// From a baseline down to the bottom of its line.
    pub(crate) descent: f32,
    /// The em size in pixels that was used.
    pub(crate) size: f32,
}

/// Text that has been shaped, wrapped and aligned. It keeps its font and style, but not the text.
#[derive(Clone, Debug, PartialEq)]
pub struct TextLayout {
    pub(crate) font: Font,
    pub(crate) style: TextStyle,
    /// The em size in pixels.
    pub(crate) size: f32,
    glyphs: Vec<Glyph>,
    lines: Vec<Line>,
    line_height: f32,
    ascent: f32,
    descent: f32,
    bounds: WorldRect,
}

impl TextLayout {
    pub(crate) fn new(font: &Font, style: &TextStyle, arrangement: Arrangement, spans: &[TextSpan]) -> Self {
        let Arrangement { mut glyphs, mut lines, line_height, ascent, descent, size } = arrangement;
        let line_height = line_height * style.line_spacing;
        // Unsmoothed lines each start on a whole pixel, so a fractional pitch would space them unevenly.
        let line_height = if style.smooth || line_height < 1.0 { line_height } else { line_height.round() };
        let longest = lines.iter().map(|line| line.width).fold(0.0, f32::max);
        let room = style.width.unwrap_or(longest);
        for (index, line) in lines.iter_mut().enumerate() {
            line.left = (room - line.width).max(0.0) * share_of_slack(style, line);
            line.baseline = 0.0 - index as f32 * line_height;
            for glyph in &mut glyphs[line.glyphs.clone()] {
                glyph.position += WorldVector::new(line.left, line.baseline);
            }
        }
        paint(&mut glyphs, style.color, spans);
        let bottom = lines.last().map_or(0.0, |line| line.baseline) - descent;
        let bounds = WorldRect::new(0.0, bottom, room.max(longest), ascent - bottom);
        let (font, style) = (font.clone(), style.clone());
        Self { font, style, size, glyphs, lines, line_height, ascent, descent, bounds }
    }

    /// The font that made it.
    pub const fn font(&self) -> &Font {
        &self.font
    }

    /// Whether its style is [smooth](TextStyle::smooth), so that its pages should be filtered linearly.
    pub const fn is_smooth(&self) -> bool {
        self.style.smooth
    }

    /// Every glyph, line by line and from left to right.
    pub fn glyphs(&self) -> &[Glyph] {
        &self.glyphs
    }

    /// The lines. Empty text has one, and a break at the end adds one.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// The distance between baselines.
    pub const fn line_height(&self) -> f32 {
        self.line_height
    }

    /// How far a line reaches above its baseline.
    pub const fn ascent(&self) -> f32 {
        self.ascent
    }

    /// How far a line reaches below its baseline, as a positive number.
    pub const fn descent(&self) -> f32 {
        self.descent
    }

    /// The box that the lines are aligned in: the style's width or the longest line's, from the top
    /// of the first line to the bottom of the last. Ink may reach outside it.
    pub const fn bounds(&self) -> WorldRect {
        self.bounds
    }

    /// The width of the longest line, and the height of all the lines.
    pub fn size(&self) -> WorldVector {
        WorldVector::new(self.lines.iter().map(|line| line.width).fold(0.0, f32::max), self.bounds.size().y)
    }
}

/// How much of a line's spare room goes on its left.
fn share_of_slack(style: &TextStyle, line: &Line) -> f32 {
    match (style.align, line.right_to_left) {
        (Align::Start, true) if style.width.is_some() => 1.0,
        (Align::Right, _) | (Align::End, false) => 1.0,
        (Align::Center, _) => 0.5,
        _ => 0.0,
    }
}

fn paint(glyphs: &mut [Glyph], color: Color, spans: &[TextSpan]) {
    // Painting bytes first keeps many short spans linear, whatever order bidi has put the glyphs in.
    let end =
        if spans.is_empty() { 0 } else { glyphs.iter().map(|glyph| glyph.bytes.end).max().unwrap_or(0) };
    let mut colors = vec![color; end];
    for span in spans {
        let stop = span.bytes.end.min(end);
        colors[span.bytes.start.min(stop)..stop].fill(span.color);
    }
    for glyph in glyphs {
        glyph.color = colors.get(glyph.bytes.start).copied().unwrap_or(color);
    }
}
