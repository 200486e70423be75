use std::fs;

use serde_json::{Value, json};

use crate::tree::Tree;
use crate::{run, sprigg};

/// Each problem's code, file and line.
fn places(findings: &Value) -> Value {
    let problems = findings["diagnostics"].as_array().unwrap();
    problems.iter().map(|it| json!([it["code"], it["file"], it["line"]])).collect()
}

#[test]
fn a_sound_tree_passes_from_any_directory() {
    let tree = Tree::new();
    assert_eq!(tree.run("validate", 0), ("graphics: no problems\n".into(), String::new()));
    assert_eq!(run(&mut sprigg(&tree.file(""), "validate ."), 0).0, ".: no problems\n");
    assert_eq!(run(&mut sprigg(&tree.file("fx"), "validate .."), 0).0, "..: no problems\n");
    assert_eq!(run(&mut sprigg(&tree.file("fx"), "validate"), 0).0, "..: no problems\n");
    let (_, err) = run(&mut sprigg(&tree.file("fx"), "validate graphics"), 1);
    assert!(err.contains("give the whole tree as ROOT: `..`"), "{err}");
}

#[test]
fn the_corpus_has_no_error() {
    let Some(corpus) = sprigg_testing::corpus() else { return };
    let (out, _) = run(&mut sprigg(&corpus.join("manifest-2.0"), "validate --json"), 0);
    assert_eq!(serde_json::from_str::<Value>(&out).unwrap()["errors"], 0);
}

#[test]
fn five_mistakes_in_three_files_give_those_five() {
    let tree = Tree::new();
    tree.edit("hero.json", "hero.png", "Hero.png");
    tree.edit("hero.json", r#""loop""#, r#""lopo""#);
    tree.edit("ground.json", "ground.png", "grund.png");
    tree.edit("ground.json", r#""width": 4"#, r#""width": 4.0"#);
    tree.edit("fx/shaders.json", "game:flat", "game:falt");
    assert_eq!(
        places(&tree.json("validate", 1)),
        json!([
            ["unknown-program", "graphics/fx/shaders.json", 3],
            ["file-not-found", "graphics/ground.json", 4],
            ["not-an-integer", "graphics/ground.json", 5],
            ["wrong-case", "graphics/hero.json", 5],
            ["unknown-key", "graphics/hero.json", 9],
        ])
    );
    let (out, err) = tree.run("validate", 1);
    assert_eq!((out.as_str(), err.matches("error[").count()), ("graphics: 5 errors\n", 5));
}

#[test]
fn json_has_the_place_the_advice_and_the_notes() {
    let tree = Tree::new();
    tree.edit("ground.json", "ground.png", "grund.png");
    tree.edit("ground.json", r#"{"ground""#, r#"{"hero""#);
    let findings = tree.json("validate", 1);
    assert_eq!(json!([findings["ok"], findings["errors"], findings["warnings"]]), json!([false, 2, 0]));
    let [duplicate, missing] = [0, 1].map(|index| &findings["diagnostics"][index]);
    assert_eq!(
        *missing,
        json!({
            "severity": "error", "code": "file-not-found",
            "message": "the texture `graphics/grund.png` does not exist",
            "file": "graphics/ground.json", "line": 4, "column": 12, "json_path": "$.tilesets.hero.texture",
            "label": null, "advice": "did you mean `ground.png`?", "notes": [],
        })
    );
    let note = &duplicate["notes"][0];
    assert_eq!(json!([note["file"], note["line"], note["column"]]), json!(["graphics/hero.json", 3, 13]));
}

#[test]
fn warnings_alone_pass() {
    let tree = Tree::new();
    tree.edit("graphics-manifests.json", r#", "ground.json""#, "");
    let (out, err) = tree.run("validate", 0);
    assert_eq!(out, "graphics: no errors, 1 warning\n");
    assert!(err.starts_with("warning[unlisted-definition]"), "{err}");
}

#[test]
fn a_root_with_nothing_to_check_fails() {
    let tree = Tree::new();
    fs::create_dir(tree.folder().join("empty")).unwrap();
    for (root, code) in [("nowhere", "file-not-found"), ("empty", "no-index")] {
        let findings = tree.json(&format!("validate {root}"), 1);
        assert_eq!(places(&findings), json!([[code, root, null]]));
        assert_eq!(findings["diagnostics"][0]["severity"], "error");
    }
}

#[test]
fn a_focused_check_reads_only_its_indexes() {
    let tree = Tree::new();
    tree.edit("ground.json", "ground.png", "grund.png");
    for index in ["fx/graphics-manifests.json", "graphics/fx/graphics-manifests.json", "fx"] {
        tree.run(&format!("validate --index {index}"), 0);
    }
    assert_eq!(tree.json("validate --index fx --index graphics-manifests.json", 1)["errors"], 1);
}

#[cfg(target_os = "linux")]
#[test]
fn half_a_billion_cells_are_refused_in_256_megabytes() {
    let tree = Tree::new();
    tree.edit("hero.json", r#""rows": 1, "columns": 2"#, r#""rows": 20000, "columns": 25000"#);
    for command in ["validate", "inspect"] {
        let line = format!(r#"ulimit -v 262144 && exec "$0" {command} graphics"#);
        let (_, err) = run(&mut crate::shell(tree.folder(), &line), 1);
        assert!(err.contains("error[limit-exceeded]") && err.contains("500000000"), "{err}");
    }
}
