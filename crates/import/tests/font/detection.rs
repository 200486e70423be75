//! Content says whether a file is a font, and of which kind.

use sprigg_import::{FontFormat, FormatId, Formats, Probe, codes};
use sprigg_source::Memory;

use crate::fixtures::{RED, TEXT, XML, assert_only, binary, open, png, read};

#[test]
fn each_format_is_known_by_its_start() {
    for (file, format) in [
        (TEXT.as_bytes(), "bmfont-text"),
        (XML.as_bytes(), "bmfont-xml"),
        (&binary(), "bmfont-binary"),
        (b"{ \"description\": \"\", \"glyph_widths\": [", "two-bank-json"),
        (b"\0\x01\0\0\0\x14\x01\0", "outline"),
        (b"OTTO\0\x0A", "outline"),
        (b"ttcf\0\x02\0\0", "outline"),
    ] {
        assert_eq!(Formats::new().of(&Probe::new("", file)).map(|it| it.id().0), Some(format));
        assert!(FontFormat::detect(file).is_some());
    }
}

#[test]
fn other_files_are_not_fonts_and_are_told_why() {
    for (file, words) in [
        (&b""[..], "empty"),
        (&png(2, RED), "an image"),
        (b"wOF2\0\x01\0\0", "WOFF"),
        (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        (b"{ \"frames\": [] }", "expected a font, found a JSON atlas"),
        (b"<?xml version=\"1.0\"?><!-- <font> --><map><font/></map>", "expected a font, found a Tiled map"),
        (b"true\n", "not a font"),
        (b"info about this folder", "not a font"),
        (b"fps=10\ncount=2", "not a font"),
    ] {
        assert_eq!(FontFormat::detect(file), None);
        assert_only(&read(file).unwrap_err(), codes::NOT_A_FONT, words);
    }
    assert_only(&open(&Memory::new(), "a.fnt").unwrap_err(), sprigg_source::codes::FILE_NOT_FOUND, "a.fnt");
}

#[test]
#[cfg(feature = "shaping")]
fn an_outline_font_loads_whatever_its_name_and_a_damaged_one_is_refused() {
    use sprigg_import::{FontOptions, read_font};
    use sprigg_source::Limits;

    let file = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../text/fonts/DejaVuSans.ttf")).unwrap();
    let imported = read(&file).unwrap();
    assert_eq!((imported.format, imported.pages.len()), (FormatId::OUTLINE, 0));
    let layout = imported.font.layout("Zoë", &sprigg_text::TextStyle::new()).unwrap();
    assert!(layout.glyphs().iter().map(|glyph| glyph.missing).eq([false; 3]));
    assert_only(&read(&file[..200]).unwrap_err(), codes::INVALID_FONT, "tiny.fnt");

    let mut options = FontOptions::default();
    options.face = 1;
    let report = read_font(&Memory::new().with("a.ttf", file), "a.ttf", &options, &Limits::default());
    assert_only(&report.unwrap_err(), codes::INVALID_FONT, "face");
}
