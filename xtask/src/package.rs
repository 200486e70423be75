//! Tries the crates as their users get them: packaged, or from git, and far from this checkout.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};
use serde_json::Value;

use crate::checks::{cargo, members, run};

/// The crate that a project of its own depends on, and all that this may build.
const ALONE: (&str, [&str; 2]) = ("sprigg-autotile", ["sprigg-autotile", "sprigg-grid"]);

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Only make the packages and check what they hold, without building them
    #[arg(long)]
    quick: bool,
}

/// A crate that is meant to be published.
struct Package {
    name: String,
    /// The name of its archive, and of the folder inside.
    stem: String,
}

pub(crate) fn check(root: &Path, options: &Options) -> anyhow::Result<()> {
    let outside = tempfile::tempdir().context("cannot make a temporary folder")?;
    let outside = outside.path();
    // Cargo remembers packages by this folder and their versions, so in an old one it would build old code.
    let target = outside.join("target");
    let packages = published(root)?;
    let mut package = cargo(root, "package --locked --allow-dirty --target-dir");
    package.arg(&target).args(packages.iter().flat_map(|it| ["-p", &it.name]));
    run(package.args(options.quick.then_some("--no-verify")))?;

    let patches = unpack(&packages, &target, outside)?;
    if options.quick {
        return Ok(());
    }

    let cli = packages.iter().find(|it| it.name == "sprigg-cli").context("there is no sprigg-cli")?;
    let mut from_packages = install(outside, &target, "from-packages");
    run(from_packages.arg("--path").arg(&cli.stem).arg("--config").arg(&patches))?;
    run_demo(outside, "from-packages")?;
    check_new_game(outside, "from-packages", &patches)?;

    let url = format!("file://{}", root.display());
    run(install(outside, &target, "from-git").args(["--locked", "--git", &url, "sprigg-cli"]))?;
    run_demo(outside, "from-git")?;
    check_new_game(outside, "from-git", &patches)?;

    build_alone(outside, &url)
}

/// The crates to publish, once each is seen to have what a registry shows.
fn published(root: &Path) -> anyhow::Result<Vec<Package>> {
    let mut packages = Vec::new();
    for member in members(root)?.iter().filter(|member| member["publish"].is_null()) {
        let text = |field: &str| {
            let value = member[field].as_str().or_else(|| member[field][0].as_str());
            value.with_context(|| format!("{} has no {field}", member["name"]))
        };
        for field in
            ["description", "documentation", "readme", "license", "rust_version", "keywords", "categories"]
        {
            text(field)?;
        }
        let name = text("name")?.to_owned();
        packages.push(Package { stem: format!("{name}-{}", text("version")?), name });
    }
    Ok(packages)
}

/// Unpacks every package, and writes the configuration that puts them in the registry's place.
fn unpack(packages: &[Package], target: &Path, into: &Path) -> anyhow::Result<PathBuf> {
    let mut patches = String::from("[patch.crates-io]\n");
    for Package { name, stem } in packages {
        let archive = target.join(format!("package/{stem}.crate"));
        let status = Command::new("tar").arg("-xzf").arg(archive).current_dir(into).status();
        ensure!(status.context("cannot run tar")?.success(), "cannot unpack {name}");
        for file in ["README.md", "LICENSE-MIT", "LICENSE-APACHE"] {
            ensure!(into.join(stem).join(file).is_file(), "the package of {name} lacks {file}");
        }
        writeln!(patches, "{name}.path = {}", Value::from(into.join(stem).to_string_lossy()))?;
    }
    let path = into.join("patches.toml");
    fs::write(&path, patches)?;
    Ok(path)
}

fn install(outside: &Path, target: &Path, prefix: &str) -> Command {
    let mut command = cargo(outside, &format!("install --debug --root {prefix} --target-dir"));
    command.arg(target);
    command
}

fn run_demo(outside: &Path, prefix: &str) -> anyhow::Result<()> {
    let picture = outside.join(prefix).join("demo.png");
    let mut demo = Command::new(outside.join(prefix).join("bin/sprigg"));
    let status = demo.args(["demo", "--out"]).arg(&picture).current_dir(outside).status()?;
    ensure!(status.success(), "the demo that was installed {prefix} failed");
    let colors: BTreeSet<_> = image::open(&picture)?.into_rgba8().pixels().map(|pixel| pixel.0).collect();
    ensure!(colors.len() > 16, "the demo that was installed {prefix} drew next to nothing");
    Ok(())
}

fn check_new_game(outside: &Path, prefix: &str, patches: &Path) -> anyhow::Result<()> {
    let game = outside.join(prefix).join("game");
    run(Command::new(outside.join(prefix).join("bin/sprigg")).arg("new").arg(&game))?;
    run(cargo(&game, "check --target-dir ../../games --config").arg(patches))
}

fn build_alone(outside: &Path, url: &str) -> anyhow::Result<()> {
    let (name, expected) = ALONE;
    run(&mut cargo(outside, "new --vcs none alone"))?;
    let project = outside.join("alone");
    run(cargo(&project, "add --git").args([url, name]))?;
    let output = cargo(&project, "build --message-format json --target-dir target").output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let built: BTreeSet<_> = serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter::<Value>()
        .filter_map(|message| Some(message.ok()?["target"]["name"].as_str()?.replace('_', "-")))
        .filter(|built| built != "alone")
        .collect();
    ensure!(built.iter().eq(expected), "a project that needs only {name} built {built:?}");
    eprintln!("A project that needs only {name} built {built:?}");
    Ok(())
}
