//! Packs, and files that are in no tree.

use sprigg::import::SheetOptions;

use crate::imports::{TILESET, floor, font, map};
use crate::rig::*;

#[test]
fn a_pack_is_taken_up_at_each_bake() {
    let project = Project::new();
    let (pack, bake) =
        (project.path("../art.sprigg"), |pack| sprigg::assets::bake(project.root(), pack).unwrap());
    project.save("notes.txt", "first");
    bake(&pack);
    let mut game = Game::new(&pack);
    let hero = game.assets.sprite("game:hero").unwrap().id();
    project.save("../art.sprigg", &std::fs::read(&pack).unwrap()[..40]);
    assert_eq!(game.until_error("art.sprigg"), [""; 0]);

    project.save("art/hero.png", png("bb"));
    project.save("notes.txt", "second");
    project.save("cast.json", document(&json!({ "hero": cast()["hero"] })));
    bake(&pack);
    assert_eq!(game.next().removed(), ["game:bat"]);
    assert_eq!(game.pixel(hero, 0), "b");
    assert_eq!(&*game.assets.file("notes.txt").unwrap().read().unwrap(), b"second");
}

#[test]
fn a_sprite_is_watched_from_before_its_folder_exists() {
    let (project, mut sheet) = (Project::empty(), SheetOptions::default());
    sheet.pivot = Some(Anchor::BottomLeft.into());
    let mut game = Game::with(project.path("art/dot.png"), WatchOptions::new().id("dot").sheet(sheet));
    assert!(game.is_broken());
    for art in ["r", "g", "b"] {
        project.save("art/dot.png", png(art));
        assert_eq!(game.until_shown("dot", art), ["dot"]);
    }
}

#[test]
fn a_map_is_watched_with_the_files_that_it_names() {
    let project = Project::empty();
    project.save("tiles/ground.tsx", TILESET);
    project.save("maps/cave.tmj", map("../tiles/ground.tsx", [1, 2]));
    let mut game = Game::new(project.path("maps/cave.tmj"));
    assert!(game.is_broken());
    for art in ["rg", "bw"] {
        project.save("tiles/ground.png", png(art));
        game.until(|game| game.assets.map("cave.tmj").is_ok_and(|cave| floor(game, &cave) == art));
    }
}

#[test]
fn a_font_is_watched() {
    let project = Project::empty();
    project.save("score.fnt", font(3));
    project.save("score.png", png("w"));
    let mut game = Game::new(project.path("score.fnt"));
    let old = game.assets.font("score.fnt").unwrap();
    project.save("score.fnt", font(4));
    assert_eq!(game.next().changed(), ["score.fnt"]);
    assert_ne!(game.assets.font("score.fnt").unwrap(), old);
}

#[test]
fn a_document_stands_for_its_tree() {
    let project = Project::new();
    project.save("deep/cast.json", document(&cast()));
    project.save("graphics-manifests.json", index(&["deep/cast.json"]));
    for path in ["deep/cast.json", "graphics-manifests.json"] {
        assert_eq!(Game::new(project.path(path)).frames("game:hero"), "rg");
    }
}
