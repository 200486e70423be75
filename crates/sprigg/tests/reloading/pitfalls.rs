//! The ways in which editors really save.

use std::fs;
use std::io::Write;

use sprigg::pixels::SilhouetteOptions;
use sprigg::window::Headless;

use crate::rig::*;

const VERSIONS: [&str; 4] = ["gb", "br", "wr", "rg"];

#[test]
fn every_save_that_renames_a_new_file_over_the_old_is_taken_up() {
    let project = Project::new();
    let mut game = Game::new(project.root());
    for (frames, temporary) in VERSIONS.into_iter().zip(["art/.hero.tmp", "art/hero.png.new"].repeat(2)) {
        fs::write(project.path(temporary), png(frames)).unwrap();
        project.rename(temporary, "art/hero.png");
        assert_eq!(game.until_shown("game:hero", frames), ["game:hero"]);
    }
}

#[test]
fn every_save_that_moves_the_old_file_away_first_is_taken_up() {
    let project = Project::new();
    let mut game = Game::new(project.root());
    for frames in VERSIONS {
        project.rename("art/hero.png", "art/hero.png~");
        fs::write(project.path("art/hero.png"), png(frames)).unwrap();
        project.delete("art/hero.png~");
        assert_eq!(game.until_shown("game:hero", frames), ["game:hero"]);
    }
}

#[test]
fn every_save_in_place_is_taken_up() {
    let project = Project::new();
    let mut game = Game::new(project.root());
    for frames in VERSIONS {
        fs::write(project.path("art/hero.png"), png(frames)).unwrap();
        assert_eq!(game.until_shown("game:hero", frames), ["game:hero"]);
    }
}

#[test]
fn an_empty_or_half_written_file_keeps_the_last_good_asset_until_it_is_whole() {
    let shorter = json!({ "hero": strip("art/hero.png", 1, 1), "bat": strip("art/bat.png", 1, 1) });
    let moved = json!({ "hero": strip("art/bat.png", 1, 1) });
    for (path, bytes, frames) in [
        ("art/hero.png", png("bw"), "bw"),
        ("cast.json", document(&shorter).into_bytes(), "r"),
        ("graphics-manifests.json", index(&["other.json"]).into_bytes(), "w"),
    ] {
        let project = Project::new();
        project.save("other.json", document(&moved));
        let mut game = Game::new(project.root());
        let (hero, name) = (game.assets.sprite("game:hero").unwrap().id(), path.rsplit('/').next().unwrap());
        let (start, end) = bytes.split_at(bytes.len() / 2);

        let mut file = fs::File::create(project.path(path)).unwrap();
        assert_eq!(game.until_error(name), [""; 0]);
        assert_eq!(game.frames("game:hero"), "rg");

        file.write_all(start).unwrap();
        let reload = game.next();
        assert!(reload.changed().is_empty() && reload.diagnostics().has_errors(), "{reload}");
        assert_eq!((game.frames("game:hero"), game.frames("game:bat")), ("rg".into(), "w".into()));

        file.write_all(end).unwrap();
        assert_eq!(game.until_shown("game:hero", frames), ["game:hero"]);
        assert_eq!(game.assets.sprite("game:hero").unwrap().id(), hero);
    }
}

#[test]
fn an_absent_file_keeps_the_last_good_asset_until_it_is_back() {
    for path in ["art/hero.png", "cast.json"] {
        let project = Project::new();
        let mut game = Game::new(project.root());
        project.rename(path, "../away");
        assert_eq!(game.until_error("does not exist"), [""; 0]);
        assert_eq!(game.frames("game:hero"), "rg");

        project.rename("../away", path);
        project.save("art/hero.png", png("bb"));
        assert_eq!(game.until_shown("game:hero", "bb"), ["game:hero"]);
    }
}

#[test]
fn an_index_that_is_briefly_absent_removes_nothing() {
    let project = Project::new();
    let mut game = Game::with(project.root(), WatchOptions::new().settle(std::time::Duration::ZERO));
    project.rename("graphics-manifests.json", "graphics-manifests.json.bak");
    project.save("graphics-manifests.json", index(&["cast.json"]));
    project.delete("graphics-manifests.json.bak");
    assert_eq!(game.next().removed(), [""; 0]);
    assert_eq!(game.frames("game:hero"), "rg");
}

#[test]
fn a_new_image_reaches_the_page_the_mask_the_outline_and_the_texture() {
    fn check(backend: &mut (impl Backend + Sized)) {
        let project = Project::new();
        let triangle = |size: usize| (1..=size).map(move |row| format!("{:.<size$} ", "g".repeat(row)));
        let square = ["rrrrrrrr"; 8].join(" ");
        project.save("art/hero.png", png(&square));
        project.save("cast.json", document(&json!({ "hero": strip("art/hero.png", 8, 1) })));
        let options = WatchOptions::new().loader(|it| it.silhouettes(Some(SilhouetteOptions::default())));
        let mut game = Game::on(backend, project.root(), options);
        let (old, first, size) =
            (game.assets.sprite("game:hero").unwrap(), FrameIndex(0), PixelSize::new(8, 8));
        let top_right = WorldPoint::new(7.5, 7.5);
        assert!(old.sheet().hit(first, Placement::at([0.0, 0.0]), top_right));

        let art = triangle(8).collect::<String>();
        project.save("art/hero.png", png(&art));
        assert_eq!(game.next().changed(), ["game:hero"]);
        let (new, prepared) = (old.latest(), game.watcher.prepared().clone());
        let page = prepared.pages(prepared.asset("game:hero").unwrap()).next().unwrap();
        assert_eq!(prepared.summary().pages.len(), 1);
        assert_eq!(letters(&new.sheet().picture(first).unwrap().extract(page)), art.trim());
        assert!(!new.sheet().hit(first, Placement::at([0.0, 0.0]), top_right));
        let fresh = Loader::new(sprigg::source::Directory::new(project.root()));
        let fresh = fresh.silhouettes(Some(SilhouetteOptions::default())).prepare().unwrap();
        assert_eq!(new.sheet().silhouette(first), fresh.sheet("game:hero").unwrap().silhouette(first));
        assert_ne!(new.sheet().silhouette(first), old.sheet().silhouette(first));
        assert_eq!(&game.backend.read_texture(&new.pages()[0]).unwrap(), page);
        assert_eq!(game.paint(size, |painter| painter.sprite(old.id(), first, WorldPoint::ZERO)), art.trim());
    }
    check(&mut SoftBackend::new());
    if let Some(mut context) = sprigg_testing::gl(Headless::new()) {
        check(context.backend());
    }
}

#[test]
fn a_folder_in_the_wrong_case_is_reported_with_its_real_spelling() {
    let project = Project::new();
    let mut game = Game::new(project.root());
    let mut wrong = cast();
    wrong["hero"] = strip("Art/hero.png", 1, 1);
    project.save("cast.json", document(&wrong));
    assert_eq!(game.until_error("write `art/hero.png`"), [""; 0]);
    assert_eq!(game.watcher.diagnostics().codes(), [sprigg::manifest::codes::WRONG_CASE]);
    assert_eq!(game.frames("game:hero"), "rg");

    // In one step, a system that ignores case may do nothing.
    project.rename("art", "../away");
    project.rename("../away", "Art");
    game.until_error("write `Art/bat.png`");
    wrong["bat"] = strip("Art/bat.png", 1, 1);
    project.save("cast.json", document(&wrong));
    game.until_shown("game:hero", "r");
}
