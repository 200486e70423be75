//! What every command owes its user: no lost file, no noise in a pipe, and signs of life on a terminal.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::{contents, run, sprigg};

const FOX: &str = "art/fox.png --grid 18x24";
const TILES: &str = "autotile --asset game:ground --rule ground --terrain field.csv";

/// Each way to write a file, and one of the files that it writes.
fn writers() -> [(String, &'static str); 11] {
    [
        ("demo --backend soft --out a.png".into(), "a.png"),
        (format!("frames {FOX} --out ."), "0005.png"),
        (format!("preview {FOX} --out a.png"), "a.png"),
        (format!("preview {FOX} --out a.gif"), "a.gif"),
        (format!("preview {FOX} --out a.apng"), "a.apng"),
        (format!("{TILES} --backend soft --out a.png"), "a.png"),
        ("render graphics --backend soft --out a.png".into(), "a.png"),
        ("text Hi --backend soft --out a.png".into(), "a.png"),
        ("pack art --out a.json".into(), "a.json"),
        ("bake --out a.bin".into(), "a.bin"),
        ("ids --out a.rs".into(), "a.rs"),
    ]
}

/// A new game, with a tileset of its own and a terrain for that.
fn game() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for arguments in ["new .", "import graphics/maps/ground.tsx --namespace game"] {
        run(&mut sprigg(folder.path(), arguments), 0);
    }
    fs::write(folder.path().join("field.csv"), "1,1\n1,2\n").unwrap();
    folder
}

#[test]
fn only_an_earlier_output_or_an_empty_file_is_replaced_unasked() {
    let game = game();
    let (here, drawing) = (game.path(), fs::read(game.path().join("art/fox.png")).unwrap());
    for (arguments, name) in writers() {
        let file = here.join(name);
        fs::write(&file, &drawing).unwrap();
        let before = contents(here);
        let (_, error) = run(&mut sprigg(here, &arguments), 1);
        assert!(error.contains(name) && error.contains("`--force`"), "{arguments}: {error}");
        assert!(contents(here) == before, "{arguments}");

        run(&mut sprigg(here, &format!("{arguments} --force")), 0);
        let written = fs::read(&file).unwrap();
        assert!(written != drawing, "{arguments}");
        run(&mut sprigg(here, &arguments), 0);
        // The atlas's JSON must vouch for its page too.
        let again = if name == "a.json" { format!("{arguments} --force") } else { arguments.clone() };
        fs::write(&file, "").unwrap();
        run(&mut sprigg(here, &again), 0);
        assert!(fs::read(&file).unwrap() == written, "{arguments}");
    }
}

#[test]
fn a_frame_that_was_painted_on_is_no_longer_an_earlier_output() {
    let game = game();
    let frames = || sprigg(game.path(), &format!("frames {FOX} --out out"));
    run(&mut frames(), 0);
    // As an editor would save it that keeps comments: other pixels before the same ending.
    let [first, last] = ["out/0000.png", "out/0002.png"].map(|it| fs::read(game.path().join(it)).unwrap());
    let painted = [&last[..last.len() - 48], &first[first.len() - 48..]].concat();
    fs::write(game.path().join("out/0000.png"), painted).unwrap();
    assert_eq!(
        crate::picture(&game.path().join("out/0000.png")),
        crate::picture(&game.path().join("out/0002.png"))
    );
    assert!(run(&mut frames(), 1).1.contains("0000.png"));
}

#[test]
fn an_input_is_not_replaced_even_by_force() {
    let game = game();
    let here = game.path();
    fs::copy(Path::new(crate::REPOSITORY).join("crates/text/fonts/DejaVuSans.ttf"), here.join("sans.ttf"))
        .unwrap();
    run(&mut sprigg(here, "import sans.ttf --namespace game"), 0);
    let before = contents(here);
    for arguments in [
        &format!("{TILES} --out field.csv"),
        &format!("{TILES} --out graphics/maps/ground.png"),
        &format!("preview {FOX} --out art/fox.png"),
        "render graphics --out graphics/maps/meadow.tmx",
        "render graphics/maps/meadow.tmx --out graphics/maps/meadow.tmx",
        "text Hi --asset game:sans --out graphics/game/sans.ttf",
        "view --out graphics/maps/ground.png",
        "view --out graphics/sprigg-imports.json",
        "view graphics/sprigg-imports.json --out graphics/maps/ground.png",
        "view graphics/sprites/sprites.json --out graphics/maps/ground.png",
        "view graphics/maps/meadow.tmx --out graphics/maps/ground.png",
        "pack art --out art/fox.json",
        "bake --out graphics/sprigg-imports.json",
        "ids --out graphics/sprites/sprites.json",
    ] {
        let (_, error) = run(&mut sprigg(here, &format!("{arguments} --force")), 1);
        assert!(error.contains("is an input"), "{arguments}: {error}");
    }
    assert!(contents(here) == before);
}

