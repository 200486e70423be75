//! The guide's last steps, which need the web's tools.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::page::Step;
use crate::{follow, succeed};

const MOST_GZIPPED: usize = 500 * 1024;

#[test]
#[ignore = "builds the game from nothing, which takes minutes, and needs Trunk"]
fn the_web_build_is_small_and_makes_a_zip() {
    let Some(path) = std::env::var_os("SPRIGG_WEB_PATH") else {
        return sprigg_testing::skip("it is run by `cargo xtask web --guide`");
    };
    // It is left there, to be played.
    let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join("guide-web");
    let (empty, target) = (kept.join("project"), kept.join("target"));
    _ = fs::remove_dir_all(&empty);
    fs::create_dir_all(&empty).unwrap();
    let shell = |game: &Path, line: &str| {
        let mut shell = Command::new("sh");
        shell.args(["-c", line]).current_dir(game).env("PATH", &path).env("CARGO_TARGET_DIR", &target);
        shell.env_remove("CARGO").env_remove("LD_LIBRARY_PATH").env_remove("NO_COLOR");
        shell.env("TRUNK_SKIP_VERSION_CHECK", "true");
        shell
    };
    // The art is inside, so it is counted too.
    let gzipped = |game: &Path, name: &str| {
        let size = shell(game, "gzip --stdout dist/*.wasm dist/*.js").output().unwrap().stdout.len();
        println!("the wasm and script of {name} take {} KiB gzipped", size.div_ceil(1024));
        size
    };
    let mut new_size = 0;
    let game = follow(&empty, |game, step| match step {
        Step::Command(line) if line.starts_with("cd ") => {
            succeed(&mut shell(game, "trunk build --release"));
            new_size = gzipped(game, "a new game");
        }
        Step::Command(line) if line.starts_with("trunk build") || line.starts_with("zip") => {
            let said = succeed(&mut shell(game, line));
            assert!(!said.contains("warning"), "{said}");
        }
        _ => {}
    });

    let page = fs::read_to_string(game.join("dist/index.html")).unwrap();
    assert!(page.contains("'./my-game") && !page.contains("\"/my-game"), "{page}");
    let zip = fs::read(game.join("my-game.zip")).unwrap();
    let has = |name: &str| zip.windows(name.len()).any(|it| it == name.as_bytes());
    assert!(has("index.html") && has("_bg.wasm") && !has("dist/"));
    gzipped(&game, "the guide's game, with its looks,");
    assert!((1..=MOST_GZIPPED).contains(&new_size));
}
