//! The published schemas and the reader accept the same documents, but for the rules listed here.
#![cfg(test)]

use std::sync::LazyLock;

use jsonschema::Validator;
use proptest::prelude::*;
use proptest::sample::Index as Pick;
use serde_json::{Value, json};
use sprigg_diagnostic::{Diagnostic, Report, Text};
use sprigg_manifest::{Document, Imports, Index, codes as c};
use sprigg_source::{Limits, codes::LIMIT_EXCEEDED};

use crate::support::{FULL, IMPORTS, SHADERS, edited, pointers, project_file, seeded};

const INDEX: &str =
    r#"{ "$schema": "index.schema.json", "version": "2.0", "manifests": ["a.json", "ui/B.JSON"] }"#;

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Index,
    Sprites,
    Shaders,
    Imports,
}

static SCHEMAS: LazyLock<[Value; 4]> = LazyLock::new(|| {
    let read = |name| project_file(&format!("schemas/{name}.schema.json"));
    ["index", "sprite-tileset", "shader", "imports"].map(|name| serde_json::from_str(&read(name)).unwrap())
});
static VALIDATORS: LazyLock<[Validator; 4]> =
    LazyLock::new(|| SCHEMAS.each_ref().map(|schema| jsonschema::draft202012::new(schema).unwrap()));

impl Kind {
    pub(crate) fn of(valid: &str) -> Self {
        let value: Value = serde_json::from_str(valid).unwrap();
        match value["asset_class"].as_str() {
            None if value["version"] == 1 => Self::Imports,
            None => Self::Index,
            Some("shader") => Self::Shaders,
            Some(_) => Self::Sprites,
        }
    }

    /// The reader's report and, if it has no errors, the text written back, which must read as equal.
    fn read_and_write(self, text: &str) -> (Report, Option<String>) {
        fn with<T: PartialEq + std::fmt::Debug>(
            text: &str,
            read: fn(&Text, &Limits) -> (Option<T>, Report),
            write: fn(&T) -> String,
        ) -> (Report, Option<String>) {
            let read = |text: &str| read(&Text::new("a.json", text), &Limits::default());
            let (value, report) = read(text);
            assert!(value.is_some() || report.has_errors(), "dropped in silence: {text}");
            // Even the readable part of a broken document is written as a valid one.
            let written = value.as_ref().map(write);
            if let Some(written) = &written {
                let (again, problems) = read(written);
                assert!(!problems.has_errors(), "{problems}");
                assert!(report.has_errors() || again == value, "{text}\nbecame\n{written}");
            }
            let written = written.filter(|_| !report.has_errors());
            (report, written)
        }
        match self {
            Self::Index => with(text, Index::read, |index| index.to_json().unwrap()),
            Self::Imports => with(text, Imports::read, |imports| imports.to_json().unwrap()),
            _ => with(text, Document::read, Document::to_json),
        }
    }

    /// Holds the schema and the reader together over one text, and says whether it is valid.
    pub(crate) fn agree(self, text: &str) -> bool {
        let (report, written) = self.read_and_write(text);
        let Ok(value) = serde_json::from_str(text) else {
            assert!(report.has_errors(), "not JSON, yet read: {text}");
            return false;
        };
        let validator = &VALIDATORS[self as usize];
        if validator.is_valid(&value) {
            let unexplained = report.iter().find(|it| it.is_error() && !is_beyond_a_schema(it, text));
            assert!(unexplained.is_none(), "only the reader refuses:\n{report}");
        } else {
            assert!(report.has_errors(), "only the schema refuses: {:?}\n{text}", validator.validate(&value));
        }
        written
            .inspect(|written| {
                assert!(validator.is_valid(&serde_json::from_str(written).unwrap()), "{written}");
            })
            .is_some()
    }
}

