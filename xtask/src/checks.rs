//! The checks that a change must pass, the same on a contributor's machine as in CI.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, ensure};
use serde_json::Value;

pub(crate) fn test(root: &Path, arguments: &[String]) -> anyhow::Result<()> {
    let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
    let skip_log = scratch.path().join("skipped");
    let mut tests = cargo(root, "test --locked --workspace --all-features --no-fail-fast");
    tests.args(arguments).env("SPRIGG_SKIP_LOG", &skip_log);
    let corpus = root.join("../shared/corpus");
    if env::var_os("SPRIGG_CORPUS").is_none() && corpus.is_dir() {
        tests.env("SPRIGG_CORPUS", corpus);
    }
    let outcome = run(&mut tests);

    // The harness counts a skipped test as passed, and its own notice has long scrolled by.
    let skipped = fs::read_to_string(skip_log).unwrap_or_default();
    let mut skipped: Vec<_> = skipped.lines().collect();
    skipped.sort_unstable();
    if !skipped.is_empty() {
        eprintln!("\nNot everything was tested:\n  {}", skipped.join("\n  "));
    }
    outcome
}

pub(crate) fn lint(root: &Path) -> anyhow::Result<()> {
    run(&mut cargo(root, "fmt --all --check"))?;
    run(&mut cargo(root, "clippy --locked --workspace --all-targets --all-features -- -D warnings"))?;
    run(cargo(root, "doc --locked --workspace --all-features --no-deps").env("RUSTDOCFLAGS", "-D warnings"))
}

/// Building the workspace as one turns every feature on, which would hide a fault in a lean build.
pub(crate) fn features(root: &Path) -> anyhow::Result<()> {
    let clippy = |choice: &str| run(&mut cargo(root, &format!("clippy --locked {choice} -- -D warnings")));
    for member in members(root)?.iter().filter(|member| member["publish"].is_null()) {
        let name = member["name"].as_str().context("a package has no name")?;
        clippy(&format!("-p {name} --no-default-features"))?;
        if member["features"].as_object().is_some_and(|features| !features.is_empty()) {
            clippy(&format!("-p {name} --all-features"))?;
        }
    }
    // What a shipped game takes.
    clippy("-p sprigg --no-default-features --features pack,window")
}

/// What `cargo metadata` says of each package of the workspace.
pub(crate) fn members(root: &Path) -> anyhow::Result<Vec<Value>> {
    let output = cargo(root, "metadata --format-version 1 --no-deps").output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let mut metadata: Value = serde_json::from_slice(&output.stdout)?;
    serde_json::from_value(metadata["packages"].take()).context("cargo lists no packages")
}

pub(crate) fn cargo(root: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(root).args(arguments.split(' '));
    // These describe xtask itself. Build scripts that watch them would rerun whenever cargo is run directly.
    for (name, _) in env::vars_os() {
        if name
            .to_str()
            .is_some_and(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_"))
        {
            command.env_remove(name);
        }
    }
    command
}

pub(crate) fn run(command: &mut Command) -> anyhow::Result<()> {
    let arguments: Vec<_> = command.get_args().map(|argument| argument.to_string_lossy()).collect();
    let program = Path::new(command.get_program()).file_name().unwrap_or_default().display();
    let shown = format!("{program} {}", arguments.join(" "));
    eprintln!("$ {shown}");
    let status = command.status().with_context(|| format!("cannot run `{shown}`"))?;
    ensure!(status.success(), "`{shown}` failed");
    Ok(())
}
