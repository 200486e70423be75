//! What each set of rules makes of a character, and where a line may end.

use std::ops::Range;

use super::{BitmapFont, BitmapRules};
use crate::{Bank, GlyphId, Scalar};

/// A glyph or a space, not yet placed.
pub(super) struct Item {
    /// The character whose glyph is used.
    pub(super) shown: char,
    pub(super) id: GlyphId,
    pub(super) voice: u32,
    /// In its font's own pixels, without kerning. A picture's is in the layout's.
    pub(super) advance: f32,
    pub(super) bytes: Range<usize>,
    pub(super) scalars: Range<usize>,
    pub(super) missing: bool,
    /// Whether it takes no room at the end of a line.
    pub(super) is_space: bool,
    /// How it is tied to the item before it.
    pub(super) tie: Tie,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tie {
    /// A line may end here.
    Loose,
    /// Only a word that is too long for a line is split here.
    Word,
    /// Both are parts of one character.
    Fixed,
}

const ZERO_WIDTH_SPACE: char = '\u{200B}';

/// Gathers the items of one paragraph.
pub(super) struct Paragraph<'a> {
    font: &'a BitmapFont,
    bank: Bank,
    voice: u32,
    space: f32,
    /// The last two characters, the latest first.
    before: [char; 2],
    pub(super) items: Vec<Item>,
}

impl<'a> Paragraph<'a> {
    pub(super) fn new(font: &'a BitmapFont) -> Self {
        let mut paragraph =
            Self { font, bank: Bank::Main, voice: 0, space: 0.0, before: [' '; 2], items: Vec::new() };
        paragraph.speak(0, font, Bank::Main);
        paragraph
    }

    /// Sets what the next characters are in.
    pub(super) fn speak(&mut self, voice: u32, font: &'a BitmapFont, bank: Bank) {
        (self.voice, self.font) = (voice, font);
        self.bank = if font.rules == BitmapRules::TwoBank { bank } else { Bank::Main };
        // Fonts of a few digits or capitals often leave the space out.
        self.space = font.glyph(' ', self.bank).map_or((font.size / 4.0).ceil(), |glyph| glyph.advance);
    }

    /// Adds a picture for the text's `index`th scalar value, unless the last item is that picture already.
    pub(super) fn push_picture(&mut self, index: usize, scalar: Scalar, width: u32) {
        let (bytes, scalars, voice) =
            (scalar.offset..scalar.offset + scalar.length, index..index + 1, self.voice);
        if let Some(last) = self.items.last_mut().filter(|last| last.voice == voice) {
            (last.bytes.end, last.scalars.end) = (bytes.end, scalars.end);
            return;
        }
        let (shown, id, tie) = ('a', GlyphId(0), tie(self.before, 'a', self.font.rules));
        self.before = [shown, self.before[0]];
        self.items.push(Item {
            shown,
            id,
            voice,
            advance: width as f32,
            bytes,
            scalars,
            missing: false,
            is_space: false,
            tie,
        });
    }

    pub(super) fn clear(&mut self) {
        self.before = [' '; 2];
        self.items.clear();
    }

