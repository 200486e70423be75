//! Edits to a tree's documents, and what a running game keeps through them.

use std::sync::mpsc;
use std::time::Duration;

use sprigg::assets::{AssetError, Prepared};

use crate::rig::*;

fn walker(columns: u32, cells: &[u32]) -> String {
    let frames: Vec<_> =
        cells.iter().map(|cell| json!({ "cell": { "index": cell }, "duration_ms": 100 })).collect();
    let mut sprites = cast();
    sprites["hero"] = strip("art/hero.png", 1, columns);
    sprites["hero"]["animations"] = json!({ "walk": { "frames": frames, "loop": true } });
    document(&sprites)
}

#[test]
fn players_and_layers_carry_on_in_the_new_art() {
    let project = Project::new();
    project.save("cast.json", walker(2, &[0, 1]));
    let mut game = Game::new(project.root());
    let (hero, now) = (game.assets.sprite("game:hero").unwrap(), Duration::from_millis(150));
    let (mut player, mut layer) =
        (Player::new(hero.sheet(), "walk").unwrap(), SpriteLayer::new(game.assets.catalog()));
    layer.insert(&hero, Playback::new(hero.sheet(), "walk").unwrap(), WorldPoint::ZERO).unwrap();
    player.advance(hero.sheet(), now).for_each(drop);

    project.save("art/hero.png", png("rgbw"));
    project.save("cast.json", walker(4, &[0, 2, 3]));
    assert_eq!(game.until_shown("game:hero", "rgbw"), ["game:hero"]);
    assert_eq!(game.paint(PixelSize::new(1, 1), |painter| painter.sprite_layer(&layer, now)), "b");
    let hero = hero.latest();
    player.advance(hero.sheet(), Duration::from_millis(60)).for_each(drop);
    assert_eq!(game.pixel(hero.id(), player.frame().0), "w");
}

#[test]
fn nothing_changes_until_the_game_applies_it() {
    let (project, (sender, ready)) = (Project::new(), mpsc::channel());
    let mut game = Game::with(project.root(), WatchOptions::new().on_ready(move || _ = sender.send(())));
    assert!(game.watcher.apply(&game.assets, &mut *game.backend).unwrap().is_none());
    project.save("art/hero.png", png("bb"));
    (0..2).for_each(|_| ready.recv_timeout(PATIENCE).unwrap());
    assert_eq!(game.frames("game:hero"), "rg");

    let other = game.watcher.apply(&game.assets, &mut SoftBackend::new());
    assert!(matches!(other, Err(AssetError::OtherBackend)));
    let reload = game.next();
    assert_eq!(
        (reload.to_string().as_str(), reload.files()),
        ("reloaded `game:hero`", &["art/hero.png".into()][..])
    );
    assert!(reload.has_changed("game:hero") && !reload.has_changed("game:bat"));
    assert_eq!(game.frames("game:hero"), "bb");
}

#[test]
fn a_removed_sprite_can_still_be_drawn_and_comes_back_under_its_id() {
    let project = Project::new();
    let mut game = Game::new(project.root());
    let bat = game.assets.sprite("game:bat").unwrap().id();
    project.save("cast.json", document(&json!({ "hero": cast()["hero"] })));
    assert_eq!(game.next().to_string(), "removed `game:bat`");
    assert!(game.assets.sprite("game:bat").is_err() && game.watcher.prepared().asset("game:bat").is_err());
    assert_eq!(game.pixel(bat, 0), "w");
    assert!(game.assets.texture("bat.png").is_ok(), "an image that no asset uses is kept whole");

    project.save("art/bat.png", png("b"));
    project.save("cast.json", document(&cast()));
    assert_eq!(game.until_shown("game:bat", "b"), ["game:bat"]);
    assert_eq!(game.pixel(bat, 0), "b");
    assert!(matches!(game.assets.texture("bat.png"), Err(AssetError::Consumed { .. })));
}

#[test]
fn a_broken_asset_holds_up_no_other() {
    let project = Project::new();
    let mut game = Game::new(project.root());
    project.save("art/hero.png", png("b"));
    game.until_error("the grid needs an image of");
    project.save("art/bat.png", png("g"));
    let reload = game.next();
    assert!(reload.has_changed("game:bat") && reload.diagnostics().has_errors(), "{reload}");
    assert_eq!((game.frames("game:hero"), game.frames("game:bat")), ("rg".into(), "g".into()));

    let mut mended = cast();
    mended["hero"] = strip("art/hero.png", 1, 1);
    project.save("cast.json", document(&mended));
    assert_eq!(game.until_shown("game:hero", "b"), ["game:hero"]);
}

#[test]
fn a_misspelt_key_does_not_take_its_value_away() {
    let project = Project::new();
    project.save("cast.json", walker(2, &[0, 1]));
    let mut game = Game::new(project.root());
    project.save("cast.json", walker(2, &[0, 1]).replace("animations", "animatoins"));
    assert_eq!(game.until_error("animatoins"), [""; 0]);
    assert!(game.assets.sprite("game:hero").unwrap().sheet().clip("walk").is_ok());
}

#[test]
fn an_image_that_is_saved_while_its_document_is_broken_is_not_forgotten() {
    let project = Project::new();
    let mut game = Game::new(project.root());
    project.save("cast.json", "{");
    game.until_error("cast.json");
    project.save("art/hero.png", png("ww"));
    assert_eq!(game.next().changed(), [""; 0]);
    project.save("cast.json", document(&cast()));
    assert_eq!(game.until_shown("game:hero", "ww"), ["game:hero"]);
}

