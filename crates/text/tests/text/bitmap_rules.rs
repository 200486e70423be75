//! The rules of ASCII and two-bank fonts.

use sprigg_grid::{PixelPoint, PixelSize, WorldRect};
use sprigg_pixels::{Color, Image};
use sprigg_text::{Bank, BitmapFont, BitmapGlyph, BitmapRules, Font, TextError, TextStyle};

const QUESTION_MARK: u32 = 31;

/// Each glyph's id and place.
fn placed(font: &Font, text: impl AsRef<[u8]>, style: &TextStyle) -> Vec<(u32, f32, f32)> {
    let layout = font.layout(text, style).unwrap();
    layout.glyphs().iter().map(|glyph| (glyph.id.0, glyph.position.x, glyph.position.y)).collect()
}

fn ascii() -> Font {
    let mut builder = BitmapFont::builder(16.0, 20.0);
    for character in ' '..='~' {
        builder.add_glyph(BitmapGlyph::new(character, if character == ' ' { 3.5 } else { 10.0 }));
    }
    builder.set_rules(BitmapRules::Ascii);
    builder.build().unwrap().into()
}

#[test]
fn ascii_spaces_tabs_and_line_ends_move_the_pen_with_no_glyph() {
    assert_eq!(
        placed(&ascii(), "A !\t~\rB\r\nC", &TextStyle::new()),
        [(33, 0.0, 0.0), (1, 13.5, 0.0), (94, 37.5, 0.0), (34, 47.5, 0.0), (35, 0.0, -20.0)]
    );
}

#[test]
fn ascii_shows_one_question_mark_for_each_other_scalar_or_malformed_part() {
    for (text, count) in [
        ("é".as_bytes(), 1),
        ("😀".as_bytes(), 1),
        ("\u{301}\u{302}".as_bytes(), 2),
        ("\0\u{7F}\u{85}\u{A0}\u{2028}\u{FEFF}".as_bytes(), 6),
        (b"\xE1\x80", 1),
        (b"\xED\xA0\x80", 3),
    ] {
        let layout = ascii().layout(text, &TextStyle::new()).unwrap();
        let glyphs: Vec<_> = layout.glyphs().iter().map(|glyph| (glyph.id.0, glyph.missing)).collect();
        assert_eq!((glyphs, layout.lines().len()), (vec![(QUESTION_MARK, true); count], 1), "{text:?}");
    }
    assert_eq!(placed(&ascii(), "e\u{301}", &TextStyle::new()), [(69, 0.0, 0.0), (QUESTION_MARK, 10.0, 0.0)]);
}

#[test]
fn only_a_two_bank_font_has_an_alternate_bank() {
    for font in [ascii(), BitmapFont::builder(1.0, 1.0).build().unwrap().into()] {
        let error = font.layout("", &TextStyle::new().bank(Bank::Alternate)).unwrap_err();
        assert!(matches!(error, TextError::BadOption { option: "bank", .. }), "{error}");
    }
}

/// Each cell's red is its number, and its width is that plus 15.
fn two_bank(cell: PixelSize) -> Font {
    let size = PixelSize::new(cell.width * 16, cell.height * 16);
    let atlas =
        Image::from_fn(size, |at| Color::rgb((at.y / cell.height * 16 + at.x / cell.width) as u8, 0, 0));
    BitmapFont::two_bank(atlas, &std::array::from_fn(|cell| cell as i16 + 15)).unwrap().into()
}

#[test]
fn two_bank_pens_advance_by_128ths_of_a_cell_and_a_new_line_drops_by_one() {
    let (font, style) = (two_bank(PixelSize::new(4, 4)), TextStyle::new().size(1.0));
    assert_eq!(
        placed(&font, "A \r~\nB", &style),
        [(33, 0.0, 0.0), (94, (48.0 + 15.0) / 128.0, 0.0), (34, 0.0, -1.0 / 128.0)]
    );
    assert_eq!(placed(&font, "\nB", &style.clone().line_spacing(128.0)), [(34, 0.0, -1.0)]);
    let alternate = style.bank(Bank::Alternate);
    assert_eq!(placed(&font, " Aé", &alternate).iter().map(|it| it.0).collect::<Vec<_>>(), [161, 159, 159]);
    assert_eq!(placed(&font, " A", &alternate)[0].1, 143.0 / 128.0);
}

#[test]
fn two_bank_shows_a_question_mark_for_every_other_byte() {
    let layout = two_bank(PixelSize::new(4, 4)).layout("\t€\0\u{7F}", &TextStyle::new()).unwrap();
    let glyphs = layout.glyphs().iter().map(|it| (it.id.0, it.missing, it.bytes.clone()));
    assert!(glyphs.eq((0..6).map(|at| (QUESTION_MARK, true, at..at + 1))));
    assert!(layout.glyphs().iter().map(|it| it.scalars.start).eq([0, 1, 1, 1, 2, 3]));
}

#[test]
fn a_two_bank_glyph_is_its_whole_cell_as_a_square_centered_on_the_pen() {
    for cell in [PixelSize::new(4, 4), PixelSize::new(2, 4)] {
        for (bank, number, pen) in [(Bank::Main, 33, 15.0), (Bank::Alternate, 161, 143.0)] {
            let prepared = two_bank(cell).prepare(" A", &TextStyle::new().size(128.0).bank(bank)).unwrap();
            let [quad] = prepared.quads() else { panic!("a space draws nothing") };
            assert_eq!(quad.bounds, WorldRect::new(pen - 64.0, -64.0, 128.0, 128.0));
            for step in [0, 3] {
                let texel = PixelPoint::new(quad.texels.x + step, quad.texels.y + step);
                assert_eq!(prepared.pages()[0].get(texel), Some(Color::rgb(number, 0, 0)));
            }
        }
    }
}

#[test]
fn an_atlas_that_cannot_hold_the_cells_is_refused() {
    for (width, height, words) in [(15, 64, "too small"), (8192, 16, "does not divide")] {
        let error =
            BitmapFont::two_bank(Image::filled(PixelSize::new(width, height), Color::WHITE), &[0; 256]);
        assert!(error.unwrap_err().to_string().contains(words));
    }
}
