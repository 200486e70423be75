#![cfg(test)]

use std::fmt::Write;

use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;
use sprigg_diagnostic::{Code, Report, Text};
use sprigg_manifest::{Batch, Document, SpriteDocument};
use sprigg_source::{Limits, Memory};

use crate::schema::Kind;

pub(crate) const PROJECT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
/// A valid document that uses every feature.
pub(crate) const FULL: &str = include_str!("fixtures/sprites.json");
/// The same for shaders. It and [`MAIN`] have the materials that [`FULL`] names.
pub(crate) const SHADERS: &str = include_str!("fixtures/shaders.json");
pub(crate) const MAIN: &str = include_str!("fixtures/main.json");
/// An imports file with every option.
pub(crate) const IMPORTS: &str = include_str!("fixtures/imports.json");
pub(crate) const INDEX: &str = "graphics-manifests.json";
pub(crate) const HERO_PNG: &str = "textures/Börg (1).png";
pub(crate) const GROUND_PNG: &str = "textures/ground.png";

pub(crate) fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Config::default() }
}

pub(crate) fn project_file(path: &str) -> String {
    std::fs::read_to_string(format!("{PROJECT}/{path}")).unwrap()
}

pub(crate) fn snapshot(name: &str, text: &str) {
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, text);
    });
}

pub(crate) fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

/// The JSON pointer of a value and of everything in it.
pub(crate) fn pointers(value: &Value) -> Vec<String> {
    let members = value.as_object().into_iter().flatten().map(|(key, child)| (key.clone(), child));
    let items = value.as_array().into_iter().flatten().enumerate().map(|(at, child)| (at.to_string(), child));
    let below = members
        .chain(items)
        .flat_map(|(key, child)| pointers(child).into_iter().map(move |at| format!("/{key}{at}")));
    std::iter::once(String::new()).chain(below).collect()
}

pub(crate) fn edited(edits: &[&str]) -> String {
    edit(FULL, edits)
}

/// `a.b=TEXT` sets a value to raw text, `a.b>c` renames a key, and `a.b` removes it.
pub(crate) fn edit(valid: &str, edits: &[&str]) -> String {
    let mut document: Value = serde_json::from_str(valid).unwrap();
    let mut raws = Vec::new();
    for edit in edits {
        let (path, change) = edit.split_at(edit.find(['=', '>']).unwrap_or(edit.len()));
        let pointer = format!("/{}", expand(path).replace(['.', '['], "/").replace(']', ""));
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        let parent = document.pointer_mut(parent).unwrap_or_else(|| panic!("no parent for {edit}"));
        if let Some(raw) = change.strip_prefix('=') {
            let slot = match key.parse::<usize>() {
                Ok(index) if parent.is_array() => &mut parent[index],
                _ => &mut parent[key],
            };
            *slot = format!("@{}", raws.len()).into();
            raws.push(raw);
        } else {
            let value = parent.as_object_mut().unwrap().remove(key).unwrap();
            if let Some(new_key) = change.strip_prefix('>') {
                parent[new_key] = value;
            }
        }
    }
    // Lines in snapshots must not move if some other crate turns on `preserve_order`.
    document.sort_all_objects();
    let text = serde_json::to_string_pretty(&document).unwrap();
    raws.iter().enumerate().fold(text, |text, (index, raw)| text.replace(&format!("\"@{index}\""), raw))
}

/// Spells out the capitalised abbreviations that keep the tables short.
pub(crate) fn expand(path: &str) -> String {
    path.replace("HERO", "sprites.hero")
        .replace("COAST", "GROUND.autotiles.coast")
        .replace("FENCE", "GROUND.autotiles.fence")
        .replace("GROUND", "tilesets.ground")
        .replace("WALKER", "animation_profiles.walker")
        .replace("RIPPLE", "materials[0]")
        .replace("PANEL", "materials[1]")
}

pub(crate) fn index_of(paths: &[&str]) -> Vec<u8> {
    serde_json::to_vec_pretty(&serde_json::json!({ "manifests": paths, "version": "2.0" })).unwrap()
}

/// A tree that lists `document` as `a.json`, and has the textures and materials of [`FULL`].
pub(crate) fn tree(document: impl Into<Vec<u8>>) -> Memory {
    Memory::from_iter([
        (INDEX, index_of(&["a.json"])),
        ("a.json", document.into()),
        ("shaders/graphics-manifests.json", index_of(&["shaders/main.json", "shaders/fx.json"])),
        ("shaders/main.json", MAIN.into()),
        ("shaders/fx.json", SHADERS.into()),
        ("shaders/flat.vert", b"// flat vertex\n".into()),
        ("shaders/flat.frag", b"// flat fragment\n".into()),
        ("shaders/wavy.frag", b"// wavy fragment\n".into()),
        ("art/knight.aseprite", Vec::new()),
        ("art/run_1.png", Vec::new()),
        ("art/ship.json", Vec::new()),
        ("art/lcd.json", Vec::new()),
        ("art/color.pal", Vec::new()),
        ("maps/caves.tsx", Vec::new()),
        ("maps/mine.tmx", Vec::new()),
        ("fonts/sans.ttf", Vec::new()),
        ("fonts/serif.ttc", Vec::new()),
        ("fonts/widths.bin", Vec::new()),
        (HERO_PNG, Vec::new()),
        (GROUND_PNG, Vec::new()),
    ])
}

pub(crate) fn load(source: &Memory) -> (Batch, Report) {
    Batch::read(source, &Limits::default())
}

pub(crate) fn read(text: &str) -> Document {
    let (document, report) = Document::read(&Text::new("a.json", text), &Limits::default());
    assert!(report.is_empty(), "{report}");
    document.unwrap()
}

pub(crate) fn valid(text: &str) -> SpriteDocument {
    read(text).as_sprites().unwrap().clone()
}

/// Edits joined by ` & `, their code, the JSON path (empty for the edit's own), and words that must be said.
pub(crate) type Case = (&'static str, Code, &'static str, &'static str);

/// Puts each broken form of `valid` in a tree as `file`, and keeps what is reported in the snapshot `name`.
pub(crate) fn check_cases(name: &str, file: &str, valid: &str, cases: &[Case]) {
    let mut shown = String::new();
    for &(edits, code, path, words) in cases {
        let text = edit(valid, &edits.split(" & ").collect::<Vec<_>>());
        Kind::of(valid).agree(&text);
        let (_, report) = load(&tree(FULL).with(file, text.into_bytes()));
        assert_only(&report, code, words);
        let path = if path.is_empty() { edits.split('=').next().unwrap() } else { path };
        let path = if path == "$" { path.to_owned() } else { format!("$.{}", expand(path)) };
        let problem = report.iter().next().unwrap();
        assert_eq!(
            (problem.path(), problem.file()),
            (Some(&*path), Some(&*format!("graphics/{file}"))),
            "{edits}"
        );
        assert!(problem.line().is_some() && problem.advice().is_some(), "{edits}");
        writeln!(shown, "# {edits}\n{report}\n").unwrap();
    }
    snapshot(name, &shown);
}

/// Asserts that the report has exactly one problem, with this code, that says these words.
#[track_caller]
pub(crate) fn assert_only(report: &Report, code: Code, words: &str) {
    println!("{report}\n");
    assert_eq!(report.codes(), [code], "{report}");
    let problem = report.iter().next().unwrap();
    let said = [Some(problem.message()), problem.label(), problem.advice()];
    assert!(said.into_iter().flatten().any(|part| part.contains(words)), "no {words:?} in {report}");
}