/// The rules that only the reader enforces: those about spelling, and those that compare two values.
fn is_beyond_a_schema(problem: &Diagnostic, text: &str) -> bool {
    let path = problem.path().unwrap();
    let last_key = path.rsplit('.').next().unwrap();
    let is_material_default = path.starts_with("$.materials[") && path.contains("].defaults");
    match problem.code() {
        c::REPEATED_KEY
        | c::DUPLICATE_ID
        | c::DUPLICATE_TARGET
        | c::GRID_TOO_LARGE
        | c::CELL_OUTSIDE_GRID
        | c::VIEW_OUTSIDE_GRID
        | c::PROFILE_OUTSIDE_GRID
        | c::UNKNOWN_PROFILE
        | c::UNKNOWN_TERRAIN
        | c::UNKNOWN_PARAMETER
        | c::NOT_A_SAMPLER => true,
        LIMIT_EXCEEDED => last_key == "grid",
        c::REPEATED_VALUE => ["id", "key"].contains(&last_key),
        c::OUT_OF_RANGE if problem.message().contains("before it starts") => true,
        // The type of one of a material's `defaults` is declared elsewhere.
        c::FORBIDDEN_DEFAULT | c::WRONG_TYPE | c::WRONG_LENGTH | c::OUT_OF_RANGE => is_material_default,
        c::NOT_AN_INTEGER => {
            is_material_default || text[problem.span().unwrap()].parse::<f64>().unwrap().fract() == 0.0
        }
        _ => false,
    }
}

/// Values on both sides of the format's bounds and patterns.
static VALUES: LazyLock<Vec<Value>> = LazyLock::new(|| {
    let numbers = json!([
        0,
        1,
        -1,
        2,
        0.5,
        1.5,
        2.0,
        1e300,
        536_870_912,
        2_147_483_648_u32,
        u32::MAX,
        1_u64 << 32,
        i64::MAX,
        1_u64 << 63,
        u64::MAX
    ]);
    let strings = json!([
        "",
        "x",
        "X",
        "-x",
        "a.b",
        "x\n",
        "a:b",
        "a:b.c",
        "/a.json",
        "a\\b.json",
        "a/../b.json",
        "a/..",
        "..a/.json",
        "a.json/",
        "a/graphics-manifests.json",
        "my-graphics-manifests.json",
        "\u{0}\u{7f}\"\u{2028}🌱",
        "#abcdef",
        "#abcdef0",
        "2.0"
    ]);
    let others = json!([null, true, [], {}, [1, 2], { "index": 0 }]);
    [numbers, strings, others].iter().flat_map(|all| all.as_array().unwrap().clone()).collect()
});

/// Every word that some `enum` of the schemas has, and every key of any object.
static WORDS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let mut words = Vec::new();
    for schema in &*SCHEMAS {
        for node in pointers(schema).iter().map(|at| schema.pointer(at).unwrap()) {
            words.extend(
                node["enum"].as_array().into_iter().flatten().map(|it| it.as_str().unwrap().to_owned()),
            );
            words.extend(node["properties"].as_object().into_iter().flatten().map(|(key, _)| key.clone()));
        }
    }
    words.extend(["", "03", "255", "256", "A"].map(String::from));
    words.sort();
    words.dedup();
    words
});

fn remove(document: &mut Value, at: &str) -> Option<Value> {
    let (parent, key) = at.rsplit_once('/')?;
    match document.pointer_mut(parent)? {
        Value::Array(items) => Some(items.remove(key.parse().ok()?)),
        object => object.as_object_mut()?.remove(key),
    }
}

/// Removes each value in turn, and replaces it with others.
fn every_single_change(valid: &str) {
    let (kind, original) = (Kind::of(valid), serde_json::from_str::<Value>(valid).unwrap());
    assert!(kind.agree(valid));
    for at in pointers(&original) {
        let mut document = original.clone();
        let old = original.pointer(&at).unwrap();
        // One value of each other type will do.
        let is_telling = |new: &&Value| {
            std::mem::discriminant(*new) == std::mem::discriminant(old)
                || [json!(null), json!(1), json!("x"), json!([]), json!({})].contains(new)
        };
        for new in VALUES.iter().filter(is_telling) {
            *document.pointer_mut(&at).unwrap() = new.clone();
            kind.agree(&document.to_string());
        }
        remove(&mut document, &at);
        kind.agree(&document.to_string());
    }
}

#[test]
fn on_every_single_change_to_an_index() {
    every_single_change(INDEX);
}

#[test]
fn on_every_single_change_to_sprites() {
    every_single_change(FULL);
}

#[test]
fn on_every_single_change_to_shaders() {
    every_single_change(SHADERS);
}

