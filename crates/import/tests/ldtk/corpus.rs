//! Real projects, against what LDtk itself saved in them.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use sprigg_autotile::TerrainId;
use sprigg_diagnostic::Report;
use sprigg_grid::MapCell;
use sprigg_import::{Formats, Imported, ImportedWorld, Importer, Missing};
use sprigg_source::{Directory, Limits, Source};
use sprigg_tilemap::{GridLayer, Map};

use crate::plain_loop;

/// Each as it is read, and with its levels as plain JSON.
fn projects() -> Option<Vec<(String, ImportedWorld, Vec<Value>)>> {
    let (source, limits) = (Directory::new(sprigg_testing::corpus()?.join("ldtk")), Limits::default());
    let mut paths = source.list(&limits, &mut Report::new());
    paths.retain(|path| sprigg_source::paths::has_extension(path, &["ldtk"]));
    assert_eq!(paths.len(), 30);
    let read = |path: String| {
        let read = Importer::new(&Formats::new(), &source, &limits).missing(Missing::Scenery).open(&path);
        let Imported::World(read) = read.unwrap_or_else(|problems| panic!("{problems}")) else {
            panic!("{path}")
        };
        let root: Value = serde_json::from_slice(&source.read(&path, &limits).unwrap()).unwrap();
        let levels = items(&root["worlds"])
            .chain([&root])
            .flat_map(|world| items(&world["levels"]))
            .cloned()
            .collect();
        (path, *read, levels)
    };
    Some(paths.into_iter().map(read).collect())
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// As LDtk would save them.
fn saved(map: &Map, grid: &GridLayer, columns: i64) -> Vec<Value> {
    let (uids, side) = (
        grid.rules.as_ref().unwrap().set.rules().rev().map(|it| it.id).collect::<Vec<_>>(),
        grid.side() as i32,
    );
    let tiles = grid.pieces.to_vec().into_iter().map(|it| {
        let (MapCell { column, row }, flip) = (it.cell, it.tile.flip());
        let source = map.tileset_of(it.tile).unwrap().location(it.tile.cell()).unwrap().1;
        json!([
            [column * side + it.offset[0], row * side + it.offset[1]],
            [source.x, source.y],
            it.tile.cell().0,
            u8::from(flip.horizontal()) + 2 * u8::from(flip.vertical()),
            it.opacity,
            [i64::from(uids[it.rank as usize]), i64::from(row) * columns + i64::from(column)],
        ])
    });
    tiles.collect()
}

#[test]
fn the_rules_choose_the_very_tiles_that_the_editor_saved() {
    let Some(projects) = projects() else { return };
    let (mut layers, mut tiles, mut stale) = (0, 0, Vec::new());
    for (path, read, levels) in &projects {
        for level in levels {
            let loaded = &read.maps[level["identifier"].as_str().unwrap()].map;
            let mut map = loaded.clone();
            map.choose_tiles().unwrap();
            for layer in
                items(&level["layerInstances"]).filter(|it| items(&it["autoLayerTiles"]).next().is_some())
            {
                let (name, columns) =
                    (layer["__identifier"].as_str().unwrap(), layer["__cWid"].as_i64().unwrap());
                let expected = items(&layer["autoLayerTiles"]).map(|it| {
                    json!([
                        it["px"],
                        it["src"],
                        it["t"],
                        it["f"],
                        it["a"].as_f64().unwrap_or(1.0) as f32,
                        it["d"]
                    ])
                });
                let (expected, grid) = (expected.collect::<Vec<_>>(), map.grid(name).unwrap());
                assert!(
                    saved(loaded, loaded.grid(name).unwrap(), columns) == expected,
                    "{path}: {name} as loaded"
                );
                if saved(&map, grid, columns) == expected {
                    (layers, tiles) = (layers + 1, tiles + expected.len());
                } else {
                    stale.push(path.as_str());
                }
                let rules = grid.rules.as_ref().unwrap();
                let values =
                    map.grid(rules.source.as_deref().unwrap_or(name)).unwrap().values.as_ref().unwrap();
                let plainly = plain_loop::choose(&rules.set, values, &rules.options);
                assert!(rules.set.choose(values, values.area(), &rules.options) == plainly, "{path}: {name}");
            }
        }
    }
    assert_eq!((layers, tiles, stale), (112, 56_269, vec!["ldtk-rust/game_0-7-2.ldtk"]));
}

#[test]
fn neighbours_entities_and_values_are_the_editors() {
    let Some(projects) = projects() else { return };
    let (mut entities, mut compared) = (0, 0);
    for (path, read, levels) in &projects {
        for level in levels {
            let name = level["identifier"].as_str().unwrap();
            let (map, worlds) = (&read.maps[name].map, read.others.iter().chain([&read.world]));
            let (world, own) =
                worlds.into_iter().find_map(|world| Some((world, world.level(name)?))).unwrap();
            // Older files leave out those that only meet at a corner.
            let named = |it: &Value| {
                levels.iter().find(|other| other["iid"] == it["levelIid"])?["identifier"].as_str()
            };
            let (listed, found): (BTreeSet<_>, BTreeSet<_>) = (
                items(&level["__neighbours"])
                    .filter(|it| it["levelIid"].is_string())
                    .filter_map(named)
                    .collect(),
                world.neighbors(own).map(|it| it.name.as_str()).collect(),
            );
            assert!(
                if path.starts_with("samples/") { listed == found } else { listed.is_subset(&found) },
                "{path}: {name}"
            );
            compared += listed.len();
            entities += map.objects().count();
            for layer in
                items(&level["layerInstances"]).filter(|it| items(&it["intGridCsv"]).next().is_some())
            {
                let values =
                    map.grid(layer["__identifier"].as_str().unwrap()).unwrap().values.as_ref().unwrap();
                let expected = items(&layer["intGridCsv"]).map(|it| TerrainId(it.as_u64().unwrap() as u32));
                assert!(values.iter().map(|(_, value)| *value).eq(expected), "{path}");
            }
        }
    }
    assert!(compared > 80, "{compared}");
    assert_eq!(entities, 292);
}
