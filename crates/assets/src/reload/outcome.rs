use std::fmt;

use sprigg_diagnostic::{Report, quote};

/// What one [`Watcher::apply`](super::Watcher::apply) did. Displays as a line for a log, and then its diagnostics.
#[derive(Clone, Debug)]
pub struct Reload {
    pub(super) changed: Vec<String>,
    pub(super) removed: Vec<String>,
    pub(super) files: Vec<String>,
    pub(super) diagnostics: Report,
}

impl Reload {
    /// The ids of the assets, programs and materials that are new or rebuilt, in order.
    pub fn changed(&self) -> &[String] {
        &self.changed
    }

    /// Whether `id` is among those.
    pub fn has_changed(&self, id: &str) -> bool {
        self.changed.binary_search_by_key(&id, String::as_str).is_ok()
    }

    /// The ids that the files no longer define, in order. Lookups fail for them, but a sprite or tileset can still
    /// be drawn, and comes back as the same one if it is defined again.
    pub fn removed(&self) -> &[String] {
        &self.removed
    }

    /// The files that were saved, added or deleted, by their paths from the root, in order. Those that no asset is
    /// made from, such as effects, are here too. The first load has none.
    pub fn files(&self) -> &[String] {
        &self.files
    }

    /// Every error that stands, and the warnings that are new. For all of both, see
    /// [`Watcher::diagnostics`](super::Watcher::diagnostics).
    pub const fn diagnostics(&self) -> &Report {
        &self.diagnostics
    }
}

impl fmt::Display for Reload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.changed[..], &self.removed[..], &self.files[..]) {
            ([], [], []) => f.write_str("nothing was reloaded"),
            ([], [], files) => write!(f, "{} changed", some_of(files)),
            (changed, [], _) => write!(f, "reloaded {}", some_of(changed)),
            ([], removed, _) => write!(f, "removed {}", some_of(removed)),
            (changed, removed, _) => write!(f, "reloaded {}; removed {}", some_of(changed), some_of(removed)),
        }?;
        if self.diagnostics.is_empty() { Ok(()) } else { write!(f, "\n{}", self.diagnostics) }
    }
}

fn some_of(names: &[String]) -> String {
    const MOST: usize = 4;
    let shown = names.iter().take(MOST).map(|name| quote(name)).collect::<Vec<_>>().join(", ");
    if names.len() > MOST { format!("{shown} and {} more", names.len() - MOST) } else { shown }
}
