#![cfg(test)]

use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;
use sprigg_diagnostic::{Code, Report, Text};
use sprigg_manifest::{Batch, Document, SpriteDocument};
use sprigg_source::{Limits, Memory};

/// A valid document that uses every feature.
pub(crate) const FULL: &str = include_str!("fixtures/sprites.json");
/// The same for shaders. It and [`MAIN`] have the materials that [`FULL`] names.
pub(crate) const SHADERS: &str = include_str!("fixtures/shaders.json");
pub(crate) const MAIN: &str = include_str!("fixtures/main.json");
pub(crate) const INDEX: &str = "graphics-manifests.json";
pub(crate) const HERO_PNG: &str = "textures/Börg (1).png";
pub(crate) const GROUND_PNG: &str = "textures/ground.png";

pub(crate) fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Config::default() }
}

/// [`FULL`] with edits. `a.b=TEXT` sets a value to raw text, `a.b>c` renames a key, and `a.b` removes it.
pub(crate) fn edited(edits: &[&str]) -> String {
    let mut document: Value = serde_json::from_str(FULL).unwrap();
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
}

pub(crate) fn index_of(paths: &[&str]) -> Vec<u8> {
    serde_json::to_vec_pretty(&serde_json::json!({ "version": "2.0", "manifests": paths })).unwrap()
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
        (HERO_PNG, Vec::new()),
        (GROUND_PNG, Vec::new()),
    ])
}

pub(crate) fn load(source: &Memory) -> (Batch, Report) {
    Batch::read(source, &Limits::default())
}

pub(crate) fn valid(text: &str) -> SpriteDocument {
    let (document, report) = Document::read(&Text::new("a.json", text), &Limits::default());
    assert!(report.is_empty(), "{report}");
    let Some(Document::Sprites(document)) = document else { panic!("not a sprite document") };
    document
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
