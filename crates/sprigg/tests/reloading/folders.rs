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

    patiently(|| fs::remove_dir_all(project.root()));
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
    let mut game = Game::reaching_out(&project, "level");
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
        let mut game = Game::reaching_out(&project, "");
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
    drop(image);
    let mut game = Game::with(project.root(), WatchOptions::new().poll(Duration::from_millis(20)));
    project.save("art/hero.png", png("bb"));
    assert_eq!(game.until_shown("game:hero", "bb"), ["game:hero"]);
}

/// Puts a tree whose hero has these frames at a path beside the project's root.
fn plant(project: &Project, path: &str, frames: &str) {
    project.fill();
    project.save("art/hero.png", png(frames));
    fs::create_dir_all(project.path(path).parent().unwrap()).unwrap();
    project.rename("../graphics", path);
}

/// What a game may watch of a tree, and the hero's id in it.
const SUBJECTS: [(&str, &str); 2] = [("", "game:hero"), ("/art/hero.png", "hero.png")];

fn until_first_frame(game: &mut Game<Box<SoftBackend>>, id: &str, letter: &str) {
    game.until(|game| {
        let prepared = game.watcher.prepared();
        let asset = prepared.asset(id).unwrap();
        let picture = prepared.sheet(id).unwrap().picture(FrameIndex(0)).unwrap();
        !game.is_broken()
            && letters(&picture.extract(prepared.pages(asset).next().unwrap())).starts_with(letter)
    });
}

#[test]
fn the_path_is_followed_when_a_folder_above_the_root_is_replaced() {
    for (subject, id) in SUBJECTS {
        let project = Project::empty();
        plant(&project, "../v/deep/graphics", "rr");
        let mut game = Game::new(project.path(&format!("../v/deep/graphics{subject}")));
        for (old, frames) in [("../old", "bb"), ("../older", "gg")] {
            plant(&project, "../new/deep/graphics", frames);
            project.rename("../v", old);
            project.rename("../new", "../v");
            until_first_frame(&mut game, id, &frames[..1]);
            project.save("../v/deep/graphics/art/hero.png", png("ww"));
            until_first_frame(&mut game, id, "w");
        }
        project.rename("../v", "../away");
        game.until_error("does not exist");
        plant(&project, "../v/deep/graphics", "rr");
        until_first_frame(&mut game, id, "r");
    }
}

#[cfg(unix)]
fn point(project: &Project, link: &str, target: &str) {
    std::os::unix::fs::symlink(project.path(target), project.path("../link")).unwrap();
    project.rename("../link", link);
}

#[cfg(unix)]
#[test]
fn the_path_is_followed_when_a_link_to_the_root_or_above_it_is_changed() {
    for (subject, id) in SUBJECTS {
        for (link, target, rest) in [("../graphics", "/graphics", ""), ("../current", "", "/graphics")] {
            let project = Project::empty();
            plant(&project, "../one/graphics", "rr");
            plant(&project, "../two/graphics", "bb");
            point(&project, link, &format!("../one{target}"));
            let mut game = Game::new(project.path(&format!("{link}{rest}{subject}")));
            for (version, first, saved) in [("two", "b", "gg"), ("one", "r", "ww")] {
                point(&project, link, &format!("../{version}{target}"));
                until_first_frame(&mut game, id, first);
                project.save(&format!("../{version}/graphics/art/hero.png"), png(saved));
                until_first_frame(&mut game, id, &saved[..1]);
            }
        }
    }
}

#[cfg(unix)]
#[test]
fn a_link_in_the_tree_is_followed_when_the_way_to_its_target_changes() {
    for path in ["art", "art/hero.png"] {
        let project = Project::empty();
        plant(&project, "../one", "rr");
        plant(&project, "../two", "bb");
        project.fill();
        project.rename(path, "../away");
        point(&project, "../current", "../one");
        point(&project, path, &format!("../current/{path}"));
        let mut game = Game::reaching_out(&project, "");
        point(&project, "../current", "../two");
        game.until_shown("game:hero", "bb");
        project.save("../two/art/hero.png", png("gg"));
        game.until_shown("game:hero", "gg");
    }
}
