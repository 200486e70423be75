use std::time::Duration;

use sprigg_grid::{Pivot, PixelRect, PixelSize, Transform, WorldPoint, WorldRect};
use sprigg_import::{FormatId, ImportedSheet, codes};
use sprigg_sheet::{CanvasRect, FrameIndex, PageIndex, Picture};
use sprigg_source::Memory;

use crate::fixtures::{assert_refused, cell, ink, load, names, open, open_with, pixel, played, png, tree};

fn one(fields: &str) -> ImportedSheet {
    load(&format!(r#"{{"frames": {{"a.png": {{{fields}}}}}}}"#))
}

const ROTATED: &str = r#""frame": {"x": 2, "y": 3, "w": 37, "h": 58}, "rotated": true"#;

#[test]
fn a_rotated_frame_gives_its_upright_size() {
    let imported = one(ROTATED);
    let picture = imported.sheet.pictures()[0];
    assert_eq!(
        (picture.rect(), picture.logical_size()),
        (PixelRect::new(2, 3, 58, 37), PixelSize::new(37, 58))
    );
    assert_eq!(imported.format, FormatId("packer-json"));
}

#[test]
fn a_rotated_frame_is_stored_a_quarter_turn_clockwise() {
    let imported = one(ROTATED);
    for (u, v) in [(0, 0), (36, 0), (0, 57), (5, 11)] {
        assert_eq!(pixel(&imported, 0, u, v), ink(2 + 58 - 1 - v, 3 + u));
    }
}

const TRIM: &str =
    r#""spriteSourceSize": {"x": 1, "y": 9, "w": 37, "h": 58}, "sourceSize": {"w": 40, "h": 70}"#;

#[test]
fn rotated_and_trimmed_sizes_are_never_swapped() {
    let imported = one(&format!("{ROTATED}, {TRIM}"));
    let picture = imported.sheet.pictures()[0];
    assert_eq!(
        (picture.content(), picture.logical_size()),
        (PixelRect::new(1, 9, 37, 58), PixelSize::new(40, 70))
    );
    assert_eq!(pixel(&imported, 0, 1, 9), ink(59, 3));
}

#[test]
fn a_packer_that_writes_the_stored_size_is_understood() {
    let stored = format!(r#""frame": {{"x": 2, "y": 3, "w": 58, "h": 37}}, "rotated": true, {TRIM}"#);
    assert_eq!(one(&stored).sheet, one(&format!("{ROTATED}, {TRIM}")).sheet);
}

#[test]
fn a_mirrored_trimmed_frame_sits_where_the_untrimmed_one_would() {
    let imported = one(
        r#""frame": {"x": 0, "y": 0, "w": 10, "h": 4}, "spriteSourceSize": {"x": 2, "y": 0, "w": 10, "h": 4},
        "sourceSize": {"w": 32, "h": 4}"#,
    );
    let (picture, pivot) = (imported.sheet.pictures()[0], imported.sheet.frames()[0].pivot);
    let (canvas, content) = (pivot.bounds(picture.logical_size()), picture.content());
    let quad = WorldRect::new(canvas.min.x + content.x as f32, 0.0, content.width as f32, 4.0);
    let mut mirrored = Transform::scale(-1.0, 1.0);
    mirrored.origin = WorldPoint::new(16.0, 0.0);
    assert_eq!(mirrored.bounds(quad), WorldRect::new(20.0, 0.0, 10.0, 4.0));
}

#[test]
fn pivot_and_anchor_are_fractions_of_the_untrimmed_sprite() {
    for key in ["pivot", "anchor"] {
        let imported = one(&format!(r#"{ROTATED}, {TRIM}, "{key}": {{"x": 0.25, "y": 1}}"#));
        assert_eq!(imported.sheet.frames()[0].pivot, Pivot::new(0.25, 1.0));
    }
    assert_eq!(one(ROTATED).sheet.frames()[0].pivot, Pivot::new(0.5, 0.5));
}

#[test]
fn half_a_pivot_is_not_guessed_at() {
    let json = format!(r#"{{"frames": [{{{}, "anchor": {{"x": null, "y": 1}}}}]}}"#, cell(0));
    assert_refused(open(&tree(&json), "hero.json"), codes::MALFORMED_JSON, "`x` is missing");
}

#[test]
fn an_untrimmed_frame_ignores_its_trim() {
    assert_eq!(one(&format!(r#"{ROTATED}, {TRIM}, "trimmed": false"#)).sheet, one(ROTATED).sheet);
}

#[test]
fn a_scaled_sprite_that_rounds_past_its_canvas_loses_nothing() {
    let imported = one(&format!(
        r#"{}, "spriteSourceSize": {{"x": 3.5, "y": 0, "w": 4, "h": 4}}, "sourceSize": {{"w": 7, "h": 4}}"#,
        cell(0)
    ));
    assert_eq!(pixel(&imported, 0, 7, 0), ink(3, 0));
    assert_eq!(imported.sheet.frames()[0].pivot, Pivot::new(3.5 / 8.0, 0.5));
}

#[test]
fn a_page_scaled_after_packing_has_its_edges_rounded() {
    let frames = r#""frames": [{"frame": {"x": 0, "y": 0, "w": 4.5, "h": 3.3}},
        {"frame": {"x": 4.5, "y": 0.6, "w": 2.1, "h": 10.2}, "rotated": true},
        {"frame": {"x": 63.9, "y": 60, "w": 0.3, "h": 4.500000000000001}}]"#;
    let sheet = load(&format!(r#"{{{frames}, "meta": {{"scale": 0.3}}}}"#)).sheet;
    let rects: Vec<_> = sheet.pictures().iter().map(Picture::rect).collect();
    assert_eq!(
        rects,
        [PixelRect::new(0, 0, 4, 3), PixelRect::new(4, 1, 11, 2), PixelRect::new(63, 60, 1, 4)]
    );
    assert!(open(&tree(&format!(r#"{{{frames}, "meta": {{"scale": "1"}}}}"#)), "hero.json").is_err());
}

#[test]
fn nine_slice_borders_become_a_slice_on_that_frame_alone() {
    let sheet = load(&format!(
        r#"{{"frames": {{"pixi": {{{}, "borders": {{"left": 1, "top": 2, "right": 1, "bottom": 1}}}},
        "phaser": {{{}, "scale9Borders": {{"x": 1, "y": 2, "w": 2, "h": 1}}}}}}}}"#,
        cell(0),
        cell(1)
    ))
    .sheet;
    for (name, at) in [("pixi", 0), ("phaser", 1)] {
        let slice = sheet.slice(name).unwrap();
        let key = slice.key_at(FrameIndex(at)).unwrap();
        assert_eq!(
            (key.bounds, key.center),
            (CanvasRect::new(0, 0, 4, 4), Some(CanvasRect::new(1, 2, 2, 1)))
        );
        assert_eq!(slice.key_at(FrameIndex(1 - at)), None);
    }
}

#[test]
fn polygons_are_refused_only_where_their_rectangles_overlap() {
    let at = |x, y| {
        let frame =
            |x, y| format!(r#"{{"frame": {{"x": {x}, "y": {y}, "w": 4, "h": 4}}, "vertices": [[0, 0]]}}"#);
        open(&tree(&format!(r#"{{"frames": [{}, {}]}}"#, frame(4, 4), frame(x, y))), "hero.json")
    };
    for (x, y) in [(4, 4), (8, 4), (4, 0), (1, 8)] {
        assert_eq!(at(x, y).unwrap().sheet.frames().len(), 2);
    }
    for (x, y) in [(7, 7), (1, 7), (4, 1), (5, 4)] {
        assert_refused(at(x, y), codes::INVALID_SHEET, "packed by polygons");
    }
}

#[test]
fn phaser_textures_are_pages() {
    let page =
        |name| format!(r#"{{"image": "{name}.png", "frames": [{{"filename": "{name}", {}}}]}}"#, cell(0));
    let files = tree(&format!(r#"{{"textures": [{}, {}]}}"#, page("b"), page("a"))).with("b.png", png(4, 4));
    // `hero.png` cannot stand in for one page of several.
    assert_refused(open(&files, "hero.json"), sprigg_source::codes::FILE_NOT_FOUND, "$.textures[1].image");
    let sheet = open(&files.with("a.png", png(8, 8)), "hero.json").unwrap().sheet;
    assert_eq!(names(&sheet), ["b", "a"]);
    assert_eq!(sheet.pages(), [PixelSize::new(4, 4), PixelSize::new(8, 8)]);
    assert_eq!(sheet.picture(FrameIndex(1)).unwrap().page(), PageIndex(1));
}

/// Three pages in a ring, each of which also names itself, and lists one animation over all three.
fn ring() -> Memory {
    let page = |(name, next)| {
        let json = format!(
            r#"{{"frames": {{"{name}": {{{}}}}}, "animations": {{"spin": ["c", "a", "b", "a"]}},
            "meta": {{"related_multi_packs": ["./{name}.json", "{next}.json"]}}}}"#,
            cell(0)
        );
        [(format!("ui/{name}.json"), json.into_bytes()), (format!("ui/{name}.png"), png(4, 4))]
    };
    [("a", "B"), ("b", "C:/work/c"), ("c", "../ui/a")].into_iter().flat_map(page).collect()
}

#[test]
fn linked_pages_load_as_one_sheet_with_the_opened_file_first() {
    let imported = open(&ring(), "ui/b.json").unwrap();
    assert_eq!(names(&imported.sheet), ["b", "c", "a"]);
    assert_eq!(played(&imported.sheet, "spin", 6), [1, 2, 0, 2, 1, 2]);
    assert_eq!(imported.files, ["ui/b.json", "ui/c.json", "ui/a.json", "ui/b.png", "ui/c.png", "ui/a.png"]);
    assert!(imported.warnings.is_empty());
}

#[test]
fn a_link_that_leaves_the_root_and_returns_is_the_same_page() {
    let json = format!(
        r#"{{"frames": [{{{}}}], "meta": {{"related_multi_packs": ["../graphics/hero.json"]}}}}"#,
        cell(0)
    );
    let files = tree(&json).with("../graphics/hero.json", json.into_bytes());
    assert_eq!(open(&files, "hero.json").unwrap().pages.len(), 1);
}

#[test]
fn a_missing_page_is_blamed_and_not_the_animation() {
    let mut files = ring();
    files.remove("ui/c.json");
    assert_refused(open(&files, "ui/a.json"), sprigg_source::codes::FILE_NOT_FOUND, "related_multi_packs[1]");
}

#[test]
fn untimed_frames_take_the_frame_duration() {
    let imported = open_with(&ring(), "ui/a.json", |it| it.frame_duration = Some(Duration::from_millis(40)));
    assert_eq!(imported.unwrap().sheet.clips()[0].timeline().duration(), Duration::from_millis(160));
}

#[test]
fn an_unknown_frame_in_an_animation_gets_a_suggestion() {
    let json =
        format!(r#"{{"frames": {{"run_1.png": {{{}}}}}, "animations": {{"run": ["run_l.png"]}}}}"#, cell(0));
    assert_refused(open(&tree(&json), "hero.json"), codes::INVALID_SHEET, "did you mean `run_1.png`?");
}
