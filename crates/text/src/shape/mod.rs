//! Arranges text in outline fonts.
//!
//! Parley's engine finds the graphemes, break points and bidi levels. Its shaper, harfrust, is called
//! directly, because parley shapes a paragraph once and then cuts it: a line would keep the kerning,
//! ligatures and joining forms that reach into the next.

mod coverage;
mod line;
mod paragraph;
mod stand_ins;
mod wrap;

use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use line::{LineShaper, Setting, ShapedLine};
use paragraph::{Paragraph, Place};
use wrap::Wrapper;

use crate::layout::Arrangement;
use crate::span::{Voice, Voices};
use crate::{Face, Line, TextError, TextStyle, decode};

/// A workspace holds about 150 bytes for each byte of its longest text. Fresh memory would slow a long
/// text by half, so it is kept, but never for more than this much text.
const MAX_KEPT_BYTES: usize = 1 << 18;
/// The memory for this much text is not worth freeing.
const ALWAYS_KEPT_BYTES: usize = 4096;
/// Nor is more kept after this many texts in a row that were much shorter.
const MAX_UNDERUSES: u32 = 256;
/// Keeps every count within the shaper's 32 bits, even if each byte is a tab.
const MAX_TEXT_BYTES: usize = 1 << 26;

const LINE_SEPARATOR: char = '\u{2028}';
const OBJECT: char = '\u{fffc}';

/// A collection's idle workspaces. Threads take one each, so none waits while another shapes.
#[derive(Default)]
pub(crate) struct Workspaces(Mutex<Vec<Workspace>>);

impl Workspaces {
    pub(crate) fn arrange(
        &self,
        voices: &Voices,
        text: &[u8],
        style: &TextStyle,
    ) -> Result<Arrangement, TextError> {
        if text.len() > MAX_TEXT_BYTES {
            let problem = format!("it has {} bytes, but the limit is {MAX_TEXT_BYTES}", text.len());
            return Err(TextError::option("length", problem));
        }
        let mut workspace = self.idle().pop().unwrap_or_default();
        let arrangement = workspace.arrange(voices, text, style);
        let workspace = workspace.tidy(text.len());
        self.idle().push(workspace);
        arrangement
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Workspace>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Buffers and shaping plans that outlast a call.
#[derive(Default)]
struct Workspace {
    paragraph: Paragraph,
    shaper: LineShaper,
    wrapper: Wrapper,
    line: ShapedLine,
    longest: usize,
    underuses: u32,
}

impl Workspace {
    /// Frees the buffers if they are larger than is worth keeping, after a text of some length.
    fn tidy(mut self, length: usize) -> Self {
        self.longest = self.longest.max(length);
        let underused = self.longest > ALWAYS_KEPT_BYTES.max(4 * length);
        self.underuses = if underused { self.underuses + 1 } else { 0 };
        if length > MAX_KEPT_BYTES || self.underuses == MAX_UNDERUSES {
            return Self { shaper: self.shaper.shrink(), ..Self::default() };
        }
        self
    }

    fn arrange(&mut self, voices: &Voices, text: &[u8], style: &TextStyle) -> Result<Arrangement, TextError> {
        let glyphs = Vec::with_capacity(text.iter().filter(|&&byte| starts_scalar(byte)).count());
        let mut arrangement = Arrangement { glyphs, lines: Vec::new() };
        let language = style.language.as_deref().filter(|tag| !tag.eq_ignore_ascii_case("und"));
        let setting =
            Setting { voices, bank: style.bank, language: language.and_then(harfrust::Language::new) };

        self.paragraph.clear();
        let (mut previous, mut previous_voice, mut count) = ('\0', 0, 0);
        for scalar in decode(text) {
            let place = Place { byte: scalar.offset as u32, scalar: count };
            let (index, voice) = voices.at(scalar.offset);
            match scalar.value {
                _ if voice.picture.is_some() && index == previous_voice => {}
                _ if voice.picture.is_some() => self.paragraph.push(OBJECT, place),
                '\n' if previous == '\r' => {}
                '\n' | '\r' | '\u{85}' | '\u{2029}' => {
                    self.finish(place, &setting, style, &mut arrangement)?;
                }
                value => self.paragraph.push(value, place),
            }
            (previous, previous_voice, count) = (scalar.value, index, count + 1);
        }
        self.finish(Place { byte: text.len() as u32, scalar: count }, &setting, style, &mut arrangement)?;
        Ok(arrangement)
    }

    /// Turns the paragraph that ends at a place into lines.
    fn finish(
        &mut self,
        end: Place,
        setting: &Setting<'_>,
        style: &TextStyle,
        arrangement: &mut Arrangement,
    ) -> Result<(), TextError> {
        self.paragraph.analyze(end, setting.voices, style.direction, style.language.as_deref());
        let Self { paragraph, shaper, wrapper, line, .. } = self;
        let mut shape = |range: Range<usize>, line: &mut ShapedLine| {
            shaper.shape(setting, paragraph, paragraph.trimmed(range), line)
        };
        let mut keep = |range: Range<usize>, line: &ShapedLine| {
            let (bytes, scalars) = paragraph.source(range);
            let first = arrangement.glyphs.len();
            arrangement.glyphs.extend(line.glyphs.iter().map(|glyph| glyph.publish(paragraph)));
            arrangement.lines.push(Line {
                bytes,
                scalars,
                glyphs: first..arrangement.glyphs.len(),
                left: 0.0,
                width: line.width(),
                baseline: 0.0,
                ascent: 0.0,
                descent: 0.0,
                right_to_left: paragraph.right_to_left,
                overflow: style.width.is_some_and(|width| line.width() > width),
            });
        };
        for range in paragraph.forced_lines() {
            shape(range.clone(), line)?;
            match style.width {
                Some(width) if line.width() > width => {
                    wrapper.start(paragraph, range, line, width, setting.voices.all[0].size);
                    while let Some(range) = wrapper.next_line(&mut shape, line)? {
                        keep(range, line);
                    }
                }
                _ => keep(range, line),
            }
        }
        self.paragraph.clear();
        Ok(())
    }
}

/// None for a picture or a bitmap font.
fn faces_of(voice: &Voice) -> &[Face] {
    voice.font.as_collection().filter(|_| voice.picture.is_none()).map_or(&[], |it| it.faces())
}

const fn starts_scalar(byte: u8) -> bool {
    byte & 0xc0 != 0x80
}

#[cfg(all(test, feature = "fallback-font"))]
mod tests {
    use super::*;

    #[test]
    fn a_long_text_leaves_no_memory_behind_for_long() {
        let voices = Voices::new(&crate::Font::fallback(), &TextStyle::new(), &[], 0).unwrap();
        let workspaces = Workspaces::default();
        let room_after = |text: &[u8]| {
            workspaces.arrange(&voices, text, &TextStyle::new()).unwrap();
            workspaces.idle()[0].line.glyphs.capacity()
        };
        assert!(room_after(&[b'a'; 5000]) >= 5000);
        assert!((1..MAX_UNDERUSES).all(|_| room_after(b"a") >= 5000));
        assert_eq!(room_after(b"a"), 0);
    }
}
