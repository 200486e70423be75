//! Folders that come, go and are linked.

use std::fs;
use std::time::Duration;

use crate::rig::*;

#[test]
fn a_tree_is_watched_before_it_exists_and_after_it_is_replaced() {
    let project = Project::empty();
    let mut game = Game::new(project.root());
    assert!(game.is_broken());
    project.fill();
    game.until_shown("game:hero", "rg");

    fs::remove_dir_all(project.root()).unwrap();
    game.until_error("the folder");
    assert_eq!(game.frames("game:hero"), "rg");
    project.fill();
    for frames in ["bb", "ww"] {
        project.save("art/hero.png", png(frames));
        game.until_shown("game:hero", frames);
    }
}

#[test]
fn a_folder_that_takes_anothers_place_is_read_and_watched() {
    let project = Project::new();
    let mut game = Game::new(project.root());
    project.save("../export/hero.png", png("bb"));
    project.save("../export/bat.png", png("r"));
    project.rename("art", "../old");
    project.rename("../export", "art");
    game.until_shown("game:hero", "bb");
    game.until_shown("game:bat", "r");
    project.save("art/bat.png", png("g"));
    game.until_shown("game:bat", "g");
}

#[test]
fn a_file_above_the_root_is_watched() {
    let project = Project::new();
    project.save("level/graphics-manifests.json", index(&["level/cast.json"]));
    project.save("level/cast.json", document(&cast()));
    let mut game = Game::new(project.path("level"));
    for frames in ["bb", "ww"] {
        project.save("art/hero.png", png(frames));
        assert_eq!(game.until_shown("game:hero", frames), ["game:hero"]);
    }
    project.rename("art", "../away");
    game.until_error("does not exist");
    project.save("art/bat.png", png("w"));
    project.save("art/hero.png", png("gg"));
    game.until_shown("game:hero", "gg");
}

#[cfg(unix)]
#[test]
fn links_to_the_root_to_a_folder_and_to_a_file_are_followed() {
    let link = |project: &Project, target, path| {
        project.rename(path, target);
        std::os::unix::fs::symlink(project.path(target), project.path(path)).unwrap();
    };
    for (target, path, real) in [
        ("../elsewhere", "../graphics", "../elsewhere/art/hero.png"),
        ("../elsewhere", "art", "../elsewhere/hero.png"),
        ("../hero.png", "art/hero.png", "../hero.png"),
        ("original.png", "art/hero.png", "original.png"),
    ] {
        let project = Project::new();
        link(&project, target, path);
        let mut game = Game::new(project.root());
        for frames in ["bb", "ww"] {
            project.save(real, png(frames));
            assert_eq!(game.until_shown("game:hero", frames), ["game:hero"], "{path}");
        }
    }
}

#[test]
fn polling_needs_no_word_from_the_system() {
    let project = Project::new();
    // Two saves may otherwise fall within one tick of the file system's clock.
    let image = fs::File::options().write(true).open(project.path("art/hero.png")).unwrap();
    image.set_modified(std::time::UNIX_EPOCH).unwrap();
    let mut game = Game::with(project.root(), WatchOptions::new().poll(Duration::from_millis(20)));
    project.save("art/hero.png", png("bb"));
    assert_eq!(game.until_shown("game:hero", "bb"), ["game:hero"]);
}
