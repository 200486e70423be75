//! Follows `docs/guide` in an empty folder, and so also tests the game that `sprigg new` makes.
#![cfg(test)]

mod level;
mod page;
mod screen;
mod web;

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, thread};

use sprigg::source::Limits;

use self::level::{Result, ids};
use self::page::Step;
use self::screen::{Rgb, Running, Screen};

const SPRIGG: &str = env!("CARGO_BIN_EXE_sprigg");
const SAND: Rgb = [0xf7, 0xe0, 0xa6];
const SUMMER: Rgb = [0x7f, 0xb8, 0x5a];
const AUTUMN: Rgb = [0xd9, 0xa2, 0x4a];
const RIM: Rgb = [40, 250, 240];
const GARDENER: &str = "graphics/sprites/gardener.png";
const FOX: &str = "art/fox.png";

/// What comes of each window that is opened, and of each save while one is open.
const SIGHTS: [Sight; 9] = [
    Sight::Game { hero: GARDENER, color: SAND, says: "" },
    Sight::Game { hero: FOX, color: SAND, says: "" },
    Sight::Viewer,
    Sight::Game { hero: FOX, color: SUMMER, says: "" },
    Sight::Game { hero: FOX, color: AUTUMN, says: "game:glade" },
    Sight::Game { hero: FOX, color: AUTUMN, says: "glade.tmx:2:" },
    Sight::Game { hero: FOX, color: AUTUMN, says: "glade" },
    Sight::Game { hero: FOX, color: RIM, says: "" },
    Sight::Game { hero: FOX, color: AUTUMN, says: "" },
];

#[derive(Clone, Copy, Debug)]
enum Sight {
    Game { hero: &'static str, color: Rgb, says: &'static str },
    Viewer,
}

/// Takes every step that needs no compiler or window, and leaves the others to `show`.
fn follow(empty: &Path, mut show: impl FnMut(&Path, &Step)) -> PathBuf {
    let mut here = empty.to_owned();
    for step in page::steps() {
        match &step {
            Step::Command(line) => match line.split(' ').collect::<Vec<_>>()[..] {
                ["cd", folder] => here.push(folder),
                ["cargo", "run", ..] | ["sprigg", "view"] | ["trunk" | "zip", ..] => {}
                ["sprigg", ref arguments @ ..] => {
                    let said = succeed(Command::new(SPRIGG).args(arguments).current_dir(&here));
                    assert_eq!(said, "", "{line}");
                }
                _ => panic!("cannot follow `{line}`"),
            },
            Step::Edit { file, old, new } => {
                let text = fs::read_to_string(here.join(file)).unwrap();
                assert_eq!(text.matches(old).count(), 1, "{file}: {old}");
                fs::write(here.join(file), text.replace(old, new)).unwrap();
            }
            Step::Write { file, text } => fs::write(here.join(file), text).unwrap(),
            Step::Excerpt { file, text } => {
                let bare = |text: &str| text.split_whitespace().collect::<String>();
                let code = bare(&fs::read_to_string(here.join(file)).unwrap());
                assert!(text.split("// ...").all(|part| code.contains(&bare(part))), "{file} lacks\n{text}");
            }
        }
        show(&here, &step);
    }
    here
}

/// Gives what it wrote to standard error.
fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let [out, err] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "{command:?}\n{out}{err}");
    err.into()
}

/// Kept between runs, since the libraries are most of the work.
fn target() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("guide")
}

fn cargo(game: &Path, arguments: &str) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(arguments.split_whitespace()).current_dir(game);
    cargo.env("CARGO_TARGET_DIR", target()).env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0");
    cargo
}

/// The opaque colours that are in every frame of a strip.
fn colors_of(strip: &Path) -> BTreeSet<Rgb> {
    let image = sprigg::import::decode_image("a.png", &fs::read(strip).unwrap(), &Limits::default()).unwrap();
    let mut frames = [const { BTreeSet::new() }; 6];
    for (place, color) in image.pixels().enumerate().filter(|(_, color)| color.a == 255) {
        frames[place / 18 % 6].insert([color.r, color.g, color.b]);
    }
    frames.into_iter().reduce(|common, frame| &common & &frame).unwrap()
}

