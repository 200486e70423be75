//! Real maps and tilesets, against the counts that the corpus lists for them.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use sprigg_autotile::{Rule, WangRule};
use sprigg_grid::TileFlip;
use sprigg_import::{ImportedMap, ImportedTileset, TiledKind, codes};
use sprigg_source::Directory;
use sprigg_tilemap::{Layer, Orientation, TileAnimation, TileLayer};

use crate::fixtures::{open, open_tileset};

type Counts = BTreeMap<&'static str, String>;

fn joined<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(",")
}

fn wang<'a>(imported: &'a ImportedTileset, name: &str) -> &'a WangRule {
    let Some(Rule::Wang(rule)) = imported.tileset.rule(name) else { panic!("no Wang rule {name}") };
    rule
}

fn tileset_counts(imported: &ImportedTileset) -> Counts {
    let (tileset, sets) = (&imported.tileset, &imported.wang_sets);
    let (grid, size) = (tileset.layout().grid(), tileset.tile_size());
    let rules = || sets.iter().map(|set| wang(imported, &set.rule));
    let frames: usize = tileset.animations().iter().map(|animation| animation.timeline().steps().len()).sum();
    Counts::from([
        ("kind", "tileset".into()),
        ("tile", format!("{}x{}", size.width, size.height)),
        ("tiles", tileset.cells().len().to_string()),
        ("columns", if tileset.is_collection() { 0 } else { grid.columns() }.to_string()),
        ("margin", grid.origin().x.to_string()),
        ("spacing", grid.spacing().width.to_string()),
        ("wangsets", sets.len().to_string()),
        ("wang_types", joined(rules().map(|rule| format!("{:?}", rule.kind()).to_lowercase()))),
        ("wang_colors", joined(rules().map(|rule| rule.terrains().len()))),
        ("wang_tiles", joined(sets.iter().map(|set| set.labels.len()))),
        ("probabilities", imported.probabilities.len().to_string()),
        ("animations", tileset.animations().len().to_string()),
        ("anim_frames", frames.to_string()),
    ])
}

fn map_counts(imported: &ImportedMap) -> Counts {
    let (map, size) = (&imported.map, imported.map.projection.cell_size());
    let layers = || map.layers.iter().filter_map(Layer::tiles);
    let tiles = || layers().flat_map(TileLayer::tiles).map(|(_, tile)| tile);
    let gids = tiles().map(|tile| imported.first_gids[usize::from(tile.tileset().0)] + tile.cell().0);
    let orientation = match map.projection.orientation() {
        Orientation::Orthogonal(_) => "orthogonal",
        Orientation::Isometric { .. } => "isometric",
        Orientation::Hexagonal { .. } => "hexagonal",
        _ => "staggered",
    };
    let mut counts = tileset_counts(&imported.tilesets[0]);
    counts.extend([
        ("kind", "map".into()),
        ("tile", format!("{}x{}", size.width, size.height)),
        ("orientation", orientation.into()),
        ("size", format!("{}x{}", imported.stated_area.columns(), imported.stated_area.rows())),
        ("infinite", u8::from(map.area.is_none()).to_string()),
        ("tilesets", map.tilesets.len().to_string()),
        ("tile_layers", layers().count().to_string()),
        ("encoding", joined(&imported.encodings)),
        ("cells", tiles().count().to_string()),
        ("flipped", tiles().filter(|tile| tile.flip() != TileFlip::NONE).count().to_string()),
        ("gid_sum", gids.sum::<u32>().to_string()),
        ("objects", map.objects().count().to_string()),
    ]);
    counts
}

#[test]
fn every_map_and_tileset_gives_its_listed_counts() {
    let Some(corpus) = sprigg_testing::corpus() else { return };
    let (mut checked, mut warned) = (0, Vec::new());
    for collection in ["tiled", "punyworld"] {
        let source = Directory::new(corpus.join(collection));
        let list = std::fs::read_to_string(source.path_of("SOURCES.md")).unwrap();
        let mut folder = "";
        for line in list.lines() {
            folder = line.strip_prefix("## ").unwrap_or(folder);
            let quoted: Vec<_> = line.split('`').skip(1).step_by(2).collect();
            let Some(listed) = quoted.last().filter(|it| it.starts_with("kind=")) else { continue };
            let path = format!("{folder}{}", quoted[0]);
            let (counts, warnings) =
                match TiledKind::detect(&std::fs::read(source.path_of(&path)).unwrap()) {
                    Some(TiledKind::Map) => open(&source, &path).map(|it| (map_counts(&it), it.warnings)),
                    _ => open_tileset(&source, &path).map(|it| (tileset_counts(&it), it.warnings)),
                }
                .unwrap();
            for (key, value) in listed.split(' ').map(|pair| pair.split_once('=').unwrap()) {
                assert_eq!(counts[key], value, "{key} of {path}");
            }
            warned.extend(warnings.iter().map(|warning| (path.clone(), warning.code())));
            checked += 1;
        }
    }
    assert_eq!(checked, 31);
    assert_eq!(warned, [("melonjs/desert.tsj".into(), codes::STALE_PATH)]);
}

#[test]
fn puny_world_has_the_wang_sets_and_animations_of_its_manifest() {
    let Some(corpus) = sprigg_testing::corpus() else { return };
    let source = Directory::new(corpus.join("punyworld/tiled")).unconfined();
    let imported = open_tileset(&source, "punyworld-overworld-tiles.tsx").unwrap();
    let manifest = corpus.join("manifest-2.0/graphics/definitions/tilesets/punyworld-overworld.excerpt.json");
    let manifest: Value = serde_json::from_slice(&std::fs::read(manifest).unwrap()).unwrap();
    let expected = &manifest["tilesets"]["overworld"];

    assert_eq!(imported.tileset.rules().len(), 2);
    for (name, set) in expected["autotiles"].as_object().unwrap() {
        let rule = wang(&imported, name);
        assert_eq!(imported.tileset.rule(name).unwrap().type_name(), set["type"]);
        let terrains = rule.terrains().iter().map(|terrain| {
            let [r, g, b, _] = terrain.color.unwrap();
            assert_eq!(terrain.probability, 1.0);
            json!({"id": terrain.id.0, "name": terrain.name, "color": format!("#{r:02x}{g:02x}{b:02x}"), "probability": 1})
        });
        assert_eq!(terrains.collect::<Value>(), set["terrains"]);
        assert!(rule.tiles().iter().all(|tile| tile.weight == 1.0 && tile.flip == TileFlip::NONE));
        let tiles = rule
            .tiles()
            .iter()
            .map(|tile| json!({"cell": {"index": tile.cell.0}, "wang": tile.signature.0.map(|id| id.0)}));
        assert_eq!(tiles.collect::<Value>(), set["tiles"]);
    }

    assert_eq!(imported.tileset.animations().len(), 70);
    let written = |animation: &TileAnimation| {
        let steps = animation.timeline().steps();
        let frames: Value = steps
            .map(|step| json!({"cell": {"index": step.frame.0}, "duration_ms": step.duration.as_millis()}))
            .collect();
        json!({"target": {"index": animation.target().0}, "frames": frames, "loop": animation.timeline().total_duration().is_none()})
    };
    for (name, animation) in expected["animations"].as_object().unwrap() {
        assert_eq!(written(imported.tileset.animation(name).unwrap()), *animation);
    }
}
