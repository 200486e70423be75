//! Worlds and projects.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use sprigg::pixels::Color;
use sprigg_testing::assert_same_picture;

use super::faults::render;
use super::{each, inspect, items};
use crate::{baked_alone, fault, picture, run, sprigg};

/// What `inspect` says of a file, and of the pack that it is imported into.
fn described(file: &Path) -> [Value; 2] {
    let name = file.file_name().unwrap().to_str().unwrap();
    [inspect(file.parent().unwrap(), name), inspect(baked_alone(file).path(), "it.sprigg --asset g:it")]
}

#[test]
fn a_worlds_levels_can_be_listed_named_and_drawn_alone() {
    let file = fault("tiled/world/a.world");
    for found in described(&file) {
        assert_eq!(
            json!([found["kind"], each(&found["levels"], "neighbors")]),
            json!(["world", [["map-2"], ["map"]]])
        );
    }
    assert_eq!(
        render(&file, "--backend soft --level map-2").0,
        render(&file.with_file_name("map.tmx"), "--backend soft").0
    );
    let folder = baked_alone(&file);
    assert!(
        run(&mut sprigg(folder.path(), "render graphics --level cave --out a.png"), 1).1.contains("`map-2`")
    );
    assert!(run(&mut sprigg(folder.path(), "ids"), 0).0.contains(r#"MAP_2: &str = "map-2""#));
}

#[test]
fn every_world_of_the_corpus_gives_its_picture() {
    let Some(corpus) = sprigg_testing::corpus().map(|it| it.join("tiled-worlds")) else { return };
    for (file, reference, maps, bounds, ties) in [
        ("pytiled/world_tests/both/world.world", "both", 3, [-160.0, 0.0, 320.0, 320.0], 0),
        (
            "pytiled/world_tests/pattern_matched/world.world",
            "pattern_matched",
            2,
            [0.0, 0.0, 160.0, 320.0],
            0,
        ),
        (
            "tiled-examples/sticker-knight/sticker-knight.world",
            "sticker-knight",
            3,
            [-1760.0, -1792.0, 6144.0, 2784.0],
            309,
        ),
    ] {
        let (file, expected) =
            (corpus.join(file), picture(&corpus.join(format!("reference/{reference}.png"))));
        for found in described(&file) {
            assert_eq!((items(&found["levels"]).count(), &found["bounds"]), (maps, &json!(bounds)));
        }
        for path in [&file, &baked_alone(&file).path().join("it.sprigg")] {
            let got = render(path, "--backend soft").0;
            if ties == 0 {
                assert_same_picture(&got, &expected, 0);
                continue;
            }
            // Corners are kept to a sixteenth of a pixel, so an object that is scaled by an odd amount may repeat
            // another column of its texels than in Qt. Blending rounds differently too.
            let bytes = |color: Color| <[u8; 4]>::from(color.premultiply());
            let differs = |(a, b): &(Color, Color)| {
                a != b && bytes(*a).iter().zip(bytes(*b)).any(|(a, b)| a.abs_diff(b) > 2)
            };
            assert!(
                got.size() == expected.size()
                    && got.pixels().zip(expected.pixels()).filter(differs).count() <= ties
            );
        }
    }

    let (folder, room) =
        (tempfile::tempdir().unwrap(), r#"<map width="1" height="1" tilewidth="8" tileheight="8"/>"#);
    fs::copy(corpus.join("rs-tiled/world_pattern.world"), folder.path().join("a.world")).unwrap();
    assert_eq!(inspect(folder.path(), "a.world")["levels"], json!([]));
    for name in ["map-x01-y002-hill.tmx", "overworld-x00-y01.tmx", "OVERFLOW-x099-y00.tmx"] {
        fs::write(folder.path().join(name), room).unwrap();
    }
    for found in described(&folder.path().join("a.world")) {
        let corners = items(&found["levels"])
            .map(|it| [0, 1].map(|axis| it["position"][axis].as_f64().unwrap() as f32));
        assert_eq!(
            corners.collect::<Vec<_>>(),
            [[880.0, 720.0], [4192.0, 4672.0], [4_950_004_192_f64 as f32, 4192.0]]
        );
    }
}

#[test]
fn every_project_of_the_corpus_gives_its_classes_and_enums() {
    let Some(corpus) = sprigg_testing::corpus().map(|it| it.join("tiled-worlds")) else { return };
    for found in described(&corpus.join("tileson/test-maps/project-v1.10/maps/map1.json")) {
        let expected =
            json!({"Health": 200.0, "Mana": 200.0, "Transform": {"Rotation": 40.0, "X": 20.0, "Y": 10.0}});
        assert_eq!(found["tilesets"][0]["properties"], expected);
    }
    for found in described(&corpus.join("tileson/test-maps/project-v1.9/maps/map1.json")) {
        assert_eq!(found["enums"].as_object().unwrap().len(), 4);
    }
    for (project, counts) in [
        ("tiled-examples/examples.tiled-project", [6, 5, 1]),
        ("tileson/test-maps/project-v1.9/test.tiled-project", [5, 4, 2]),
        ("tileson/test-maps/project-v1.10/test.tiled-project", [2, 0, 0]),
    ] {
        // A map with an unset property of every type.
        let (folder, bytes) = (tempfile::tempdir().unwrap(), fs::read(corpus.join(project)).unwrap());
        let types = serde_json::from_slice::<Value>(&bytes).unwrap()["propertyTypes"].take();
        let unset = items(&types)
            .map(|it| json!({"name": it["name"], "type": "class", "propertytype": it["name"], "value": {}}));
        let map = json!({"type": "map", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "properties": unset.collect::<Value>()});
        fs::write(folder.path().join("a.tiled-project"), bytes).unwrap();
        fs::write(folder.path().join("a.tmj"), map.to_string()).unwrap();
        for found in described(&folder.path().join("a.tmj")) {
            let all = |key: &str| found[key].as_object().unwrap().values();
            let classes = all("properties").filter(|it| **it != json!({})).count();
            assert_eq!(
                [classes, all("enums").count(), all("enums").filter(|it| it["flags"] == true).count()],
                counts,
                "{project}"
            );
            for member in items(&types)
                .filter(|it| it["name"] == "Fixture")
                .flat_map(|it| items(&it["members"]))
                .filter(|it| it["name"] == "filter")
            {
                let mut expected = found["properties"][member["propertyType"].as_str().unwrap()].clone();
                expected.as_object_mut().unwrap().extend(member["value"].as_object().unwrap().clone());
                assert_eq!(found["properties"]["Fixture"]["filter"], expected);
            }
        }
    }
}
