//! Runs the `sprigg` binary as a script would.
#![cfg(test)]

mod atlases;
mod autotile;
mod bake;
mod baked;
mod demo;
mod directional;
mod fonts;
mod ids;
mod import;
mod inspect;
mod ldtk;
mod manners;
mod new;
mod options;
mod pack;
mod pack_round_trip;
mod preview;
mod reading;
mod render;
mod shaders;
mod sheets;
mod text;
mod tiled;
mod tree;
mod validate;
mod view;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use sprigg::pixels::Image;
use sprigg::source::Limits;

/// A program, run in `folder` with no display and none of the settings that decide on colour.
fn program(name: &str, folder: &Path) -> Command {
    let mut command = Command::new(name);
    command.current_dir(folder);
    let displays = ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"];
    for name in displays.into_iter().chain(["CI", "CLICOLOR", "CLICOLOR_FORCE", "NO_COLOR", "TERM"]) {
        command.env_remove(name);
    }
    command
}

fn sprigg(folder: &Path, arguments: &str) -> Command {
    let mut command = program(env!("CARGO_BIN_EXE_sprigg"), folder);
    command.args(arguments.split_whitespace());
    command
}

/// A line of shell, in which `$0` is the command.
#[cfg(unix)]
fn shell(folder: &Path, line: &str) -> Command {
    let mut shell = program("sh", folder);
    shell.args(["-c", line, env!("CARGO_BIN_EXE_sprigg")]);
    shell
}

/// Runs a command that should exit with `status`, and gives its standard output and standard error.
#[track_caller]
fn run(command: &mut Command, status: i32) -> (String, String) {
    let output = sprigg_testing::output(command);
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.status.code(), Some(status), "{command:?}\n{err}");
    assert!(!err.contains('\x1b'), "an escape reached a pipe: {err:?}");
    (out, err)
}

/// The folder that holds the island's tree.
const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// One of the folders of small files that once went wrong.
fn fault(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/faults").join(name)
}

/// A new folder with `file` imported as `g:it`, and baked to `it.sprigg`.
#[track_caller]
fn baked_alone(file: &Path) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    run(sprigg(folder.path(), "import --namespace g --name it").arg(file), 0);
    run(&mut sprigg(folder.path(), "bake --out it.sprigg"), 0);
    folder
}

fn has_gl() -> bool {
    sprigg_testing::gl(sprigg::window::Headless::new()).is_some()
}

fn picture(path: &Path) -> Image {
    let mut limits = Limits::default();
    limits.image_side = u64::MAX;
    sprigg::import::decode_image("picture.png", &fs::read(path).unwrap(), &limits).unwrap()
}

/// Every file in a folder or below it, by its path from there.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let (mut files, mut folders) = (BTreeMap::new(), vec![folder.to_owned()]);
    while let Some(next) = folders.pop() {
        for path in fs::read_dir(next).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else {
                files.insert(path.strip_prefix(folder).unwrap().into(), fs::read(&path).unwrap());
            }
        }
    }
    files
}

#[test]
fn bad_usage_exits_with_2() {
    for arguments in ["", "paint", "autotile", "demo --time soon", "demo --backend vulkan"] {
        let (out, err) = run(&mut sprigg(Path::new("."), arguments), 2);
        assert!(out.is_empty() && err.contains("--help"), "{err}");
    }
}
