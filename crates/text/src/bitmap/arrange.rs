//! Sets items in lines.

use std::ops::Range;

use sprigg_grid::WorldPoint;

use super::items::{Item, Paragraph, Tie};
use super::{BitmapFont, BitmapRules};
use crate::font::Heights;
use crate::layout::Arrangement;
use crate::span::{Voice, Voices};
use crate::{FaceIndex, Glyph, Line, TextStyle, decode};

impl BitmapFont {
    /// Every voice has a bitmap font, and the first has this one.
    pub(crate) fn arrange(&self, text: &[u8], voices: &Voices, style: &TextStyle) -> Arrangement {
        let mut setter = Setter { font: self, voices, style, glyphs: Vec::new(), lines: Vec::new() };
        setter.set(text);
        Arrangement { glyphs: setter.glyphs, lines: setter.lines }
    }

    pub(crate) fn heights(&self, size: f32) -> Heights {
        // A two-bank font's lines overlap, so their distance says nothing of how tall one is.
        let height = if self.rules == BitmapRules::TwoBank { self.size } else { self.line_height };
        let [line_height, ascent, descent] = [self.line_height, self.base, (height - self.base).max(0.0)]
            .map(|length| (f64::from(length) * self.scale(size)) as f32);
        Heights { line_height, ascent, descent }
    }

    fn scale(&self, size: f32) -> f64 {
        f64::from(size) / f64::from(self.size)
    }
}

/// A place in the text.
#[derive(Clone, Copy)]
struct Mark {
    byte: usize,
    scalar: usize,
}

/// Pens are summed as `f64`, so that a long line does not drift, and wrapping and placing round alike.
struct Setter<'a> {
    font: &'a BitmapFont,
    voices: &'a Voices,
    style: &'a TextStyle,
    glyphs: Vec<Glyph>,
    lines: Vec<Line>,
}

impl<'a> Setter<'a> {
    fn font_of(&self, voice: &'a Voice) -> &'a BitmapFont {
        voice.font.as_bitmap().unwrap_or(self.font)
    }

    /// How far an item moves the pen, and the kerning that the next adds to that, in the layout's pixels.
    fn steps(&self, item: &Item, next: Option<&Item>) -> [f64; 2] {
        let voice = &self.voices.all[item.voice as usize];
        let (font, next) = (self.font_of(voice), next.filter(|next| next.voice == item.voice));
        let scale = if voice.picture.is_some() { 1.0 } else { font.scale(voice.size) };
        [item.advance, next.map_or(0.0, |next| font.kerning(item.shown, next.shown))]
            .map(|it| f64::from(it) * scale)
    }

    fn set(&mut self, text: &[u8]) {
        let (mut paragraph, mut speaking) = (Paragraph::new(self.font), None);
        let mut start = Mark { byte: 0, scalar: 0 };
        let mut count = 0;
        for (index, scalar) in decode(text).enumerate() {
            count = index + 1;
            if scalar.offset < start.byte {
                continue;
            }
            let is_crlf = text[scalar.offset..].starts_with(b"\r\n");
            let (number, voice) = self.voices.at(scalar.offset);
            if speaking.replace(number) != Some(number) {
                paragraph.speak(number, self.font_of(voice), self.style.bank);
            }
            if let Some(picture) = &voice.picture {
                paragraph.push_picture(index, scalar, picture.size().width);
            } else if is_crlf || paragraph.ends_at(scalar.value) {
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
            let next = Mark { byte: rest[0].bytes.start, scalar: rest[0].scalars.start };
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
                match item.tie {
                    Tie::Loose => between_words = Some(index),
                    Tie::Word => within_word = Some(index),
                    Tie::Fixed => {}
                }
            }
            let [advance, kerning] = self.steps(item, items.get(index + 1));
            is_full |= !item.is_space && (pen + advance) as f32 > width;
            pen = pen + advance + kerning;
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
            let [advance, kerning] = self.steps(item, items.get(index + 1));
            if !item.is_space
                || self.font_of(&self.voices.all[item.voice as usize]).rules == BitmapRules::Unicode
            {
                self.glyphs.push(Glyph {
                    face: FaceIndex(0),
                    id: item.id,
                    position: WorldPoint::new(pen as f32, 0.0),
                    advance: (advance + kerning) as f32,
                    bytes: item.bytes.clone(),
                    scalars: item.scalars.clone(),
                    missing: item.missing,
                    right_to_left: false,
                    color: self.style.color,
                    voice: item.voice,
                });
            }
            pen = pen + advance + kerning;
        }
        let width = pen as f32;
        self.lines.push(Line {
            bytes: start.byte..end.byte,
            scalars: start.scalar..end.scalar,
            glyphs: first..self.glyphs.len(),
            left: 0.0,
            width,
            baseline: 0.0,
            ascent: 0.0,
            descent: 0.0,
            right_to_left: false,
            overflow: self.style.width.is_some_and(|most| width > most),
        });
    }
}
