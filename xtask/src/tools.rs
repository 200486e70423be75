//! Getting what other platforms need: Debian's packages, a Rust with their standard libraries, and other programs.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, ensure};

use crate::bench::setup::target_directory;
use crate::checks::{cargo, run};

/// The release that conda-forge has with every standard library that is needed here.
const SPARE_RUST: &str = "1.96.0";

pub(crate) fn succeeds(command: &mut Command) -> bool {
    command.stdout(Stdio::null()).stderr(Stdio::null()).status().is_ok_and(|status| status.success())
}

pub(crate) fn printed(command: &mut Command) -> anyhow::Result<String> {
    let output =
        command.output().with_context(|| format!("cannot run {}", command.get_program().display()))?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?.trim().into())
}

pub(crate) fn is_root() -> bool {
    printed(Command::new("id").arg("-u")).is_ok_and(|user| user == "0")
}

/// Installs whichever of these Debian packages are missing. Elsewhere, their programs must be there already.
pub(crate) fn install_packages(packages: &[&str]) -> anyhow::Result<()> {
    let is_there = |package: &&str| {
        let status =
            printed(Command::new("dpkg-query").args(["--show", "--showformat=${db:Status-Status}", package]));
        status.is_ok_and(|status| status == "installed")
    };
    if packages.iter().all(is_there) || !succeeds(Command::new("apt-get").arg("--version")) {
        return Ok(());
    }
    let apt = || {
        let mut apt = Command::new(if is_root() { "env" } else { "sudo" });
        apt.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-o", "DPkg::Lock::Timeout=120"]);
        apt
    };
    run(apt().arg("update"))?;
    run(apt().args(["install", "--yes", "--no-install-recommends"]).args(packages))
}

/// A Rust that builds for one target, and the programs that have been fetched beside it.
pub(crate) struct Tools<'a> {
    root: &'a Path,
    /// Where fetched things are kept.
    pub(crate) folder: PathBuf,
    /// Apart from the usual one, so that two compilers do not keep rebuilding each other's work.
    pub(crate) target_directory: PathBuf,
    bins: Vec<PathBuf>,
    /// conda-forge's Rust, if rustup could not serve.
    spare_rust: Option<PathBuf>,
    builds_std: bool,
}

impl<'a> Tools<'a> {
    pub(crate) fn for_target(root: &'a Path, target: &str) -> anyhow::Result<Self> {
        let usual = target_directory(root)?;
        let (folder, target_directory) = (usual.join("ci-tools"), usual.join("cross"));
        let mut tools =
            Self { root, folder, target_directory, bins: Vec::new(), spare_rust: None, builds_std: false };
        let library = printed(Command::new("rustc").args(["--print", "target-libdir", "--target", target]))?;
        if Path::new(&library).is_dir() || succeeds(Command::new("rustup").args(["target", "add", target])) {
            return Ok(tools);
        }
        // conda-forge has no library for MinGW, so that one is built from its source.
        tools.builds_std = target.ends_with("windows-gnu");
        let (library, mark) = if tools.builds_std {
            ("rust-src".into(), "src")
        } else {
            (format!("rust-std-{target}"), target)
        };
        let rust = tools.folder.join("rust");
        if !rust.join("lib/rustlib").join(mark).is_dir() {
            let host = printed(Command::new("rustc").args(["--print", "host-tuple"]))?;
            let packages =
                ["rust".into(), format!("rust-std-{host}"), library].map(|it| format!("{it}={SPARE_RUST}"));
            run(conda(&rust).arg("--no-deps").args(packages))
                .with_context(|| format!("neither rustup nor micromamba could add the target {target}"))?;
        }
        tools.bins.push(rust.join("bin"));
        Ok(Self { spare_rust: Some(rust), ..tools })
    }

    /// Fetches the programs of wasm-bindgen, which must be of the very version that the lock file has.
    pub(crate) fn add_wasm_bindgen(&mut self) -> anyhow::Result<()> {
        let id = printed(&mut cargo(self.root, "pkgid wasm-bindgen"))?;
        let (version, folder) = (id.rsplit('@').next().unwrap_or_default(), self.folder.join("wasm-bindgen"));
        self.bins.push(folder.join("bin"));
        if printed(self.command("wasm-bindgen").arg("--version")).is_ok_and(|said| said.ends_with(version)) {
            return Ok(());
        }
        let install = format!("install --debug wasm-bindgen-cli --version {version} --root");
        run(cargo(self.root, &install).arg(folder))
    }

    pub(crate) fn add_trunk(&mut self) -> anyhow::Result<()> {
        let folder = self.folder.join("trunk");
        self.bins.push(folder.join("bin"));
        // Trunk downloads `wasm-opt` itself if it finds none.
        let is_there = ["trunk", "wasm-opt"].iter().all(|it| succeeds(self.command(it).arg("--version")));
        if is_there
            || succeeds(conda(&folder).args(["trunk", "binaryen"]))
            || succeeds(self.command("trunk").arg("--version"))
        {
            return Ok(());
        }
        run(cargo(self.root, "install --locked --debug trunk --root").arg(folder))
    }

    /// A `PATH` on which all of it comes first.
    pub(crate) fn path(&self) -> OsString {
        let usual = env::var_os("PATH").unwrap_or_default();
        env::join_paths(self.bins.iter().cloned().chain(env::split_paths(&usual))).unwrap_or(usual.clone())
    }

    pub(crate) fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("PATH", self.path());
        command
    }

    pub(crate) fn cargo(&self, arguments: &str) -> Command {
        let usual = cargo(self.root, arguments);
        let program =
            self.spare_rust.as_ref().map_or(usual.get_program().into(), |rust| rust.join("bin/cargo"));
        let mut command = Command::new(program);
        command
            .current_dir(self.root)
            .env("PATH", self.path())
            .env("CARGO_TARGET_DIR", &self.target_directory);
        usual.get_envs().for_each(|(name, _)| _ = command.env_remove(name));
        if self.builds_std {
            command.env("RUSTC_BOOTSTRAP", "1").arg("-Zbuild-std");
        }
        if self.spare_rust.is_some() {
            command.env_remove("CARGO").env_remove("LD_LIBRARY_PATH");
        }
        command.args(usual.get_args());
        command
    }
}

fn conda(folder: &Path) -> Command {
    let mut command = Command::new("micromamba");
    command.arg(if folder.join("conda-meta").is_dir() { "install" } else { "create" });
    command
        .args(["--yes", "--quiet", "--override-channels", "--channel", "conda-forge", "--prefix"])
        .arg(folder);
    command
}
