use std::fs;

use proptest::prelude::*;
use sprigg_grid::PixelSize;
use sprigg_text::{AsciiFontCache, Bank, BitmapFont, BitmapRules, Font, TextError, TextStyle};

use super::{DEJAVU, seeded, table};

/// DejaVu Sans rises 1901 units and falls 483, so at this height a pixel is 100 units.
const HEIGHT: f32 = 23.84;

fn baked() -> Font {
    BitmapFont::bake_ascii(DEJAVU, HEIGHT).expect("a sound font").into()
}

/// Each glyph's character, and its pen in design units.
fn pens(text: impl AsRef<[u8]>) -> Vec<(char, i32, i32)> {
    let layout = baked().layout(text, &TextStyle::new()).expect("a valid style");
    let units = |pixels: f32| (pixels * 100.0).round() as i32;
    let pens = layout.glyphs().iter().map(|it| (char::from(it.id.0 as u8 + 32), it.position));
    pens.map(|(character, pen)| (character, units(pen.x), units(pen.y))).collect()
}

#[test]
fn the_codes_32_to_126_are_baked_without_kerning() {
    let font = BitmapFont::bake_ascii(DEJAVU, 32.0).unwrap();
    assert!(font.glyphs().iter().map(|glyph| glyph.character).eq(' '..='~'));
    assert!(font.glyphs().iter().all(|glyph| glyph.rect.size().is_empty() == (glyph.character == ' ')));
    assert_eq!((font.rules(), font.size(), font.kerning_pairs().len()), (BitmapRules::Ascii, 32.0, 0));
}

/// The font's `A` and `V` advance 1401 units, its space 651 and its `?` 1087.
#[test]
fn spacing_and_question_marks_follow_the_ascii_rules() {
    assert_eq!(pens("AV A"), [('A', 0, 0), ('V', 1401, 0), ('A', 2802 + 651, 0)]);
    assert_eq!(pens("\tA\r\nA\rV"), [('A', 4 * 651, 0), ('A', 0, -2400), ('V', 1401, -2400)]);
    assert_eq!(pens("e\u{301}😀").iter().map(|pen| pen.0).collect::<String>(), "e??");
    assert_eq!(pens("\u{3000}\u{34F}\u{B}\u{C}").iter().map(|pen| pen.0).collect::<String>(), "????");
    assert_eq!(pens(b"\xE1\x80A"), [('?', 0, 0), ('A', 1087, 0)]);
    assert!(baked().layout("A", &TextStyle::new().bank(Bank::Alternate)).is_err());
}

#[test]
fn the_line_height_has_the_gap_and_is_rounded_up() {
    assert_eq!(BitmapFont::bake_ascii(DEJAVU, 32.0).unwrap().line_height(), 32.0);
    let (mut file, gap) = (DEJAVU.to_vec(), table(b"hhea").start + 8);
    file[gap..gap + 2].copy_from_slice(&120_i16.to_be_bytes());
    assert_eq!(BitmapFont::bake_ascii(&file, HEIGHT).unwrap().line_height(), 26.0); // from 25.04
}

/// Its `I` is a box from 201 to 403 units across, and 1493 high.
#[test]
fn quads_are_in_pixels_from_the_pen_on_the_baseline() {
    let bounds = baked().prepare("I", &TextStyle::new()).unwrap().quads()[0].bounds;
    assert_eq!([bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y], [2.0, 0.0, 5.0, 15.0]);
}

#[test]
fn the_square_page_doubles_from_256_and_fails_past_4096() {
    for (height, side) in [(4.0, 256), (32.0, 256), (64.0, 512), (128.0, 1024)] {
        let font = BitmapFont::bake_ascii(DEJAVU, height).unwrap();
        let [Some(page)] = font.pages() else { panic!("one page") };
        assert_eq!(page.size(), PixelSize::new(side, side));
    }
    for height in [1000.0, 16384.0] {
        let error = BitmapFont::bake_ascii(DEJAVU, height).unwrap_err().to_string();
        assert_eq!(error, format!("bad text size: at {height} px, the glyphs do not fit in 4096 x 4096 px"));
    }
}

