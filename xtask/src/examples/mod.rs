//! Builds every example and runs it to its end, as a user would, checking what it shows.

mod screen;

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use image::RgbImage;

use self::screen::Screen;
use crate::bench::setup::target_directory;
use crate::checks::{cargo, members, run};

/// What an example does when it works.
#[derive(Clone, Copy)]
enum Shows {
    /// Opens a window with a moving picture, and ends when that is closed.
    Window,
    /// Writes a PNG to the path that it is given.
    Picture,
    /// Given these arguments, prints something that holds this text.
    Text(&'static [&'static str], &'static str),
}

/// The examples that are packages of their own, and their folders.
const PACKAGES: [(&str, &str); 3] =
    [("inside-macroquad", "macroquad"), ("macroquad-device", "device"), ("gamepad", "gamepad")];

const EXAMPLES: [(&str, Shows); 28] = [
    ("walk", Shows::Window),
    ("cove", Shows::Window),
    ("dig", Shows::Window),
    ("dialogue", Shows::Window),
    ("night", Shows::Window),
    ("aseprite", Shows::Window),
    ("custom_format", Shows::Window),
    ("custom_material", Shows::Window),
    ("directional", Shows::Window),
    ("looks", Shows::Window),
    ("text", Shows::Window),
    ("inside_glow", Shows::Picture),
    ("inside_wgpu", Shows::Picture),
    ("bench_scene", Shows::Text(&["wgpu-retained", "100", "3"], "uploaded=0 calls=1")),
    ("bench_scene", Shows::Text(&["immediate", "100", "3"], "sprigg/immediate")),
    ("bench_scene", Shows::Text(&["lights", "200", "3"], "sprigg/lights")),
    ("bench_scene", Shows::Text(&["bouncing", "100", "3"], "sprigg/bouncing")),
    ("animation_alone", Shows::Text(&[], "....ooOOoo....ooOOoo")),
    ("autotile_alone", Shows::Text(&[], "│  ·  ╶──┼──╴ │")),
    ("gl_alone", Shows::Picture),
    ("grid_alone", Shows::Text(&[], "2 rows of 4 frames")),
    ("manifest_alone", Shows::Text(&[], "walk facing east lasts 600ms")),
    ("material_alone", Shows::Text(&[], "uniform vec3 color;")),
    ("text_alone", Shows::Text(&[], "█")),
    (PACKAGES[0].0, Shows::Window),
    (PACKAGES[1].0, Shows::Window),
    (PACKAGES[1].0, Shows::Text(&["check"], " left out, 0 failed")),
    (PACKAGES[2].0, Shows::Window),
];

/// A background, or one flat shape on it, has fewer.
const FEWEST_COLORS: usize = 6;
/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_mins(2);

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The examples to run [default: all]
    #[arg(value_parser = EXAMPLES.map(|(name, _)| name))]
    names: Vec<String>,
}

pub(crate) fn check(root: &Path, options: &Options) -> anyhow::Result<()> {
    let is_wanted = |name: &str| options.names.is_empty() || options.names.iter().any(|it| it == name);
    let target = target_directory(root)?;
    let (results, outside) = (target.join("example-results"), target.join("example-packages"));
    fs::create_dir_all(&results)?;

    check_list(root)?;
    run(&mut cargo(root, "build --locked --workspace --all-features --examples"))?;
    for (_, folder) in PACKAGES.into_iter().filter(|(name, _)| is_wanted(name)) {
        for task in ["fmt --check", "clippy --locked -- -D warnings", "build --locked"] {
            run(cargo(&root.join("examples").join(folder), task).env("CARGO_TARGET_DIR", &outside))?;
        }
    }

    let (screen, mut failed) = (Screen::open()?, Vec::new());
    for (name, shows) in EXAMPLES.into_iter().filter(|(name, _)| is_wanted(name)) {
        let folder = if PACKAGES.iter().any(|it| it.0 == name) {
            outside.join("debug")
        } else {
            target.join("debug/examples")
        };
        let mut command = Command::new(folder.join(name));
        command.current_dir(root).env("DISPLAY", screen.name()).env_remove("WAYLAND_DISPLAY");
        let stem = results.join(name);
        match try_out(&mut command, shows, &screen, &stem) {
            Ok(()) => eprintln!("{name}: ok"),
            Err(cause) => {
                let printed = fs::read_to_string(stem.with_extension("txt")).unwrap_or_default();
                eprintln!("{name}: {cause:#}\n{printed}");
                failed.push(name);
            }
        }
    }
    eprintln!("What they drew and printed is in {}", results.display());
    ensure!(failed.is_empty(), "these examples failed: {}", failed.join(", "));
    Ok(())
}

