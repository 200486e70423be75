use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use sprigg_import::SheetOptions;

use crate::Loader;

/// How a `Watcher` loads and watches.
///
/// ```
/// use sprigg_prepare::{Packing, WatchOptions};
///
/// let options = WatchOptions::new().loader(|loader| loader.packing(Packing::off()));
/// ```
#[must_use]
pub struct WatchOptions {
    pub(super) configure: Box<dyn FnOnce(Loader) -> Loader + Send>,
    pub(super) on_ready: Box<dyn FnMut() + Send>,
    pub(super) id: Option<String>,
    pub(super) sheet: SheetOptions,
    pub(super) settle: Duration,
    pub(super) poll: Option<Duration>,
    pub(super) allowed: Vec<PathBuf>,
    pub(super) is_confined: bool,
    pub(super) is_loose: bool,
}

impl WatchOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self {
            configure: Box::new(|loader| loader),
            on_ready: Box::new(|| {}),
            id: None,
            sheet: SheetOptions::default(),
            settle: Duration::from_millis(30),
            poll: None,
            allowed: Vec::new(),
            is_confined: false,
            is_loose: false,
        }
    }

    /// Sets the options of the [`Loader`]: `configure` is given a default one. A pack takes only its limits.
    pub fn loader(mut self, configure: impl FnOnce(Loader) -> Loader + Send + 'static) -> Self {
        self.configure = Box::new(configure);
        self
    }

    /// Lets paths and links reach this folder outside the tree, and watches what they lead to.
    pub fn allow(mut self, folder: impl Into<PathBuf>) -> Self {
        self.allowed.push(folder.into());
        self
    }

    /// Keeps a single file's paths inside its own folder and those that are allowed, as a tree's always are.
    pub const fn confined(mut self) -> Self {
        self.is_confined = true;
        self
    }

    /// Takes a folder for loose files, and not for a tree. Each file in a known format is then an asset under its path,
    /// and one that cannot be read is only a warning.
    pub const fn loose_files(mut self) -> Self {
        self.is_loose = true;
        self
    }

    /// Calls `listener` on the watcher's thread whenever there is something to apply, to wake a program that
    /// draws only on demand.
    pub fn on_ready(mut self, listener: impl FnMut() + Send + 'static) -> Self {
        self.on_ready = Box::new(listener);
        self
    }

    /// Sets the id of a single file. The default is its file name.
    pub fn id(mut self, id: impl Into<String>) -> Self {
        self.id = Some(id.into());
        self
    }

    /// Sets how a single file is read, if it is a sprite.
    pub fn sheet(mut self, options: SheetOptions) -> Self {
        self.sheet = options;
        self
    }

    /// Sets how long a file must be left alone before it is read. The default is 30 ms, and the most 2 s.
    pub const fn settle(mut self, quiet: Duration) -> Self {
        self.settle = quiet;
        self
    }

    /// Looks at the files this often, in place of being told by the system. Network drives, and folders shared
    /// with a virtual machine, may need it.
    pub const fn poll(mut self, interval: Duration) -> Self {
        self.poll = Some(interval);
        self
    }
}

impl Default for WatchOptions {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for WatchOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WatchOptions")
            .field("id", &self.id)
            .field("settle", &self.settle)
            .field("poll", &self.poll)
            .field("allowed", &self.allowed)
            .field("is_confined", &self.is_confined)
            .finish_non_exhaustive()
    }
}
