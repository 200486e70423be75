//! The text that the analyser is shown in place of a paragraph's own.

use icu_properties::CodePointMapData;
use icu_properties::props::{GraphemeClusterBreak, LineBreak};

/// Isolates nested deeper than this have no direction, by rule X5a of <https://unicode.org/reports/tr9/>.
const MAX_ISOLATE_DEPTH: usize = 125;

/// One character for each of a paragraph's, with the same breaks and bidi levels.
#[derive(Default)]
pub(super) struct StandIns {
    text: String,
    open_isolates: usize,
}

impl StandIns {
    pub(super) fn as_str(&self) -> &str {
        &self.text
    }

    pub(super) fn clear(&mut self) {
        self.text.clear();
        self.open_isolates = 0;
    }

    pub(super) fn push(&mut self, character: char) {
        match character {
            '\u{2066}'..='\u{2068}' => self.open_isolates += 1,
            '\u{2069}' => self.open_isolates = self.open_isolates.saturating_sub(1),
            '\u{1c}'..='\u{1e}' => self.open_isolates = 0,
            _ => {}
        }
        self.text.push(match character {
            // The analyser would search the rest of the paragraph for the direction of each.
            '\u{2068}' if self.open_isolates > MAX_ISOLATE_DEPTH => '\u{2066}',
            _ if character.is_ascii() => character,
            _ => without_dictionary(character).unwrap_or_else(|| as_katakana(character)),
        });
    }
}

/// A Latin stand-in for the scripts that need a dictionary to find words, if there is none. They then break
/// only at spaces, by rule LB1 of <https://unicode.org/reports/tr14/>, and the analyser has nothing to complain of.
fn without_dictionary(character: char) -> Option<char> {
    let lacks_dictionary = !cfg!(feature = "word-dictionaries")
        && CodePointMapData::<LineBreak>::new().get(character) == LineBreak::ComplexContext;
    lacks_dictionary.then(|| match CodePointMapData::<GraphemeClusterBreak>::new().get(character) {
        GraphemeClusterBreak::Extend | GraphemeClusterBreak::SpacingMark => '\u{300}',
        _ => 'a',
    })
}

/// A katakana that breaks as a hiragana or a Han character does. Among those the analyser seeks words, which
/// layout has no use for, and in a debug build it prints each time that it has no dictionary.
fn as_katakana(character: char) -> char {
    match character {
        'ぁ'..='ゖ' | 'ゝ' | 'ゞ' => char::from_u32(character as u32 + 0x60).unwrap_or(character),
        '々' | '〻' => 'ヽ',
        _ if is_ideograph(character) => 'ア',
        _ => character,
    }
}

const fn is_ideograph(character: char) -> bool {
    matches!(character as u32, 0x2e80..=0x2fdf | 0x3007 | 0x3021..=0x3029 | 0x3038..=0x303a | 0x3400..=0x4dbf | 0x4e00..=0x9fff | 0xf900..=0xfaff | 0x2_0000..=0x3_fffd)
}
