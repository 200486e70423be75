use std::time::Duration;

use sprigg_grid::{Pivot, PixelRect, PixelSize};
use sprigg_import::{FormatId, ImportedSheet, codes};
use sprigg_pixels::Color;
use sprigg_sheet::{CanvasRect, FrameIndex, Property};

use crate::fixtures::{assert_refused, cell, ink, load, names, open, pixel, played, strip, tree};

fn tagged(frames: u32, more: &str) -> String {
    strip(frames, &format!(r#""frameTags": [{{"name": "walk", "from": 0, "to": 2{more}}}]"#))
}

fn walk(more: &str) -> Vec<u32> {
    played(&load(&tagged(4, more)).sheet, "walk", 10)
}

#[test]
fn a_tag_includes_both_ends() {
    let imported = load(&tagged(4, ""));
    let timeline = imported.sheet.clip("walk").unwrap().timeline();
    let shown = [199, 200, 299, 300].map(|time| timeline.frame_at(Duration::from_millis(time)).0);
    assert_eq!((shown, imported.format), ([1, 2, 2, 0], FormatId("aseprite-json")));
}

#[test]
fn looping_pingpong_does_not_double_its_ends() {
    assert_eq!(walk(r#", "direction": "pingpong""#), [0, 1, 2, 1, 0, 1, 2, 1, 0, 1]);
    assert_eq!(walk(r#", "direction": "pingpong_reverse""#), [2, 1, 0, 1, 2, 1, 0, 1, 2, 1]);
    assert_eq!(walk(r#", "direction": "reverse""#), [2, 1, 0, 2, 1, 0, 2, 1, 0, 2]);
}

#[test]
fn repeat_is_a_string_or_a_number() {
    for repeat in [r#""3""#, "3", "3.0"] {
        assert_eq!(walk(&format!(r#", "repeat": {repeat}"#)), [0, 1, 2, 0, 1, 2, 0, 1, 2]);
    }
}

#[test]
fn each_way_of_a_pingpong_is_one_play() {
    let plays = |count| walk(&format!(r#", "direction": "pingpong", "repeat": "{count}""#));
    assert_eq!(plays(1), [0, 1, 2]);
    assert_eq!(plays(2), [0, 1, 2, 1, 0]);
    assert_eq!(plays(3), [0, 1, 2, 1, 0, 1, 2]);
}

#[test]
fn no_repeat_loops_forever() {
    for repeat in ["", r#", "repeat": "0""#, r#", "repeat": null"#, r#", "repeat": """#] {
        assert_eq!(walk(repeat), [0, 1, 2, 0, 1, 2, 0, 1, 2, 0]);
    }
}

fn hashed(name: fn(u32) -> String) -> String {
    let frames: Vec<_> =
        (0..12).map(|at| format!(r#""{}": {{{}, "duration": 100}}"#, name(at), cell(at))).collect();
    format!(r#"{{"frames": {{{}}}, "meta": {{"app": "https://www.aseprite.org/"}}}}"#, frames.join(","))
}

#[test]
fn frames_as_an_object_keep_the_files_order() {
    for name in [|at| format!("w {at}"), |_| "same".to_owned()] {
        let sheet = load(&hashed(name)).sheet;
        assert_eq!(names(&sheet), (0..12).map(name).collect::<Vec<_>>());
        assert!((0..12).all(|at| sheet.picture(FrameIndex(at)).unwrap().rect().x == at * 4));
    }
}

#[test]
fn frames_as_an_array_give_the_same_sheet() {
    assert_eq!(load(&strip(12, "")).sheet, load(&hashed(|at| format!("w {at}"))).sheet);
}

#[test]
fn omitted_empty_frames_are_an_error_that_names_the_tag() {
    for words in ["tag `walk` covers frames 0 to 2", "Ignore Empty", "$.meta.frameTags[0]"] {
        assert_refused(open(&tree(&tagged(2, "")), "hero.json"), codes::INVALID_SHEET, words);
    }
}

const TRIMMED: &str = r#"{"frames": [
    {"frame": {"x": 1, "y": 2, "w": 10, "h": 12}, "trimmed": true, "duration": 70,
     "spriteSourceSize": {"x": 9, "y": 25, "w": 10, "h": 12}, "sourceSize": {"w": 64, "h": 64}},
    {"frame": {"x": 12, "y": 0, "w": 1, "h": 1}, "trimmed": true, "duration": 350,
     "spriteSourceSize": {"x": 0, "y": 0, "w": 1, "h": 1}, "sourceSize": {"w": 64, "h": 64}}],
  "meta": {"slices": [{"name": "hand", "keys": [{"frame": 0, "bounds": {"x": 10, "y": 20, "w": 8, "h": 9},
     "center": {"x": 1, "y": 2, "w": 5, "h": 4}, "pivot": {"x": 3, "y": 4}}]}]}}"#;

#[test]
fn a_trimmed_frame_sits_on_its_canvas() {
    let imported = load(TRIMMED);
    assert_eq!(imported.frame_image(FrameIndex(0)).unwrap().size(), PixelSize::new(64, 64));
    let seen = [(9, 25), (18, 36), (8, 25), (9, 24), (19, 36)].map(|(x, y)| pixel(&imported, 0, x, y));
    assert_eq!(seen, [ink(1, 2), ink(10, 13), Color::CLEAR, Color::CLEAR, Color::CLEAR]);
}

#[test]
fn a_transparent_frame_keeps_its_place_and_duration() {
    let sheet = load(TRIMMED).sheet;
    assert_eq!(sheet.frames()[1].duration, Some(Duration::from_millis(350)));
    assert_eq!(sheet.picture(FrameIndex(1)).unwrap().logical_size(), PixelSize::new(64, 64));
}

fn stored(frame: &str) -> PixelRect {
    let json = format!(
        r#"{{"frames": [{{"frame": {frame}, "trimmed": false, "sourceSize": {{"w": 8, "h": 6}},
        "spriteSourceSize": {{"x": 0, "y": 0, "w": 8, "h": 6}}}}], "meta": {{"app": "http://www.aseprite.org/"}}}}"#
    );
    load(&json).sheet.pictures()[0].rect()
}

#[test]
fn an_extruded_frame_is_not_shrunk_again() {
    assert_eq!(stored(r#"{"x": 1, "y": 1, "w": 8, "h": 6}"#), PixelRect::new(1, 1, 8, 6));
}

#[test]
fn inner_padding_is_not_part_of_the_frame() {
    assert_eq!(stored(r#"{"x": 0, "y": 0, "w": 12, "h": 10}"#), PixelRect::new(2, 2, 8, 6));
}

/// A stored 8 × 8 at 20, 30, whose trim starts at `x`, `y` on a square canvas.
fn cut(x: i32, y: i32, canvas: u32) -> ImportedSheet {
    load(&format!(
        r#"{{"frames": [{{"frame": {{"x": 20, "y": 30, "w": 8, "h": 8}}, "trimmed": true,
        "spriteSourceSize": {{"x": {x}, "y": {y}, "w": 8, "h": 8}}, "sourceSize": {{"w": {canvas}, "h": {canvas}}}}}],
        "meta": {{"app": "https://www.aseprite.org/"}}}}"#
    ))
}

#[test]
fn a_cell_of_a_split_grid_is_a_whole_frame() {
    let picture = cut(16, 8, 8).sheet.pictures()[0];
    assert_eq!(
        (picture.rect(), picture.logical_size()),
        (PixelRect::new(20, 30, 8, 8), PixelSize::new(8, 8))
    );
}

#[test]
fn trimming_by_a_grid_that_overhangs_the_canvas_keeps_the_canvas() {
    let imported = cut(8, -3, 12);
    let picture = imported.sheet.pictures()[0];
    assert_eq!(
        (picture.content(), picture.logical_size()),
        (PixelRect::new(8, 0, 4, 5), PixelSize::new(12, 12))
    );
    assert_eq!(pixel(&imported, 0, 8, 0), ink(20, 33));
}

#[test]
fn a_slice_key_holds_until_the_next_and_zero_size_hides() {
    let key = |frame, width| {
        format!(r#"{{"frame": {frame}, "bounds": {{"x": -1, "y": 0, "w": {width}, "h": 1}}}}"#)
    };
    let meta =
        format!(r#""slices": [{{"name": "hit", "keys": [{}, {}, {}]}}]"#, key(2, 2), key(5, 3), key(7, 0));
    let sheet = load(&strip(8, &meta)).sheet;
    let width = |at| sheet.slice("hit").unwrap().key_at(FrameIndex(at)).map(|key| key.bounds.width);
    assert_eq!(
        (0..8).map(width).collect::<Vec<_>>(),
        [None, None, Some(2), Some(2), Some(2), Some(3), Some(3), None]
    );
}

#[test]
fn slice_pivot_and_center_are_relative_to_bounds_that_ignore_trim() {
    let sheet = load(TRIMMED).sheet;
    assert_eq!(sheet.slice_pivot("hand", FrameIndex(0)), Some(Pivot::new(13.0 / 64.0, 24.0 / 64.0)));
    let key = sheet.slices()[0].keys()[0];
    assert_eq!((key.bounds, key.center), (CanvasRect::new(10, 20, 8, 9), Some(CanvasRect::new(1, 2, 5, 4))));
}

#[test]
fn user_data_is_kept() {
    let more = r##", "color": "#ff800040", "data": "say \"hi\"",
        "properties": {"hits": 3, "pace": 1.5, "loud": true, "none": null, "ext": {"list": ["7"]}}"##;
    let sheet = load(&tagged(3, more)).sheet;
    let data = &sheet.clips()[0].tag().unwrap().data;
    assert_eq!((data.text.as_deref(), data.color), (Some("say \"hi\""), Some([255, 128, 0, 64].into())));
    let list = Property::List(vec![Property::String("7".into())]);
    let expected = [
        ("hits".into(), Property::Integer(3)),
        ("pace".into(), Property::Float(1.5)),
        ("loud".into(), Property::Bool(true)),
        ("ext".into(), Property::Map([("list".into(), list)].into())),
    ];
    assert_eq!(data.properties, expected.into());
}

#[test]
fn cel_data_marks_frames() {
    let meta = r#""layers": [{"name": "group"},
        {"name": "legs", "cels": [{"frame": 1, "data": "footstep"}, {"frame": 0, "zIndex": 1}]},
        {"name": "arms", "cels": [{"frame": 1, "data": " swing "}, {"frame": 1, "data": "footstep"}]}]"#;
    let sheet = load(&strip(2, meta)).sheet;
    assert!(sheet.frames()[0].marks.is_empty());
    assert_eq!(sheet.frames()[1].marks, ["footstep", "swing"]);
}

#[test]
fn parts_that_can_never_apply_are_left_out_with_a_warning() {
    let meta = r#""frameTags": [{"name": "", "from": 0, "to": 0}], "layers": [{"cels": [{"frame": 9, "data": "x"}]}],
        "slices": [{"name": "bare"}, {"name": "late", "keys": [{"frame": 9, "bounds": {"w": 1, "h": 1}}]}]"#;
    let imported = load(&strip(2, meta));
    assert_eq!(imported.warnings.codes(), [codes::SKIPPED_PART; 4]);
    assert!(imported.sheet.clips().is_empty() && imported.sheet.slices().is_empty());
}

#[test]
fn tags_of_one_name_are_kept_with_a_warning() {
    let meta = r#""frameTags": [{"name": "fall", "from": 1, "to": 1}, {"name": "fall", "from": 0, "to": 0}]"#;
    let imported = load(&strip(2, meta));
    assert_eq!(imported.warnings.codes(), [codes::REPEATED_NAME]);
    assert_eq!((imported.sheet.clips().len(), played(&imported.sheet, "fall", 1)), (2, vec![1]));
}
