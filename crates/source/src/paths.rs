//! A source's paths, worked out from their text alone: no link is followed, and no letter case is folded.
//!
//! ```
//! use sprigg_source::paths;
//!
//! assert_eq!(paths::beside("maps/cave.tmx", "../../shared/./rock.png"), "../shared/rock.png");
//! let root = ["game".to_owned(), "graphics".to_owned()];
//! assert_eq!(paths::from_top(&root, "../art/a.png"), "game/art/a.png");
//! assert_eq!(paths::shortest(&root, "../graphics/a.png"), "a.png");
//! ```

use std::path::Path;

/// The names that remain when each `..` undoes the name before it. One with none before it stays.
pub fn fold<'a>(paths: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let mut names = Vec::new();
    for name in paths.into_iter().flat_map(|path| path.split('/')) {
        match name {
            "" | "." => {}
            ".." if names.last().is_some_and(|&last| last != "..") => drop(names.pop()),
            _ => names.push(name),
        }
    }
    names
}

/// Follows `relative` from the folder of `file`.
pub fn beside(file: &str, relative: &str) -> String {
    fold([folder_of(file), relative]).join("/")
}

/// One spelling for a path of the source with this [root](crate::Source::root), even if it leaves that and comes back.
pub fn from_top(root: &[String], path: &str) -> String {
    fold(root.iter().map(String::as_str).chain([path])).join("/")
}

/// The source's path for one that starts [from the top](from_top).
pub fn from_root(root: &[String], whole: &str) -> String {
    let names = fold([whole]);
    let shared = root.iter().zip(&names).take_while(|(ours, theirs)| ours == *theirs).count();
    let up = std::iter::repeat_n("..", root.len() - shared);
    up.chain(names[shared..].iter().copied()).collect::<Vec<_>>().join("/")
}

/// A source's path in its shortest form.
pub fn shortest(root: &[String], path: &str) -> String {
    from_root(root, &from_top(root, path))
}

/// All but the last name. The root is the empty path.
pub fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// The last name.
pub fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// All before the last dot of the last name.
pub fn without_extension(path: &str) -> &str {
    path.rsplit_once('.').filter(|(_, extension)| !extension.contains('/')).map_or(path, |(stem, _)| stem)
}

/// Whether the name ends in a dot and one of these, in any letter case.
pub fn has_extension(path: impl AsRef<Path>, extensions: &[&str]) -> bool {
    path.as_ref().extension().is_some_and(|end| extensions.iter().any(|it| end.eq_ignore_ascii_case(it)))
}
