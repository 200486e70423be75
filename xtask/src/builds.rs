//! Measures what a newcomer compiles first, against the least that macroquad asks.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, ensure};
use serde_json::Value;

use crate::bench::setup::output;
use crate::checks::{cargo, run};

const MACROQUAD: &str = "macroquad@=0.4.16";
const MINIMAL: &str =
    "#[macroquad::main(\"\")] async fn main() { loop { macroquad::window::next_frame().await } }";

pub(crate) fn measure(root: &Path) -> anyhow::Result<()> {
    let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
    let [peer, bare, game, demo] = ["peer", "bare", "game", "demo"].map(|name| folder.path().join(name));
    run(cargo(root, "run --locked -p sprigg-cli -- new").arg(&game))?;
    run(&mut cargo(folder.path(), "new --vcs none peer"))?;
    run(cargo(&peer, "add").arg(MACROQUAD))?;
    fs::write(peer.join("src/main.rs"), MINIMAL)?;
    run(&mut cargo(folder.path(), "new --vcs none bare"))?;
    run(&mut cargo(&bare, "add winit@0.30 glutin-winit@0.5"))?;

    let build = |package: &Path, arguments: &str, into: &Path| {
        run(&mut cargo(package, "fetch --quiet"))?;
        Build::of(cargo(package, arguments).arg("--target-dir").arg(into.join("target")))
    };
    let [peer, bare, first] = [&peer, &bare, &game].map(|package| build(package, "build", package));
    let (peer, bare, first) = (peer?, bare?, first?);
    let demo = build(root, "build --locked -p sprigg-demo --profile demo", &demo)?;
    let main = game.join("src/main.rs");
    fs::write(&main, fs::read_to_string(&main)? + "// An edit.\n")?;
    let edit = build(&game, "build", &game)?;

    println!("| Debug build | Crates | CPU seconds | Over macroquad's |\n|---|---|---|---|");
    for (work, Build { seconds, crates }) in [
        ("macroquad", &peer),
        ("winit and glutin alone", &bare),
        ("A new game", &first),
        ("The demo", &demo),
        ("The game, after an edit", &edit),
    ] {
        println!("| {work} | {} | {seconds:.1} | {:.1} |", crates.len(), seconds / peer.seconds);
    }
    let mut seen = HashSet::new();
    let twice: Vec<_> = first.crates.iter().filter(|it| !seen.insert(*it)).collect();
    ensure!(
        twice.is_empty(),
        "a new game compiles these twice; see `shared-build` in sprigg-ids: {twice:#?}"
    );
    ensure!(edit.crates.len() == 1, "an edit to the game compiles {:#?}", edit.crates);
    ensure!(first.seconds <= 4.0 * peer.seconds, "a new game misses its target of 4 times");
    ensure!(demo.seconds <= 12.0 * peer.seconds, "the demo misses its target of 12 times");
    Ok(())
}

struct Build {
    seconds: f64,
    /// The id of each package that was compiled.
    crates: Vec<String>,
}

impl Build {
    fn of(cargo: &mut Command) -> anyhow::Result<Self> {
        // A newcomer has none of the settings that CI builds with.
        cargo.env_remove("CARGO_INCREMENTAL").env_remove("CARGO_PROFILE_DEV_DEBUG");
        let before = children_seconds()?;
        let [messages, _] = output(cargo.args(["--message-format", "json"]))?;
        let crates = (messages.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok()))
            .filter(|message| message["fresh"] == false && message["target"]["kind"][0] != "custom-build")
            .map(|message| message["package_id"].to_string());
        Ok(Self { seconds: children_seconds()? - before, crates: crates.collect() })
    }
}

/// The user and system time of every child that has ended.
fn children_seconds() -> anyhow::Result<f64> {
    const TICKS_PER_SECOND: f64 = 100.0;
    let stat = fs::read_to_string("/proc/self/stat").context("this needs Linux")?;
    let ticks: Result<f64, _> = stat.split(' ').skip(15).take(2).map(str::parse::<f64>).sum();
    Ok(ticks? / TICKS_PER_SECOND)
}
