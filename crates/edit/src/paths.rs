//! A tree's paths, worked out from their text alone.

use std::path::Path;

use sprigg_diagnostic::{Diagnostic, quote};
use sprigg_manifest::GraphicsPath;
use sprigg_source::Directory;

pub(crate) fn join(folder: &str, path: &str) -> String {
    if folder.is_empty() { path.into() } else { format!("{folder}/{path}") }
}

/// A path's folder and its last name.
pub(crate) fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

/// The extension with its dot, or nothing.
pub(crate) fn ending(file: impl AsRef<Path>) -> String {
    file.as_ref().extension().map(|end| format!(".{}", end.to_string_lossy())).unwrap_or_default()
}

/// `word`, `word_2`, `word_3` and so on, counting from 1.
pub(crate) fn numbered(word: &str, number: usize) -> String {
    if number == 1 { word.into() } else { format!("{word}_{number}") }
}

/// A path as an entry holds it.
pub(crate) fn listed(path: &str) -> Result<GraphicsPath, Diagnostic> {
    path.parse().map_err(|error| {
        let problem = Diagnostic::from(error);
        let message = format!("cannot list {}: {}", quote(path), problem.message());
        problem.with_message(message).with_advice("rename the file")
    })
}

/// The path of a file on disk, spelt from `folder`.
pub fn path_from(folder: &Directory, file: &Path) -> String {
    let (file, root) = (Directory::new(file).path_of(""), folder.path_of(""));
    let from_above = |(up, above)| Some("../".repeat(up) + &Directory::new(above).relative(&file)?);
    // No relative path leads to another drive.
    root.ancestors().enumerate().find_map(from_above).unwrap_or_else(|| file.to_string_lossy().into_owned())
}
