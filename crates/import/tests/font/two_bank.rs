//! Widths in binary and JSON.

use sprigg_diagnostic::Report;
use sprigg_import::{FontOptions, FormatId, ImportedFont, codes, read_font};
use sprigg_source::{Limits, Memory};
use sprigg_text::Bank;

use crate::fixtures::{BLUE, RED, assert_only, drawn, inspect, open, places, png};

fn widths() -> Vec<i16> {
    (0..256).map(|cell| if cell == 1 { -4 } else { cell + 15 }).collect()
}

fn binary() -> Vec<u8> {
    widths().into_iter().flat_map(i16::to_le_bytes).collect()
}

pub(crate) fn json() -> String {
    format!(
        r#"{{ "description": "Widths", "source_files": [{{ "metrics": "w.dat", "texture": "art/cells.png" }}],
"source_encoding": "signed-16-bit-little-endian", "source_sha256": "00",
"atlas_grid": {{ "rows": 16, "columns": 16, "cell_order": "row-major" }},
"character_index_offset": 32, "alternate_bank_offset": 128, "width_normalization": 128,
"glyph_widths": {:?} }}"#,
        widths()
    )
}

fn read(file: impl Into<Vec<u8>>) -> Result<ImportedFont, Report> {
    let mut options = FontOptions::default();
    options.image = Some("atlas.png".into());
    let source = Memory::new().with("w", file.into()).with("atlas.png", png(64, RED));
    read_font(&source, "w", &options, &Limits::default())
}

#[test]
fn binary_and_json_widths_load_equal() {
    let (binary, json) = (read(binary()).unwrap(), read(json()).unwrap());
    assert_eq!((binary.format, json.format), (FormatId("two-bank-binary"), FormatId("two-bank-json")));
    assert_eq!(binary.font.as_bitmap(), json.font.as_bitmap());
    assert_eq!(binary.files, ["w", "atlas.png"]);
    let advance = |character, bank| json.font.as_bitmap().unwrap().glyph(character, bank).unwrap().advance;
    // A cell is 4 pixels, so a unit of width is a 32nd of one.
    assert_eq!(advance('A', Bank::Main), 48.0 / 32.0);
    assert_eq!(advance('A', Bank::Alternate), 176.0 / 32.0);
    assert_eq!(advance('!', Bank::Main), -4.0 / 32.0);
}

#[test]
fn under_512_bytes_is_an_error_and_extra_bytes_are_ignored() {
    assert_only(&read(&binary()[..511]).unwrap_err(), codes::INVALID_FONT, "511 bytes");
    let longer = read([binary(), vec![7; 2001]].concat()).unwrap();
    assert_eq!(longer.font.as_bitmap(), read(binary()).unwrap().font.as_bitmap());
}

#[test]
fn widths_that_spell_another_format_are_still_widths() {
    for start in [&b"\0\x01\0\0\0\x01"[..], b"{\0\"\0", b"<\0"] {
        let file = [start, &binary()[start.len()..]].concat();
        assert_eq!(read(file).unwrap().format, FormatId("two-bank-binary"), "{start:?}");
    }
}

#[test]
fn json_finds_the_image_that_it_names_or_else_the_usual_one() {
    let source = Memory::new().with("f/w.json", json().into_bytes());
    let alone = inspect(&source, "f/w.json").unwrap();
    assert_only(&alone.warnings, codes::MISSING_IMAGE, "art/cells.png");
    assert!(open(&source.clone().with("f/w.png", png(64, RED)), "f/w.json").is_err());
    let source = source.with("f/whitefont.png", png(64, RED));
    assert_eq!(drawn(&open(&source, "f/w.json").unwrap(), "A"), [RED]);
    assert_eq!(drawn(&open(&source.with("f/cells.png", png(64, BLUE)), "f/w.json").unwrap(), "A"), [BLUE]);
}

#[test]
fn json_that_describes_anything_else_is_refused() {
    for (good, bad, code, words, line) in [
        ("\"rows\": 16", "\"rows\": 8", codes::INVALID_FONT, "`atlas_grid.rows` can only be 16", 3),
        ("tion\": 128", "tion\": 64", codes::INVALID_FONT, "`width_normalization`", 4),
        ("[15, ", "[", codes::INVALID_FONT, "255 widths", 5),
        ("[15, ", "[40000, ", codes::MALFORMED_JSON, "40000", 5),
        ("glyph_widths", "widths", codes::MALFORMED_JSON, "glyph_widths", 1),
    ] {
        let report = read(json().replace(good, bad)).unwrap_err();
        assert_only(&report, code, words);
        assert_eq!(places(&report)[0].0, line);
    }
}