#[test]
fn on_every_single_change_to_imports() {
    every_single_change(IMPORTS);
}

#[test]
fn on_the_masks_of_every_bit_order() {
    let directions = sprigg_autotile::Direction::ALL.map(sprigg_autotile::Direction::name);
    for bits in 1..=8 {
        let order = format!("FENCE.bit_order={:?}", &directions[..bits]);
        let agree = |masks: std::ops::Range<u32>| {
            let cases: Value = masks.map(|mask| (mask.to_string(), json!({ "index": 0 }))).collect();
            Kind::Sprites.agree(&edited(&[
                "FENCE.type=\"eight-neighbor\"",
                &order,
                &format!("FENCE.cases={cases}"),
            ]))
        };
        assert!(agree(0..1 << bits) && !agree(1 << bits..(1 << bits) + 1));
    }
}

#[test]
fn on_every_keyword() {
    let original: Value = serde_json::from_str(SHADERS).unwrap();
    let definitions = &SCHEMAS[Kind::Shaders as usize]["$defs"];
    for (name, at) in [
        ("material", ""),
        ("state", "/state"),
        ("sampling", "/sampling/image"),
        ("parameter", "/parameters/4"),
    ] {
        for (key, property) in definitions[name]["properties"].as_object().unwrap() {
            for word in property["enum"].as_array().into_iter().flatten() {
                let mut document = original.clone();
                document["materials"][0].pointer_mut(at).unwrap()[key] = word.clone();
                let text = document.to_string();
                Kind::Shaders.agree(&text);
                assert!(!Kind::Shaders.read_and_write(&text).0.codes().contains(&c::INVALID_VALUE), "{word}");
            }
        }
    }
}

#[test]
fn only_a_pivot_that_rounds_into_range_is_read_against_the_schema() {
    let text = edited(&["defaults.sprite.pivot.x=1.00000001"]);
    assert!(Kind::Sprites.read_and_write(&text).0.is_empty());
    assert!(!VALIDATORS[Kind::Sprites as usize].is_valid(&serde_json::from_str(&text).unwrap()));
}

#[test]
fn every_key_is_described_for_editors() {
    for schema in &*SCHEMAS {
        assert!(jsonschema::draft202012::meta::is_valid(schema));
        let nodes = pointers(schema).into_iter().map(|at| schema.pointer(&at).unwrap());
        for object in nodes.filter(|node| node["additionalProperties"] == false) {
            for (key, property) in object["properties"].as_object().unwrap() {
                let target = property["$ref"].as_str().map(|at| schema.pointer(&at[1..]).unwrap());
                assert!(
                    [property].into_iter().chain(target).any(|it| it["description"].is_string()),
                    "{key}"
                );
            }
        }
    }
}

fn mutate(document: &mut Value, (way, at, other, word): (u8, Pick, Pick, Pick)) {
    let all = pointers(document);
    let (at, word) = (at.get(&all), word.get(&WORDS));
    let graft = document.pointer(other.get::<String>(&all)).unwrap().clone();
    let parent = at.rsplit_once('/').map_or("", |(parent, _)| parent);
    let (new, is_added) = match way {
        0 => (other.get(&VALUES).clone(), false),
        1 => (word.as_str().into(), false),
        2 => (graft, false),
        3 => (graft, true),
        4 => (document.pointer(at).unwrap().clone(), true),
        5 => (remove(document, at).unwrap_or_default(), true),
        _ => return drop(remove(document, at)),
    };
    match document.pointer_mut(if is_added { parent } else { at }).unwrap() {
        Value::Array(items) if is_added => items.push(new),
        Value::Object(members) if is_added => drop(members.insert(word.clone(), new)),
        slot => *slot = new,
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1600, ..seeded() })]

    #[test]
    fn on_mutations(
        valid in prop::sample::select(&[INDEX, FULL, FULL, SHADERS, SHADERS, IMPORTS, IMPORTS]),
        changes in prop::collection::vec((0..7_u8, any::<Pick>(), any::<Pick>(), any::<Pick>()), 1..3),
    ) {
        let mut document = serde_json::from_str(valid).unwrap();
        for change in changes {
            mutate(&mut document, change);
        }
        Kind::of(valid).agree(&document.to_string());
    }
}
