use proptest::prelude::*;
use proptest::sample::{Index, select};
use sprigg_text::{Font, TextError, TextStyle};

use super::fonts::{DEJAVU_BYTES, Variant};
use super::seeded;

const TABLES: &[&str] =
    &["GDEF", "GPOS", "GSUB", "OS/2", "cmap", "head", "hhea", "hmtx", "kern", "maxp", "name"];

/// A damaged font is refused, or else gives a layout that can be used.
fn check(bytes: Vec<u8>) {
    let layout = Font::from_bytes(bytes).and_then(|font| {
        assert!(font.as_collection().unwrap().faces()[0].code_point_count() <= 0x11_0000);
        font.layout("AV office q\u{323} б مَرْحَبًا لا שָׁלוֹם", &TextStyle::new().width(100.0))
    });
    match layout {
        Ok(layout) => {
            assert!(layout.line_height() > 0.0 && layout.size().x.is_finite());
            assert!(layout.glyphs().iter().all(|glyph| !glyph.bytes.is_empty()));
        }
        Err(error) => assert!(matches!(error, TextError::BadFont { .. }), "{error}"),
    }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn a_truncated_font_is_an_error(length in prop_oneof![0..400usize, 0..DEJAVU_BYTES.len() - 4]) {
        let refused = matches!(Font::from_bytes(&DEJAVU_BYTES[..length]), Err(TextError::BadFont { .. }));
        prop_assert!(refused);
    }

    #[test]
    fn a_damaged_header_never_panics(flips in prop::collection::vec((0..332usize, 1..=255u8), 1..4)) {
        let mut bytes = DEJAVU_BYTES.to_vec();
        for (at, bits) in flips {
            bytes[at] ^= bits;
        }
        check(bytes);
    }

    #[test]
    fn a_damaged_table_never_panics(tag in select(TABLES), flips: Vec<(Index, u8)>, reach in 16..8000usize) {
        let mut font = Variant::new();
        let table = font.0.get_mut(tag.as_bytes()).unwrap();
        for (at, bits) in flips {
            let at = at.index(table.len().min(reach));
            table[at] ^= bits;
        }
        check(font.bytes());
    }
}
