//! Paths of a source, worked out from their text alone.

/// Each path once, where it first came.
pub(crate) fn distinct(mut paths: Vec<String>) -> Vec<String> {
    let mut seen = std::collections::BTreeSet::new();
    paths.retain(|path| seen.insert(path.clone()));
    paths
}

/// One spelling for a path, even if it leaves the source's root and comes back.
#[cfg(any(feature = "atlas-json", feature = "fofrm"))]
pub(crate) fn from_top(source: &dyn sprigg_source::Source, path: &str) -> String {
    beside("", &format!("{}/{path}", source.root().join("/")))
}

#[cfg(any(feature = "sheet", feature = "bmfont", feature = "two-bank-font"))]
pub(crate) fn without_extension(path: &str) -> &str {
    path.rsplit_once('.').filter(|(_, extension)| !extension.contains('/')).map_or(path, |(stem, _)| stem)
}

/// Whether a file was not found because the source is confined. Reading it then says so.
#[cfg(any(
    feature = "atlas-json",
    feature = "fofrm",
    feature = "bmfont",
    feature = "tiled",
    feature = "two-bank-font"
))]
pub(crate) fn escapes(source: &dyn sprigg_source::Source, path: &str) -> bool {
    matches!(source.read(path, &sprigg_source::Limits::default()), Err(sprigg_source::ReadError::EscapesRoot))
}

/// Follows `relative` from the folder of `file`, by its text alone.
#[cfg(any(
    feature = "atlas-json",
    feature = "fofrm",
    feature = "bmfont",
    feature = "tiled",
    feature = "two-bank-font"
))]
pub(crate) fn beside(file: &str, relative: &str) -> String {
    let mut segments = Vec::new();
    let folder = file.rsplit_once('/').map_or("", |(folder, _)| folder);
    for segment in folder.split('/').chain(relative.split('/')) {
        match segment {
            "" | "." => {}
            ".." if segments.last().is_some_and(|&last| last != "..") => drop(segments.pop()),
            _ => segments.push(segment),
        }
    }
    segments.join("/")
}
