//! Each mistake is named, and shown where it is.

use sprigg_import::{FontOptions, codes, read_font};
use sprigg_source::Limits;

use crate::fixtures::{TEXT, XML, assert_only, binary, places, read, tree};

#[test]
fn every_bad_value_is_reported_in_one_pass() {
    let file = TEXT.replace("x=1 ", "x=-1 ").replace("width=7", "width=NaN").replace(" amount=-2", "");
    let report = read(file).unwrap_err();
    assert_eq!(report.codes(), [codes::INVALID_FONT; 3]);
    assert_eq!(places(&report), [(6, 14), (7, 26), (9, 1)]);
    assert!(report.iter().all(|it| it.file().unwrap().ends_with("fonts/tiny.fnt")));

    let report = read(XML.replace("base=\"11\"", "base=\"low\"")).unwrap_err();
    assert_only(&report, codes::INVALID_FONT, "must be a number");
    assert_eq!(places(&report), [(4, 31)]);
}

#[test]
fn a_font_needs_a_line_height_and_a_glyph() {
    for (file, words) in [
        (TEXT.replace("common", "rare"), "no `common`"),
        (TEXT.replace("lineHeight=14", ""), "no `lineHeight`"),
        (TEXT.replace("lineHeight=14", "lineHeight=0"), "line height is 0"),
        (TEXT.replace("char", "rune"), "no glyphs"),
    ] {
        assert_only(&read(file).unwrap_err(), codes::INVALID_FONT, words);
    }
}

#[test]
fn text_that_stops_early_or_has_a_surrogate_loads_with_a_warning() {
    let cut = &TEXT[..TEXT.find("char id=86").unwrap()];
    assert_only(&read(cut).unwrap().warnings, codes::ODD_FONT, "2 glyphs are declared, but there are 1");
    let surrogate = format!("{TEXT}char id=55296 xadvance=1");
    assert_only(&read(surrogate).unwrap().warnings, codes::ODD_FONT, "not a character");
}

#[test]
fn bad_xml_is_shown_where_it_goes_wrong() {
    let report = read(XML.replace("Tiny Caps\"", "Très\" size=\"1\"")).unwrap_err();
    assert_only(&report, codes::MALFORMED_XML, "already defined");
    assert_eq!(places(&report), [(3, 28)]);
    let report = read(XML.replace("</font>", "")).unwrap_err();
    assert_only(&report, codes::MALFORMED_XML, "cut short");
    assert_eq!(places(&report)[0].0, 10);
}

#[test]
fn xml_that_would_take_far_more_than_its_size_is_refused() {
    let attributes = (0..300).map(|index| format!("a{index}='>'")).collect::<Vec<_>>().join(" ");
    for (file, words) in [
        ("<!DOCTYPE font [<!ENTITY a 'b'>]><font/>".into(), "entity declarations"),
        (format!("<font {attributes}/>"), "256 attributes"),
        (format!("<font>{}</font>", "<a xmlns='b'/>".repeat(300)), "256 namespaces"),
        (format!("<font>{}", "<a>".repeat(50_000)), "cut short"),
    ] {
        assert_only(&read(file).unwrap_err(), codes::MALFORMED_XML, words);
    }
}

#[test]
fn binary_problems_name_their_byte() {
    let changed = |at: usize, byte| {
        let mut file = binary();
        file[at] = byte;
        read(file).unwrap_err()
    };
    assert_only(&changed(3, 2), codes::INVALID_FONT, "version 2");
    assert_only(&changed(8, 0xFF), codes::INVALID_FONT, "ends inside a block (at byte 4)");
    assert_only(&changed(5, 3), codes::INVALID_FONT, "kind 1 cannot be 3 bytes long");
}

#[test]
fn a_flood_of_warnings_is_cut_short_but_hides_no_error() {
    let mut limits = Limits::default();
    limits.problems_per_file = 5;
    let surrogates: Vec<_> = (0xd800..0xd832).map(|id| format!("char id={id} xadvance=1\n")).collect();
    let source = tree(format!("{TEXT}{}char id=65000 x=99 width=1 height=1 xadvance=1", surrogates.concat()));
    let report = read_font(&source, "fonts/tiny.fnt", &FontOptions::default(), &limits).unwrap_err();
    assert_eq!((report.warning_count(), report.error_count()), (5, 1));
}
