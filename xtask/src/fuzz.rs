//! Builds the targets in `fuzz/` with coverage counters, and runs them under libFuzzer.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};

use crate::checks::{cargo, run};

/// What cargo-fuzz passes, less the sanitizer, which needs nightly and has little to find in safe code.
const COVERAGE: &str = "-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=4 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares";

/// The targets' limits are small, so more time or memory than this is a finding.
const BOUNDS: [&str; 4] = ["-max_len=8192", "-timeout=10", "-rss_limit_mb=1024", "-print_final_stats=1"];

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The names of folders in fuzz/seeds [default: all, one after another]
    targets: Vec<String>,
    /// How long to run each
    #[arg(long, default_value_t = 600, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
    /// Run one saved input instead, such as a finding
    #[arg(long, value_name = "FILE", requires = "targets")]
    replay: Option<PathBuf>,
    /// Only lint the targets, and test that each accepts its seeds
    #[arg(long, conflicts_with_all = ["targets", "seconds"])]
    check: bool,
}

pub(crate) fn fuzz(root: &Path, options: &Options) -> anyhow::Result<()> {
    let (package, out) = (root.join("fuzz"), root.join("target/fuzz"));
    let cargo = |arguments: &str| {
        let mut command = cargo(&package, arguments);
        command.env("CARGO_TARGET_DIR", &out);
        command
    };
    if options.check {
        run(&mut cargo("fmt --check"))?;
        run(&mut cargo("clippy --locked --all-targets --all-features -- -D warnings"))?;
        return run(&mut cargo("test --locked --lib"));
    }

    let seeds = package.join("seeds");
    let folders = fs::read_dir(&seeds)?.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()));
    let mut known = folders.collect::<anyhow::Result<Vec<_>>>()?;
    known.sort();
    for target in &options.targets {
        ensure!(known.contains(target), "there is no target `{target}`; choose from {}", known.join(", "));
    }

    // Naming the host keeps the counters out of build scripts, which could not link with them.
    let host = Command::new("rustc").args(["--print", "host-tuple"]).output().context("cannot run rustc")?;
    let host = str::from_utf8(&host.stdout)?.trim();
    let build = format!("build --locked --profile fuzz --features engine --target {host}");
    run(cargo(&build).env("RUSTFLAGS", COVERAGE))?;

    for target in if options.targets.is_empty() { &known } else { &options.targets } {
        let (inputs, findings) = (out.join("inputs").join(target), out.join("findings"));
        fs::create_dir_all(&inputs).and(fs::create_dir_all(&findings))?;
        let mut fuzzer = Command::new(out.join(host).join("fuzz/sprigg-fuzz"));
        fuzzer.env("SPRIGG_FUZZ_TARGET", target).args(BOUNDS);
        fuzzer.arg(format!("-artifact_prefix={}-", findings.join(target).display()));
        match &options.replay {
            Some(input) => fuzzer.arg(input),
            None => {
                fuzzer.arg(format!("-max_total_time={}", options.seconds)).args([inputs, seeds.join(target)])
            }
        };
        let status = fuzzer.status().context("cannot run the fuzzer")?;
        ensure!(
            status.success(),
            "`{target}` failed; `cargo xtask fuzz {target} --replay FILE` repeats that"
        );
    }
    Ok(())
}
