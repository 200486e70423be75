//! Files that lie in a tree and are no part of it.

use std::fs;
use std::io::Write;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use crate::rig::*;

const LITTER: [&str; 8] = [
    "art/._hero.png",
    "._cast.json",
    ".#cast.json",
    "art/.~hero.png",
    "__MACOSX/art/hero.png",
    "art/.AppleDouble/hero.png",
    "art/@eaDir/hero.png/thumbnail.png",
    ".Trash-1000/files/graphics-manifests.json",
];

fn drop_litter(project: &Project) {
    for path in LITTER {
        project.save(path, b"\0\x05\x16\x07junk");
    }
}

#[test]
fn a_load_passes_over_litter_but_not_over_other_hidden_files() {
    let project = Project::new();
    drop_litter(&project);
    project.save("art/.dot.png", png("r"));
    let prepared = Loader::new(sprigg::source::Directory::new(project.root())).prepare().unwrap();
    let files: Vec<_> = prepared.files().map(|file| file.path().to_owned()).collect();
    assert_eq!(
        files,
        ["art/.dot.png", "art/bat.png", "art/hero.png", "cast.json", "graphics-manifests.json"]
    );
    assert!(prepared.warnings().is_empty());
}

#[test]
fn litter_that_comes_with_a_save_is_no_part_of_its_reload() {
    let project = Project::new();
    let mut game = Game::new(project.root());
    drop_litter(&project);
    project.save("art/hero.png", png("bb"));
    let reload = game.next();
    assert_eq!(reload.files(), ["art/hero.png"]);
    assert!(reload.diagnostics().is_empty(), "{reload}");
    assert_eq!(game.frames("game:hero"), "bb");
}

#[test]
fn a_save_does_not_wait_for_a_file_that_is_never_left_alone() {
    let project = Project::new();
    let mut log = fs::File::create(project.path("log.txt")).unwrap();
    let mut game = Game::with(project.root(), WatchOptions::new().settle(Duration::from_millis(200)));
    let (_writing, stop) = mpsc::channel::<()>();
    log.write_all(b".").unwrap();
    std::thread::spawn(move || {
        while stop.recv_timeout(Duration::from_millis(5)) == Err(RecvTimeoutError::Timeout) {
            log.write_all(b".").unwrap();
        }
    });
    // The log is reported now and then, and that may fall together with a save.
    let came_alone = ["bb", "ww"].repeat(4).into_iter().any(|frames| {
        project.save("art/hero.png", png(frames));
        let reload = std::iter::repeat_with(|| game.next()).find(|it| it.has_changed("game:hero")).unwrap();
        assert_eq!(game.frames("game:hero"), frames);
        reload.files() == ["art/hero.png"]
    });
    assert!(came_alone);
    assert_eq!(game.next().files(), ["log.txt"]);
}