    pub(super) fn ends_at(&self, character: char) -> bool {
        character == '\n'
            || self.font.rules == BitmapRules::Unicode
                && matches!(character, '\u{B}' | '\u{C}' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
    }

    /// Adds what the text's `index`th scalar value shows.
    pub(super) fn push(&mut self, index: usize, scalar: Scalar) {
        let Scalar { value, offset, length, substituted } = scalar;
        let rules = self.font.rules;
        if value == '\r' || rules == BitmapRules::Unicode && self.is_invisible(value) {
            if value == ZERO_WIDTH_SPACE {
                self.before[0] = ' ';
            }
            return;
        }
        // These rules see a tab as any other byte that they lack.
        let value = if value == '\t' && rules == BitmapRules::TwoBank { '\0' } else { value };
        let tie = tie(self.before, value, rules);
        self.before = [value, self.before[0]];
        let (shown, advance, missing) = self.choose(value);
        let (missing, is_space) = (missing || substituted, is_space(value, rules));
        let (id, voice) = (self.font.id_of(shown, self.bank), self.voice);
        let item = |bytes, tie| Item {
            shown,
            id,
            voice,
            advance,
            bytes,
            scalars: index..index + 1,
            missing,
            is_space,
            tie,
        };
        if rules == BitmapRules::TwoBank {
            let ties = std::iter::once(tie).chain(std::iter::repeat(Tie::Fixed));
            self.items.extend((offset..offset + length).zip(ties).map(|(at, tie)| item(at..at + 1, tie)));
        } else {
            self.items.push(item(offset..offset + length, tie));
        }
    }

    /// Games keep icons among the controls, so those that the font has are shown.
    fn is_invisible(&self, character: char) -> bool {
        is_format(character)
            || character.is_control() && character != '\t' && self.font.glyph(character, self.bank).is_none()
    }

    /// The character to show, its advance, and whether it is a stand-in.
    fn choose(&self, character: char) -> (char, f32, bool) {
        let find = |character| self.font.glyph(character, self.bank);
        let is_unicode = self.font.rules == BitmapRules::Unicode;
        match (character, find(character)) {
            ('\t', _) => (' ', 4.0 * self.space, false),
            (_, Some(glyph)) => (character, glyph.advance, false),
            (' ', None) => (' ', self.space, false),
            (_, None) if is_unicode && character.is_whitespace() => (' ', self.space_width(character), false),
            (_, None) => match find(char::REPLACEMENT_CHARACTER).or_else(|| find('?')) {
                Some(glyph) => (glyph.character, glyph.advance, true),
                None => ('?', self.space, true),
            },
        }
    }

    /// The usual width of a space that the font lacks, in whole pixels to keep a pixel font crisp.
    fn space_width(&self, space: char) -> f32 {
        let part_of_em = |parts: f32| (self.font.size / parts).ceil();
        let like = |character| self.font.glyph(character, self.bank).map_or(self.space, |it| it.advance);
        match space {
            '\u{2001}' | '\u{2003}' | '\u{3000}' => part_of_em(1.0),
            '\u{2000}' | '\u{2002}' => part_of_em(2.0),
            '\u{2004}' => part_of_em(3.0),
            '\u{2005}' => part_of_em(4.0),
            '\u{205F}' => part_of_em(4.5),
            '\u{2009}' => part_of_em(5.0),
            '\u{2006}' => part_of_em(6.0),
            '\u{200A}' => part_of_em(16.0),
            '\u{2007}' => like('0'),
            '\u{2008}' => like('.'),
            _ => self.space,
        }
    }
}

#[cfg(feature = "shaping")]
impl BitmapFont {
    /// For a span among shaped text: the glyph that starts it, its advance with kerning, and whether it is a stand-in.
    pub(crate) fn first_of(&self, text: &str, bank: Bank) -> (GlyphId, f32, bool) {
        let (mut paragraph, mut characters) = (Paragraph::new(self), text.chars());
        paragraph.speak(0, self, bank);
        let (shown, advance, missing) = paragraph.choose(characters.next().unwrap_or(' '));
        let kerning = characters.next().map_or(0.0, |next| self.kerning(shown, paragraph.choose(next).0));
        (self.id_of(shown, paragraph.bank), advance + kerning, missing)
    }
}

/// Whether it is a space that a line may end after.
fn is_space(character: char, rules: BitmapRules) -> bool {
    matches!(character, ' ' | '\t')
        || rules == BitmapRules::Unicode && character.is_whitespace() && !is_no_break_space(character)
}

const fn is_no_break_space(character: char) -> bool {
    matches!(character, '\u{A0}' | '\u{2007}' | '\u{202F}')
}

/// The common cases of Unicode's line breaking, which need no tables.
fn tie([last, second_last]: [char; 2], next: char, rules: BitmapRules) -> Tie {
    let is_space = |character| is_space(character, rules);
    let is_unicode = rules == BitmapRules::Unicode;
    if is_space(next) || is_unicode && is_mark(next) {
        return Tie::Fixed;
    }
    let after_dash = (last == '-' || is_unicode && matches!(last, '\u{2010}' | '\u{2013}' | '\u{2014}'))
        && second_last.is_alphanumeric()
        && next.is_alphabetic();
    let by_ideograph = is_unicode
        && (is_ideographic(last) || is_ideographic(next))
        && !(is_no_break_space(last) || is_no_break_space(next))
        && !"([{〈《「『【〔（［｛“‘".contains(last)
        && !")]},.:;!?、。〉》」』】〕）］｝，．：；！？・ー々…”’".contains(next);
    if is_space(last) || after_dash || by_ideograph { Tie::Loose } else { Tie::Word }
}

/// Unicode's default-ignorable code points: the soft hyphen, joiners, bidi marks, fillers, variation
/// selectors, tags and the byte-order mark.
fn is_format(character: char) -> bool {
    matches!(u32::from(character),
        0xAD | 0x34F | 0x61C | 0x115F..=0x1160 | 0x17B4..=0x17B5 | 0x180B..=0x180F | 0x200B..=0x200F
        | 0x202A..=0x202E | 0x2060..=0x206F | 0x3164 | 0xFE00..=0xFE0F | 0xFEFF | 0xFFA0 | 0xFFF0..=0xFFF8
        | 0x1_BCA0..=0x1_BCA3 | 0x1_D173..=0x1_D17A | 0xE_0000..=0xE_0FFF)
}

fn is_mark(character: char) -> bool {
    matches!(u32::from(character),
        0x300..=0x36F | 0x1AB0..=0x1AFF | 0x1DC0..=0x1DFF | 0x20D0..=0x20FF | 0x3099..=0x309A | 0xFE20..=0xFE2F)
}

/// Chinese and Japanese, which are written with no spaces.
fn is_ideographic(character: char) -> bool {
    matches!(u32::from(character), 0x2E80..=0x9FFF | 0xF900..=0xFAFF | 0xFF01..=0xFF60 | 0x2_0000..=0x3_FFFF)
}