#[test]
fn bad_heights_and_files_are_errors() {
    for height in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        let error = BitmapFont::bake_ascii(DEJAVU, height).unwrap_err();
        assert!(matches!(error, TextError::BadOption { option: "size", .. }), "{error}");
    }
    for file in [&[], b"not a font at all".as_slice(), &DEJAVU[..12], &DEJAVU[..DEJAVU.len() / 2]] {
        assert!(matches!(BitmapFont::bake_ascii(file, 32.0), Err(TextError::BadFont { .. })));
    }
}

/// The font with a character map of only the codes from the space to `last`, which are its glyphs from 3.
fn mapped_up_to(last: u8) -> Vec<u8> {
    let count = u16::from(last - b' ') + 1;
    // One Windows Unicode subtable, of format 4.
    let words = [0, 1, 3, 1, 0, 12, 4, 32, 0, 4, 4, 1, 0, 31 + count, 0xFFFF, 0, 32, 0xFFFF, 0xFFE3, 1, 0, 0];
    let (mut file, map) = (DEJAVU.to_vec(), words.map(u16::to_be_bytes));
    file[table(b"cmap").start..][..2 * words.len()].copy_from_slice(map.as_flattened());
    file
}

#[test]
fn characters_that_the_face_lacks_are_missing() {
    let font = Font::from(BitmapFont::bake_ascii(&mapped_up_to(b'A'), 16.0).unwrap());
    let layout = font.layout("AH", &TextStyle::new()).unwrap();
    assert!(
        layout.glyphs().iter().map(|it| (it.id.0 as u8 + 32, it.missing)).eq([(b'A', false), (b'?', true)])
    );
}

#[test]
fn a_face_with_only_a_space_or_only_empty_outlines_is_refused() {
    let mut hollow = DEJAVU.to_vec();
    hollow[table(b"loca")].fill(0);
    for (file, cause) in [(mapped_up_to(b' '), "no ASCII characters"), (hollow, "no outlines")] {
        let error = BitmapFont::bake_ascii(&file, 16.0).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_cache_knows_a_file_by_its_normalised_path_and_its_first_font_is_the_default() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    for (name, bytes) in [("one.ttf", DEJAVU), ("two.ttf", DEJAVU), ("bad.ttf", b"no font")] {
        fs::write(path(name), bytes).unwrap();
    }
    let mut cache = AsciiFontCache::new();
    for name in ["bad.ttf", "absent.ttf", ""] {
        let error = cache.load(path(name)).unwrap_err().to_string();
        assert!(error.contains(path(name).to_str().unwrap()), "{error}");
    }
    assert_eq!(cache.default_font(), None);

    let [one, two] = ["one.ttf", "two.ttf"].map(|name| cache.load(path(name)).unwrap());
    assert_eq!(one.as_bitmap().unwrap().size(), 32.0);
    assert_ne!(one, two);
    assert_eq!(cache.load(path("fonts/.././two.ttf")).unwrap(), two);
    assert_eq!(cache.default_font(), Some(&one));

    cache.clear();
    assert_eq!((cache.default_font(), cache.get(path("one.ttf"))), (None, None));
    assert!(one.prepare("still works", &TextStyle::new()).is_ok());
    let again = cache.load(path("two.ttf")).unwrap();
    assert!(again != two && cache.default_font() == Some(&again));
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn a_damaged_font_is_drawn_or_refused(
        tag in prop::sample::select(&[b"head", b"hhea", b"maxp", b"hmtx", b"cmap", b"loca", b"glyf", b"OS/2", b"prep"]),
        damage in prop::collection::vec((0..4000usize, any::<u8>()), 1..40),
    ) {
        let (mut file, table) = (DEJAVU.to_vec(), table(tag));
        for (at, byte) in damage {
            file[table.start + at % table.len()] = byte;
        }
        let baked = BitmapFont::bake_ascii(&file, 8.0).map(Font::from);
        for font in [baked, Font::from_bytes(file)] {
            match font.and_then(|font| font.prepare("!#$%&0123?@A", &TextStyle::new().size(8.0))) {
                Ok(text) => prop_assert!(text.quads().len() <= 12),
                Err(error) => prop_assert!(!error.to_string().is_empty()),
            }
        }
    }
}
