//! `inspect` and `frames` on sheet files, and the fixture that `preview` shares.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use sprigg::grid::{PixelPoint, PixelRect, PixelSize};
use sprigg::import::encode_png;
use sprigg::pixels::{Color, Image};

use crate::tree::Tree;
use crate::{picture, run, sprigg};

pub(crate) const INKS: [Color; 3] =
    [Color::rgb(200, 10, 20), Color::rgb(1, 2, 3), Color::rgba(30, 60, 251, 7)];

/// A tree beside `cat.json`: three frames of 4 x 4 in `INKS`. The second is trimmed to 2 x 3 at 1, 1.
pub(crate) fn cat() -> Tree {
    let tree = Tree::new();
    let page = Image::from_fn(PixelSize::new(12, 4), |at| INKS[at.x as usize / 4]);
    let rect = |x, y, w, h| json!({"x": x, "y": y, "w": w, "h": h});
    let frame = |name, x, [left, top, w, h]: [u32; 4], duration| {
        json!({"filename": name, "frame": rect(x, 0, w, h), "rotated": false, "trimmed": w < 4,
            "spriteSourceSize": rect(left, top, w, h), "sourceSize": {"w": 4, "h": 4}, "duration": duration})
    };
    let export = json!({
        "frames": [frame("../a", 0, [0, 0, 4, 4], 35), frame("/b", 4, [1, 1, 2, 3], 35), frame("c\u{1b}", 8, [0, 0, 4, 4], 45)],
        "meta": {
            "app": "https://www.aseprite.org/", "image": "cat.png", "size": {"w": 12, "h": 4},
            "frameTags": [
                {"name": "purr", "from": 0, "to": 2, "direction": "pingpong", "data": "soft"},
                {"name": "hiss", "from": 0, "to": 1, "direction": "reverse", "repeat": "3"},
                {"name": "yawn", "from": 0, "to": 2, "direction": "pingpong", "repeat": "2"},
            ],
            "slices": [{"name": "paw", "keys": [{"frame": 1, "bounds": rect(3, 0, 4, 2), "pivot": {"x": 1, "y": 1}}]}],
        },
    });
    fs::write(tree.folder().join("cat.json"), export.to_string()).unwrap();
    save(&tree, "cat.png", &page);
    tree
}

pub(crate) fn cat_frame(frame: usize) -> Image {
    let is_inked = |at| frame != 1 || PixelRect::new(1, 1, 2, 3).contains(at);
    Image::from_fn(PixelSize::new(4, 4), |at| if is_inked(at) { INKS[frame] } else { Color::CLEAR })
}

pub(crate) fn save(tree: &Tree, name: &str, image: &Image) {
    fs::write(tree.folder().join(name), encode_png(image).unwrap()).unwrap();
}

fn names(folder: &Path) -> Vec<String> {
    let entries =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> = entries.collect();
    names.sort();
    names
}

