//! Parts of a text that differ from its style.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

use sprigg_grid::PixelSize;
use sprigg_pixels::Color;

use crate::font::Heights;
use crate::{Font, Glyph, TextError, TextStyle};

/// A part of a text with a colour, font or size of its own, or one that a picture stands in for. It holds each character
/// whose first byte is in its range. Where spans set the same thing, the later wins.
///
/// ```
/// # use sprigg_pixels::Color;
/// # use sprigg_text::TextSpan;
/// let shout = TextSpan::over(4..9).size(48.0).color(Color::rgb(255, 80, 60));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct TextSpan {
    bytes: Range<usize>,
    color: Option<Color>,
    font: Option<Font>,
    /// A float's bits.
    size: Option<u32>,
    picture: Option<InlinePicture>,
}

/// Room in a line for something that the renderer draws, such as a button's icon. Its middle is about level with a
/// capital's.
#[derive(Clone, Debug)]
pub struct InlinePicture {
    size: PixelSize,
    content: Arc<dyn Any + Send + Sync>,
}

impl InlinePicture {
    /// Room of this size in the layout's pixels. Only the renderer reads `content`.
    pub fn new(size: PixelSize, content: impl Any + Send + Sync) -> Self {
        Self { size, content: Arc::new(content) }
    }

    /// The same picture in the same shape, so many pixels tall.
    #[must_use]
    pub fn with_height(self, height: u32) -> Self {
        let width = self.size.width as f32 * height as f32 / self.size.height.max(1) as f32;
        Self { size: PixelSize::new(width.round() as u32, height), ..self }
    }

    /// Its size in the layout's pixels.
    pub const fn size(&self) -> PixelSize {
        self.size
    }

    /// What to draw, if that is a `T`.
    pub fn content<T: Any>(&self) -> Option<&T> {
        self.content.downcast_ref()
    }
}

/// Only its clones are equal to it.
impl PartialEq for InlinePicture {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && Arc::ptr_eq(&self.content, &other.content)
    }
}

impl Eq for InlinePicture {}

impl Hash for InlinePicture {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.size.hash(state);
    }
}

impl TextSpan {
    /// Colours these bytes. That changes no glyph and no position.
    pub const fn new(bytes: Range<usize>, color: Color) -> Self {
        Self { bytes, color: Some(color), font: None, size: None, picture: None }
    }

    /// Changes nothing about these bytes yet.
    pub const fn over(bytes: Range<usize>) -> Self {
        Self { bytes, color: None, font: None, size: None, picture: None }
    }

    /// Sets its colour.
    pub fn color(self, color: Color) -> Self {
        Self { color: Some(color), ..self }
    }

    /// Sets its font, which may be of any kind.
    pub fn font(self, font: &Font) -> Self {
        Self { font: Some(font.clone()), ..self }
    }

    /// Sets its em size in pixels. A line grows to hold its tallest span.
    pub fn size(self, pixels: f32) -> Self {
        Self { size: Some(pixels.to_bits()), ..self }
    }

    /// Shows one picture in place of all its characters, of which it needs at least one.
    pub fn picture(self, picture: InlinePicture) -> Self {
        Self { picture: Some(picture), ..self }
    }
}

/// What a run of characters is set in.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Voice {
    pub(crate) font: Font,
    /// The em size in pixels.
    pub(crate) size: f32,
    pub(crate) picture: Option<InlinePicture>,
    pub(crate) heights: Heights,
}

impl Voice {
    fn new(font: &Font, size: f32, picture: Option<InlinePicture>) -> Self {
        let mut heights = font.heights(size);
        if let Some(InlinePicture { size, .. }) = &picture {
            let top = (0.38 * heights.ascent + size.height as f32 / 2.0).round();
            (heights.ascent, heights.descent) = (top, size.height as f32 - top);
        }
        Self { font: font.clone(), size, picture, heights }
    }
}

/// The voices of a text. The first is its style's.
#[derive(Debug)]
pub(crate) struct Voices {
    pub(crate) all: Vec<Voice>,
    /// The byte at which each run starts, and its voice.
    runs: Vec<(usize, u32)>,
}

impl Voices {
    pub(crate) fn new(
        font: &Font,
        style: &TextStyle,
        spans: &[TextSpan],
        length: usize,
    ) -> Result<Self, TextError> {
        let usual = style.size.or(font.own_size()).unwrap_or(TextStyle::DEFAULT_SIZE);
        let mut voices = Self { all: vec![Voice::new(font, usual, None)], runs: Vec::new() };
        let sets = |span: &TextSpan| [span.font.is_some(), span.size.is_some(), span.picture.is_some()];
        if !spans.iter().flat_map(sets).any(|is_set| is_set) {
            return Ok(voices);
        }
        // For each byte, the spans that give its font, its size and its picture.
        let mut owners = vec![[None::<u32>; 3]; length];
        for (index, span) in (0..).zip(spans) {
            span.size.map(|bits| TextStyle::new().size(f32::from_bits(bits)).check()).transpose()?;
            for owner in &mut owners[clamped(&span.bytes, length)] {
                (0..3).filter(|&n| sets(span)[n]).for_each(|n| owner[n] = Some(index));
            }
        }
        let mut start = 0;
        for run in owners.chunk_by(|a, b| a == b || a[2].is_some() && a[2] == b[2]) {
            let [of_font, of_size, of_picture] =
                run[0].map(|owner| owner.map(|index| &spans[index as usize]));
            let font = of_font.and_then(|span| span.font.as_ref()).unwrap_or(font);
            let size =
                of_size.and_then(|span| span.size).map(f32::from_bits).or(style.size).or(font.own_size());
            let voice =
                Voice::new(font, size.unwrap_or(usual), of_picture.and_then(|span| span.picture.clone()));
            // Equal neighbours are one run, so that they kern and join.
            let last = voices.runs.last().map_or(0, |run| run.1);
            let known =
                [last, 0].into_iter().find(|&it| voice.picture.is_none() && voices.all[it as usize] == voice);
            voices.runs.push((start, known.unwrap_or(voices.all.len() as u32)));
            voices.all.extend(known.is_none().then_some(voice));
            start += run.len();
        }
        Ok(voices)
    }

    pub(crate) fn at(&self, byte: usize) -> (u32, &Voice) {
        let index = self.runs[..self.runs.partition_point(|run| run.0 <= byte)].last().map_or(0, |run| run.1);
        (index, &self.all[index as usize])
    }
}

fn clamped(bytes: &Range<usize>, length: usize) -> Range<usize> {
    bytes.start.min(bytes.end).min(length)..bytes.end.min(length)
}

pub(crate) fn paint(glyphs: &mut [Glyph], color: Color, spans: &[TextSpan]) {
    // Painting bytes first keeps many short spans linear, whatever order bidi has put the glyphs in.
    let end =
        if spans.is_empty() { 0 } else { glyphs.iter().map(|glyph| glyph.bytes.end).max().unwrap_or(0) };
    let mut colors = vec![color; end];
    for (span, color) in spans.iter().filter_map(|span| Some((span, span.color?))) {
        colors[clamped(&span.bytes, end)].fill(color);
    }
    for glyph in glyphs {
        glyph.color = colors.get(glyph.bytes.start).copied().unwrap_or(color);
    }
}
