//! Builds the programs, and gives the peers a display.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, ensure};
use serde_json::Value;

use crate::checks::{cargo, run};

/// Fails unless `tool` can be started.
pub(super) fn require(tool: &str, package: &str) -> anyhow::Result<()> {
    let started = Command::new(tool).arg("--version").output();
    started.map(drop).with_context(|| format!("this needs `{tool}`; on Debian, `apt install {package}`"))
}

/// A command's standard output and standard error, if it succeeds.
pub(crate) fn output(command: &mut Command) -> anyhow::Result<[String; 2]> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    let [out, errors] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    ensure!(output.status.success(), "{command:?} failed ({}):\n{errors}", output.status);
    Ok([out, errors])
}

pub(crate) fn target_directory(root: &Path) -> anyhow::Result<PathBuf> {
    let [metadata, _] = output(&mut cargo(root, "metadata --format-version 1 --no-deps"))?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    Ok(metadata["target_directory"].as_str().context("cargo names no target directory")?.into())
}

pub(super) fn build_sprigg(root: &Path) -> anyhow::Result<()> {
    run(&mut cargo(root, "build --release -p sprigg --example bench_scene"))
}

pub(super) fn build_peer(root: &Path, name: &str, into: &Path) -> anyhow::Result<()> {
    run(cargo(
        root,
        &format!("build --locked --release --manifest-path xtask/peers/{name}/Cargo.toml --target-dir"),
    )
    .arg(into))
}

/// Leaves the peers' programs in `into/release`.
pub(super) fn build_peers(root: &Path, into: &Path) -> anyhow::Result<()> {
    for (tool, package) in [("cc", "gcc"), ("sdl2-config", "libsdl2-dev"), ("Xvfb", "xvfb")] {
        require(tool, package)?;
    }
    build_peer(root, "macroquad", into)?;

    let [flags, _] = output(Command::new("sdl2-config").args(["--cflags", "--libs"]))?;
    fs::create_dir_all(into.join("release"))?;
    let mut compile = Command::new("cc");
    compile
        .arg("-O3")
        .arg(root.join("xtask/peers/sdl2/main.c"))
        .arg("-o")
        .arg(into.join("release/peer-sdl2"));
    output(compile.args(flags.split_whitespace())).map(drop)
}

/// An X server with no screen, which stops when this is dropped.
pub(crate) struct Display {
    server: Child,
    name: String,
}

impl Display {
    pub(crate) fn open() -> anyhow::Result<Self> {
        let mut command = Command::new("Xvfb");
        command.args("-displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset".split(' '));
        let server =
            command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().context("cannot start Xvfb")?;
        let (mut display, mut number) = (Self { server, name: String::new() }, String::new());
        // It says which display it took once that is ready.
        BufReader::new(display.server.stdout.as_mut().context("Xvfb has no output")?)
            .read_line(&mut number)?;
        ensure!(!number.is_empty(), "Xvfb stopped before it had opened a display");
        display.name = format!(":{}", number.trim());
        Ok(display)
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        // It may have gone already, which is as good.
        let _ = self.server.kill().and_then(|()| self.server.wait());
    }
}