/// Opens the guide's windows, and looks at them.
struct Reader {
    window: Option<Running>,
    screen: Screen,
    log: PathBuf,
    heard: usize,
    seen: usize,
}

impl Reader {
    fn after(&mut self, game: &Path, step: &Step) {
        match step {
            Step::Command(line) if line == "sprigg view" => {
                self.open(Command::new(SPRIGG).arg("view").current_dir(game));
                self.look(game);
            }
            Step::Command(line) if line.starts_with("cargo run") => {
                self.play(game, &line.replace("cargo run", "build"));
            }
            Step::Edit { file, .. } if file.starts_with("graphics/") => self.look(game),
            _ => {}
        }
    }

    fn play(&mut self, game: &Path, build: &str) {
        self.window = None;
        let said = succeed(&mut cargo(game, build));
        assert!(!said.contains("warning"), "{said}");
        let is_release = build.ends_with("--release");
        let program = target().join(if is_release { "release" } else { "debug" }).join("my-game");
        // A shipped game must do without its tree.
        let (tree, away) = (game.join("graphics"), game.join(if is_release { "away" } else { "graphics" }));
        fs::rename(&tree, &away).unwrap();
        self.open(Command::new(program).current_dir(env::temp_dir()));
        self.look(game);
        fs::rename(&away, &tree).unwrap();
    }

    fn open(&mut self, program: &mut Command) {
        self.window = None;
        wait("an empty screen", || self.screen.colors().len() == 1);
        self.window = Some(self.screen.open(program.stderr(File::create(&self.log).unwrap())));
        self.heard = 0;
    }

    fn look(&mut self, game: &Path) {
        let (sight, mut log) = (SIGHTS[self.seen], String::new());
        wait(&format!("{sight:?}"), || {
            log = fs::read_to_string(&self.log).unwrap();
            assert!(self.window.as_mut().unwrap().0.try_wait().unwrap().is_none(), "it ended:\n{log}");
            let colors = self.screen.colors();
            let Sight::Game { hero, color, says } = sight else { return colors.len() > 16 };
            colors.is_superset(&colors_of(&game.join(hero)))
                && colors.contains(&color)
                && log[self.heard..].contains(says)
        });
        (self.seen, self.heard) = (self.seen + 1, log.len());
    }
}

fn wait(what: &str, mut has_come: impl FnMut() -> bool) {
    let start = Instant::now();
    while !has_come() {
        assert!(start.elapsed() < Duration::from_mins(1), "never saw {what}");
        thread::sleep(Duration::from_millis(200));
    }
}

#[test]
fn the_commands_work_and_the_code_shown_is_the_games() {
    let empty = tempfile::tempdir().unwrap();
    let game = follow(empty.path(), |_, _| {});
    assert!(game.join("walk.gif").is_file() && game.join("graphics.sprigg").is_file());
}

#[test]
#[ignore = "builds the game from nothing, which takes minutes, and needs Xvfb"]
fn the_game_builds_and_shows_each_step() {
    let empty = tempfile::tempdir().unwrap();
    let log = empty.path().join("log");
    let mut reader = Reader { window: None, screen: Screen::new(), log, heard: 0, seen: 0 };
    let game = follow(empty.path(), |game, step| reader.after(game, step));
    assert_eq!(reader.seen, SIGHTS.len());
    drop(reader);
    succeed(&mut cargo(&game, "fmt --check"));
    succeed(&mut cargo(&game, "clippy -- -D warnings -D clippy::pedantic"));

    for (file, old, new, cause) in [
        ("src/hero.rs", "clip::WALK", "clip::WAKL", "cannot find value `WAKL`"),
        ("graphics/sprites/sprites.json", "\"rows\"", "\"row\"", "did you mean `rows`?"),
    ] {
        let text = fs::read_to_string(game.join(file)).unwrap();
        fs::write(game.join(file), text.replace(old, new)).unwrap();
        let output = cargo(&game, "build").output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && said.contains(cause), "{said}");
    }
}
