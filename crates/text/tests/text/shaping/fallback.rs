use sprigg_text::{Font, TextStyle};

use super::fonts::{Variant, font_of};
use super::{plain, shapes};

fn faces(font: &Font, text: &str) -> Vec<u32> {
    let layout = font.layout(text, &TextStyle::new()).unwrap();
    assert!(layout.glyphs().iter().all(|glyph| !glyph.missing));
    layout.glyphs().iter().map(|glyph| glyph.face.0).collect()
}

#[test]
fn a_grapheme_uses_the_first_face_that_covers_all_of_it() {
    let font = font_of(&[Variant::new().covering("q"), Variant::new().covering("qb\u{323}")]);
    assert_eq!(faces(&font, "qbzq"), [0, 1, 2, 0]);
    assert_eq!(faces(&font, "qq\u{323}q"), [0, 1, 1, 0]);
    assert_eq!(faces(&font, "q\u{323}\u{307}"), [2, 2, 2]);
}

#[test]
fn equivalent_spellings_are_covered_alike() {
    assert_eq!(faces(&font_of(&[Variant::new().covering("eé")]), "ée\u{301}"), [0, 0]);
    assert_eq!(faces(&font_of(&[Variant::new().covering("e\u{301}")]), "é"), [0, 0]);
}

#[test]
fn a_face_need_not_cover_joiners_or_selectors() {
    assert_eq!(faces(&font_of(&[Variant::new().covering("q")]), "q\u{200d}q\u{fe0f}\u{2060}q"), [0, 0, 0]);
}

#[test]
fn arabic_joins_across_faces() {
    let layout = font_of(&[Variant::new().covering("ب")]).layout("بتب", &TextStyle::new()).unwrap();
    assert_eq!(layout.glyphs().iter().map(|glyph| glyph.face.0).collect::<Vec<_>>(), [0, 1, 0]);
    assert_eq!(shapes(layout.glyphs()), shapes(plain("بتب").glyphs()));
}

#[test]
fn a_grapheme_that_no_face_covers_is_one_embedded_replacement() {
    let (font, replacement) = (font_of(&[Variant::new()]), plain("\u{fffd}").glyphs()[0].clone());
    assert!(!replacement.missing);
    for grapheme in ["漢", "कि", "a\u{1ab0}", "👩\u{200d}🚀", "🇳🇴"] {
        let layout = font.layout(format!("x{grapheme}\u{200b}{grapheme}y"), &TextStyle::new()).unwrap();
        assert_eq!(
            layout.glyphs().iter().map(|it| it.missing).collect::<Vec<_>>(),
            [false, true, true, false]
        );
        let [glyph, next] = [1, 2].map(|index| &layout.glyphs()[index]);
        assert_eq!((glyph.face.0, glyph.id, glyph.advance), (1, replacement.id, replacement.advance));
        assert_eq!((glyph.bytes.start, glyph.bytes.len()), (1, grapheme.len()));
        assert_eq!(next.position.x, glyph.position.x + glyph.advance);
    }
}

#[test]
fn missing_graphemes_follow_the_direction_of_the_text() {
    let starts: Vec<_> = plain("\u{710}\u{712}\u{713}").glyphs().iter().map(|it| it.scalars.start).collect();
    assert_eq!(starts, [2, 1, 0]);
}

#[test]
fn a_glyph_that_shaping_cannot_find_is_missing_too() {
    let layout = font_of(&[Variant::new().mapping([('a', 60_000), ('b', 69)])])
        .layout("a", &TextStyle::new())
        .unwrap();
    assert_eq!(shapes(layout.glyphs()), shapes(plain("\u{fffd}").glyphs()));
    assert_eq!((layout.glyphs()[0].missing, layout.glyphs()[0].face.0), (true, 1));
}
