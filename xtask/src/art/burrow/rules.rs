//! The burrow's rules, as LDtk stores them.

use serde_json::{Value, json};

use super::merged;
use super::tiles::Tile::{
    self, Bones, Brick, BushLeft, BushRight, Cracked, Earth, Flower, Gravel, Rock, Roots, Shade, Side,
    Toadstool, Tuft, Turf, Underside, Wall,
};

/// `pattern` has a letter for each cell, row by row: `.` any, `#` solid, `o` not solid, `_` sky, or a value's digit.
fn rule(pattern: &str, tiles: &[Tile], more: Value) -> Value {
    const SOLID: i32 = 2000;
    let entry = |letter: char| match letter {
        '#' => SOLID,
        'o' => -SOLID,
        '_' => -1_000_001,
        digit => digit.to_digit(10).unwrap_or(0).cast_signed(),
    };
    let pattern: Vec<_> = pattern.replace(' ', "").chars().map(entry).collect();
    let ids = tiles.iter().map(|&tile| tile as u32);
    let lists = if more["tileMode"] == "Stamp" {
        vec![ids.collect()]
    } else {
        ids.map(|id| vec![id]).collect::<Vec<_>>()
    };
    let usual = json!({
        "active": true, "size": pattern.len().isqrt(), "pattern": pattern, "tileRectsIds": lists, "tileMode": "Single",
        "alpha": 1, "chance": 1, "breakOnMatch": false, "flipX": false, "flipY": false, "outOfBoundsValue": null,
        "xModulo": 1, "yModulo": 1, "xOffset": 0, "yOffset": 0, "checker": "None", "pivotX": 0, "pivotY": 0,
        "tileXOffset": 0, "tileYOffset": 0, "tileRandomXMin": 0, "tileRandomXMax": 0, "tileRandomYMin": 0, "tileRandomYMax": 0,
        "perlinActive": false, "perlinSeed": 41, "perlinScale": 0.2, "perlinOctaves": 2, "invalidated": false,
    });
    merged(usual, more)
}

fn groups<const N: usize>(first_uid: u32, groups: [(&str, Vec<Value>); N]) -> Value {
    let mut uids = first_uid..;
    let mut numbered = |it: Value| merged(it, json!({"uid": uids.next()}));
    let groups = groups.map(|(name, rules)| {
        let rules: Vec<_> = rules.into_iter().map(&mut numbered).collect();
        numbered(json!({
            "name": name, "active": true, "isOptional": false, "usesWizard": false, "requiredBiomeValues": [],
            "biomeRequirementMode": 0, "rules": rules,
        }))
    });
    groups.into()
}

pub(super) fn ground() -> Value {
    let scattered = |down: i32, chance: f64| json!({"tileYOffset": down, "chance": chance, "tileRandomXMin": -3, "tileRandomXMax": 3});
    let last = || json!({"breakOnMatch": true});
    let plants = vec![
        rule("._. .1. ...", &[Tuft, Tuft, Flower], scattered(-16, 0.6)),
        rule(".4. .1. ...", &[Toadstool], scattered(-16, 0.2)),
        rule("... .1. .o.", &[Roots], scattered(16, 0.35)),
    ];
    let edges = vec![
        rule("._. .1. ...", &[Turf], json!({})),
        rule("... o1. ...", &[Side], json!({"flipX": true})),
        rule("... .1. .o.", &[Underside], json!({"flipY": true})),
    ];
    let fill = vec![
        rule("3", &[Brick], last()),
        rule("2", &[Rock, Rock, Cracked], last()),
        rule("### #1# ###", &[Bones], merged(last(), json!({"chance": 0.05}))),
        rule("1", &[Gravel], merged(last(), json!({"perlinActive": true, "chance": 0.4}))),
        rule("1", &[Earth], last()),
    ];
    groups(100, [("Plants", plants), ("Edges", edges), ("Fill", fill)])
}

pub(super) fn backdrop() -> Value {
    let rules = vec![
        rule(
            "... .__ .11",
            &[BushLeft, BushRight],
            json!({"tileMode": "Stamp", "xModulo": 3, "chance": 0.5}),
        ),
        rule(".#. .4. ...", &[Shade], json!({"alpha": 0.6})),
        rule("4", &[Wall], json!({"breakOnMatch": true})),
    ];
    groups(200, [("Behind", rules)])
}
