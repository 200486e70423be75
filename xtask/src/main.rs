//! Tasks for working on sprigg.

mod art;
mod bench;
mod builds;
mod checks;
mod docs;
mod examples;
mod fuzz;
#[cfg(test)]
mod layers;
mod package;
mod platforms;
mod semver;
mod tools;
mod validate;
mod web;

use std::path::Path;
use std::process::ExitCode;

use anyhow::Context;
use clap::Parser;

/// Tasks for working on sprigg.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run every test and doctest, with all features, and list those that were skipped
    Test {
        /// Passed on to `cargo test`, such as part of a test's name
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Build every example, and run each to its end on a display of its own; needs Xvfb
    Examples(examples::Options),
    /// Check formatting, clippy's lints and the API docs; a warning is a failure
    Lint,
    /// Lint each crate alone, with no features and with all
    Features,
    /// Check graphics/ against the schemas, then as a load does; a warning is a failure
    Validate,
    /// Rewrite the manual's pages on diagnostics and the command line
    Docs,
    /// Redraw the demo art in graphics/
    Art,
    /// Measure sprigg beside other libraries; a missed target is a failure
    Bench(bench::Options),
    /// Measure the first build of a new game and of the demo beside macroquad's; a missed target is a failure
    Builds,
    /// Fuzz the parsers; needs a C++ compiler
    Fuzz(fuzz::Options),
    /// Build the examples for a browser, or run the drawing tests in one
    Web(web::Options),
    /// Test on Wayland and under Wine, and lint for macOS, installing what that needs
    Platforms(platforms::Options),
    /// Package every crate, then install and run the command from the packages and from git
    Package(package::Options),
    /// Check that the libraries break no program written against an earlier commit
    Semver(semver::Options),
}

fn main() -> ExitCode {
    match run(Task::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // Returning it would add this program's backtrace, and push the check's own output out of sight.
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(task: Task) -> anyhow::Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("xtask is outside a workspace")?;
    match task {
        Task::Test { arguments } => checks::test(root, &arguments),
        Task::Examples(options) => examples::check(root, &options),
        Task::Lint => checks::lint(root),
        Task::Features => checks::features(root),
        Task::Validate => validate::run(root),
        Task::Docs => docs::write(root),
        Task::Art => art::write(root),
        Task::Bench(options) => bench::run(root, &options),
        Task::Builds => builds::measure(root),
        Task::Fuzz(options) => fuzz::fuzz(root, &options),
        Task::Web(options) => web::run_all(root, &options),
        Task::Platforms(options) => platforms::check(root, &options),
        Task::Package(options) => package::check(root, &options),
        Task::Semver(options) => semver::check(root, &options),
    }
}
