use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{each, inspect, items};
use crate::{run, sprigg};

/// Each file that the corpus's notes list, and what they count in it.
fn listed(corpus: &Path) -> Vec<(PathBuf, String)> {
    let mut rows = Vec::new();
    for top in ["tiled", "punyworld"].map(|name| corpus.join(name)) {
        let mut folder = top.clone();
        for line in fs::read_to_string(top.join("SOURCES.md")).unwrap().lines() {
            if let Some(heading) = line.strip_prefix("## ") {
                folder = top.join(heading);
            } else if let Some(counts) = line.split('`').find(|part| part.starts_with("kind=")) {
                rows.push((folder.join(line.split('`').nth(1).unwrap()), counts.into()));
            }
        }
    }
    assert_eq!(rows.len(), 31);
    rows
}

fn counted(found: &Value, key: &str) -> String {
    let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    let joined = |list: &Value, joint| items(list).map(plain).collect::<Vec<_>>().join(joint);
    let tileset = if found["kind"] == "map" { &found["tilesets"][0] } else { found };
    let lengths = |list, key| items(&tileset[list]).map(move |it: &Value| items(&it[key as &str]).count());
    match key {
        "tile" => joined(&found["tile_size"], "x"),
        "size" => joined(&found["size"], "x"),
        "encoding" => joined(&found["encodings"], ","),
        "infinite" => u8::from(found[key] == true).to_string(),
        "tilesets" | "animations" => items(&found[key]).count().to_string(),
        "tile_layers" => items(&found["layers"]).filter(|it| it["kind"] == "tiles").count().to_string(),
        "anim_frames" => lengths("animations", "frames").sum::<usize>().to_string(),
        "wangsets" => items(&tileset["rules"]).count().to_string(),
        "wang_types" => joined(&each(&tileset["rules"], "type"), ",").replace("wang-", ""),
        "wang_colors" => joined(&lengths("rules", "terrains").collect(), ","),
        "wang_tiles" => joined(&each(&tileset["rules"], "labeled_tiles"), ","),
        "probabilities" => plain(&tileset[key]),
        _ => plain(&found[key]),
    }
}

#[test]
fn every_file_gives_its_counts() {
    let Some(corpus) = sprigg_testing::corpus() else { return };
    for (file, counts) in listed(&corpus) {
        let found = inspect(file.parent().unwrap(), file.file_name().unwrap().to_str().unwrap());
        for (key, expected) in counts.split(' ').map(|pair| pair.split_once('=').unwrap()) {
            assert_eq!(counted(&found, key), expected, "{key} of {}", file.display());
        }
    }
}

#[test]
fn every_file_imports_validates_and_bakes() {
    let Some(corpus) = sprigg_testing::corpus() else { return };
    let (project, listed) = (tempfile::tempdir().unwrap(), listed(&corpus));
    let (folder, mut ids) = (project.path(), Vec::new());
    for (number, (file, _)) in listed.iter().enumerate() {
        // Each is set aside until the end, or every import would check all those before it.
        let arguments = format!("import --into graphics/{number} --namespace n{number}");
        ids.push(run(sprigg(folder, &arguments).arg(file), 0).0.trim().to_owned());
        fs::rename(folder.join(format!("graphics/{number}")), folder.join(number.to_string())).unwrap();
    }
    for number in 0..listed.len() {
        fs::rename(folder.join(number.to_string()), folder.join(format!("graphics/{number}"))).unwrap();
    }
    assert!(run(&mut sprigg(folder, "validate"), 0).0.contains("24 maps"));
    assert!(run(&mut sprigg(folder, "bake --out all.sprigg"), 0).0.contains("24 maps"));

    let (tree, pack) = (inspect(folder, "graphics"), inspect(folder, "all.sprigg"));
    for (id, (_, counts)) in ids.iter().zip(&listed) {
        let [listed, baked] =
            [&tree, &pack].map(|it| items(&it["assets"]).find(|it| it["id"] == **id).unwrap());
        for (key, expected) in counts.split(' ').map(|pair| pair.split_once('=').unwrap()) {
            if ["kind", "tile", "tiles", "cells", "flipped", "objects", "tile_layers", "animations"]
                .contains(&key)
            {
                assert_eq!([counted(listed, key), counted(baked, key)], [expected; 2], "{key} of {id}");
            }
        }
    }
}

#[test]
fn puny_world_becomes_its_published_manifest() {
    let Some(corpus) = sprigg_testing::corpus() else { return };
    let project = tempfile::tempdir().unwrap();
    let file = corpus.join("punyworld/tiled/punyworld-overworld-tiles.tsx");
    run(sprigg(project.path(), "import --namespace puny --name overworld").arg(file), 0);
    let read = |file: PathBuf| {
        serde_json::from_slice::<Value>(&fs::read(file).unwrap()).unwrap()["tilesets"]["overworld"].take()
    };
    let ours = read(project.path().join("graphics/puny/overworld.tileset.json"));
    let mut theirs =
        read(corpus.join("manifest-2.0/graphics/definitions/tilesets/punyworld-overworld.excerpt.json"));
    for rule in theirs["autotiles"].as_object_mut().unwrap().values_mut() {
        rule.as_object_mut().unwrap().remove("description");
        for terrain in rule["terrains"].as_array_mut().unwrap() {
            // The default, which we leave out.
            assert_eq!(terrain.as_object_mut().unwrap().remove("probability").unwrap(), 1);
        }
    }
    assert_eq!((&ours["grid"], &ours["autotiles"]), (&theirs["grid"], &theirs["autotiles"]));
    assert_eq!(ours["animations"].as_object().unwrap().len(), 70);
    for (name, animation) in theirs["animations"].as_object().unwrap() {
        assert_eq!(&ours["animations"][name], animation);
    }
}