#[test]
fn a_tree_that_starts_broken_gives_what_it_can_and_then_the_rest() {
    let project = Project::new();
    project.save("art/hero.png", "no picture");
    let assets = Assets::new();
    let error = assets.watch(project.root(), &mut SoftBackend::new()).unwrap_err();
    assert!(error.to_string().contains("art/hero.png") && assets.sprite("game:bat").is_err(), "{error}");

    let mut game = Game::new(project.root());
    assert_eq!((game.watcher.diagnostics().error_count(), game.frames("game:bat").as_str()), (1, "w"));
    project.save("art/hero.png", png("gg"));
    assert_eq!(game.until_shown("game:hero", "gg"), ["game:hero"]);
}

#[test]
fn images_and_other_files_come_change_and_go() {
    let project = Project::new();
    let mut game = Game::new(project.root());
    for art in ["rb", "g"] {
        project.save("ui/logo.png", png(art));
        game.until(|game| {
            let texture = game.assets.texture("logo.png");
            texture.is_ok_and(|it| letters(&game.backend.read_texture(&it).unwrap()) == art)
        });
    }
    project.save("flash.effect.glsl", "// new");
    game.until(|game| game.assets.file("flash.effect.glsl").is_ok());
    project.save(".flash.effect.glsl.swp", "");
    project.save("flash.effect.glsl", "// newer");
    assert_eq!(game.next().files(), ["flash.effect.glsl"]);

    project.rename("ui/logo.png", "ui/title.png");
    project.delete("flash.effect.glsl");
    game.until(|game| game.assets.file("flash.effect.glsl").is_err());
    assert!(game.assets.texture("logo.png").is_err() && game.assets.texture("title.png").is_ok());
}

#[test]
fn a_watcher_refills_assets_that_were_cleared_and_can_be_unloaded() {
    let project = Project::new();
    let mut game = Game::new(project.root());
    game.assets.clear();
    project.save("art/hero.png", png("bb"));
    game.until_shown("game:hero", "bb");
    assert_eq!(game.frames("game:bat"), "w");
    assert!(game.assets.unload(game.watcher.upload_id()));
    assert!(game.assets.sprite("game:hero").is_err() && game.assets.file("cast.json").is_err());
}

#[test]
fn an_image_too_large_for_the_backend_keeps_the_last_good_one() {
    let project = Project::new();
    let whole = WatchOptions::new().loader(|it| it.packing(Packing::new().standalone("*")));
    let mut game = Game::with(project.root(), whole);
    project.save("art/hero.png", png(&"b".repeat(game.backend.max_texture_side() as usize + 1)));
    game.until_error("hero.png");
    assert_eq!(game.frames("game:hero"), "rg");
    project.save("art/hero.png", png("ww"));
    game.until_shown("game:hero", "ww");
}

/// All that a load gives, but for where it lies on its pages.
pub(crate) fn contents(prepared: &Prepared) -> Vec<String> {
    let assets = prepared.assets().iter().map(|asset| {
        let pages: Vec<_> = prepared.pages(asset).collect();
        let pictures = prepared.sheet(&asset.id).into_iter().flat_map(|sheet| {
            let pictures = (0..sheet.frames().len() as u32).map(|it| sheet.picture(FrameIndex(it)).unwrap());
            pictures.map(|picture| letters(&picture.extract(pages[picture.page().0 as usize])))
        });
        format!("{} {:?} {:?}", asset.id, asset.files, pictures.collect::<Vec<_>>())
    });
    let images = prepared.images().map(|(path, image)| format!("{path} {}", letters(image)));
    let maps = prepared.maps().iter().map(|map| format!("{} {:?}", map.id, map.tilesets));
    let files = prepared.files().map(|file| file.path().to_owned());
    let mut all: Vec<_> = assets.chain(images).chain(maps).chain(files).collect();
    all.sort();
    all
}

#[test]
fn after_any_edits_the_watcher_has_what_a_fresh_load_gives() {
    let (project, mut state) = (Project::new(), 7_u32);
    let mut pick = |count: u32| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 16) % count
    };
    (0..4).for_each(|image| project.save(&format!("{image}.png"), png("rg")));
    project.save("graphics-manifests.json", index(&["cast.json"]));
    let mut game = Game::with(project.root(), WatchOptions::new().settle(Duration::from_millis(1)));
    for _ in 0..150 {
        let (image, names) = (format!("{}.png", pick(4)), ["a", "b", "c"]);
        match pick(6) {
            0 | 1 => project.save(&image, png(["rg", "bw", "g.", "wrb"][pick(4) as usize])),
            2 | 3 => {
                let chosen = &names[..=pick(3) as usize];
                let sprite =
                    |name: &&str| (name.to_string(), strip(&format!("{}.png", pick(4)), 1, 1 + pick(2)));
                project.save("cast.json", document(&chosen.iter().map(sprite).collect()));
            }
            4 => {
                let sprites = json!({ ["c", "d"][pick(2) as usize]: image });
                let imports = json!({ "version": 1, "namespace": "game", "sprites": sprites });
                project.save("sprigg-imports.json", imports.to_string());
            }
            _ if game.is_broken() => {}
            _ => {
                let path = [&image, "cast.json"][pick(2) as usize];
                let good = std::fs::read(project.path(path)).unwrap();
                project.save(path, "broken");
                game.until_error(path);
                project.save(path, good);
            }
        }
        match Prepared::open(project.root()) {
            Ok(fresh) => {
                game.until(|game| !game.is_broken() && contents(game.watcher.prepared()) == contents(&fresh))
            }
            Err(report) => game.until(|game| game.watcher.diagnostics().codes() == report.codes()),
        };
    }
}
