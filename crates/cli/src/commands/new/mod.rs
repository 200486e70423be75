//! `sprigg new`: copies `template/`, whose libraries come from an `origin`.

mod origin;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use sprigg::diagnostic::{escape, quote};
use sprigg::source::Directory;

use self::origin::{Origin, OriginFlags};
use crate::input::shown;
use crate::{console, files};

/// Cargo would leave a `Cargo.toml`'s folder out of our package, so a text to fill in ends in `.in`. A leading
/// `_` stands for a dot.
const TEMPLATE: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/template.rs"));
const SCHEMAS: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/schemas.rs"));

/// Names that Cargo or Windows refuses for a program, or that the template gives to other packages.
const TAKEN: &str = "aux build con deps examples fdeflate incremental lzma-rust2 miniz_oxide nul png prn";

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  sprigg new my-game\n  sprigg new . --path ../sprigg\n  \
                        sprigg new my-game --git https://example.com/sprigg.git")]
pub(crate) struct New {
    /// A folder that is new, or holds only hidden files. The game is named after it
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    origin: OriginFlags,
}

impl New {
    pub(super) fn run(&self) -> anyhow::Result<()> {
        let origin = self.origin.choose()?;
        let whole = Directory::new(&self.folder).path_of("");
        let name = package_name(&whole.file_name().unwrap_or_default().to_string_lossy());
        self.check_room()?;
        // Only hidden files can be in the way, and those are the user's own settings.
        let (kept, project): (Vec<_>, Vec<_>) =
            project(&name, &origin)?.into_iter().partition(|(path, _)| self.folder.join(path).is_file());

        let mut made = Vec::new();
        let written = project.iter().try_for_each(|(path, bytes)| {
            let file = self.folder.join(path);
            create(&file, bytes, &mut made).with_context(|| files::cannot_write(&file))
        });
        if written.is_err() {
            // The first failure is the one to report.
            for path in made.iter().rev() {
                let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
            }
        }
        written?;
        for (path, _) in kept {
            let lack =
                if path == ".gitignore" { "see that it lists `/target`" } else { "sprigg's own is left out" };
            console::note(&format!("kept your {}; {lack}", quote(&path)));
        }
        console::results(|out| {
            let (folder, origin) = (self.folder.to_string_lossy(), origin.to_string());
            writeln!(
                out,
                "Made the game {name} in {}, with sprigg from {}.",
                quote(&folder),
                escape(&origin)
            )?;
            writeln!(out, "In that folder, `cargo run` plays it and `sprigg view` shows its art.")
        })
    }

    fn check_room(&self) -> anyhow::Result<()> {
        let folder = shown(&self.folder);
        if !self.folder.exists() {
            return Ok(());
        }
        ensure!(self.folder.is_dir(), "{folder} is a file, not a folder");
        let entries = fs::read_dir(&self.folder).with_context(|| format!("cannot list {folder}"))?;
        let names = entries.map_while(Result::ok).map(|it| it.file_name().to_string_lossy().into_owned());
        match names.filter(|name| !name.starts_with('.')).min() {
            Some(name) => bail!("{folder} already holds {}; choose a new or empty folder", quote(&name)),
            None => Ok(()),
        }
    }
}

/// Each file's path and bytes.
fn project(name: &str, origin: &Origin) -> anyhow::Result<Vec<(String, Vec<u8>)>> {
    let mut files = Vec::new();
    for &(path, bytes) in TEMPLATE {
        let path = path.strip_prefix('_').map_or_else(|| path.into(), |rest| format!(".{rest}"));
        files.push(match path.strip_suffix(".in") {
            Some(path) => (path.into(), fill(str::from_utf8(bytes)?, name, origin).into()),
            None => (path, bytes.into()),
        });
    }
    files.extend(SCHEMAS.iter().map(|&(path, bytes)| (format!("schemas/{path}"), bytes.into())));
    files.extend(origin.lock_file().map(|bytes| ("Cargo.lock".into(), bytes)));
    Ok(files)
}

/// Replaces each word between `@` signs: `name`, or the folder of one of our crates.
fn fill(text: &str, name: &str, origin: &Origin) -> String {
    let filled = text.split('@').enumerate().map(|(place, part)| match part {
        _ if place % 2 == 0 => part.into(),
        "name" => name.into(),
        folder => origin.of(folder),
    });
    filled.collect()
}

/// The nearest to a folder's name that Cargo takes.
fn package_name(folder: &str) -> String {
    let words =
        folder.split(|it: char| !(it.is_ascii_alphanumeric() || it == '_')).filter(|it| !it.is_empty());
    match words.collect::<Vec<_>>().join("-").to_ascii_lowercase() {
        name if name.is_empty() => "game".into(),
        name if name.starts_with(|first: char| first.is_ascii_digit())
            || ["sprigg", "sprigg-assets", "sprigg-atlas", "sprigg-ids", "sprigg-prepare", "sprigg-soft"]
                .contains(&&*name)
            || TAKEN.split(' ').any(|taken| taken == name) =>
        {
            format!("game-{name}")
        }
        name => name,
    }
}

/// Writes a file that is not there yet, and lists it after any folders that it needed.
fn create(file: &Path, bytes: &[u8], made: &mut Vec<PathBuf>) -> io::Result<()> {
    let folders = file.ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty());
    for folder in folders.collect::<Vec<_>>().into_iter().rev().filter(|folder| !folder.exists()) {
        fs::create_dir(folder)?;
        made.push(folder.into());
    }
    let mut created = File::create_new(file)?;
    made.push(file.into());
    created.write_all(bytes)
}

#[cfg(test)]
#[test]
fn any_folder_gives_a_name_that_cargo_takes() {
    for (folder, name) in [
        ("my_game", "my_game"),
        ("My Game (2)", "my-game-2"),
        ("a\"b\n", "a-b"),
        ("2048", "game-2048"),
        ("ゲーム", "game"),
        ("", "game"),
        ("build", "game-build"),
        ("Sprigg", "game-sprigg"),
        ("sprigg-test", "sprigg-test"),
    ] {
        assert_eq!(package_name(folder), name);
    }
}
