//! Checks for other desktops, all from one Linux machine.

mod wayland;
mod wine;

use std::path::Path;

use clap::ValueEnum;

use crate::checks::run;
use crate::tools::Tools;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Platform {
    /// The window tests, under Sway
    Wayland,
    /// Clippy alone
    Macos,
    /// The tests for files, reloading, windows and the command line, under Wine
    Windows,
}

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Which to check [default: all]
    platforms: Vec<Platform>,
    /// Passed on to `cargo test`, such as part of a test's name
    #[arg(last = true)]
    arguments: Vec<String>,
}

pub(crate) fn check(root: &Path, Options { platforms, arguments }: &Options) -> anyhow::Result<()> {
    let chosen = if platforms.is_empty() { Platform::value_variants() } else { platforms };
    chosen.iter().try_for_each(|platform| match platform {
        Platform::Wayland => wayland::test(root, arguments),
        Platform::Macos => lint_for_macos(root),
        Platform::Windows => wine::test(root, arguments),
    })
}

fn lint_for_macos(root: &Path) -> anyhow::Result<()> {
    const TARGET: &str = "aarch64-apple-darwin";
    let lint =
        format!("clippy --locked --workspace --exclude xtask --all-targets --all-features --target {TARGET}");
    run(Tools::for_target(root, TARGET)?.cargo(&lint).args(["--", "-D", "warnings"]))
}
