//! What is known of a paragraph before it is shaped.

use std::ops::Range;

use harfrust::Script;
use parley_engine::{
    Analysis, AnalysisDataSources, AnalysisOptions, Analyzer, BaseDirection, CharInfo, LineBreakConfig,
};

use super::coverage::first_covering;
use super::stand_ins::StandIns;
use super::{LINE_SEPARATOR, faces_of};
use crate::TextDirection;
use crate::span::Voices;

const SPACES_PER_TAB: usize = 4;
const EMOJI_PLEASE: char = '\u{fe0f}';

/// A position in the caller's text.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) byte: u32,
    pub(super) scalar: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Visible,
    Space,
    /// Formatting controls and the like, which draw nothing.
    Invisible,
    LineSeparator,
}

/// Neighbouring graphemes that agree on this are shaped together.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct RunKey {
    pub(super) voice: u32,
    /// `None` if no face covers the grapheme, or its voice has no faces.
    pub(super) face: Option<u32>,
    pub(super) level: u8,
    pub(super) script: Script,
}

#[derive(Clone, Copy)]
pub(super) struct Grapheme {
    /// Where it starts in the paragraph's own text.
    offset: u32,
    /// Which of the paragraph's characters is its first.
    character: u32,
    pub(super) key: RunKey,
    pub(super) kind: Kind,
    pub(super) may_start_line: bool,
    /// Whether it starts with one of a tab's later spaces.
    pub(super) within_tab: bool,
}

#[derive(Default)]
pub(super) struct Paragraph {
    /// Well formed, and with spaces for tabs.
    text: String,
    stand_ins: StandIns,
    /// Where each character came from, and then where the last ends.
    places: Vec<Place>,
    pub(super) graphemes: Vec<Grapheme>,
    pub(super) right_to_left: bool,
    analyzer: Analyzer,
    analysis: Analysis,
}

impl Paragraph {
    pub(super) fn clear(&mut self) {
        self.text.clear();
        self.stand_ins.clear();
        self.places.clear();
        self.graphemes.clear();
    }

    pub(super) fn push(&mut self, character: char, place: Place) {
        let (character, count) = if character == '\t' { (' ', SPACES_PER_TAB) } else { (character, 1) };
        for _ in 0..count {
            self.text.push(character);
            self.stand_ins.push(character);
            self.places.push(place);
        }
    }

    pub(super) fn analyze(
        &mut self,
        end: Place,
        voices: &Voices,
        direction: TextDirection,
        language: Option<&str>,
    ) {
        self.places.push(end);
        let base_direction = match direction {
            TextDirection::Auto => BaseDirection::Auto,
            TextDirection::LeftToRight => BaseDirection::Ltr,
            TextDirection::RightToLeft => BaseDirection::Rtl,
        };
        let language = language.and_then(|tag| tag.parse().ok());
        let text = self.stand_ins.as_str();
        let line_break = &[(0..text.len(), LineBreakConfig { language, ..LineBreakConfig::default() })];
        let options = AnalysisOptions { base_direction, line_break, ..AnalysisOptions::default() };
        self.analyzer.analyze(text, &options, &mut self.analysis, &AnalysisDataSources::default());
        self.right_to_left =
            direction == TextDirection::RightToLeft || self.analysis.paragraph_level().is_rtl();
        self.find_graphemes(voices);
        self.spread_scripts();
    }

    fn find_graphemes(&mut self, voices: &Voices) {
        let (mut rest, mut character, mut face, mut voice) =
            (self.text.chars(), 0, faces_of(&voices.all[0]).first().map(|_| 0), 0);
        for infos in self.analysis.char_info().chunk_by(|_, next| !next.is_grapheme_start()) {
            let offset = (self.text.len() - rest.as_str().len()) as u32;
            let shown = rest.clone().zip(infos).filter(|(_, info)| !CharInfo::is_default_ignorable(**info));
            let shown = shown.map(|(character, _)| character);
            let kind = kind_of(shown.clone());
            if matches!(kind, Kind::Visible | Kind::Space) {
                // The others keep the face before them, so that they split no run.
                let (index, own) = voices.at(self.places[character].byte as usize);
                let asks_for_color = rest.clone().take(infos.len()).any(|it| it == EMOJI_PLEASE);
                (voice, face) = (index, first_covering(faces_of(own), &shown, asks_for_color));
            }
            let mut scripts = shown.map(|character| harfrust::unicode::script(character.into()));
            let script = scripts.find(|&it| it != Script::COMMON && it != Script::INHERITED);
            let level = self.analysis.bidi_levels().get(character).map(|level| level.to_u8());
            let level = level.unwrap_or(self.right_to_left.into());
            self.graphemes.push(Grapheme {
                offset,
                character: character as u32,
                key: RunKey { voice, face, level, script: script.unwrap_or(Script::COMMON) },
                kind,
                may_start_line: infos[0].is_soft_wrap_opportunity(),
                within_tab: character > 0 && self.places[character - 1].byte == self.places[character].byte,
            });
            character += infos.len();
            rest.nth(infos.len() - 1);
        }
    }

    /// Gives spaces, digits and punctuation the script before them, or else the one after.
    fn spread_scripts(&mut self) {
        for run in self.graphemes.chunk_by_mut(|a, b| a.key.level == b.key.level) {
            let first = run.iter().map(|it| it.key.script).find(|&script| script != Script::COMMON);
            let mut current = first.unwrap_or(Script::COMMON);
            for Grapheme { key, .. } in run {
                if key.script == Script::COMMON {
                    key.script = current;
                }
                current = key.script;
            }
        }
    }

    /// The graphemes between line separators.
    pub(super) fn forced_lines(&self) -> impl Iterator<Item = Range<usize>> {
        self.graphemes.split(|it| it.kind == Kind::LineSeparator).scan(0, |next, line| {
            let start = std::mem::replace(next, *next + line.len() + 1);
            Some(start..start + line.len())
        })
    }

    /// Some graphemes, up to the last that is visible.
    pub(super) fn trimmed(&self, range: Range<usize>) -> Range<usize> {
        let last = self.graphemes[range.clone()].iter().rposition(|it| it.kind == Kind::Visible);
        range.start..last.map_or(range.start, |last| range.start + last + 1)
    }

    /// The text of some graphemes.
    pub(super) fn text(&self, range: Range<usize>) -> &str {
        let offset =
            |index| self.graphemes.get(index).map_or(self.text.len(), |it: &Grapheme| it.offset as usize);
        &self.text[offset(range.start)..offset(range.end)]
    }

    /// The bytes and the scalars of the caller's text that some graphemes came from.
    pub(super) fn source(&self, range: Range<usize>) -> (Range<usize>, Range<usize>) {
        let character = |index| {
            self.graphemes.get(index).map_or(self.places.len() - 1, |it: &Grapheme| it.character as usize)
        };
        let (first, mut after) = (character(range.start), character(range.end));
        // Each of a tab's spaces stands for all of it.
        while after > first && self.places[after].byte == self.places[after - 1].byte {
            after += 1;
        }
        let (start, end) = (self.places[first], self.places[after]);
        (start.byte as usize..end.byte as usize, start.scalar as usize..end.scalar as usize)
    }
}

fn kind_of(mut shown: impl Iterator<Item = char>) -> Kind {
    match (shown.next(), shown.next()) {
        (None, _) => Kind::Invisible,
        (Some(LINE_SEPARATOR), _) => Kind::LineSeparator,
        (Some(' '), None) => Kind::Space,
        _ => Kind::Visible,
    }
}
