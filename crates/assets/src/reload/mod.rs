//! Hot reload. A thread hears of saves and rebuilds what they touch; the game takes the result when it likes.

mod live;
mod outcome;

use std::fmt;
use std::path::Path;
use std::time::Duration;

use sprigg_diagnostic::Report;
use sprigg_render::Backend;

use self::live::Live;
pub use self::outcome::Reload;
use crate::internal::Rebuilder;
use crate::{AssetError, Assets, Prepared, UploadId, WatchOptions};

/// Keeps [`Assets`] in step with a tree, a pack or a single file on disk.
///
/// Its own thread rebuilds what depends on each file that is saved. Nothing changes until you
/// [`apply`](Self::apply) that. What is broken keeps its last good version.
///
/// ```
/// use sprigg_assets::Assets;
///
/// # let graphics = concat!(env!("CARGO_MANIFEST_DIR"), "/../../graphics");
/// # let backend = &mut sprigg_render::backend::Recorder::new();
/// let assets = Assets::new();
/// let mut watcher = assets.watch(graphics, backend)?;
/// let gardener = assets.sprite("island:gardener")?;
///
/// // Each frame:
/// if let Some(reload) = watcher.apply(&assets, backend)? {
///     eprintln!("{reload}");
/// }
/// # Ok::<(), sprigg_assets::AssetError>(())
/// ```
///
/// Dropping it stops the watching, and leaves the assets as they are.
pub struct Watcher {
    rebuilder: Rebuilder,
    live: Live,
}

impl Assets {
    /// Loads a tree, a pack or a single file, and goes on [watching](Watcher) it.
    ///
    /// For options, or to start on files that are broken, use [`Watcher::open_with`].
    ///
    /// # Errors
    /// If the files have mistakes, the backend refuses something, or the system will not watch files.
    pub fn watch(&self, path: impl AsRef<Path>, backend: &mut dyn Backend) -> Result<Watcher, AssetError> {
        let mut watcher = Watcher::open(&path)?;
        if !watcher.wait(Duration::MAX) {
            return Err(Rebuilder::failure(path.as_ref(), std::io::Error::other("its thread has stopped")));
        }
        watcher.apply(self, backend)?;
        if watcher.diagnostics().has_errors() {
            self.unload(watcher.upload_id());
            return Err(watcher.diagnostics().clone().into());
        }
        Ok(watcher)
    }
}

impl Watcher {
    /// Starts loading and watching, and returns at once. The first [`apply`](Self::apply) that gives anything
    /// brings all that could be loaded. The files may be broken, or not there yet.
    ///
    /// | `path` is | Watches |
    /// |---|---|
    /// | A folder, or a missing path with no extension | That tree |
    /// | An index, an imports file or a definition | The tree of the `graphics` folder that holds it |
    /// | A pack | That pack |
    /// | A file in any format | It and the files that it names. Its id is its file name |
    ///
    /// # Errors
    /// If the system will not watch files.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, AssetError> {
        Self::open_with(path, WatchOptions::new())
    }

    /// Like [`open`](Self::open), with options.
    ///
    /// # Errors
    /// If the system will not watch files.
    pub fn open_with(path: impl AsRef<Path>, options: WatchOptions) -> Result<Self, AssetError> {
        let (rebuilder, nothing) = Rebuilder::start(path.as_ref(), options)?;
        Ok(Self { rebuilder, live: Live::new(nothing) })
    }

    /// Blocks until there is something to [`apply`](Self::apply), or for `timeout`. Gives whether there is.
    pub fn wait(&mut self, timeout: Duration) -> bool {
        self.rebuilder.wait(timeout)
    }

    /// Uploads what has been rebuilt, if anything has, in place of whatever has its ids. It never waits and
    /// opens no file, so call it on every frame, before a draw list is begun.
    ///
    /// A sprite or tileset keeps its [`SpriteId`](sprigg_render::SpriteId) or
    /// [`TilesId`](sprigg_render::TilesId), and is drawn anew with no more ado. Maps, fonts, lights, emitters, materials and
    /// textures are values: look up again those that the [`Reload`] names.
    ///
    /// # Errors
    /// If the backend is not that of earlier uploads. Mistakes in the files, and whatever the backend refuses,
    /// are [diagnostics](Self::diagnostics) instead.
    pub fn apply(
        &mut self,
        assets: &Assets,
        backend: &mut dyn Backend,
    ) -> Result<Option<Reload>, AssetError> {
        if self.rebuilder.wait(Duration::ZERO) {
            self.live.attach(assets, backend)?;
        }
        Ok(self.rebuilder.take().map(|update| self.live.apply(update, assets, backend)))
    }

    /// The folder of the tree that it watches, as for an edit. `None` for a pack, one file or loose files.
    pub const fn tree(&self) -> Option<&sprigg_source::Directory> {
        self.rebuilder.tree.as_ref()
    }

    /// The last good version of everything, as it has been applied.
    pub const fn prepared(&self) -> &Prepared {
        &self.live.prepared
    }

    /// Every error and warning that stood at the last [`apply`](Self::apply), the backend's included.
    pub const fn diagnostics(&self) -> &Report {
        &self.live.diagnostics
    }

    /// What to give [`Assets::unload`] once this has been dropped.
    pub const fn upload_id(&self) -> UploadId {
        self.live.upload
    }
}

impl fmt::Debug for Watcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watcher").field("prepared", self.prepared()).finish_non_exhaustive()
    }
}
