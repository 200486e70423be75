//! A pack in place of a tree.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use sprigg_testing::corpus;

use crate::tree::Tree;
use crate::{REPOSITORY, contents, has_gl, run, sprigg};

/// The island's tree and the corpus's, each with a scratch tree beside `game.bin`, its pack.
fn baked() -> impl Iterator<Item = (PathBuf, Tree)> {
    let folders = [REPOSITORY.into()].into_iter().chain(corpus().map(|corpus| corpus.join("manifest-2.0")));
    folders.map(|folder| {
        let (root, scratch) = (folder.join("graphics"), Tree::new());
        run(
            sprigg(scratch.folder(), "bake --allow-turn --silhouettes --page-size 256 --out game.bin")
                .arg(&root),
            0,
        );
        (root, scratch)
    })
}

fn assets(root: &Path) -> Vec<Value> {
    let mut about: Value =
        serde_json::from_str(&run(sprigg(Path::new("."), "inspect --json").arg(root), 0).0).unwrap();
    let mut assets: Vec<Value> = serde_json::from_value(about["assets"].take()).unwrap();
    assets.sort_by_key(|asset| [&asset["id"], &asset["kind"]].map(Value::to_string));
    assets
}

/// Leaves out where things came from and where they are stored.
fn forget_origins(value: &mut Value) {
    const KEYS: [&str; 10] =
        ["document", "description", "texture", "format", "files", "pages", "page", "rect", "turned", "trim"];
    match value {
        Value::Array(items) => items.iter_mut().for_each(forget_origins),
        Value::Object(members) => {
            members.retain(|key, _| !KEYS.contains(&key.as_str()));
            members.values_mut().for_each(forget_origins);
        }
        _ => {}
    }
}

#[test]
fn inspect_says_the_same_of_every_asset() {
    for (root, scratch) in baked() {
        let [mut expected, mut found] = [root, scratch.folder().join("game.bin")].map(|path| assets(&path));
        assert_eq!(
            scratch.json(&format!("inspect game.bin --asset {}", found[0]["id"].as_str().unwrap()), 0)["id"],
            found[0]["id"]
        );
        // A pack lists a map's tilesets as assets, and does not keep how Tiled wrote the map.
        found.retain(|asset| !asset["id"].as_str().unwrap().contains('#'));
        for map in expected.iter_mut().chain(&mut found).filter(|asset| asset["kind"] == "map") {
            map["tilesets"] = map["tilesets"].as_array().unwrap().len().into();
            for key in ["encodings", "gid_sum"] {
                map[key].take();
            }
        }
        expected.iter_mut().chain(&mut found).for_each(forget_origins);
        assert!(expected.len() > 2 && found.len() == expected.len());
        found.iter().zip(&expected).for_each(|(found, expected)| assert_eq!(found, expected));
    }
}

#[test]
fn inspect_gives_pages_and_occupancy() {
    let tree = Tree::new();
    tree.run("bake --out game.sprigg", 0);
    let mut about = tree.json("inspect game.sprigg", 0);
    about["assets"].take();
    // The six tiles are all clear, so one is stored, in its border. The hero names a material.
    let expected = json!({
        "kind": "pack", "path": "game.sprigg", "assets": null,
        "pages": [{"size": [6, 6], "class": "default", "pictures": 1, "occupancy": 1.0}], "occupancy": 1.0,
        "images": [{"path": "hero.png", "size": [17, 12]}], "files": ["fx/flat.frag", "fx/flat.vert"],
    });
    assert_eq!(about, expected);
    let (text, _) = tree.run("inspect game.sprigg", 0);
    assert!(
        text.starts_with(
            "game.sprigg: a pack of 1 sheet, 1 tileset, 1 program, 1 material; 1 atlas page, 100% full\n"
        ),
        "{text}"
    );
}

#[test]
fn frames_and_previews_are_those_of_the_tree() {
    for (root, scratch) in baked() {
        let assets = assets(&root);
        let clips =
            |asset: &&Value| asset["clips"].as_array().or(asset["animations"].as_array()).map_or(0, Vec::len);
        // For the corpus, one of each kind; for the island, also the sheet from another tool.
        let richest = |kind| assets.iter().filter(|asset| asset["kind"] == kind).max_by_key(clips);
        let imported = assets.iter().find(|asset| asset["format"] == "aseprite");
        for asset in [richest("sheet"), richest("tileset"), imported].into_iter().flatten() {
            let id = asset["id"].as_str().unwrap();
            let [expected, found] = [root.clone(), scratch.folder().join("game.bin")].map(|path| {
                let out = tempfile::tempdir().unwrap();
                let commands =
                    ["frames --out .", "preview --slices --out sheet.png", "preview --out film.apng"];
                for command in commands {
                    run(sprigg(out.path(), &format!("{command} --asset {id}")).arg(&path), 0);
                }
                contents(out.path())
            });
            assert!(expected.len() > 2 && found == expected, "{id}");
        }
    }
}

#[test]
fn a_whole_pack_is_valid() {
    for ((_, scratch), maps) in baked().zip([" (1 map checked)", ""]) {
        for flags in [""].into_iter().chain(has_gl().then_some("--gl")) {
            assert_eq!(
                scratch.run(&format!("validate game.bin {flags}"), 0).0,
                format!("game.bin: no problems{maps}\n")
            );
        }
    }
}

#[test]
fn a_damaged_pack_is_refused_with_its_cause() {
    let tree = Tree::new();
    tree.run("bake --out game.sprigg", 0);
    let whole = fs::read(tree.folder().join("game.sprigg")).unwrap();
    let flipped = |at: usize| [&whole[..at], &[!whole[at]], &whole[at + 1..]].concat();
    for (name, bytes, code) in [
        ("a.bin", flipped(whole.len() / 2), "damaged-pack"),
        ("a.bin", whole[..whole.len() - 1].to_vec(), "damaged-pack"),
        ("a.bin", [&whole[..], b"\n"].concat(), "damaged-pack"),
        ("a.sprigg", flipped(1), "not-a-pack"),
    ] {
        fs::write(tree.folder().join(name), bytes).unwrap();
        let findings = tree.json(&format!("validate {name}"), 1);
        assert_eq!(
            json!([findings["diagnostics"][0]["code"], findings["diagnostics"][0]["file"]]),
            json!([code, name])
        );
        for command in [
            "validate",
            "inspect",
            "frames --out f",
            "preview --out p.png",
            "autotile --asset a:b --rule c --terrain d",
        ] {
            let (_, err) = tree.run(&format!("{command} {name}"), 1);
            assert!(err.contains(code) && err.contains(name), "{command}: {err}");
        }
    }
}

#[test]
fn what_makes_no_sense_for_a_pack_is_refused() {
    let tree = Tree::new();
    tree.run("bake --out game.png", 0);
    assert!(tree.run("validate game.png --index fx", 2).1.contains("leave out `--index`"));
    assert!(tree.run("inspect game.png --grid 4", 2).1.contains("`--grid` is for images"));
    for (arguments, words) in [
        ("validate lost.sprigg", "does not exist"),
        ("pack game.png --out a.json", "is a baked pack"),
        ("frames game.png --out f", "choose one with `--asset`"),
        ("preview game.png --asset game:hero --out game.png", "is an input"),
    ] {
        let (_, err) = tree.run(arguments, 1);
        assert!(err.contains(words), "{arguments}: {err}");
    }
}
