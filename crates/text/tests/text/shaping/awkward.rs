//! Fonts and texts that are legal, but easy to get wrong.

use sprigg_text::{Font, FontCollection, TextStyle};

use super::fonts::Variant;
use super::{lay, line_texts, plain};

#[test]
fn a_font_whose_outlines_are_all_empty_or_corrupt_is_refused() {
    for (table, byte) in [(b"loca", 0), (b"glyf", 0x7f)] {
        let mut font = Variant::new();
        font.0.get_mut(table).unwrap().fill(byte);
        let error = Font::from_bytes(font.bytes()).unwrap_err().to_string();
        assert!(error.contains("outlines are absent or corrupt"), "{error}");
    }
}

#[test]
fn without_the_last_resort_a_font_keeps_to_its_own_faces() {
    let builder = || FontCollection::builder().last_resort(false);
    let font = Font::from(builder().bytes(Variant::new().covering("a").bytes(), 0).build().unwrap());
    let layout = font.layout("ab", &TextStyle::new()).unwrap();
    let glyphs: Vec<_> = layout.glyphs().iter().map(|glyph| (glyph.face.0, glyph.missing)).collect();
    assert_eq!(glyphs, [(0, false), (0, true)]);
    assert!(builder().build().unwrap_err().to_string().contains("last resort"));
}

#[test]
fn unsmoothed_lines_are_evenly_spaced() {
    // DejaVu Sans has lines of 18.625 pixels at this size.
    let layout = lay("a\nb\nc", &TextStyle::new().size(16.0).smooth(false));
    assert_eq!(layout.lines().iter().map(|line| line.baseline).collect::<Vec<_>>(), [0.0, -19.0, -38.0]);
}

#[test]
fn an_ideographic_space_is_an_em_wide_in_a_font_that_lacks_it() {
    let layout = plain("a\u{3000}b");
    assert_eq!((layout.glyphs()[1].missing, layout.glyphs()[1].advance), (false, 32.0));
}

#[test]
fn lao_wraps_between_words_only_with_the_dictionaries() {
    let (text, first_word) = ("ພາສາລາວ", "ພາສາ");
    let layout = lay(text, &TextStyle::new().width(plain("ພາສາລ").size().x + 0.5));
    let expected = if cfg!(feature = "word-dictionaries") { first_word } else { "ພາສາລ" };
    assert_eq!(line_texts(text, &layout)[0], expected);
}
