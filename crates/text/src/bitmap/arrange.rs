//! Sets items in lines.

use std::ops::Range;

use sprigg_grid::WorldPoint;

use super::items::{Item, Paragraph, Tie};
use super::{BitmapFont, BitmapRules};
use crate::layout::Arrangement;
use crate::{Bank, FaceIndex, Glyph, Line, TextError, TextStyle, decode};

impl BitmapFont {
    pub(crate) fn arrange(&self, text: &[u8], style: &TextStyle) -> Result<Arrangement, TextError> {
        let is_two_bank = self.rules == BitmapRules::TwoBank;
        if style.bank != Bank::Main && !is_two_bank {
            return Err(TextError::option("bank", "only a two-bank font has an alternate bank"));
        }
        let size = style.size.unwrap_or(self.size);
        let scale = f64::from(size) / f64::from(self.size);
        let mut setter = Setter { font: self, style, scale, glyphs: Vec::new(), lines: Vec::new() };
        setter.set(text);
        // A two-bank font's lines overlap, so their distance says nothing of how tall one is.
        let height = if is_two_bank { self.size } else { self.line_height };
        let [line_height, ascent, descent] = [self.line_height, self.base, (height - self.base).max(0.0)]
            .map(|length| setter.scaled(length.into()));
        Ok(Arrangement { glyphs: setter.glyphs, lines: setter.lines, line_height, ascent, descent, size })
    }
}

/// A place in the text.
#[derive(Clone, Copy)]
struct Mark {
    byte: usize,
    scalar: usize,
}

/// Pens are summed in the font's own pixels and as `f64`, so that a long line does not drift, and
/// wrapping and placing round alike.
struct Setter<'a> {
    font: &'a BitmapFont,
    style: &'a TextStyle,
    scale: f64,
    glyphs: Vec<Glyph>,
    lines: Vec<Line>,
}

impl Setter<'_> {
    fn scaled(&self, length: f64) -> f32 {
        (length * self.scale) as f32
    }

    fn set(&mut self, text: &[u8]) {
        let mut paragraph = Paragraph::new(self.font, self.style.bank);
        let mut start = Mark { byte: 0, scalar: 0 };
        let mut count = 0;
        for (index, scalar) in decode(text).enumerate() {
            count = index + 1;
            if scalar.offset < start.byte {
                continue;
            }
            let is_crlf = text[scalar.offset..].starts_with(b"\r\n");
            if is_crlf || paragraph.ends_at(scalar.value) {
                self.wrap(&paragraph.items, start..Mark { byte: scalar.offset, scalar: index });
                paragraph.clear();
                let more = usize::from(is_crlf);
                start = Mark { byte: scalar.offset + scalar.length + more, scalar: count + more };
            } else {
                paragraph.push(index, scalar);
            }
        }
        self.wrap(&paragraph.items, start..Mark { byte: text.len(), scalar: count });
    }

    fn wrap(&mut self, mut items: &[Item], Range { mut start, end }: Range<Mark>) {
        while let Some(count) = self.style.width.and_then(|width| self.first_break(items, width)) {
            let (line, rest) = items.split_at(count);
            let next = Mark { byte: rest[0].bytes.start, scalar: rest[0].scalar };
            self.place(line, start..next);
            (items, start) = (rest, next);
        }
        self.place(items, start..end);
    }

    /// How many items go on the next line, or `None` for all of them. It looks no further than the
    /// first that does not fit, so wrapping is linear even in one long word.
    fn first_break(&self, items: &[Item], width: f32) -> Option<usize> {
        let (mut pen, mut between_words, mut within_word, mut is_full) = (0.0, None, None, false);
        for (index, item) in items.iter().enumerate() {
            if index > 0 {
                pen += f64::from(self.font.kerning(items[index - 1].shown, item.shown));
                match item.tie {
                    Tie::Loose => between_words = Some(index),
                    Tie::Word => within_word = Some(index),
                    Tie::Fixed => {}
                }
            }
            pen += f64::from(item.advance);
            is_full |= !item.is_space && self.scaled(pen) > width;
            if is_full && let Some(count) = between_words.or(within_word) {
                return Some(count);
            }
        }
        None
    }

    fn place(&mut self, items: &[Item], Range { start, end }: Range<Mark>) {
        let items = &items[..items.iter().rposition(|item| !item.is_space).map_or(0, |last| last + 1)];
        let first = self.glyphs.len();
        self.glyphs.reserve(items.len());
        let mut pen = 0.0;
        for (index, item) in items.iter().enumerate() {
            let next = items.get(index + 1);
            let kerning = f64::from(next.map_or(0.0, |next| self.font.kerning(item.shown, next.shown)));
            if !item.is_space || self.font.rules == BitmapRules::Unicode {
                self.glyphs.push(Glyph {
                    face: FaceIndex(0),
                    id: self.font.id_of(item.shown, self.style.bank),
                    position: WorldPoint::new(self.scaled(pen), 0.0),
                    advance: self.scaled(f64::from(item.advance) + kerning),
                    bytes: item.bytes.clone(),
                    scalars: item.scalar..item.scalar + 1,
                    missing: item.missing,
                    right_to_left: false,
                    color: self.style.color,
                });
            }
            pen = pen + f64::from(item.advance) + kerning;
        }
        let width = self.scaled(pen);
        self.lines.push(Line {
            bytes: start.byte..end.byte,
            scalars: start.scalar..end.scalar,
            glyphs: first..self.glyphs.len(),
            left: 0.0,
            width,
            baseline: 0.0,
            right_to_left: false,
            overflow: self.style.width.is_some_and(|most| width > most),
        });
    }
}
