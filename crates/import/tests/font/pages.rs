//! Finding a font's images, and its glyphs on them.

use sprigg_diagnostic::Report;
use sprigg_grid::PixelRect;
use sprigg_import::{FontOptions, ImportedFont, codes, read_font};
use sprigg_source::codes::{FILE_NOT_FOUND, LIMIT_EXCEEDED};
use sprigg_source::{Limits, Memory};
use sprigg_text::TextStyle;

use crate::fixtures::{
    BLUE, RED, TEXT, XML, assert_only, binary, drawn, font, inspect, open, places, png, read, tree,
};

#[test]
fn a_glyph_on_page_one_is_drawn_from_the_second_image() {
    for file in [TEXT.into(), XML.into(), binary()] {
        let imported = read(file).unwrap();
        assert_eq!(drawn(&imported, "AVA"), [RED, BLUE, RED]);
        assert_eq!(imported.files, ["fonts/tiny.fnt", "fonts/a.png", "fonts/v.png"]);
        assert_eq!(imported.pages, [Some("fonts/a.png".into()), Some("fonts/v.png".into())]);
    }
}

#[test]
fn page_ids_need_not_start_at_zero_or_be_in_a_row() {
    assert_eq!(font(TEXT.replace("page id=1", "page id=7").replace("page=1", "page=7")), font(TEXT));
}

#[test]
fn paths_from_another_machine_are_looked_for_beside_the_file() {
    for path in [r"C:\My Art\a.png", "/home/art/a.png", r"..\fonts\a.png", "old/a.png", "A.PNG"] {
        assert_eq!(font(TEXT.replace("a.png", path)), font(TEXT), "{path}");
    }
}

/// A font of one page, beside a `hud.png` of 4 x 4.
fn hud(size: &str, page: &str) -> Result<ImportedFont, Report> {
    let file = format!("common lineHeight=4 {size}\n{page}\nchar id=65 width=4 height=4 xadvance=4");
    open(&Memory::new().with("hud.fnt", file.into_bytes()).with("hud.png", png(4, BLUE)), "hud.fnt")
}

#[test]
fn an_image_named_after_the_font_stands_in_only_if_none_is_named_or_its_size_fits() {
    assert_eq!(drawn(&hud("", "").unwrap(), "A"), [BLUE]);
    let renamed = hud("scaleW=4 scaleH=4", "page id=0 file=old.png").unwrap();
    assert_eq!(drawn(&renamed, "A"), [BLUE]);
    assert_only(&renamed.warnings, codes::STALE_PATH, "`old.png` is taken to be");
    for (size, named) in
        [("", "old.png"), ("scaleW=8 scaleH=8", "old.png"), ("scaleW=8 scaleH=8", "menu/hud.png")]
    {
        let report = hud(size, &format!("page id=0 file={named}")).unwrap_err();
        assert_only(&report, FILE_NOT_FOUND, &format!("cannot find the image `{named}`"));
    }
}

#[test]
fn a_page_of_another_size_is_a_warning_with_both() {
    let resized = hud("scaleW=8 scaleH=8", "page id=0 file=hud.png").unwrap();
    assert_only(&resized.warnings, codes::STALE_SIZE, "is 4 x 4, but the font was made for one of 8 x 8");
}

#[test]
fn a_missing_page_is_an_error_unless_the_font_is_only_inspected() {
    let source = tree(TEXT.replace("v.png", "w.png"));
    let report = open(&source, "fonts/tiny.fnt").unwrap_err();
    assert_only(&report, FILE_NOT_FOUND, "fonts/w.png");
    assert_eq!(places(&report), [(4, 17)]);

    let imported = inspect(&source, "fonts/tiny.fnt").unwrap();
    assert_only(&imported.warnings, codes::MISSING_IMAGE, "w.png");
    assert_eq!(imported.pages[1], None);
    assert_eq!(imported.font.measure("AVA", &TextStyle::new()).unwrap().x, 28.0);
    let error = imported.font.prepare("V", &TextStyle::new()).unwrap_err();
    assert!(error.to_string().contains("page 1 is missing"), "{error}");
}

#[test]
fn a_broken_page_is_reported_in_its_own_file() {
    let report =
        inspect(&tree(TEXT).with("fonts/v.png", png(16, RED)[..40].to_vec()), "fonts/tiny.fnt").unwrap_err();
    assert_eq!(report.codes(), [codes::BROKEN_IMAGE]);
    assert!(report.iter().all(|it| it.file().unwrap().ends_with("v.png")));
}

#[test]
fn a_glyph_over_the_edge_is_cut_and_one_off_the_page_is_refused() {
    let imported = read(TEXT.replace("x=1 y=2", "x=9 y=2")).unwrap();
    assert_only(&imported.warnings, codes::ODD_FONT, "cut off");
    assert_eq!(imported.font.as_bitmap().unwrap().glyphs()[0].rect, PixelRect::new(9, 2, 7, 9));
    assert_only(
        &read(TEXT.replace("x=1 y=2", "x=16 y=2")).unwrap_err(),
        codes::INVALID_FONT,
        "outside its page",
    );
    assert_only(&read(TEXT.replace("page=1", "page=2")).unwrap_err(), codes::INVALID_FONT, "page id, 2");
}

#[test]
fn pages_and_their_pixels_are_limited() {
    let mut limits = Limits::default();
    limits.sheet_pixels = 511;
    let report = read_font(&tree(TEXT), "fonts/tiny.fnt", &FontOptions::default(), &limits).unwrap_err();
    assert_only(&report, LIMIT_EXCEEDED, "512 pixels in one font");
    let many = TEXT.to_owned() + &"page file=a.png\n".repeat(300);
    assert_only(&read(many).unwrap_err(), codes::INVALID_FONT, "more than 256 pages");
}

#[test]
fn pages_that_share_an_image_are_each_counted_before_any_is_decoded() {
    let pages: Vec<_> = (2..10).map(|id| format!("page id={id} file=a.png\n")).collect();
    let source = tree(TEXT.to_owned() + &pages.concat());
    let mut limits = Limits::default();
    // Counting while decoding would stop at the fourth page, with 1024.
    limits.sheet_pixels = 1000;
    let report = read_font(&source, "fonts/tiny.fnt", &FontOptions::default(), &limits).unwrap_err();
    assert_only(&report, LIMIT_EXCEEDED, "2304 pixels in one font");
}
