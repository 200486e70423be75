//! The options that say how a sheet is read: each does what it says, or is refused.

use std::fs;

use serde_json::{Value, json};

use crate::REPOSITORY;
use crate::sheets::cat;
use crate::tree::Tree;

/// A tree, beside one file of each format and a strip of twelve frames.
fn formats() -> Tree {
    let tree = cat();
    let write = |name: &str, bytes: &[u8]| fs::write(tree.folder().join(name), bytes).unwrap();
    write("knight.ase", &fs::read(format!("{REPOSITORY}/graphics/aseprite/knight.aseprite")).unwrap());
    write("run.png", include_bytes!("../fixtures/faults/grid-remainder/run.png"));
    write("one.fofrm", b"fps = 5\nfrm = cat.png\n");
    let record = |mode| json!({"w": 1, "h": 1, "mode": mode, "frames": [{"layers": [{"pixels": [1], "visible": true}]}]});
    write("free.json", record("").to_string().as_bytes());
    write("slots.json", record("High-res").to_string().as_bytes());
    tree
}

/// Lists `run.png` or `cat.png` in the tree as `game:run`.
fn list(tree: &Tree, entry: &str) {
    for name in ["run.png", "cat.png"] {
        fs::copy(tree.folder().join(name), tree.file(name)).unwrap();
    }
    let text = format!(r#"{{"version": 1, "sprites": {{"game:run": {entry}}}}}"#);
    fs::write(tree.file("sprigg-imports.json"), text).unwrap();
}

/// The code, line and path of each problem that `validate` finds.
fn findings(tree: &Tree, status: i32) -> Value {
    let report = tree.json("validate graphics", status);
    let problems = report["diagnostics"].as_array().unwrap().iter();
    problems.map(|it| json!([it["code"], it["line"], it["json_path"]])).collect()
}

#[test]
fn a_flag_that_cannot_apply_to_a_format_is_a_usage_error() {
    const FILES: [&str; 6] = ["cat.png", "knight.ase", "cat.json", "free.json", "slots.json", "one.fofrm"];
    let tree = formats();
    for (flag, takers) in [
        ("--layer x", &["knight.ase"][..]),
        ("--exclude-layer x", &["knight.ase"]),
        ("--grid 4x4", &["cat.png"]),
        ("--sequence", &["cat.png"]),
        ("--frame-duration 50", &["cat.png", "free.json", "slots.json"]),
        ("--pivot-slice x", &["knight.ase", "cat.json"]),
        ("--encoding freeform", &["free.json", "slots.json"]),
        ("--byte-order rgba", &["free.json"]),
        ("--platform c64", &["slots.json"]),
        ("--platform-mode High-res", &["free.json", "slots.json"]),
        ("--ignore-pixel-aspect", &["knight.ase", "slots.json"]),
        ("--directions 1", &["one.fofrm"]),
        ("--palette a.pal", &["one.fofrm"]),
        ("--cycle-colors", &["one.fofrm"]),
    ] {
        for file in FILES {
            let output =
                sprigg_testing::output(&mut crate::sprigg(tree.folder(), &format!("inspect {file} {flag}")));
            let error = String::from_utf8(output.stderr).unwrap();
            assert_eq!(output.status.code() == Some(2), !takers.contains(&file), "{file} {flag}: {error}");
            let name = flag.split(' ').next().unwrap();
            assert!(takers.contains(&file) || error.contains(&format!("`{name}` is for")), "{error}");
        }
    }
}

#[test]
fn every_command_has_the_same_rules_for_flags() {
    let tree = formats();
    for command in
        ["inspect", "frames --out o", "preview --out o.png", "view --out o.png", "pack --out o.json"]
    {
        for (arguments, words) in [
            ("cat.png --layer x", "`--layer` is for native Aseprite files"),
            ("knight.ase --grid 8x8", "`--grid` is for images"),
            ("cat.png --pivot 16,32", "from 0 to 1"),
            ("cat.png --pivot -0.5,0", "from 0 to 1"),
        ] {
            let (_, error) = tree.run(&format!("{command} {arguments}"), 2);
            assert!(error.contains(words), "{command} {arguments}: {error}");
        }
    }
    assert!(tree.run("import cat.png --namespace g --pivot 16,32", 2).1.contains("from 0 to 1"));
    assert!(["o", "o.png", "o.json"].iter().all(|name| !tree.folder().join(name).exists()));
}

#[test]
fn among_several_files_a_flag_need_only_apply_to_one() {
    let tree = formats();
    fs::copy(tree.folder().join("cat.png"), tree.folder().join("dog.png")).unwrap();
    assert_eq!(tree.run("pack knight.ase dog.png --grid 4x4 --out o.json", 0).1, "");
}

#[test]
fn a_stored_option_that_cannot_apply_is_a_warning_at_its_key() {
    let tree = formats();
    list(&tree, "{\"path\": \"cat.png\",\n\"layers\": [\"hat\"],\n\"cycle_colors\": true}");
    let at = |line, key| json!(["unused-option", line, format!("$.sprites[\"game:run\"].{key}")]);
    assert_eq!(findings(&tree, 0), json!([at(2, "layers"), at(3, "cycle_colors")]));
}

#[test]
fn a_tag_is_a_list_of_frames_and_ranges_and_a_count_follows_an_order() {
    let tree = formats();
    for (written, frames, repeat) in [
        ("6,7,8,9", json!([6, 7, 8, 9]), json!(null)),
        ("6,9", json!([6, 9]), json!(null)),
        ("9,0-2,9", json!([9, 0, 1, 2, 9]), json!(null)),
        ("4-5,1,reverse", json!([1, 5, 4]), json!(null)),
        ("0,5,7-8,pingpong", json!([0, 5, 7, 8, 7, 5]), json!(null)),
        ("3,1,forward,2", json!([3, 1]), json!(2)),
    ] {
        let clip = &tree.json(&format!("inspect cat.png --grid 1x4 --tag walk={written}"), 0)["clips"][0];
        assert_eq!([&clip["frames"], &clip["repeat"]], [&frames, &repeat], "{written}");
    }
    for written in ["", "1,", "reverse", "3-1", "1,reverse,forward", "1,reverse,2,3", "1,reverse,2-3"] {
        tree.run(&format!("inspect cat.png --grid 1x4 --tag walk={written}"), 2);
    }
}

#[test]
fn a_list_of_frames_plays_alike_from_a_tree_and_from_its_pack() {
    let tree = formats();
    tree.run("import cat.png --namespace game --grid 1x4 --tag hop=9,0-2,forward,3", 0);
    let written: Value =
        serde_json::from_slice(&fs::read(tree.file("sprigg-imports.json")).unwrap()).unwrap();
    assert_eq!(
        written["sprites"]["cat"]["tags"]["hop"],
        json!({"frames": [9, {"from": 0, "to": 2}], "repeat": 3})
    );
    tree.run("bake --out game.sprigg", 0);
    for path in ["graphics", "game.sprigg"] {
        let clip = &tree.json(&format!("inspect {path} --asset game:cat"), 0)["clips"][0];
        assert_eq!(json!([clip["frames"], clip["repeat"]]), json!([[9, 0, 1, 2], 3]), "{path}");
    }
}

#[test]
fn every_tag_past_a_cropped_sheets_end_is_reported_at_its_own_line() {
    let tree = formats();
    list(
        &tree,
        r#"{"path": "cat.png", "grid": {"frame": {"width": 4, "height": 4}}, "tags": {
            "a": {"from": 0, "to": 3},
            "fits": {"from": 0, "to": 2},
            "b": {"from": 4, "to": 7},
            "c": {"frames": [0, 8, 1]},
            "d": {"from": 9, "to": 9}}}"#,
    );
    let at = |(line, tag)| json!(["invalid-sheet", line, format!("$.sprites[\"game:run\"].tags.{tag}")]);
    assert_eq!(findings(&tree, 1), json!([(2, "a"), (4, "b"), (5, "c"), (6, "d")].map(at)));
}

