use std::fs;

use crate::tree::Tree;

#[test]
fn every_name_of_a_tree_has_a_constant_and_its_pack_has_the_same() {
    let tree = Tree::new();
    let (code, _) = tree.run("ids", 0);
    let constants: Vec<_> = code.lines().filter_map(|line| line.trim().strip_prefix("pub const ")).collect();
    let expected = [
        ("FLAT", "game:flat"),
        ("GROUND", "game:ground"),
        ("EDGE", "edge"),
        ("HERO", "game:hero"),
        ("BLINK", "blink"),
        ("LEFT", "left"),
        ("GLOW", "glow"),
        ("IMAGE", "image"),
    ];
    assert_eq!(constants, expected.map(|(name, value)| format!("{name}: &str = {value:?};")));
    tree.run("bake --out a.sprigg", 0);
    assert_eq!(tree.run("ids a.sprigg", 0).0, code);
}

#[test]
fn check_fails_until_the_file_has_the_trees_names() {
    let tree = Tree::new();
    let file = tree.folder().join("ids.rs");
    assert!(tree.run("ids --out ids.rs --check", 1).1.contains("out of date") && !file.exists());
    tree.run("ids --out ids.rs", 0);
    let on_windows = format!("\u{feff}{}", fs::read_to_string(&file).unwrap().replace('\n', "\r\n"));
    fs::write(&file, &on_windows).unwrap();
    tree.run("ids --out ids.rs --check", 0);

    tree.edit("hero.json", "blink", "wink");
    tree.run("ids --out ids.rs --check", 1);
    assert_eq!(fs::read_to_string(&file).unwrap(), on_windows);
    tree.run("ids --out ids.rs", 0);
    assert!(fs::read_to_string(&file).unwrap().contains("WINK"));
}

#[test]
fn a_broken_tree_or_the_wrong_folder_leaves_the_file_alone() {
    let tree = Tree::new();
    tree.run("ids --out ids.rs", 0);
    let before = fs::read(tree.folder().join("ids.rs")).unwrap();
    tree.edit("hero.json", "\"rows\"", "\"row\"");
    assert!(tree.run("ids --out ids.rs", 1).1.contains("hero.json:"));
    fs::create_dir(tree.folder().join("empty")).unwrap();
    assert!(tree.run("ids empty --out ids.rs", 1).1.contains("no index"));
    assert_eq!(fs::read(tree.folder().join("ids.rs")).unwrap(), before);
}

#[test]
fn the_constants_of_the_dig_example_are_up_to_date() {
    let example = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../sprigg/examples/dig");
    let (code, _) = crate::run(&mut crate::sprigg(&example, "ids graphics"), 0);
    assert_eq!(code, fs::read_to_string(example.join("ids.rs")).unwrap());
}
