use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use sprigg_import::{SheetOptions, codes, read_sheet};
use sprigg_sheet::FrameIndex;
use sprigg_source::Limits;

use crate::fixtures::{assert_refused, open, png, strip, tree};

#[test]
fn every_problem_is_placed_in_one_pass() {
    let json = r#"{"frames": {
"a b": {"frame": {"x": -1, "w": 4.5}, "duration": "soon"},
"c": {"frame": {"x": 62, "w": 4, "h": 4}},
"d": {"frame": {"w": 4, "h": 4}, "sourceSize": {"w": 2, "h": 2}}},
"animations": {"run": ["a b", "zzz"]},
"meta": {"frameTags": [
{"name": "up", "from": 0, "to": 2, "direction": "sideways"},
{"name": "down", "from": 2, "to": 1}]}}"#;
    let report = open(&tree(json), "hero.json").unwrap_err();
    let places: Vec<_> =
        report.iter().map(|it| (it.line().unwrap(), it.column().unwrap(), it.path().unwrap())).collect();
    let expected = [
        (2, 18, r#"$.frames["a b"].frame"#),
        (2, 24, r#"$.frames["a b"].frame.x"#),
        (2, 33, r#"$.frames["a b"].frame.w"#),
        (2, 51, r#"$.frames["a b"].duration"#),
        (3, 16, "$.frames.c.frame"),
        (4, 48, "$.frames.d.sourceSize"),
        (5, 31, "$.animations.run[1]"),
        (7, 49, "$.meta.frameTags[0].direction"),
        (8, 1, "$.meta.frameTags[1]"),
    ];
    assert_eq!(places, expected, "{report}");
    assert!(report.iter().all(|it| it.advice().is_some() && it.file() == Some("graphics/hero.json")));
}

#[test]
fn syntax_errors_are_placed() {
    for (json, words) in
        [("{\"frames\": [\n1,]}", "hero.json:2:3"), ("", "hero.json:1:1"), ("{\"frames\": [", "cut short")]
    {
        assert_refused(open(&tree(json), "hero.json"), codes::MALFORMED_JSON, words);
    }
}

#[test]
fn an_export_needs_a_frame() {
    for json in [r#"{"frames": []}"#, r#"{"frames": {}}"#, r#"{"textures": []}"#] {
        assert_refused(open(&tree(json), "hero.json"), codes::INVALID_SHEET, "at least one frame");
    }
}

#[test]
fn limits_apply() {
    let bounce = strip(3, r#""frameTags": [{"name": "a", "from": 0, "to": 2, "direction": "pingpong"}]"#);
    let vast = r#"{"frames": [{"frame": {"w": 1, "h": 1}, "sourceSize": {"w": 12000, "h": 12000}}]}"#;
    let check = |json: &str, name, set: fn(&mut Limits)| {
        let mut limits = Limits::default();
        set(&mut limits);
        let result = read_sheet(&tree(json), "hero.json", &SheetOptions::default(), &limits);
        assert_refused(result, sprigg_source::codes::LIMIT_EXCEEDED, name);
    };
    check(&bounce, "sheet_frames", |it| it.sheet_frames = 2);
    check(&bounce, "sheet_steps", |it| it.sheet_steps = 3);
    check(&bounce, "sheet_pixels", |it| it.sheet_pixels = 100);
    check(&bounce, "document_values", |it| it.document_values = 20);
    check(&bounce, "nesting_depth", |it| it.nesting_depth = 3);
    check(vast, "image_pixels", |_| {});
    let nested = |depth| {
        let list = "[".repeat(depth) + &"]".repeat(depth);
        strip(
            1,
            &format!(r#""frameTags": [{{"name": "a", "from": 0, "to": 0, "properties": {{"p": {list}}}}}]"#),
        )
    };
    check(&nested(100_000), "nesting_depth", |it| it.nesting_depth = u64::MAX);
}

#[test]
fn too_many_pages_are_refused_from_their_headers() {
    let frames = r#""frames": [{"frame": {"w": 1, "h": 1}}]"#;
    let textures = |name: fn(u32) -> u32| {
        let pages: Vec<_> =
            (0..40).map(|at| format!(r#"{{"image": "{}.png", {frames}}}"#, name(at))).collect();
        format!(r#"{{"textures": [{}]}}"#, pages.join(","))
    };
    let linked = |at: u32| {
        let next = (at + 1).min(39);
        format!(r#"{{{frames}, "meta": {{"image": "{at}.png", "related_multi_packs": ["{next}.json"]}}}}"#)
    };
    let image = png(256, 256);
    for json in [textures(|at| at), textures(|_| 0), linked(0)] {
        let source = (0..40).fold(tree(&json), |tree, at| {
            tree.with(&format!("{at}.png"), image.clone())
                .with(&format!("{at}.json"), linked(at).into_bytes())
        });
        let read = |sheet_pixels| {
            let mut limits = Limits::default();
            limits.sheet_pixels = sheet_pixels;
            read_sheet(&source, "hero.json", &SheetOptions::default(), &limits)
        };
        assert_eq!(read(40 << 16).unwrap().pages.iter().filter(|page| page.image.is_some()).count(), 40);
        let used = allocation_counter::measure(|| {
            assert_refused(read((40 << 16) - 1), sprigg_source::codes::LIMIT_EXCEEDED, "sheet_pixels");
        });
        assert!(used.bytes_max < 2 << 20, "{} bytes", used.bytes_max);
    }
}

#[test]
fn a_broken_image_is_tried_once_however_many_pages_name_it() {
    let page = r#"{"image": "cut.png", "frames": [{"frame": {"w": 1, "h": 1}}]}"#;
    let tree = tree(&format!(r#"{{"textures": [{}]}}"#, [page; 50].join(",")));
    let tree = tree.with("cut.png", png(9, 9)[..50].to_vec());
    assert_refused(open(&tree, "hero.json"), codes::BROKEN_IMAGE, "cut.png");
}

#[test]
fn a_flood_of_problems_is_only_counted() {
    let report = open(&tree(&format!(r#"{{"frames": [{}0]}}"#, "0,".repeat(2999))), "hero.json").unwrap_err();
    assert_eq!(report.len(), 1001);
    assert!(report.iter().last().unwrap().message().starts_with("3000 problems"));
}

const EVERYTHING: &str = r##"{ "frames": { "a": { "frame": { "x": 2 , "y": 2 , "w": 6 , "h": 8 } , "rotated": true ,
  "trimmed": true , "spriteSourceSize": { "x": 1 , "y": 1 , "w": 4 , "h": 6 } , "sourceSize": { "w": 9 , "h": 9 } ,
  "duration": 50 , "anchor": { "x": 0.5 , "y": 1 } , "borders": { "left": 1 , "right": 1 } , "vertices": [] } ,
  "b": { "frame": { "x": 20 , "y": 0 , "w": 6 , "h": 6 } , "spriteSourceSize": { "w": 4 , "h": 4 } } } ,
  "animations": { "run": [ "a" , "b" ] } ,
  "meta": { "image": "hero.png" , "size": { "w": 64 , "h": 64 } , "related_multi_packs": [ "hero.json" ] ,
  "frameTags": [ { "name": "t" , "from": 0 , "to": 1 , "direction": "pingpong" , "repeat": "2" ,
  "color": "#102030ff" , "properties": { "p": [ 1 ] } } ] , "layers": [ { "cels": [ { "frame": 1 , "data": "x" } ] } ] ,
  "slices": [ { "name": "pivot" , "keys": [ { "frame": 0 , "bounds": { "x": 0 , "y": 0 , "w": 2 , "h": 2 } ,
  "pivot": { "x": 1 , "y": 1 } } ] } ] } }"##;

const ODD_VALUES: [&str; 16] = [
    "0",
    "1",
    "-1",
    "0.5",
    "63",
    "2147483647",
    "4294967295",
    "1e38",
    "1e999",
    "null",
    "[]",
    "{}",
    "false",
    r#""""#,
    r#""\ud800""#,
    r#""%é/..""#,
];

/// Either a sheet whose every frame can be drawn, or an error that can be shown.
fn settles(bytes: Vec<u8>, has_image: bool) {
    let (mut files, mut options) = (tree("").with("hero.json", bytes), SheetOptions::default());
    if !has_image {
        files.remove("hero.png");
        options.allow_missing_images = true;
    }
    match read_sheet(&files, "hero.json", &options, &Limits::default()) {
        Ok(imported) => assert_eq!(imported.frame_image(FrameIndex(0)).is_some(), has_image),
        Err(report) => assert!(report.has_errors() && report.to_string().contains("hero."), "{report}"),
    }
}

#[test]
fn every_truncation_is_refused() {
    assert_eq!(open(&tree(EVERYTHING), "hero.json").unwrap().sheet.clips().len(), 2);
    let mut files = tree("");
    for end in 0..EVERYTHING.len() {
        files.insert("hero.json", &EVERYTHING.as_bytes()[..end]);
        assert_eq!(open(&files, "hero.json").unwrap_err().codes(), [codes::MALFORMED_JSON]);
    }
}

proptest! {
    #![proptest_config(Config { cases: 600, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn odd_values_never_panic(edits in prop::collection::vec((any::<Index>(), select(&ODD_VALUES[..])), 1..4), has_image: bool) {
        let mut words: Vec<_> = EVERYTHING.split_whitespace().collect();
        let values: Vec<_> = (0..words.len()).filter(|&at| words[at].len() > 1 || words[at].parse::<u8>().is_ok()).filter(|&at| !words[at].ends_with(':')).collect();
        for (at, value) in edits {
            words[*at.get(&values)] = value;
        }
        settles(words.join(" ").into_bytes(), has_image);
    }

    #[test]
    fn changed_bytes_never_panic(at: Index, byte: u8) {
        let mut bytes = EVERYTHING.as_bytes().to_vec();
        *at.get_mut(&mut bytes) = byte;
        settles(bytes, true);
    }
}
