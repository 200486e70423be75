//! What descriptors say, as their many exporters write them.

use sprigg_grid::{PageIndex, PixelRect, WorldVector};
use sprigg_import::codes;
use sprigg_pixels::Color;
use sprigg_text::{Bank, BitmapFont, BitmapGlyph, TextStyle};

use crate::fixtures::{TEXT, XML, assert_only, binary, font, read};

fn characters(font: &BitmapFont) -> String {
    font.glyphs().iter().map(|glyph| glyph.character).collect()
}

#[test]
fn text_gives_its_metrics_with_y_up_from_the_baseline() {
    let font = font(TEXT);
    assert_eq!((font.name(), font.size(), font.line_height(), font.base()), ("Tiny Caps", 12.0, 14.0, 11.0));
    let v = BitmapGlyph::new('V', 10.0);
    let v = v.with_picture(PageIndex(1), PixelRect::new(3, 4, 7, 6), WorldVector::new(-1.0, 6.0));
    assert_eq!(font.glyph('V', Bank::Main), Some(&v));
    assert_eq!(font.kerning_pairs(), [('A', 'V', -2.0)]);
}

#[test]
fn the_three_encodings_load_equal_and_kern() {
    for file in [TEXT.into(), XML.into(), binary()] {
        assert_eq!(font(&file), font(TEXT));
        let layout = read(&file).unwrap().font.layout("AVA", &TextStyle::new()).unwrap();
        assert!(layout.glyphs().iter().map(|glyph| glyph.position.x).eq([0.0, 8.0, 18.0]));
    }
}

#[test]
fn marks_utf_16_and_line_endings_change_nothing() {
    for file in [TEXT, XML] {
        let marked = format!("\u{FEFF}{}", file.replace('\n', "\r\n"));
        let little: Vec<_> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<_> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for saved in [marked.as_bytes(), &little, &big, file.replace('\n', "\r").as_bytes()] {
            assert_eq!(font(saved), font(TEXT));
        }
    }
}

#[test]
fn a_name_in_the_windows_code_page_is_read() {
    let (before, after) = TEXT.split_once("Caps").unwrap();
    assert_eq!(font([before.as_bytes(), b"Caf\xE9\x99", after.as_bytes()].concat()).name(), "Tiny Café™");
}

#[test]
fn sloppy_text_reads_as_tidy_text() {
    for (tidy, sloppy) in [
        ("face=\"Tiny Caps\"", "face=Tiny Caps"),
        ("file=\"a.png\"", "file=a.png  "),
        ("charset=\"\" unicode=1", "charset= unicode="),
        ("char id=65 ", "\n  char\tid=65    letter=\"\"\" "),
        ("char id=65 ", "char id=65 letter=\" \" char=\"=\" "),
        ("xadvance=10", "xadvance=\"10.0\""),
        ("chars count=2", "metrics ascent=3\nchars count=1"),
        ("kernings count=1", "kernings count=-1"),
        ("info ", "# made by a script\ninfo "),
    ] {
        assert_eq!(font(TEXT.replace(tidy, sloppy)), font(TEXT), "{sloppy}");
    }
}

#[test]
fn sloppy_xml_reads_as_tidy_xml() {
    for (tidy, sloppy) in [
        ("id=\"65\"", "id=\"65\" letter=\"\"\" char=\"&\""),
        ("id=\"65\"", "id='65' letter=\"<\""),
        ("<font>", "<!DOCTYPE font SYSTEM \"font.dtd\"><!-- <b> --><font>"),
        ("count=\"2\"", "count=\"7\""),
        ("<?xml", "\n  <?xml"),
    ] {
        assert_eq!(font(XML.replace(tidy, sloppy)), font(TEXT), "{sloppy}");
    }
}

#[test]
fn the_later_of_two_entries_wins_and_zero_amounts_count() {
    let more =
        "char id=65 xadvance=7.5\nkerning first=65 second=86 amount=3\nkerning first=86 second=65 amount=0";
    let font = font(format!("{TEXT}{more}"));
    assert_eq!(characters(&font), "AV");
    assert_eq!(font.glyphs()[0], BitmapGlyph::new('A', 7.5));
    assert_eq!(font.kerning_pairs(), [('A', 'V', 3.0), ('V', 'A', 0.0)]);
}

#[test]
fn a_missing_base_or_size_is_the_line_height() {
    let font = font(TEXT.replace("base=11", "").replace("size=-12", ""));
    assert_eq!((font.base(), font.size(), font.glyphs()[0].offset.y), (14.0, 14.0, 12.0));
}

#[test]
fn the_glyph_numbered_minus_one_stands_for_those_that_are_lacking() {
    let layout = read(format!("{TEXT}char id=-1 xadvance=5")).unwrap().font.layout("z", &TextStyle::new());
    let glyph = layout.unwrap().glyphs()[0].clone();
    assert_eq!((glyph.id.0, glyph.advance, glyph.missing), (0xFFFD, 5.0, true));
}

#[test]
fn ids_are_unicode_unless_a_character_set_is_named() {
    let with = |charset: &str| TEXT.replace("charset=\"\" unicode=1", charset) + "char id=128 xadvance=1";
    assert_eq!(characters(&font(with("charset=\"\" unicode=0"))), "AV\u{80}");
    assert_eq!(characters(&font(with("charset=\"ANSI\" unicode=0"))), "AV€");
    assert_eq!(characters(&font(with("charset=\"RUSSIAN\" unicode=0"))), "AVЂ");
    assert_eq!(characters(&font(with("charset=\"UTF-8\" unicode=0"))), "AV\u{80}");
    let unknown = with("charset=\"OEM\" unicode=0");
    assert_only(&read(&unknown).unwrap_err(), codes::INVALID_FONT, "which characters this set has");
    assert_eq!(characters(&font(unknown + "\nchar id=937 xadvance=1")), "AV\u{80}Ω");
}

#[test]
fn a_distance_field_becomes_coverage() {
    let file = format!("{TEXT}distanceField fieldType=msdf distanceRange=4");
    // Coverage is 1/2 + (median - 1/2) x range, between 0 and 1.
    for (stored, alpha) in [
        (Color::rgb(0, 200, 255), 255),
        (Color::rgb(255, 0, 90), 0),
        (Color::rgb(255, 143, 0), 190),
        (Color::rgba(255, 255, 255, 112), 66),
    ] {
        let source = crate::fixtures::tree(&file).with("fonts/a.png", crate::fixtures::png(16, stored));
        let imported = crate::fixtures::open(&source, "fonts/tiny.fnt").unwrap();
        let page = imported.font.as_bitmap().unwrap().pages()[0].as_ref().unwrap();
        assert_eq!(
            (page.pixels().next(), imported.warnings.len()),
            (Some(Color::WHITE.with_alpha(alpha)), 0)
        );
    }
}