#[test]
fn a_grid_that_leaves_visible_pixels_out_is_shown_with_a_warning_and_never_stored() {
    let tree = formats();
    let (_, warning) = tree.run("inspect run.png --grid 16x16", 0);
    assert!(warning.contains("warning[grid-remainder]") && warning.contains("21x31"), "{warning}");
    for command in ["frames --out o", "pack --out o.json"] {
        assert!(tree.run(&format!("{command} run.png --grid 16x16"), 1).1.contains("error[grid-remainder]"));
        assert_eq!(tree.run(&format!("{command} run.png --grid 16x16 --count 3"), 0).1, "");
    }
    list(&tree, "{\"path\": \"run.png\",\n\"grid\": {\"frame\": {\"width\": 16, \"height\": 16}}}");
    assert_eq!(findings(&tree, 0), json!([["grid-remainder", 2, "$.sprites[\"game:run\"].grid"]]));
    tree.run("bake --out game.sprigg", 0);
}

#[test]
fn a_command_that_reads_no_files_takes_no_folders_to_reach() {
    let tree = formats();
    for command in ["new game --allow .", "completions bash --confined", "demo --out a.png --allow ."] {
        let said = tree.run(command, 2).1;
        assert!(said.contains("is for commands that read your files"), "{said}");
    }
}
