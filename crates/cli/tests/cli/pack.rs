use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use sprigg::grid::{PixelPoint, PixelRect, PixelSize};
use sprigg::pixels::{Color, Image};
use sprigg_testing::corpus;

use crate::sheets::{cat, cat_frame, save};
use crate::tree::Tree;
use crate::{contents, picture, run, sprigg};

/// Unlike every other and unlike itself turned, with holes, soft pixels and uneven clear borders.
fn figure(number: u32) -> Image {
    let inked = PixelRect::new(number % 3, number % 4, 2 + number * 7 % 23, 1 + number * 5 % 9);
    Image::from_fn(PixelSize::new(inked.right() as u32 + number % 2, inked.bottom() as u32 + 1), |at| {
        let color = Color::rgba(at.x as u8 * 9, at.y as u8 * 19, number as u8, 255 - at.x as u8 * 8);
        if inked.contains(at) && (at.x + at.y) % 7 != 6 { color } else { Color::CLEAR }
    })
}

/// A folder `art`, and its images by the names that they should get.
fn art() -> (Tree, BTreeMap<String, Image>) {
    let tree = cat();
    let odd = if cfg!(windows) { "ui/é 'c'/" } else { "ui/é \"c\"/" };
    let name = |number| format!("{}{number}.png", ["a", "ui/b", odd][number as usize % 3]);
    let mut images: BTreeMap<_, _> = (0..30).map(|number| (name(number), figure(number))).collect();
    images.insert("twin.PNG".into(), figure(5));
    images.insert("nothing.png".into(), Image::filled(PixelSize::new(5, 3), Color::CLEAR));
    fs::create_dir_all(tree.folder().join("art").join(odd)).unwrap();
    for (name, image) in &images {
        save(&tree, &format!("art/{name}"), image);
    }
    for (name, text) in [("notes.txt", "hello"), ("._a0.png", "a fork"), ("map.json", r#"{"layers": []}"#)] {
        fs::write(tree.folder().join("art").join(name), text).unwrap();
    }
    (tree, images)
}

/// What `sprigg frames` gives, with the names that `sprigg inspect` gives.
fn frames(folder: &Path, sheet: &Path) -> Vec<(String, Image)> {
    let out = tempfile::tempdir().unwrap();
    run(sprigg(folder, "frames --out").arg(out.path()).arg(sheet), 0);
    let about: Value = serde_json::from_str(&run(sprigg(folder, "inspect --json").arg(sheet), 0).0).unwrap();
    let names = about["frames"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap_or("").into());
    names.zip(contents(out.path()).keys().map(|file| picture(&out.path().join(file)))).collect()
}

fn unpacked(tree: &Tree, atlas: &str) -> BTreeMap<String, Image> {
    frames(tree.folder(), Path::new(atlas)).into_iter().collect()
}

fn export(tree: &Tree, file: &str) -> Value {
    serde_json::from_slice(&fs::read(tree.folder().join(file)).unwrap()).unwrap()
}

#[test]
fn every_image_comes_back_exactly_whatever_the_flags() {
    let (tree, images) = art();
    for flags in [
        "",
        "--allow-turn",
        "--no-trim --extrude 0",
        "--page-size 40x32 --allow-turn",
        "--power-of-two --extrude 3",
    ] {
        tree.run(&format!("pack art --out out/atlas.json {flags}"), 0);
        assert!(unpacked(&tree, "out/atlas.json") == images, "{flags}");

        let about = tree.json("inspect out/atlas.json", 0);
        let any = |key, usual: Value| about["frames"].as_array().unwrap().iter().any(|it| it[key] != usual);
        assert_eq!(any("turned", json!(false)), flags.contains("allow-turn"), "{flags}");
        assert_eq!(any("trim", Value::Null), !flags.contains("no-trim"), "{flags}");
        let pages = about["pages"].as_array().unwrap();
        let sizes = pages.iter().map(|page| [0, 1].map(|side| page["size"][side].as_u64().unwrap()));
        assert_eq!(pages.len() > 1, flags.contains("page-size"), "{flags}");
        for [width, height] in sizes {
            assert!(!flags.contains("page-size") || (width <= 40 && height <= 32));
            assert!(!flags.contains("power") || (width.is_power_of_two() && height.is_power_of_two()));
        }
        assert_eq!(contents(&tree.folder().join("out")).len(), 2 * pages.len(), "older pages are removed");
    }
}

/// As engines read it: `frame` has the upright size, and the page holds it turned clockwise.
#[test]
fn a_turned_and_trimmed_frame_follows_the_format() {
    let tree = Tree::new();
    let ink = |x: u32| Color::rgb(x as u8, 1, 2);
    let inked = PixelRect::new(1, 2, 6, 1);
    save(
        &tree,
        "bar.png",
        &Image::from_fn(PixelSize::new(8, 3), |at| if inked.contains(at) { ink(at.x) } else { Color::CLEAR }),
    );
    let (summary, err) = tree.run("pack bar.png --allow-turn --page-size 4x16 --out a.json", 0);
    assert_eq!(
        summary,
        "a.json: 1 frame and 0 animations on 1 page, 100% full\n  a.png  3 x 8  1 picture  100% full\n"
    );
    assert_eq!(err, "");
    let expected = json!({
        "frames": {"bar.png": {
            "frame": {"x": 1, "y": 1, "w": 6, "h": 1}, "rotated": true, "trimmed": true,
            "spriteSourceSize": {"x": 1, "y": 2, "w": 6, "h": 1}, "sourceSize": {"w": 8, "h": 3},
            "pivot": {"x": 0.5, "y": 0.5},
        }},
        "meta": {"app": "sprigg", "version": "1.0", "image": "a.png", "format": "RGBA8888", "size": {"w": 3, "h": 8}, "scale": "1"},
    });
    assert_eq!(export(&tree, "a.json"), expected);
    let extruded = Image::from_fn(PixelSize::new(3, 8), |PixelPoint { y, .. }| ink(y.clamp(1, 6)));
    assert_eq!(picture(&tree.folder().join("a.png")), extruded);
}

#[test]
fn a_sheet_keeps_its_clips_pivots_and_durations_across_pages() {
    let tree = cat();
    tree.run("pack cat.png cat.json --pivot 0.25,1 --page-size 6 --out out/a.json", 0);
    let expected: BTreeMap<_, _> =
        (0..3).map(|frame| (format!("cat/000{frame}"), cat_frame(frame))).collect();
    assert_eq!(unpacked(&tree, "out/a.json"), expected, "the export's image is not packed as well");
    assert_eq!(export(&tree, "out/a.json")["meta"]["related_multi_packs"], json!(["a-1.json", "a-2.json"]));
    assert_eq!(export(&tree, "out/a-1.json")["meta"]["related_multi_packs"], json!(["a.json", "a-2.json"]));

    let about = tree.json("inspect out/a.json", 0);
    let clips = about["clips"].as_array().unwrap();
    let purr = clips.iter().find(|clip| clip["name"] == "cat/purr").unwrap();
    let steps =
        purr["frames"].as_array().unwrap().iter().map(|at| &about["frames"][at.as_u64().unwrap() as usize]);
    assert_eq!(
        steps.map(|it| &it["name"]).collect::<Vec<_>>(),
        ["cat/0000", "cat/0001", "cat/0002", "cat/0001"]
    );
    assert_eq!(
        json!([clips.len(), purr["durations_ms"], about["pivot"]]),
        json!([3, [35, 35, 45, 35], [0.25, 1.0]])
    );

    tree.run("pack out/a.json --out again.json", 0);
    assert_eq!(unpacked(&tree, "again.json"), expected, "a packer's frames keep their names");
    assert_eq!(export(&tree, "again.json")["animations"]["cat/hiss"], json!(["cat/0001", "cat/0000"]));
}

#[test]
fn numbered_images_are_in_order_and_may_be_an_animation() {
    let tree = Tree::new();
    fs::create_dir(tree.folder().join("art")).unwrap();
    for (number, name) in (0..).zip(["run_1", "run_2", "run_10", "tree"]) {
        save(&tree, &format!("art/{name}.png"), &figure(number));
    }
    let in_order =
        |names: [&str; 4]| names.into_iter().map(String::from).zip((0..).map(figure)).collect::<Vec<_>>();
    tree.run("pack art --out a.json", 0);
    assert_eq!(
        frames(tree.folder(), Path::new("a.json")),
        in_order(["run_1.png", "run_2.png", "run_10.png", "tree.png"])
    );
    tree.run("pack art --sequence --out a.json", 0);
    assert_eq!(
        frames(tree.folder(), Path::new("a.json")),
        in_order(["run/0000", "run/0001", "run/0002", "tree.png"])
    );
    assert_eq!(export(&tree, "a.json")["animations"], json!({"run": ["run/0000", "run/0001", "run/0002"]}));
}

#[test]
fn directions_each_get_frames_and_an_animation() {
    let tree = Tree::new();
    (0..2).for_each(|number| save(&tree, &format!("{number}.png"), &figure(number)));
    let direction = |it: u32| format!("[dir_{it}]\nfrm_0={}.png\nfrm_1={}.png\n", it % 2, 1 - it % 2);
    let descriptor = (0..6).map(direction).fold("fps=20\ncount=2\n".to_owned(), |all, more| all + &more);
    fs::write(tree.folder().join("rat.fofrm"), descriptor).unwrap();
    tree.run("pack rat.fofrm --out a.json", 0);
    let (all, json) = (unpacked(&tree, "a.json"), export(&tree, "a.json"));
    assert_eq!((all.len(), &all["rat/d3-0000"], &all["rat/d3-0001"]), (12, &figure(1), &figure(0)));
    assert_eq!(json["animations"]["rat/d3"], json!(["rat/d3-0000", "rat/d3-0001"]));
    assert_eq!(json["frames"]["rat/d3-0000"]["duration"], 50);
}

#[test]
fn the_order_of_inputs_changes_no_byte() {
    let (tree, _) = art();
    tree.run(
        "pack art/ui cat.json art/a0.png art/twin.PNG cat.png --page-size 48 --allow-turn --out one/a.json",
        0,
    );
    tree.run("pack cat.png ./art/twin.PNG art/a0.png cat.json art/ui/ art/ui --page-size 48 --allow-turn --out two/a.json", 0);
    let [one, two] = ["one", "two"].map(|folder| contents(&tree.folder().join(folder)));
    assert!(one.len() > 2 && one == two);
}

#[test]
fn earlier_output_is_not_packed_again() {
    let (tree, images) = art();
    tree.run("pack art --page-size 40 --out art/ui/atlas.json", 0);
    let first = contents(&tree.folder().join("art"));
    assert_eq!(
        tree.run("pack art --page-size 40 --out art/ui/atlas.json", 0).1.replace('\\', "/"),
        "note: left out 2 files with no frames: `art/map.json`, `art/notes.txt`\n"
    );
    assert!(contents(&tree.folder().join("art")) == first);

    let (_, notes) = tree.run("pack art --out other.json", 0);
    assert!(notes.replace('\\', "/").contains("left out `art/ui/atlas.json`"), "{notes}");
    assert!(unpacked(&tree, "other.json") == images);
    // As `*.png` expands on a second run.
    tree.run("pack cat.png other.png --out other.json", 0);
    assert_eq!(unpacked(&tree, "other.json").into_keys().collect::<Vec<_>>(), ["cat.png"]);
}

#[test]
fn a_refusal_writes_nothing() {
    let (tree, _) = art();
    tree.run("pack art --out a.json", 0);
    save(&tree, "a0.png", &figure(1));
    fs::create_dir_all(tree.folder().join("a-1.png")).unwrap();
    fs::create_dir_all(tree.folder().join("empty")).unwrap();
    fs::write(tree.folder().join("torn.png"), &fs::read(tree.folder().join("a0.png")).unwrap()[..50])
        .unwrap();
    let before = contents(tree.folder());
    for (arguments, words) in [
        ("art a0.png --out a.json", "both give a frame called `a0.png`"),
        ("art --out art/a0.json", "`art/a0.png` is an input"),
        ("cat.json --out cat.json", "`cat.json` is an input"),
        ("a.json cat.png --out a.json", "`a.json` is an input"),
        ("art torn.png --out a.json", "torn.png"),
        ("art lost.png --out a.json", "does not exist"),
        ("art/map.json --out a.json", "not a sprite sheet"),
        ("empty --out a.json", "no images or sheet files"),
        ("cat.png --page-size 8 --out a.json", "cannot pack `cat.png`: the picture is 12 x 4"),
        ("art --extrude 4000 --out a.json", "leaves no room"),
        ("art --page-size 40 --out a.json", "cannot write `a-1.png`"),
    ] {
        let (out, err) = tree.run(&format!("pack {arguments}"), 1);
        assert!(out.is_empty() && err.replace('\\', "/").contains(words), "{arguments}: {err}");
        assert!(contents(tree.folder()) == before, "{arguments}");
    }
    for arguments in ["--out a.json", "art --out a.png", "art --page-size 99999 --out a.json"] {
        tree.run(&format!("pack {arguments}"), 2);
    }
}

#[test]
fn the_corpus_atlas_comes_back_exactly() {
    let Some(folder) = corpus().map(|corpus| corpus.join("texturepacker/melonjs-ui")) else { return };
    let tree = Tree::new();
    run(sprigg(tree.folder(), "pack --allow-turn --page-size 1024 --out a.json").arg(&folder), 0);
    let exports =
        contents(&folder).into_keys().filter(|file| file.extension().is_some_and(|end| end == "json"));
    let expected: BTreeMap<_, _> = exports.flat_map(|file| frames(&folder, &file)).collect();
    let found = unpacked(&tree, "a.json");
    assert_eq!(found.keys().collect::<Vec<_>>(), expected.keys().collect::<Vec<_>>());
    assert!(expected.len() > 10 && found == expected);
}

#[test]
fn a_file_that_only_shares_a_pages_name_is_kept_unless_forced() {
    let folder = tempfile::tempdir().unwrap();
    let (here, painting) = (folder.path(), folder.path().join("hero.png"));
    fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/../../graphics/ui/heart.png"), here.join("heart.png"))
        .unwrap();
    fs::write(&painting, "a week of work").unwrap();
    let (_, err) = run(&mut sprigg(here, "pack heart.png --out hero.json"), 1);
    assert!(err.contains("hero.png") && err.contains("--force"), "{err}");
    assert_eq!(fs::read(&painting).unwrap(), b"a week of work");

    run(&mut sprigg(here, "pack heart.png --out hero.json --force"), 0);
    run(&mut sprigg(here, "pack heart.png --out hero.json"), 0);
    assert!(fs::read(&painting).unwrap().starts_with(b"\x89PNG"));
}
