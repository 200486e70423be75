//! What can be watched, and what its rebuilds hand to the game's thread.

use std::collections::BTreeSet;

use sprigg_diagnostic::Report;

use crate::Prepared;

/// Its paths are those of a source. One may be a folder's, and then stands for all that is or was beneath it.
pub(super) trait Subject: Send {
    /// Whether a change there could matter.
    fn cares(&self, path: &str) -> bool;

    /// Whether assets are, or would be, made from what is there. Other saves wait for such a file.
    fn is_input(&self, path: &str) -> bool;

    /// Whether the last build had or wanted something there.
    fn knows(&self, path: &str) -> bool;

    /// Gives `None` if there is nothing to tell. The first call, which has no paths, loads everything.
    fn build(&mut self, changed: &BTreeSet<String>) -> Option<Update>;
}

/// The difference from the last update.
#[derive(Debug, Default)]
#[doc(hidden)]
pub struct Update {
    /// The assets and images that are new, and the documents as they now are.
    pub built: Option<Prepared>,
    pub listing: Listing,
    pub removed: BTreeSet<String>,
    pub removed_images: BTreeSet<String>,
    pub files: BTreeSet<String>,
    /// Every problem that stands.
    pub report: Report,
}

/// What an update says of the files, programs and materials, which it has all of or none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub enum Listing {
    #[default]
    Unchanged,
    /// A mistake may be hiding some.
    InDoubt,
    Complete,
}
