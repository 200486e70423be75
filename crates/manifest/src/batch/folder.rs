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
        relative(self.root, &self.names)
    }

    /// The source's path for one that starts from this folder.
    pub(super) fn resolve(&self, path: &GraphicsPath) -> String {
        let names: Vec<&str> = self.names.iter().copied().chain(path.segments()).collect();
        let mut resolved = relative(self.root, &names);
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

/// A source's path in its shortest form.
pub(super) fn normalize(root: &[String], path: &str) -> String {
    relative(root, &absolute(root, path))
}

/// The last segment of a path.
pub(super) fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

fn absolute<'a>(root: &'a [String], path: &'a str) -> Vec<&'a str> {
    let mut names: Vec<&str> = root.iter().map(String::as_str).collect();
    for segment in path.split('/') {
        match segment {
            "" | "." => {}
            ".." => _ = names.pop(),
            _ => names.push(segment),
        }
    }
    names
}

fn relative(root: &[String], names: &[&str]) -> String {
    let shared = root.iter().zip(names).take_while(|(a, b)| a == *b).count();
    let ups = std::iter::repeat_n("..", root.len() - shared);
    ups.chain(names[shared..].iter().copied()).collect::<Vec<_>>().join("/")
}