fn column(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

#[test]
fn an_export_as_json() {
    let cat = cat().json("inspect cat.json", 0);
    assert_eq!(json!([cat["kind"], cat["format"], cat["directions"]]), json!(["sheet", "aseprite-json", 1]));
    assert_eq!(cat["pages"], json!([{"path": "cat.png", "size": [12, 4], "missing": false}]));
    assert_eq!(
        cat["frames"][1],
        json!({"name": "/b", "duration_ms": 35, "size": [4, 4], "page": 0, "rect": [4, 0, 2, 3], "turned": false,
            "trim": [1, 1, 2, 3], "pivot": [0.5, 0.5], "marks": []})
    );
    assert_eq!(
        cat["clips"][0],
        json!({"name": "purr", "facing": null, "frames": [0, 1, 2, 1], "durations_ms": [35, 35, 45, 35],
            "loop": true, "order": "pingpong", "repeat": null, "description": null,
            "data": {"text": "soft", "color": null, "properties": {}}})
    );
    assert_eq!(column(&cat["clips"], "repeat"), json!([null, 3, 2]));
    assert_eq!(
        cat["slices"],
        json!([{"name": "paw", "data": null,
            "keys": [{"frame": 1, "bounds": [3, 0, 4, 2], "center": null, "pivot": [1, 1]}]}])
    );
}

#[test]
fn an_export_as_text() {
    let (out, _) = cat().run("inspect cat.json", 0);
    assert!(out.starts_with("cat.json (sheet): 3 frames of 4 x 4, 3 clips, 1 slice\n"), "{out}");
    for expected in
        ["35 ms each, 3 times", "paw  from frame 1  4 x 2 at 3, 0; pivot 1, 1", "trimmed to 2 x 3 at 1, 1"]
    {
        assert!(out.contains(expected) && !out.contains('\u{1b}'), "{out}");
    }
}

#[test]
fn content_decides_what_a_file_is() {
    let tree = cat();
    fs::rename(tree.folder().join("cat.json"), tree.folder().join("cat.txt")).unwrap();
    fs::copy(tree.file("hero.json"), tree.folder().join("hero.ase")).unwrap();
    assert_eq!(tree.json("inspect cat.txt", 0)["format"], "aseprite-json");
    assert_eq!(tree.json("inspect hero.ase", 0)["kind"], "tree");
}

#[test]
fn a_missing_image_stops_all_but_inspect() {
    let tree = cat();
    fs::rename(tree.folder().join("cat.json"), tree.file("cat.json")).unwrap();
    let imports =
        r#"{"version": 1, "sprites": {"pet:cat": {"path": "cat.json", "pivot": {"x": 0, "y": 1}}}}"#;
    fs::write(tree.file("sprigg-imports.json"), imports).unwrap();
    for path in
        ["graphics/cat.json", "graphics --asset pet:cat", "graphics/sprigg-imports.json --asset pet:cat"]
    {
        let (out, err) = tree.run(&format!("inspect {path} --json"), 0);
        assert!(
            out.contains(r#""missing":true"#) && err.contains("warning") && !err.contains("error"),
            "{err}"
        );
        assert!(tree.run(&format!("frames {path} --out out"), 1).1.contains("cat.png"));
    }
    assert_eq!(tree.json("inspect graphics --asset pet:cat", 0)["pivot"], json!([0.0, 1.0]));

    fs::rename(tree.folder().join("cat.png"), tree.file("cat.png")).unwrap();
    tree.run("frames graphics/sprigg-imports.json --out out", 0);
    assert_eq!(picture(&tree.folder().join("out/0001.png")), cat_frame(1));
}

#[test]
fn flags_say_how_an_image_is_read() {
    let tree = cat();
    let flags = "--grid 4x4 --count 2 --frame-duration 40 --pivot bottom-left --tag a=b=0-1,reverse,2";
    let sheet = tree.json(&format!("inspect cat.png {flags}"), 0);
    assert_eq!(column(&sheet["frames"], "duration_ms"), json!([40, 40]));
    let clip = &sheet["clips"][0];
    assert_eq!(
        json!([sheet["pivot"], clip["name"], clip["frames"], clip["repeat"]]),
        json!([[0.0, 1.0], "a=b", [1, 0], 2])
    );
    for flags in ["--grid 0x4", "--margin 1", "--pivot nan,0", "--tag walk", "--tag a=0,up", "--platform vic"]
    {
        tree.run(&format!("inspect cat.png {flags}"), 2);
    }
    assert!(tree.run("inspect graphics --grid 4", 2).1.contains("says how its own assets are read"));
    assert!(tree.run("inspect cat.png --asset a:b", 2).1.contains("leave out `--asset`"));
}

#[test]
fn a_records_byte_order_is_a_flag() {
    let tree = Tree::new();
    let record =
        json!({"w": 1, "h": 1, "frames": [{"layers": [{"pixels": [0x1020_30ff_u32], "visible": true}]}]});
    fs::write(tree.folder().join("dot.json"), record.to_string()).unwrap();
    for (flag, color) in [("", Color::rgb(16, 32, 48)), ("--byte-order abgr", Color::rgba(255, 48, 32, 16))] {
        tree.run(&format!("frames dot.json --out out {flag}"), 0);
        assert_eq!(picture(&tree.folder().join("out/0000.png")).get(PixelPoint::ZERO), Some(color));
    }
}

#[test]
fn frames_are_exact_and_numbered_whatever_the_file_calls_them() {
    let tree = cat();
    let (out, err) = tree.run("frames cat.json --out a/b --backend soft", 0);
    assert_eq!((&*out, &*err), ("wrote 3 frames to a/b\n", ""));
    assert_eq!(names(&tree.folder().join("a")), ["b"]);
    assert_eq!(names(&tree.folder().join("a/b")), ["0000.png", "0001.png", "0002.png"]);
    for frame in 0..3 {
        assert_eq!(picture(&tree.folder().join(format!("a/b/000{frame}.png"))), cat_frame(frame));
    }
    let (_, err) = tree.run("frames cat.png --out a/b", 0);
    assert!(err.contains("2 older frames that this run did not write: 0001.png, 0002.png"), "{err}");
}

#[test]
fn a_trees_sprites_and_tiles_have_no_color_in_clear_pixels() {
    let tree = Tree::new();
    let color = |at: PixelPoint| Color::rgba(at.x as u8 + 1, at.y as u8 + 1, 9, (at.x % 2) as u8 * 3);
    for name in ["graphics/hero.png", "graphics/ground.png"] {
        save(&tree, name, &Image::from_fn(PixelSize::new(17, 12), color));
    }
    for (path, last, cell) in [
        ("graphics --asset game:hero", 1, PixelRect::new(9, 0, 8, 12)),
        ("graphics/ground.json", 5, PixelRect::new(8, 4, 4, 4)),
        ("graphics/graphics-manifests.json --asset game:ground", 5, PixelRect::new(8, 4, 4, 4)),
    ] {
        tree.run(&format!("frames {path} --out out"), 0);
        let expected = Image::from_fn(cell.size(), |at| {
            Some(color(PixelPoint::new(cell.x + at.x, cell.y + at.y)))
                .filter(|it| it.a > 0)
                .unwrap_or(Color::CLEAR)
        });
        assert_eq!(picture(&tree.folder().join(format!("out/000{last}.png"))), expected, "{path}");
    }
    save(&tree, "graphics/ground.png", &cat_frame(0));
    assert!(tree.run("frames graphics/ground.json --out out", 1).1.contains("lies outside its image"));
}

#[test]
fn an_asset_must_be_chosen_among_several() {
    let tree = Tree::new();
    assert!(tree.run("frames graphics --out out", 1).1.contains("`--asset`: `game:hero`, `game:ground`"));
    assert!(
        tree.run("frames graphics --asset game:heor --out out", 1).1.contains("did you mean `game:hero`?")
    );
    assert!(!tree.folder().join("out").exists());
}

#[test]
fn no_input_is_overwritten() {
    let tree = cat();
    fs::create_dir(tree.folder().join("run")).unwrap();
    save(&tree, "run/0001.png", &cat_frame(0));
    save(&tree, "run/0002.png", &cat_frame(1));
    for arguments in [
        "frames run/0002.png --sequence --out run/../run",
        "preview cat.json --out ./cat.png",
        "preview graphics --asset game:hero --out graphics/ground.png",
    ] {
        assert!(tree.run(arguments, 1).1.contains("is an input"), "{arguments}");
    }
    assert_eq!(names(&tree.folder().join("run")), ["0001.png", "0002.png"]);
    assert_eq!(picture(&tree.folder().join("run/0001.png")), cat_frame(0));
}

fn corpus_sheets(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let is_sheet = |path: &PathBuf| {
        path.extension().is_some_and(|end| end == "json" || end == "ase" || end == "aseprite")
    };
    paths
        .flat_map(|path| if path.is_dir() { corpus_sheets(&path) } else { vec![path] })
        .filter(is_sheet)
        .collect()
}

#[test]
fn every_sheet_of_the_corpus_is_described() {
    let Some(corpus) = sprigg_testing::corpus() else { return };
    let files =
        ["aseprite", "aseprite-json", "texturepacker"].map(|it| corpus_sheets(&corpus.join(it))).concat();
    assert!(files.iter().any(|file| file.ends_with("fauna.json")));
    for file in files {
        let (out, _) = run(sprigg(&corpus, "inspect --json").arg(&file), 0);
        let sheet: Value = serde_json::from_str(&out).unwrap();
        assert_eq!(sheet["kind"], "sheet");
        assert!(sheet["frames"][0]["size"][1].is_u64() && sheet["clips"].is_array(), "{}", file.display());
    }
}

#[test]
fn frames_match_aseprites_own_pictures() {
    let Some(corpus) = sprigg_testing::corpus() else { return };
    let official = corpus.join("aseprite/official");
    for file in corpus_sheets(&official) {
        let out = tempfile::tempdir().unwrap();
        run(sprigg(out.path(), "frames --out .").arg(&file), 0);
        let stem = file.file_stem().unwrap().to_string_lossy();
        let reference = |frame: usize| official.join(format!("reference/{stem}@{frame}.png"));
        let written = names(out.path());
        assert!(!reference(written.len()).exists(), "{stem} has more frames");
        for (frame, name) in written.iter().enumerate() {
            let mut expected = picture(&reference(frame));
            expected.map_pixels(|color| if color.a == 0 { Color::CLEAR } else { color });
            assert_eq!(picture(&out.path().join(name)), expected, "{stem}, frame {frame}");
        }
    }
}
