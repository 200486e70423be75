use sprigg_import::{ImportedSheet, codes};
use sprigg_sheet::{CanvasRect, FrameIndex, Property};
use sprigg_source::Memory;

use crate::fixtures::*;

fn files(atlas: &str) -> Memory {
    let pages = Memory::new().with("a.png", png(8, 8)).with("b.png", png(4, 4));
    pages.with("ui.atlas", atlas.as_bytes().to_vec())
}

fn atlas(text: &str) -> ImportedSheet {
    open(&files(text), "ui.atlas").unwrap()
}

#[test]
fn turns_go_anticlockwise_and_margins_count_from_the_bottom() {
    for (rotate, expected) in [
        ("false", "10 20 30 / 11 21 31"),
        ("true", "12 11 10 / 22 21 20"),
        ("90", "12 11 10 / 22 21 20"),
        ("180", "31 21 11 / 30 20 10"),
        ("270", "20 21 22 / 10 11 12"),
    ] {
        let region = format!("a.png\nx\nbounds:1,0,3,2\nrotate:{rotate}\n");
        assert_eq!(places(&atlas(&region), "x"), expected, "{rotate}");
        // Pixels that another region needs as they lie cannot be turned in place.
        let shared = atlas(&format!("{region}y\nbounds:1,0,2,1"));
        assert_eq!([places(&shared, "x"), places(&shared, "y")], [expected, "10 20"], "{rotate}");
    }
    for fields in
        ["bounds: 1, 0, 1, 1\n offsets: 1, 2, 2, 3", "xy: 1, 0\n size: 1, 1\n orig: 2, 3\n offset: 1, 2"]
    {
        assert_eq!(places(&atlas(&format!("\r\na.png\r\nx\r\n {fields}")), "x"), ".. 10 / .. .. / .. ..");
    }
}

#[test]
fn indexed_regions_make_a_clip_across_pages() {
    let region = |index| format!("walk\nbounds:0,0,1,1\nindex:{index}\n");
    let read = atlas(&format!("skipped: 1\na.png\n{}{}\nb.png\n{}", region(10), region(-1), region(9)));
    assert_eq!((names(&read.sheet), read.pages.len()), (vec!["walk_10", "walk", "walk_9"], 2));
    assert_eq!(played(&read.sheet, "walk", 3), [2, 0, 2]);
}

#[test]
fn a_nine_patch_is_a_slice_on_its_own_frame() {
    let read = atlas("a.png\nbox\nbounds:0,0,8,8\nsplit:1,2,3,4\npad:9,-1,0,0\ndot\nbounds:0,0,1,1");
    let slice = read.sheet.slice("box").unwrap();
    assert_eq!(slice.key_at(FrameIndex(0)).unwrap().center, Some(CanvasRect::new(1, 3, 5, 1)));
    assert_eq!(slice.key_at(FrameIndex(1)), None);
    assert_eq!(
        ["pad_left", "pad_right"].map(|side| &slice.data().properties[side]),
        [9, 2].map(Property::Integer).each_ref()
    );
}

#[test]
fn a_size_that_the_regions_have_outgrown_is_ignored() {
    assert!(atlas("a.png\nsize: 4, 4\nx\nbounds:0,0,8,8").warnings.is_empty());
}

#[test]
fn mistakes_are_shown_at_their_line() {
    for (text, code, words) in [
        ("a.png\nx\nbounds:0,0,8", codes::MALFORMED_ATLAS, "ui.atlas:3:1"),
        ("a.png\nx\nbounds:0,0,1,1\n  rotate: 45", codes::MALFORMED_ATLAS, "ui.atlas:4:3"),
        ("a.png\nx\nbounds:0,0,1,1\nui:y\nbounds:1,1,1,1", codes::MALFORMED_ATLAS, "ui.atlas:5:1"),
        ("a.png\nui:y\nxy:1,1", codes::MALFORMED_ATLAS, "colon"),
        ("a.png\nx\nindex:1", codes::MALFORMED_ATLAS, "no `bounds`"),
        ("", codes::MALFORMED_ATLAS, "no frames"),
        ("a.png\nx\nbounds:4,4,8,8", codes::INVALID_SHEET, "does not fit"),
        ("gone.png\nx\nbounds:0,0,1,1", sprigg_source::codes::FILE_NOT_FOUND, "gone.png"),
        (
            "a.png\nx\nbounds:0,0,1,1\noffsets:0,0,900000,900000",
            sprigg_source::codes::LIMIT_EXCEEDED,
            "image_side",
        ),
    ] {
        assert_refused(open(&files(text), "ui.atlas"), code, words);
    }
}

#[cfg(feature = "bmfont")]
#[test]
fn a_font_takes_its_page_from_the_region_named_like_its_file() {
    let font = b"common lineHeight=2 base=2 scaleW=3 scaleH=2\npage id=0 file=\"C:\\old.png\"\nchar id=65 width=3 height=2 xadvance=3";
    let files = files("a.png\nhud\nbounds:4,5,2,1\noffsets:1,0,3,2").with("hud.fnt", font.as_slice());
    let options = sprigg_import::FontOptions::default();
    let read =
        sprigg_import::read_font(&files, "hud.fnt", &options, &sprigg_source::Limits::default()).unwrap();
    assert_eq!(read.files, ["hud.fnt", "ui.atlas", "a.png"]);
    let page = read.font.as_bitmap().unwrap().pages()[0].as_ref().unwrap();
    let shown: Vec<_> = page.pixels().map(|color| (color.a > 0).then_some(color)).collect();
    assert_eq!(shown, [None, None, None, None, Some(ink(4, 5)), Some(ink(5, 5))]);
}
