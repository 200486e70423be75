//! Where a new game gets sprigg's crates.

use std::path::{Path, PathBuf};
use std::{fmt, fs};

use anyhow::{Context, ensure};
use clap::builder::NonEmptyStringValueParser;
use sprigg::source::Directory;

use crate::console;
use crate::input::shown;

const BUILT_IN: &str = env!("CARGO_MANIFEST_DIR");
const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(clap::Args)]
pub(super) struct OriginFlags {
    /// Take sprigg's crates from this clone [default: wherever this program was installed from]
    #[arg(long, value_name = "CLONE", conflicts_with = "git")]
    path: Option<PathBuf>,
    /// Take them from this git repository
    #[arg(long, value_name = "URL", value_parser = NonEmptyStringValueParser::new())]
    git: Option<String>,
}

pub(super) enum Origin {
    /// An absolute path.
    Clone(String),
    Git(String),
    Registry,
}

impl OriginFlags {
    pub(super) fn choose(&self) -> anyhow::Result<Origin> {
        if let Some(url) = &self.git {
            // Git takes a path, or `host:path`, but Cargo does not.
            ensure!(
                url.contains("://"),
                "`--git` takes a whole URL, with https://, ssh:// or file://; for a folder, use `--path`"
            );
            return Ok(Origin::Git(url.clone()));
        }
        match &self.path {
            Some(path) => Origin::clone_at(path),
            None => Origin::of_program_built_in(Path::new(BUILT_IN)),
        }
    }
}

impl Origin {
    fn clone_at(path: &Path) -> anyhow::Result<Self> {
        ensure!(
            path.join("crates/sprigg/Cargo.toml").is_file(),
            "{} is not a clone of sprigg, since it has no crates/sprigg",
            shown(path)
        );
        let whole: PathBuf = Directory::new(path).path_of("").components().collect();
        Ok(Self::Clone(whole.to_str().context("the path of the clone is not Unicode")?.into()))
    }

    fn of_program_built_in(folder: &Path) -> anyhow::Result<Self> {
        // A package is unpacked into a folder that is named after it.
        if !folder.ends_with("crates/cli") {
            return Ok(Self::Registry);
        }
        let clone = folder.ancestors().nth(2).unwrap_or(folder);
        let origin = Self::clone_at(clone).ok().with_context(|| {
            let clone = shown(clone);
            format!("sprigg was installed from {clone}, which is gone; give `--path CLONE` or `--git URL`")
        })?;
        if clone.join(".cargo-ok").exists() {
            console::note(
                "sprigg's crates are in Cargo's cache, which may be emptied; `--git URL` would last",
            );
        }
        Ok(origin)
    }

    /// The TOML that says where the crate in this folder of `crates/` is.
    pub(super) fn of(&self, folder: &str) -> String {
        let (key, value) = match self {
            Self::Clone(path) => ("path", &format!("{path}/crates/{folder}") as &str),
            Self::Git(url) => ("git", url.as_str()),
            Self::Registry => ("version", VERSION),
        };
        // JSON's strings are TOML's, except that they may hold DEL.
        format!("{key} = {}", serde_json::Value::from(value)).replace('\x7f', "\\u007f")
    }

    /// The versions that the clone is tested with, which installing it has already downloaded.
    pub(super) fn lock_file(&self) -> Option<Vec<u8>> {
        let Self::Clone(path) = self else { return None };
        fs::read(Path::new(path).join("Cargo.lock")).ok()
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Clone(place) | Self::Git(place) => place,
            Self::Registry => "the registry",
        })
    }
}

#[cfg(test)]
#[test]
fn the_default_is_where_the_program_came_from() {
    let folder = tempfile::tempdir().unwrap();
    let origin = |built_in| Origin::of_program_built_in(&folder.path().join(built_in));
    assert_eq!(origin("registry/sprigg-cli-0.1.0").unwrap().of("ids"), format!("version = \"{VERSION}\""));
    assert!(origin("crates/cli").err().unwrap().to_string().contains("`--path CLONE`"));

    fs::create_dir_all(folder.path().join("crates/sprigg")).unwrap();
    fs::write(folder.path().join("crates/sprigg/Cargo.toml"), "").unwrap();
    assert_eq!(Path::new(&origin("crates/cli").unwrap().to_string()), folder.path());
}