/// Fails if the workspace has an example that would not be run.
fn check_list(root: &Path) -> anyhow::Result<()> {
    let packages = members(root)?;
    let targets = packages.iter().filter_map(|package| package["targets"].as_array()).flatten();
    for name in targets.filter(|target| target["kind"][0] == "example").map(|target| &target["name"]) {
        ensure!(EXAMPLES.iter().any(|(known, _)| name == known), "add the example {name} to {}", file!());
    }
    Ok(())
}

/// Leaves what the example printed and drew in `stem.txt` and `stem.png`.
fn try_out(command: &mut Command, shows: Shows, screen: &Screen, stem: &Path) -> anyhow::Result<()> {
    let (log, picture) = (stem.with_extension("txt"), stem.with_extension("png"));
    if picture.exists() {
        fs::remove_file(&picture)?;
    }
    let file = File::create(&log)?;
    command.stdin(Stdio::null()).stdout(file.try_clone()?).stderr(file);
    match shows {
        Shows::Window => {
            let mut example = Running::start(command)?;
            watch(&mut example, screen)?.save(picture)?;
            screen.close_window()?;
            example.finish()
        }
        Shows::Picture => {
            Running::start(command.arg(&picture))?.finish()?;
            ensure!(is_detailed(&image::open(picture)?.into_rgb8()), "it drew next to nothing");
            Ok(())
        }
        Shows::Text(arguments, expected) => {
            Running::start(command.args(arguments))?.finish()?;
            ensure!(fs::read_to_string(log)?.contains(expected), "it did not print {expected:?}");
            Ok(())
        }
    }
}

/// Waits until the window has shown three pictures in turn, and gives the last.
fn watch(example: &mut Running, screen: &Screen) -> anyhow::Result<RgbImage> {
    let mut seen = Vec::new();
    wait_for("a moving picture", || {
        if let Some(status) = example.0.try_wait()? {
            bail!("it ended by itself ({status})");
        }
        seen.extend(screen.window_picture()?.filter(is_detailed));
        seen.dedup();
        Ok(if seen.len() < 3 { None } else { seen.pop() })
    })
}

fn is_detailed(picture: &RgbImage) -> bool {
    let mut colors = BTreeSet::new();
    picture.pixels().any(|pixel| colors.insert(pixel.0) && colors.len() >= FEWEST_COLORS)
}

fn wait_for<T>(what: &str, mut look: impl FnMut() -> anyhow::Result<Option<T>>) -> anyhow::Result<T> {
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        if let Some(found) = look()? {
            return Ok(found);
        }
        thread::sleep(Duration::from_millis(100));
    }
    bail!("waited {PATIENCE:?} for {what}")
}

/// An example's process, which is stopped when this is dropped.
struct Running(Child);

impl Running {
    fn start(command: &mut Command) -> anyhow::Result<Self> {
        command.spawn().map(Self).context("cannot start it")
    }

    fn finish(mut self) -> anyhow::Result<()> {
        let status = wait_for("it to end", || Ok(self.0.try_wait()?))?;
        ensure!(status.success(), "it failed ({status})");
        Ok(())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // It has usually gone already.
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

    #[test]
    fn every_example_is_run_and_is_in_the_manual() {
        check_list(Path::new(ROOT)).unwrap();
        let manual = fs::read_to_string(Path::new(ROOT).join("docs/recipes.md")).unwrap();
        for (name, _) in EXAMPLES {
            assert!(manual.contains(&format!("[`{name}`]")), "docs/recipes.md does not list {name}");
        }
    }

    #[test]
    fn a_shape_on_a_background_is_not_enough() {
        let stripes = |count| RgbImage::from_fn(60, 4, |x, _| [(x % count) as u8; 3].into());
        assert_eq!([1, 2, 6].map(|count| is_detailed(&stripes(count))), [false, false, true]);
    }
}
