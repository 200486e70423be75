use std::ops::Range;

use sprigg_grid::{WorldPoint, WorldRect, WorldVector};
use sprigg_pixels::Color;

use crate::font::Heights;
use crate::span::{Voice, paint};
use crate::{Align, Font, InlinePicture, TextSpan, TextStyle};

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
    /// Its face, in [its font](TextLayout::font_of).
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
    /// Which of its layout's voices it is in.
    pub(crate) voice: u32,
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
    /// How far it reaches above its baseline, with its tallest span.
    pub ascent: f32,
    /// How far it reaches below, as a positive number.
    pub descent: f32,
    /// Whether its paragraph runs right to left.
    pub right_to_left: bool,
    /// Whether it is wider than the style allows, because one grapheme is.
    pub overflow: bool,
}

/// What a kind of font makes of a text: each line starts at x = 0 on a baseline at y = 0, and
/// [`TextLayout::new`] then stacks, aligns and colours them.
#[derive(Debug, Default)]
pub(crate) struct Arrangement {
    pub(crate) glyphs: Vec<Glyph>,
    /// Never empty.
    pub(crate) lines: Vec<Line>,
}

/// Text that has been shaped, wrapped and aligned. It keeps its font and style, but not the text.
#[derive(Clone, Debug, PartialEq)]
pub struct TextLayout {
    pub(crate) style: TextStyle,
    /// The first is the style's.
    pub(crate) voices: Vec<Voice>,
    glyphs: Vec<Glyph>,
    lines: Vec<Line>,
    line_height: f32,
    bounds: WorldRect,
}

impl TextLayout {
    pub(crate) fn new(
        voices: Vec<Voice>,
        style: &TextStyle,
        arrangement: Arrangement,
        spans: &[TextSpan],
    ) -> Self {
        let Arrangement { mut glyphs, mut lines } = arrangement;
        let Heights { line_height, ascent, descent } = voices[0].heights;
        let line_height = line_height * style.line_spacing;
        // Unsmoothed lines each start on a whole pixel, so a fractional pitch would space them unevenly.
        let line_height = if style.smooth || line_height < 1.0 { line_height } else { line_height.round() };
        let longest = lines.iter().map(|line| line.width).fold(0.0, f32::max);
        let room = style.width.unwrap_or(longest);
        // How far tall spans have pushed the lines down.
        let mut pushed = 0.0;
        let room_for = |more: f32| if style.smooth { more } else { more.ceil() };
        for (index, line) in lines.iter_mut().enumerate() {
            let heights =
                glyphs[line.glyphs.clone()].iter().map(|glyph| voices[glyph.voice as usize].heights);
            (line.ascent, line.descent) =
                heights.fold((ascent, descent), |most, it| (most.0.max(it.ascent), most.1.max(it.descent)));
            pushed += if index > 0 { room_for(line.ascent - ascent) } else { 0.0 };
            line.left = (room - line.width).max(0.0) * share_of_slack(style, line);
            line.baseline = 0.0 - index as f32 * line_height - pushed;
            pushed += room_for(line.descent - descent);
            for glyph in &mut glyphs[line.glyphs.clone()] {
                glyph.position += WorldVector::new(line.left, line.baseline);
            }
        }
        paint(&mut glyphs, style.color, spans);
        let (top, bottom) = (lines[0].ascent, lines.last().map_or(0.0, |line| line.baseline - line.descent));
        let bounds = WorldRect::new(0.0, bottom, room.max(longest), top - bottom);
        Self { style: style.clone(), voices, glyphs, lines, line_height, bounds }
    }

    /// The font that made it.
    pub fn font(&self) -> &Font {
        &self.voices[0].font
    }

    /// The font and the em size of one of its glyphs, which a span may have changed.
    pub fn font_of(&self, glyph: &Glyph) -> (&Font, f32) {
        let voice = self.voices.get(glyph.voice as usize).unwrap_or(&self.voices[0]);
        (&voice.font, voice.size)
    }

    /// Each of its spans' pictures, with the index of the glyph that holds its place, and where it goes.
    pub fn pictures(&self) -> impl Iterator<Item = (usize, &InlinePicture, WorldRect)> {
        self.glyphs.iter().enumerate().filter(|_| self.voices.len() > 1).filter_map(|(index, glyph)| {
            let Voice { picture, heights, .. } = &self.voices[glyph.voice as usize];
            let (size, pen) = (picture.as_ref()?.size(), glyph.position.round());
            Some((
                index,
                picture.as_ref()?,
                WorldRect::new(pen.x, pen.y - heights.descent, size.width as f32, size.height as f32),
            ))
        })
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

    /// The distance between baselines. This and the next two leave out what spans add.
    pub const fn line_height(&self) -> f32 {
        self.line_height
    }

    /// How far a line reaches above its baseline.
    pub fn ascent(&self) -> f32 {
        self.voices[0].heights.ascent
    }

    /// How far a line reaches below its baseline, as a positive number.
    pub fn descent(&self) -> f32 {
        self.voices[0].heights.descent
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
