//! Finding the graphics tree that a path on the command line belongs to, and opening it.

use std::path::{self, Component, Path, PathBuf};
use std::sync::OnceLock;

use clap::builder::{PathBufValueParser, TypedValueParser};
use sprigg::assets::WatchOptions;
use sprigg::diagnostic::Report;
use sprigg::manifest::{Imports, Index};
use sprigg::source::{Directory, Source};

use crate::limits;
use crate::usage::{Usage, misapplied};

/// The tree of a command that is given none: the `graphics` folder that is in the working directory, or that
/// holds it. With neither, it is where the first would be.
pub(crate) fn nearest() -> PathBuf {
    let inside = PathBuf::from("graphics");
    if inside.is_dir() { inside } else { enclosing(Path::new(".")).unwrap_or(inside) }
}

/// How far the paths and links in files may lead.
#[derive(clap::Args, Clone, Default, PartialEq, Eq)]
pub(crate) struct Reach {
    /// Let a tree's paths and links reach this folder outside it; may be repeated
    #[arg(long = "allow", value_name = "DIR", global = true, value_parser = folder(), display_order = 890)]
    allowed: Vec<PathBuf>,
    /// Keep even a single file's paths and links inside its own folder, as a tree's always are
    #[arg(long, global = true, display_order = 891)]
    confined: bool,
}

static REACH: OnceLock<Reach> = OnceLock::new();

impl Reach {
    /// Call this once, before any command runs.
    pub(crate) fn choose(self, reads_art: bool) -> Result<(), Usage> {
        if !reads_art && self != Self::default() {
            let flag = if self.confined { "--confined" } else { "--allow" };
            return Err(misapplied(flag, "commands that read your files", "this one"));
        }
        REACH.get_or_init(|| self);
        Ok(())
    }

    fn chosen() -> &'static Self {
        REACH.get_or_init(Self::default)
    }
}

fn folder() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| if path.is_dir() { Ok(path) } else { Err("it is not a folder") })
}

/// The tree at `root`, with the folders that are allowed.
pub(crate) fn open(root: &Path) -> Directory {
    Reach::chosen().allowed.iter().fold(Directory::new(root), Directory::allow).remembering()
}

/// The folder of a file that is in no tree.
pub(crate) fn around(folder: &Path) -> Directory {
    if Reach::chosen().confined { open(folder) } else { Directory::new(folder).unconfined().remembering() }
}

/// Has a watcher reach as far as [`open`] and [`around`] do.
pub(crate) fn watch_options() -> WatchOptions {
    let Reach { allowed, confined } = Reach::chosen();
    let options = allowed.iter().fold(WatchOptions::new(), WatchOptions::allow);
    if *confined { options.confined() } else { options }
}

/// Whether a folder is part of a tree, and not merely beneath something called `graphics`.
pub(crate) fn includes(folder: &Path) -> bool {
    const LISTS: [&str; 2] = [Index::FILE_NAME, Imports::FILE_NAME];
    // A list in a further `graphics` folder is another tree's.
    let is_own_list = |path: &String| {
        LISTS.iter().any(|list| Path::new(path).ends_with(list))
            && path.split('/').all(|part| part != "graphics")
    };
    let has_list_within =
        |root| Directory::new(root).list(&limits::chosen(), &mut Report::new()).iter().any(is_own_list);
    let whole = Directory::new(folder).path_of("");
    whole.ancestors().any(|above| LISTS.iter().any(|list| above.join(list).is_file()))
        || enclosing(&whole).is_some_and(has_list_within)
}

/// The nearest folder called `graphics` at or above `path`, from which a manifest's paths start.
pub(crate) fn enclosing(path: &Path) -> Option<PathBuf> {
    let is_graphics = |folder: &Path| folder.file_name().is_some_and(|name| name == "graphics");
    let whole = Directory::new(path).path_of("");
    let levels = whole.ancestors().position(is_graphics)?;
    // Spelt from the path as it was given, so that messages are too.
    let mut folder: PathBuf = path.components().filter(|part| *part != Component::CurDir).collect();
    for _ in 0..levels {
        if folder.file_name().is_some() {
            folder.pop();
        } else {
            folder.push("..");
        }
    }
    if folder.as_os_str().is_empty() {
        folder.push(".");
    }
    Some(folder)
}

/// A file of the tree at `root`, written from that root or else from the working directory.
pub(crate) fn member(root: &Path, file: &Path) -> PathBuf {
    let is_elsewhere = !root.join(file).exists() && file.exists();
    let found = if is_elsewhere { file.to_owned() } else { root.join(file) };
    path::absolute(&found).unwrap_or(found)
}

#[cfg(test)]
#[test]
fn the_enclosing_tree_keeps_the_spelling_of_the_path() {
    for (path, expected) in [
        ("graphics/ui/a.json", "graphics"),
        ("../graphics/", "../graphics"),
        ("graphics/mod/graphics/a.json", "graphics/mod/graphics"),
    ] {
        assert_eq!(enclosing(Path::new(path)).unwrap(), Path::new(expected));
    }
    assert_eq!(enclosing(Path::new("/art/a.json")), None);
}