#[test]
fn an_output_that_became_a_source_is_not_replaced_unasked() {
    let game = game();
    let here = game.path();
    for arguments in [
        &format!("frames {FOX} --out copied"),
        "import copied/0000.png --namespace game --name run --sequence",
        &format!("frames {FOX} --out graphics/lying"),
        "import graphics/lying/0000.png --namespace game --name lying --sequence",
        "pack art --out graphics/atlas.json",
        "import graphics/atlas.json --namespace game",
    ] {
        run(&mut sprigg(here, arguments), 0);
    }
    let before = contents(here);
    for arguments in [
        "frames art/fox.png --out graphics/game/run",
        "frames art/fox.png --out graphics/lying",
        "preview art/fox.png --out graphics/lying/0003.png",
        "pack copied --out graphics/atlas.json",
    ] {
        let (_, error) = run(&mut sprigg(here, arguments), 1);
        assert!(error.contains("a graphics tree holds it"), "{arguments}: {error}");
    }
    run(&mut sprigg(&here.join("graphics/lying"), "frames ../../art/fox.png --out ."), 1);
    assert!(contents(here) == before);
    run(&mut sprigg(here, "frames art/fox.png --out graphics/lying --force"), 0);

    // A folder's name alone makes no tree.
    for _ in 0..2 {
        run(&mut sprigg(here, "frames art/fox.png --out other/graphics/fox"), 0);
    }
}

#[test]
fn a_page_that_was_painted_on_is_neither_replaced_nor_removed() {
    let game = game();
    let (here, painted) = (game.path(), fs::read(game.path().join("art/fox.png")).unwrap());
    let small = format!("pack {FOX} --page-size 26 --out a.json");
    run(&mut sprigg(here, &small), 0);
    assert!(here.join("a-2.png").exists());
    fs::write(here.join("a-1.png"), &painted).unwrap();
    assert!(run(&mut sprigg(here, &small), 1).1.contains("`a-1.png`"));
    assert!(run(&mut sprigg(here, &format!("pack {FOX} --out a.json")), 0).1.contains("`a-1.png`"));
    assert!(fs::read(here.join("a-1.png")).unwrap() == painted && here.join("a-1.json").exists());
    assert!(!here.join("a-2.png").exists() && !here.join("a-2.json").exists());
}

#[test]
fn a_command_run_inside_a_tree_takes_that_tree() {
    let game = game();
    let (tree, inside) = (game.path().join("graphics"), game.path().join("graphics/maps"));
    run(&mut sprigg(&tree, "import ../art/fox.png --namespace game"), 0);
    run(&mut sprigg(&inside, "import ../../art/fox.png --namespace game --name vixen"), 0);
    assert!(tree.join("game/fox.png").exists() && tree.join("game/vixen.png").exists());
    assert!(!tree.join("graphics").exists() && !inside.join("graphics").exists());
    assert!(run(&mut sprigg(&inside, "ids"), 0).0.contains("game:vixen"));
    for arguments in ["validate", "bake --out ../../a.sprigg", &TILES.replace("field", "../../field")] {
        run(&mut sprigg(&inside, arguments), 0);
    }
    assert!(run(&mut sprigg(&inside, "text Hi --asset game:vixen"), 1).1.contains("game:vixen"));
}

#[test]
fn a_png_is_not_given_the_name_of_another_format() {
    let folder = tempfile::tempdir().unwrap();
    for command in ["view", "demo", "render graphics", "text Hi", TILES] {
        for name in ["x.gif", "y.JPG"] {
            let (_, error) = run(&mut sprigg(folder.path(), &format!("{command} --out {name}")), 2);
            assert!(error.contains("end the name in .png"), "{command}: {error}");
        }
    }
}

