//! The art as it was last loaded, and what is wrong with it now.

use std::path::Path;

use sprigg::assets::{AssetError, Assets, Prepared};
use sprigg::diagnostic::Diagnostic;
use sprigg::render::Backend;

/// What a save brought.
#[derive(Default)]
pub(crate) struct Change {
    pub(crate) files: Vec<String>,
    pub(crate) ids: Vec<String>,
}

pub(crate) struct Library {
    assets: Assets,
    prepared: Option<Prepared>,
    failure: Option<AssetError>,
    revision: u64,
}

impl Library {
    pub(crate) fn open(path: &Path, backend: &mut dyn Backend) -> Self {
        let mut library = Self { assets: Assets::new(), prepared: None, failure: None, revision: 0 };
        library.failure = library.load(path, backend).err();
        library
    }

    fn load(&mut self, path: &Path, backend: &mut dyn Backend) -> Result<(), AssetError> {
        let prepared = Prepared::open(path)?;
        self.assets.upload(&prepared, backend)?;
        self.prepared = Some(prepared);
        Ok(())
    }

    pub(crate) fn poll(&mut self, _backend: &mut dyn Backend) -> Option<Change> {
        None
    }

    pub(crate) const fn assets(&self) -> &Assets {
        &self.assets
    }

    /// The last load that succeeded.
    pub(crate) fn prepared(&self) -> Option<&Prepared> {
        self.prepared.as_ref()
    }

    /// Why the files as they are now do not load.
    pub(crate) fn failure(&self) -> Option<&AssetError> {
        self.failure.as_ref()
    }

    pub(crate) fn warnings(&self) -> impl Iterator<Item = &Diagnostic> {
        self.prepared().into_iter().flat_map(Prepared::warnings)
    }

    pub(crate) const fn revision(&self) -> u64 {
        self.revision
    }
}
