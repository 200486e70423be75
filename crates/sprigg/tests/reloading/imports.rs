//! Imported sprites, maps and fonts.

use sprigg::assets::{Loader, Prepared};

use crate::definitions::contents;
use crate::rig::*;

pub(crate) const TILESET: &str = r#"<tileset name="ground" tilewidth="1" tileheight="1" tilecount="2" columns="2">
<image source="ground.png" width="2" height="1"/></tileset>"#;

pub(crate) fn map(tileset: &str, cells: [u32; 2]) -> String {
    json!({
        "type": "map", "orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 1, "tileheight": 1,
        "tilesets": [{ "firstgid": 1, "source": tileset }],
        "layers": [{ "type": "tilelayer", "name": "floor", "width": 2, "height": 1, "data": cells }],
    })
    .to_string()
}

pub(crate) fn font(advance: u32) -> String {
    format!(
        "common lineHeight=2 base=2\npage id=0 file=\"score.png\"\nchar id=65 x=0 y=0 width=1 height=1 xadvance={advance}"
    )
}

fn import(project: &Project, kind: &str, entries: &Value) {
    project
        .save("sprigg-imports.json", json!({ "version": 1, "namespace": "game", kind: entries }).to_string());
}

pub(crate) fn floor(game: &mut Game<Box<SoftBackend>>, (map, art): &(Map, MapArt)) -> String {
    let mut camera = Camera::new(PixelSize::new(2, 1));
    camera.center = WorldPoint::new(1.0, -0.5);
    let mut list = DrawList::new(game.assets.catalog());
    list.pass(Pass::new(&camera)).map(map, art, std::time::Duration::ZERO).unwrap();
    letters(&game.backend.picture(&list, camera.viewport).unwrap())
}

fn two_maps() -> Project {
    let project = Project::new();
    project.save("../tiles/ground.tsx", TILESET);
    project.save("../tiles/ground.png", png("rg"));
    project.save("cave.tmj", map("../tiles/ground.tsx", [1, 2]));
    project.save("town.tmj", map("../tiles/ground.tsx", [2, 2]));
    import(&project, "maps", &json!({ "cave": "cave.tmj", "town": "town.tmj" }));
    project
}

#[test]
fn a_map_is_rebuilt_without_its_tileset_or_its_neighbour() {
    let project = two_maps();
    let mut game = Game::reaching_out(&project, "");
    let town = map("../tiles/ground.tsx", [2, 1]);
    project.save("town.tmj", &town[..town.len() / 2]);
    assert_eq!(game.until_error("town.tmj"), [""; 0]);
    let last_good = game.assets.map("game:town").unwrap();
    assert_eq!(floor(&mut game, &last_good), "gg");

    project.save("town.tmj", town);
    assert_eq!(game.next().changed(), ["game:town"]);
    let town = game.assets.map("game:town").unwrap();
    assert_eq!(floor(&mut game, &town), "gr");
}

#[test]
fn a_tilesets_image_reaches_the_maps_that_the_game_holds() {
    let project = two_maps();
    let mut game = Game::reaching_out(&project, "");
    let cave = game.assets.map("game:cave").unwrap();
    for art in ["bw", "wr"] {
        project.save("../tiles/ground.png", png(art));
        assert_eq!(game.next().changed(), ["game:cave", "game:cave#ground", "game:town"]);
        assert_eq!(floor(&mut game, &cave), art);
    }
}

#[test]
fn a_shared_tileset_passes_to_the_next_map() {
    let project = two_maps();
    let mut game = Game::reaching_out(&project, "");
    import(&project, "maps", &json!({ "town": "town.tmj" }));
    assert_eq!(game.next().removed(), ["game:cave", "game:cave#ground"]);
    let tree = sprigg::source::Directory::new(project.root()).allow(project.root().parent().unwrap());
    assert_eq!(contents(game.watcher.prepared()), contents(&Loader::new(tree).prepare().unwrap()));
    project.save("../tiles/ground.png", png("bw"));
    assert_eq!(game.next().changed(), ["game:town", "game:town#ground"]);
    let town = game.assets.map("game:town").unwrap();
    assert_eq!(floor(&mut game, &town), "ww");
}

#[test]
fn a_font_follows_its_descriptor_and_its_page() {
    let project = Project::new();
    project.save("score.fnt", font(3));
    project.save("score.png", png("w"));
    import(&project, "fonts", &json!({ "score": "score.fnt" }));
    let mut game = Game::new(project.root());
    for (path, bytes) in [("score.fnt", font(5).into_bytes()), ("score.png", png("r"))] {
        let old = game.assets.font("game:score").unwrap();
        project.save(path, "");
        assert_eq!(game.until_error(path), [""; 0]);
        assert_eq!(game.assets.font("game:score").unwrap(), old);
        project.save(path, bytes);
        assert_eq!(game.next().changed(), ["game:score"]);
        assert_ne!(game.assets.font("game:score").unwrap(), old);
    }
}

#[test]
fn a_sequence_gains_a_file_that_nothing_had_named() {
    let project = Project::new();
    project.save("run/run_1.png", png("r"));
    project.save("run/run_2.png", png("g"));
    import(&project, "sprites", &json!({ "run": { "path": "run/run_1.png", "sequence": true } }));
    let mut game = Game::new(project.root());
    project.save("run/run_3.png", png("b"));
    assert_eq!(game.next().changed(), ["game:run"]);
    assert_eq!(game.assets.sprite("game:run").unwrap().sheet().frames().len(), 3);
    assert_eq!(contents(game.watcher.prepared()), contents(&Prepared::open(project.root()).unwrap()));
}

#[test]
fn the_projects_own_tree_is_watched_as_it_is_loaded() {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/../../graphics");
    let (game, fresh) = (Game::new(root), Prepared::open(root).unwrap());
    assert_eq!(contents(game.watcher.prepared()), contents(&fresh));
    assert_eq!(game.watcher.prepared().summary(), fresh.summary());
    assert_eq!(game.watcher.diagnostics(), fresh.warnings());
}

#[test]
fn half_an_aseprite_file_is_not_taken_for_the_whole() {
    let knight =
        std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../../graphics/aseprite/knight.aseprite"));
    let (project, knight) = (Project::new(), knight.unwrap());
    project.save("knight.aseprite", &knight);
    import(&project, "sprites", &json!({ "knight": "knight.aseprite" }));
    let mut game = Game::new(project.root());
    for eighths in 1..8 {
        project.save("knight.aseprite", &knight[..knight.len() * eighths / 8]);
        let reload = game.next();
        assert!(reload.changed().is_empty() && reload.diagnostics().has_errors(), "{reload}");
    }
    project.save("knight.aseprite", knight);
    assert_eq!(game.next().to_string(), "reloaded `game:knight`");
}
