//! Atlases, fonts, worlds and projects follow a save of any file that they are made from.

use std::fs;
use std::path::Path;

use sprigg::source::{Directory, Limits, Source, paths::has_extension};
use sprigg::tilemap::Property;

use crate::rig::*;

const ROOM: &str = r#"<map width="1" height="1" tilewidth="1" tileheight="1"><tileset firstgid="1" source="t.tsx"/>
<layer><data encoding="csv">1</data></layer></map>"#;

fn land() -> Project {
    let project = Project::empty();
    project.save(
        "sprigg-imports.json",
        json!({"version": 1, "namespace": "g", "maps": {"land": "maps/a.world"}}).to_string(),
    );
    project.save("maps/a.world", r#"{"patterns": [{"regexp": "(\\d)_(\\d)"}]}"#);
    project.save("maps/0_0.tmx", ROOM);
    project.save(
        "maps/t.tsx",
        r#"<tileset class="Ice" tilewidth="1" tileheight="1"><image source="t.png"/></tileset>"#,
    );
    project.save("maps/t.png", png("r"));
    project
}

#[test]
fn a_world_gains_and_loses_the_maps_that_its_pattern_finds() {
    let project = land();
    let mut game = Game::new(project.root());
    project.save("maps/5_0.tmx", ROOM);
    game.until(|game| game.assets.world("g:land").unwrap().levels.len() == 2);
    assert!(game.assets.map("g:land#5_0").is_ok());

    project.save("maps/5_0.tmx", ROOM.replace("<map", "<map class='cave'"));
    game.until(|game| game.assets.map("g:land#5_0").unwrap().0.class == "cave");
    project.delete("maps/0_0.tmx");
    game.until(|game| game.assets.world("g:land").unwrap().bounds().min.x == 5.0);
    assert!(game.assets.map("g:land#0_0").is_err());
}

#[test]
fn a_project_counts_from_when_it_appears() {
    let project = land();
    let mut games = [Game::new(project.root()), Game::new(project.path("maps/0_0.tmx"))];
    for grip in [1, 2] {
        let class = json!({"type": "class", "name": "Ice", "useAs": ["tileset"], "members": [{"name": "grip", "type": "int", "value": grip}]});
        project.save("game.tiled-project", json!({"folders": ["."], "propertyTypes": [class]}).to_string());
        for game in &mut games {
            let id = game.watcher.prepared().maps()[0].id.clone();
            game.until(|game| {
                game.assets.map(&id).unwrap().0.tilesets[0].properties().get("grip")
                    == Some(&Property::Integer(grip))
            });
        }
    }
}

#[test]
fn an_ldtk_project_follows_its_levels_and_its_tileset() {
    let (project, own) = (Project::empty(), include_str!("../../examples/dig/graphics/burrow.ldtk"));
    project.save(
        "sprigg-imports.json",
        json!({"version": 1, "namespace": "g", "maps": {"land": "a.ldtk"}}).to_string(),
    );
    project.save("a.ldtk", own);
    project.save("burrow.png", include_bytes!("../../examples/dig/graphics/burrow.png"));
    let mut game = Game::new(project.root());
    let tiles = game.assets.tiles("g:land#Burrow").unwrap().id();
    project.save("a.ldtk", own.replace("Ridge", "Peak"));
    game.until(|game| game.assets.world("g:land").unwrap().level("Peak").is_some());
    assert!(game.assets.map("g:land#Ridge").is_err());
    project.save("a.ldtk", &own[..900]);
    game.until(|game| game.is_broken());
    assert_eq!(game.assets.map("g:land#Peak").unwrap().1.tiles()[0].id(), tiles);
}

/// Watches a copy of each asset in a folder, and saves in turn each file that it was read from. Gives how many assets.
fn save_each(folder: &Path) -> usize {
    let (project, source, limits) = (Project::empty(), Directory::new(folder), Limits::default());
    let paths = source.list(&limits, &mut sprigg::diagnostic::Report::new());
    for path in &paths {
        project.save(path, source.read(path, &limits).unwrap());
    }
    let is_asset = |path: &&String| {
        has_extension(path, &["atlas", "xml", "plist", "fnt", "world", "ldtk"])
            || path.ends_with("map.tmx")
            || path.ends_with("map1.json")
    };
    for path in paths.iter().filter(is_asset) {
        let mut game =
            Game::with(project.path(path), WatchOptions::new().loader(Loader::allow_missing_scenery));
        let loaded = game.watcher.prepared();
        let lists =
            (loaded.worlds().iter().map(|it| &it.files)).chain(loaded.maps().iter().map(|it| &it.files));
        let lists = lists
            .chain(loaded.fonts().iter().map(|it| &it.files))
            .chain(loaded.assets().iter().map(|it| &it.files));
        let files = lists
            .into_iter()
            .next()
            .unwrap_or_else(|| panic!("{path}: {}", game.watcher.diagnostics()))
            .clone();
        for file in files.iter().take(4) {
            let real = project.path(path).with_file_name(file);
            patiently(|| fs::write(&real, fs::read(&real)?));
            let reload =
                std::iter::repeat_with(|| game.next()).find(|reload| reload.files().contains(file)).unwrap();
            assert!(!reload.changed().is_empty() && !game.is_broken(), "{path} after {file}");
        }
    }
    paths.iter().filter(is_asset).count()
}

#[test]
fn each_small_case_reloads() {
    let faults = Path::new(env!("CARGO_MANIFEST_DIR")).join("../cli/tests/fixtures/faults");
    assert_eq!(
        ["tiled", "libgdx-atlas", "sparrow-xml", "plist-atlas"].map(|name| save_each(&faults.join(name))),
        [17, 2, 1, 1]
    );
}

#[test]
fn each_file_of_the_corpus_reloads() {
    let Some(corpus) = sprigg_testing::corpus() else { return };
    assert_eq!(
        ["libgdx", "sparrow", "plist", "tiled-worlds", "ldtk/flame-ldtk", "ldtk/ldtkgo"]
            .map(|name| save_each(&corpus.join(name))),
        [11, 5, 6, 6, 1, 1]
    );
}
