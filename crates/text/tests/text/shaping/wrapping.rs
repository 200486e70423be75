use proptest::prelude::*;
use proptest::sample::select;
use sprigg_text::{TextDirection, TextStyle};

use super::{DEJAVU, lay, line_texts, plain, seeded, shapes, width_of};

/// Wraps at exactly the width of another text.
fn wrap<'a>(text: &'a str, room: &str) -> Vec<&'a str> {
    line_texts(text, &lay(text, &TextStyle::new().width(width_of(room))))
}

#[test]
fn the_space_at_a_break_takes_no_line() {
    assert_eq!(wrap("aaa bbb", "bbb"), ["aaa ", "bbb"]);
    assert_eq!(wrap("aaa  \t  bbb   ", "bbb"), ["aaa  \t  ", "bbb   "]);
    assert_eq!(wrap("aaa bbb", "aaa bbb"), ["aaa bbb"]);
}

#[test]
fn lines_break_at_unicode_break_points() {
    assert_eq!(wrap("well-known", "well-kno"), ["well-", "known"]);
    assert_eq!(wrap("a 10\u{a0}km", "10 km"), ["a ", "10\u{a0}km"]);
    assert_eq!(wrap("a oui !", "a oui"), ["a ", "oui !"]);
    assert_eq!(wrap("one\u{200b}two", "onetw"), ["one\u{200b}", "two"]);
    assert_eq!(wrap("ひとびと々の", "漢字漢字"), ["ひとび", "と々の"]);
    assert_eq!(wrap("漢字漢字。漢", "漢字漢字"), ["漢字漢", "字。漢"]);
}

#[test]
fn an_overlong_word_starts_a_line_and_splits_between_graphemes() {
    assert_eq!(wrap("o ooooooo o", "ooo"), ["o ", "ooo", "ooo", "o o"]);
    assert_eq!(wrap("q\u{323}q\u{323}q\u{323}", "qq"), ["q\u{323}q\u{323}", "q\u{323}"]);
}

#[test]
fn a_lone_overlong_grapheme_overflows_on_its_own_line() {
    let text = "\u{feff}W\u{323}iiW i";
    let layout = lay(text, &TextStyle::new().width(width_of("ii")));
    assert_eq!(line_texts(text, &layout), ["\u{feff}W\u{323}", "ii", "W ", "i"]);
    assert_eq!(
        layout.lines().iter().map(|line| line.overflow).collect::<Vec<_>>(),
        [true, false, true, false]
    );
}

#[test]
fn a_tab_is_never_split_even_by_a_mark() {
    assert_eq!(wrap("i\t\u{301}", "i").concat(), "i\t\u{301}");
}

#[test]
fn no_ligature_kerning_or_joining_reaches_across_a_break() {
    for (text, parts) in [("ffi", ["f", "f", "i"]), ("AVA", ["A", "V", "A"]), ("بلا", ["ب", "ل", "ا"])]
    {
        let alone: Vec<_> = parts.iter().flat_map(|part| shapes(plain(part).glyphs())).collect();
        assert_eq!(shapes(lay(text, &TextStyle::new().width(1.0)).glyphs()), alone);
    }
}

/// Whether greedy wrapping may end a line here, in a text of words with single-character graphemes.
fn is_greedy(text: &str, end: usize, width: f32) -> bool {
    let ends = || (1..=text.len()).filter(|&at| text.is_char_boundary(at) && !text[at..].starts_with(' '));
    let ends_word = |&at: &usize| at == text.len() || text[..at].ends_with(' ');
    let fits = |at: usize| width_of(&text[..at]) <= width;
    let next_word_fits = ends().filter(ends_word).find(|&at| at > end).is_some_and(fits);
    let next_grapheme_fits = ends().find(|&at| at > end).is_some_and(fits);
    let splits_well = !text[..end].contains(' ') && !next_grapheme_fits;
    (fits(end) || ends().next() == Some(end)) && !next_word_fits && (ends_word(&end) || splits_well)
}

const PIECES: &[&str] = &[
    "a", "fi", "W", " ", "\t", "\n", "\r", "\u{2028}", "-", "1", "(", ")", "א", "لا", "ب", "\u{64e}",
    "\u{301}", "\u{200b}", "\u{200d}", "\u{202e}", "\u{202c}", "\u{2067}", "\u{2069}", "漢", "ก", "\0",
    "\u{b}", "\u{1c}", "🇳", "\u{600}", "\u{3164}",
];

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn wrapping_is_greedy_and_measures_lines_as_shaped(
        text in "([AVTfio]{1,9} {1,2}){1,6}|([بلاعم]{1,4} ){1,8}",
        width in 5.0..250.0f32,
    ) {
        let layout = lay(&text, &TextStyle::new().width(width));
        for line in layout.lines() {
            let alone = &text[line.bytes.clone()];
            prop_assert!(is_greedy(&text[line.bytes.start..], alone.len(), width), "{:?}", line_texts(&text, &layout));
            prop_assert_eq!(shapes(&layout.glyphs()[line.glyphs.clone()]), shapes(plain(alone).glyphs()));
        }
    }

    #[test]
    fn lines_share_out_any_text(
        pieces in prop::collection::vec(select(PIECES), 0..60),
        width in 1.0..200.0f32,
        direction in select(&[TextDirection::Auto, TextDirection::LeftToRight, TextDirection::RightToLeft][..]),
    ) {
        let text = pieces.concat();
        let layout = lay(&text, &TextStyle::new().width(width).direction(direction));
        prop_assert_eq!(line_texts(&text, &layout).concat(), text.replace(['\n', '\r', '\u{2028}'], ""));
        for line in layout.lines() {
            let glyphs = &layout.glyphs()[line.glyphs.clone()];
            prop_assert_eq!(line.overflow, line.width > width);
            prop_assert_eq!(line.width, glyphs.iter().map(|glyph| glyph.advance).sum::<f32>());
            for glyph in glyphs {
                prop_assert!(line.bytes.contains(&glyph.bytes.start) && glyph.bytes.end <= line.bytes.end);
                prop_assert_eq!(text[..glyph.bytes.end].chars().count(), glyph.scalars.end);
            }
        }
    }

    #[test]
    fn any_bytes_can_be_laid_out(bytes: Vec<u8>, text: String) {
        let text = [text.as_bytes(), &bytes].concat();
        let layout = DEJAVU.layout(&text, &TextStyle::new().width(50.0)).unwrap();
        prop_assert_eq!(layout.lines().last().unwrap().bytes.end, text.len());
    }
}
