use sprigg_source::paths::{fold, from_root};

use crate::GraphicsPath;

const GRAPHICS: &str = "graphics";

/// The `graphics` folder that a document's paths start from. It is found from the text of the path alone,
/// and may be the source's root, above it or below it.
pub(super) struct Folder<'a> {
    root: &'a [String],
    names: Vec<&'a str>,
}

impl<'a> Folder<'a> {
    /// The nearest `graphics` folder above the file at a source's path.
    pub(super) fn enclosing(root: &'a [String], file: &'a str) -> Option<Self> {
        let mut names = absolute(root, file);
        names.pop();
        names.truncate(names.iter().rposition(|&name| name == GRAPHICS)? + 1);
        Some(Self { root, names })
    }

    /// The source's root, for paths that come from the caller and not from a document.
    pub(super) fn root(root: &'a [String]) -> Self {
        Self { root, names: absolute(root, "") }
    }

    /// This folder's own path in the source.
    pub(super) fn path(&self) -> String {
        from_root(self.root, &self.names.join("/"))
    }

    /// The source's path for one that starts from this folder.
    pub(super) fn resolve(&self, path: &GraphicsPath) -> String {
        let names: Vec<&str> = self.names.iter().copied().chain(path.segments()).collect();
        let mut resolved = from_root(self.root, &names.join("/"));
        // Such a path names a folder, even if there is a file of that name.
        if matches!(path.as_str().rsplit('/').next(), Some("" | ".")) {
            resolved.push('/');
        }
        resolved
    }

    /// How a document would write a source's path, if it can.
    pub(super) fn express(&self, path: &str) -> Option<String> {
        Some(absolute(self.root, path).strip_prefix(self.names.as_slice())?.join("/"))
    }
}

fn absolute<'a>(root: &'a [String], path: &'a str) -> Vec<&'a str> {
    fold(root.iter().map(String::as_str).chain([path]))
}
