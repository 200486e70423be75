/// How names start: a Mac's metadata, the locks of Emacs and of office suites, and a drive's wastebaskets.
const STARTS: [&str; 5] = ["._", ".#", ".~", "~$", ".Trash-"];

/// Folders that hold metadata, thumbnails or old copies, often under the names of the real files.
const FOLDERS: [&str; 13] = [
    "#recycle",
    "$RECYCLE.BIN",
    ".AppleDouble",
    ".Trash",
    ".Trashes",
    ".dropbox.cache",
    ".git",
    ".hg",
    ".history",
    ".stversions",
    ".svn",
    "@eaDir",
    "__MACOSX",
];

/// Whether a path is, or lies in, something that systems and editors leave among people's files and that could
/// pass for art or a document. A [`Source`](crate::Source) does not list it, but reads it if asked.
///
/// ```
/// use sprigg_source::is_litter;
///
/// assert!(is_litter("art/._hero.png") && is_litter(".#cast.json") && is_litter("__MACOSX/art/hero.png"));
/// assert!(!is_litter("art/.hero.png") && !is_litter("../_hero.png"));
/// ```
pub fn is_litter(path: &str) -> bool {
    path.split('/').any(|name| FOLDERS.contains(&name) || STARTS.iter().any(|start| name.starts_with(start)))
}

/// Whether a path has a name that starts with a dot.
///
/// ```
/// use sprigg_source::is_hidden;
///
/// assert!(is_hidden("art/.hero.png") && is_hidden(".drafts/end.png") && !is_hidden("../art/hero.png"));
/// ```
pub fn is_hidden(path: &str) -> bool {
    path.split('/').any(|name| name.starts_with('.') && name != "..")
}
