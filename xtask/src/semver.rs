//! Checks that the libraries still take every program that an earlier commit's took.

use std::path::Path;

use anyhow::ensure;

use crate::checks::{cargo, run};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The commit, tag or branch to compare with
    rev: String,
    /// Check only this package; may be repeated [default: every library]
    #[arg(short, long = "package", value_name = "NAME")]
    packages: Vec<String>,
}

pub(crate) fn check(root: &Path, options: &Options) -> anyhow::Result<()> {
    let is_installed = cargo(root, "semver-checks --version").output().is_ok_and(|it| it.status.success());
    ensure!(is_installed, "this needs `cargo install --locked cargo-semver-checks`");
    // Left to the version numbers, it would let any change through before 1.0.
    let mut check = cargo(root, "semver-checks --all-features --release-type minor --baseline-rev");
    check.arg(&options.rev);
    // It builds without our lock file, and would take dependencies that need a newer compiler than this one.
    check.env("CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS", "fallback");
    if options.packages.is_empty() {
        check.arg("--workspace");
    }
    run(check.args(options.packages.iter().flat_map(|name| ["--package", name])))
}
