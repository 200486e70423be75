//! Where font files are. Looks only at their names.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

const EXTENSIONS: [&str; 4] = ["ttf", "otf", "ttc", "otc"];

const FIXED_ROOTS: [&str; 4] =
    ["/usr/share/fonts", "/usr/local/share/fonts", "/Library/Fonts", "/System/Library/Fonts"];

/// An environment variable, and a directory under the one that it names.
const VARIABLE_ROOTS: [(&str, &str); 6] = [
    ("HOME", ".fonts"),
    ("HOME", ".local/share/fonts"),
    ("HOME", "Library/Fonts"),
    ("XDG_DATA_HOME", "fonts"),
    ("WINDIR", "Fonts"),
    ("LOCALAPPDATA", "Microsoft/Windows/Fonts"),
];

const PLAIN_FONTS: [&str; 12] = [
    "arial.ttf",
    "helvetica.ttc",
    "dejavusans.ttf",
    "liberationsans-regular.ttf",
    "nimbussans-regular.otf",
    "notosans-regular.ttf",
    "freesans.ttf",
    "segoeui.ttf",
    "roboto-regular.ttf",
    "calibri.ttf",
    "consola.ttf",
    "proggyvector regular.ttf",
];

/// Where Linux, macOS and Windows keep the system's and the user's fonts. Some will not exist.
pub fn system_font_directories() -> Vec<PathBuf> {
    roots(|name| env::var_os(name).map(PathBuf::from))
}

fn roots(variable: impl Fn(&str) -> Option<PathBuf>) -> Vec<PathBuf> {
    let under = |(name, tail)| Some(variable(name).filter(|base| !base.as_os_str().is_empty())?.join(tail));
    FIXED_ROOTS.into_iter().map(PathBuf::from).chain(VARIABLE_ROOTS.into_iter().filter_map(under)).collect()
}

/// Every `.ttf`, `.otf`, `.ttc` and `.otc` file at any depth under some directories, sorted and
/// without repeats. Whatever cannot be read is skipped.
pub fn find_font_files(directories: impl IntoIterator<Item = impl AsRef<Path>>) -> Vec<PathBuf> {
    let mut pending: BTreeSet<PathBuf> = directories.into_iter().map(|it| it.as_ref().into()).collect();
    let (mut visited, mut files) = (BTreeSet::new(), BTreeSet::new());
    while let Some(directory) = pending.pop_first() {
        // Links are followed, and may form a loop.
        if !fs::canonicalize(&directory).is_ok_and(|real| visited.insert(real)) {
            continue;
        }
        for entry in fs::read_dir(&directory).into_iter().flatten().flatten() {
            let path = entry.path();
            if path.is_dir() {
                pending.insert(path);
            } else if has_font_extension(&path) && path.is_file() {
                files.insert(path);
            }
        }
    }
    files.into_iter().collect()
}

fn has_font_extension(path: &Path) -> bool {
    path.extension().is_some_and(|found| EXTENSIONS.iter().any(|known| found.eq_ignore_ascii_case(known)))
}

/// The file to bake an ASCII font from when any plain font will do: Arial, Helvetica, DejaVu Sans or
/// another of a dozen common ones, known by its file name, or else the smallest path.
///
/// ```no_run
/// use sprigg_text::{default_font_file, system_font_directories};
///
/// let path = default_font_file(system_font_directories()).expect("some font is installed");
/// ```
pub fn default_font_file(directories: impl IntoIterator<Item = impl AsRef<Path>>) -> Option<PathBuf> {
    find_font_files(directories).into_iter().min_by_key(|path| {
        PLAIN_FONTS.iter().position(|name| is_named(path, name)).unwrap_or(PLAIN_FONTS.len())
    })
}

pub(crate) fn is_named(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|found| found.eq_ignore_ascii_case(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_roots_of_every_platform_are_listed_in_order() {
        let expected = [
            "/usr/share/fonts",
            "/usr/local/share/fonts",
            "/Library/Fonts",
            "/System/Library/Fonts",
            "HOME/.fonts",
            "HOME/.local/share/fonts",
            "HOME/Library/Fonts",
            "XDG_DATA_HOME/fonts",
            "WINDIR/Fonts",
            "LOCALAPPDATA/Microsoft/Windows/Fonts",
        ]
        .map(PathBuf::from);
        assert_eq!(roots(|name| Some(name.into())), expected);
        assert_eq!(roots(|_| None), expected[..4]);
        assert_eq!(roots(|_| Some(PathBuf::new())), expected[..4]);
    }
}
