//! The game's code is built and played by the `guide` test.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::{REPOSITORY, contents, run, sprigg};

/// The package in a folder, as Cargo reads it.
fn package(folder: &Path) -> Value {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--format-version=1", "--no-deps", "--offline", "--color=never"]);
    serde_json::from_str::<Value>(&run(cargo.current_dir(folder), 0).0).unwrap()["packages"][0].take()
}

/// Under Wine, the tests were built by a Cargo that they cannot run.
fn has_cargo() -> bool {
    let has = env!("CARGO").ends_with(std::env::consts::EXE_SUFFIX);
    if !has {
        sprigg_testing::skip("this system has no Cargo of its own");
    }
    has
}

fn of_dependencies(package: &Value, key: &str) -> Vec<String> {
    package["dependencies"].as_array().unwrap().iter().map(|it| it[key].as_str().unwrap().into()).collect()
}

#[test]
fn a_new_game_is_whole_and_uses_the_clone_that_built_the_command() {
    let folder = tempfile::tempdir().unwrap();
    let game = folder.path().join("games/Fox & Hen");
    let (said, _) = run(sprigg(folder.path(), "new").arg("games/Fox & Hen"), 0);
    assert!(said.contains("fox-hen") && said.contains("`cargo run`"), "{said}");
    assert_eq!(run(&mut sprigg(&game, "validate"), 0).0, "graphics: no problems (1 map checked)\n");

    if !has_cargo() {
        return;
    }
    let package = package(&game);
    assert_eq!(package["name"], "fox-hen");
    let real = |path: &Path| path.canonicalize().unwrap();
    assert_eq!(
        of_dependencies(&package, "path").iter().map(|it| real(Path::new(it))).collect::<Vec<_>>(),
        ["sprigg", "ids", "prepare", "sprigg", "prepare"]
            .map(|it| real(&Path::new(REPOSITORY).join("crates").join(it)))
    );
    assert!([".gitignore", "Cargo.lock", "README.md"].iter().all(|file| game.join(file).is_file()));
}

#[test]
fn every_document_leads_an_editor_to_its_schema() {
    let folder = tempfile::tempdir().unwrap();
    run(&mut sprigg(folder.path(), "new ."), 0);
    run(&mut sprigg(folder.path(), "import art/fox.png --namespace game"), 0);
    let mut schemas = Vec::new();
    for (path, bytes) in contents(folder.path()) {
        let Ok(json) = serde_json::from_slice::<Value>(&bytes) else { continue };
        if path.starts_with("graphics") {
            schemas.push(path.with_file_name(json["$schema"].as_str().unwrap()));
        }
        let settings = json["json.schemas"].as_array().into_iter().flatten();
        schemas.extend(settings.map(|it| it["url"].as_str().unwrap().into()));
    }
    assert_eq!(schemas.len(), 6);
    for schema in schemas {
        let ours = Path::new(REPOSITORY).join("schemas").join(schema.file_name().unwrap());
        assert!(fs::read(folder.path().join(schema)).unwrap() == fs::read(ours).unwrap());
    }
}

#[test]
fn a_url_or_a_path_reaches_cargo_as_it_was_given() {
    if !has_cargo() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    run(&mut sprigg(folder.path(), "new a --git file:///name@home/sprigg.git"), 0);
    assert_eq!(
        of_dependencies(&package(&folder.path().join("a")), "source"),
        ["git+file:///name@home/sprigg.git"; 5]
    );

    let clone = if cfg!(unix) { "é \"@name@\" \n\x7f#" } else { "é @name@ #" };
    let crates = folder.path().join(clone).join("crates");
    for name in ["sprigg", "ids", "prepare"] {
        fs::create_dir_all(crates.join(name)).unwrap();
        let manifest = format!("[package]\nname = '{name}'\nedition = '2024'\n[lib]\npath = 'lib.rs'");
        fs::write(crates.join(name).join("Cargo.toml"), manifest).unwrap();
    }
    run(sprigg(folder.path(), "new b --path").arg(clone), 0);
    let path = &of_dependencies(&package(&folder.path().join("b")), "path")[0];
    // Cargo has read the manifest there, but it prints no DEL to a pipe.
    assert!(Path::new(path).ends_with(Path::new(&clone.replace('\x7f', "")).join("crates/sprigg")), "{path}");
}

#[test]
fn a_mistake_is_named_and_nothing_is_written() {
    let folder = tempfile::tempdir().unwrap();
    for file in ["full/notes.txt", "blocked/.vscode", "repository/.git/HEAD"] {
        fs::create_dir_all(folder.path().join(file).parent().unwrap()).unwrap();
        fs::write(folder.path().join(file), "mine").unwrap();
    }
    let before = contents(folder.path());
    for (arguments, cause) in [
        ("full", "already holds `notes.txt`"),
        ("blocked", "cannot write"),
        ("full/notes.txt", "is a file"),
        ("a --path full", "not a clone"),
        ("a --git ../sprigg", "`--path`"),
    ] {
        let (_, error) = run(&mut sprigg(folder.path(), &format!("new {arguments}")), 1);
        assert!(error.contains(cause), "{arguments}: {error}");
    }
    assert!(contents(folder.path()) == before && !folder.path().join("a").exists());
    run(&mut sprigg(folder.path(), "new repository"), 0);
}

#[test]
fn hidden_settings_are_kept_and_a_second_run_blames_a_visible_file() {
    let (folder, settings) = (tempfile::tempdir().unwrap(), [".gitignore", ".vscode/settings.json"]);
    let here = folder.path();
    fs::create_dir(here.join(".vscode")).unwrap();
    for file in settings {
        fs::write(here.join(file), "mine").unwrap();
    }
    let (_, notes) = run(&mut sprigg(here, "new ."), 0);
    for file in settings {
        assert!(notes.contains(&format!("kept your `{file}`")), "{notes}");
        assert_eq!(fs::read(here.join(file)).unwrap(), b"mine");
    }
    assert!(run(&mut sprigg(here, "new ."), 1).1.contains("already holds `Cargo."));
}