#[test]
fn an_import_says_what_would_be_lost() {
    let game = game();
    let here = game.path();
    let (_, note) = run(&mut sprigg(here, "import art/fox.png --namespace game"), 0);
    assert!(note.lines().count() == 1 && note.contains("`--grid 18x24`"), "{note}");
    fs::copy(here.join("graphics/maps/ground.png"), here.join("graphics/game/fox.png")).unwrap();
    let (_, error) = run(&mut sprigg(here, &format!("import {FOX} --namespace game")), 1);
    assert!(error.contains("lose any edits") && error.contains("sprigg-imports.json"), "{error}");

    for (number, name) in ["лиса.png", "лиса_run.png"].into_iter().enumerate() {
        fs::copy(here.join("art/fox.png"), here.join(name)).unwrap();
        let import = format!("import {name} --namespace game");
        assert!(run(&mut sprigg(here, &import), 0).1.contains("`--name`"), "{name}");
        assert_eq!(run(&mut sprigg(here, &format!("{import} --name fox{number} --grid 18x24")), 0).1, "");
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let game = game();
    let mut all = writers().map(|(arguments, _)| format!("{arguments} --force")).to_vec();
    let import = format!("import {FOX} --namespace game");
    let others = [TILES, &import, "new other", "ids", "text Hi", "completions bash", "--help", "help ids"];
    all.extend(others.map(String::from));
    for command in ["validate", "inspect graphics"] {
        all.extend([command.into(), format!("{command} --json")]);
    }
    all.extend(cfg!(unix).then(|| "text Hi --backend soft --out /dev/stdout".into()));
    for arguments in all {
        let (_, closed) = std::io::pipe().unwrap();
        let (_, said) = run(sprigg(game.path(), &arguments).stdout(closed), 0);
        assert!(said.lines().all(|line| line.starts_with("note: a GIF")), "{arguments}: {said}");
    }
    let (_, closed) = std::io::pipe().unwrap();
    run(sprigg(game.path(), "validate nowhere").stderr(closed), 1);
}

#[test]
fn each_shell_is_told_of_every_command() {
    let here = Path::new(".");
    let (help, _) = run(&mut sprigg(here, "--help"), 0);
    let rows =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<_> = rows.filter_map(|row| row.split_whitespace().next()).collect();
    assert!(commands.contains(&"bake"), "{help}");
    for shell in ["bash", "elvish", "fish", "PowerShell", "zsh"] {
        let (script, _) = run(&mut sprigg(here, &format!("completions {shell}")), 0);
        assert!(commands.iter().chain(&["page-size"]).all(|word| script.contains(word)), "{shell}");
    }
}

#[cfg(target_os = "linux")]
mod on_linux {
    use std::io::Read;
    use std::process::{Command, Stdio};

    use super::*;
    use crate::{program, shell};

    /// A line of shell, in which `$SPRIGG` is the command, with a terminal for its output.
    fn on_terminal(folder: &Path, line: &str) -> Option<Command> {
        if Command::new("script").arg("--version").output().is_err() {
            sprigg_testing::skip("there is no `script` to make a terminal with");
            return None;
        }
        let mut script = program("script", folder);
        script.args(["--quiet", "--command", line, "/dev/null"]).stdin(Stdio::null());
        script.envs([("SPRIGG", env!("CARGO_BIN_EXE_sprigg")), ("TERM", "xterm"), ("SHELL", "/bin/sh")]);
        Some(script)
    }

    #[test]
    fn bash_completes_a_command_and_an_option() {
        let ask = r#"source <("$0" completions bash)
            for line in "sprigg val" "sprigg bake --sil"; do
                COMP_WORDS=($line) && COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                _sprigg sprigg "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}" && echo "${COMPREPLY[@]}"
            done"#;
        let (out, _) =
            run(program("bash", Path::new(".")).args(["-c", ask, env!("CARGO_BIN_EXE_sprigg")]), 0);
        assert_eq!(out, "validate\n--silhouettes\n");
    }

    #[test]
    fn colour_is_for_a_terminal_that_wants_it() {
        // The help, bad usage, a diagnostic and a plain error.
        for arguments in ["--help", "paint", "validate nowhere", "new . --path nowhere"] {
            for (before, after, is_coloured) in [
                ("", "", true),
                ("NO_COLOR=1", "", false),
                ("TERM=dumb", "", false),
                ("", "2>&1 | cat", false),
                ("CLICOLOR_FORCE=1", "2>&1 | cat", true),
                // Build services show colour in their logs, though they call their terminals dumb.
                ("CI=true TERM=dumb", "", true),
                ("CI=true NO_COLOR=1", "", false),
                ("CI=true", "2>&1 | cat", false),
            ] {
                let line = format!("{before} \"$SPRIGG\" {arguments} {after}");
                let Some(mut command) = on_terminal(Path::new("."), &line) else { return };
                let shown = command.output().unwrap().stdout;
                assert!(!shown.is_empty() && shown.contains(&0x1b) == is_coloured, "{line}");
            }
        }
    }

    #[test]
    fn long_work_shows_on_a_terminal_and_is_wiped_away() {
        let folder = tempfile::tempdir().unwrap();
        // The work lasts until this test reads the picture, or `timeout` gives up.
        let line = "mkfifo a.png && timeout --foreground 60 \"$SPRIGG\" text Hi --backend soft --out a.png";
        let Some(mut command) = on_terminal(folder.path(), line) else { return };
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let (mut terminal, mut shown) = (child.stdout.take().unwrap(), Vec::new());
        while !shown.ends_with(b"writing the picture") {
            let mut byte = [0];
            terminal.read_exact(&mut byte).expect("no progress was shown");
            shown.extend(byte);
        }
        assert!(fs::read(folder.path().join("a.png")).unwrap().starts_with(b"\x89PNG"));
        terminal.read_to_end(&mut shown).unwrap();
        child.wait().unwrap();
        let erase_line = b"\r\x1b[2K";
        assert!(shown.ends_with(erase_line) && !shown.contains(&b'\n'), "{}", shown.escape_ascii());
    }

    #[test]
    fn long_work_says_nothing_to_a_pipe() {
        let folder = tempfile::tempdir().unwrap();
        let line =
            "mkfifo a.png; (sleep 1; cat a.png >/dev/null) & \"$0\" text Hi --backend soft --out a.png";
        assert_eq!(run(&mut shell(folder.path(), line), 0), (String::new(), String::new()));
    }
}
