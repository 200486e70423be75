//! The art as it was last loaded, and what is wrong with it now.

use std::path::Path;
use std::time::Duration;

use sprigg::assets::{AssetError, Assets, Prepared, Reload, WatchOptions, Watcher};
use sprigg::diagnostic::Report;
use sprigg::render::Backend;

pub(crate) struct Library {
    watcher: Watcher,
    assets: Assets,
    /// How many loads have been taken in.
    revision: u64,
}

impl Library {
    pub(crate) fn open(path: &Path, options: WatchOptions) -> Result<Self, AssetError> {
        Ok(Self { watcher: Watcher::open_with(path, options)?, assets: Assets::new(), revision: 0 })
    }

    pub(crate) fn poll(
        &mut self,
        patience: Duration,
        backend: &mut dyn Backend,
    ) -> Result<Option<Reload>, AssetError> {
        self.watcher.wait(patience);
        let reload = self.watcher.apply(&self.assets, backend)?;
        self.revision += u64::from(reload.is_some());
        Ok(reload)
    }

    pub(crate) const fn assets(&self) -> &Assets {
        &self.assets
    }

    /// The last good version of each asset.
    pub(crate) const fn prepared(&self) -> &Prepared {
        self.watcher.prepared()
    }

    pub(crate) const fn problems(&self) -> &Report {
        self.watcher.diagnostics()
    }

    /// It is 0 until the first load is in.
    pub(crate) const fn revision(&self) -> u64 {
        self.revision
    }
}
