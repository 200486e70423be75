use std::path::PathBuf;
use std::time::Duration;

use sprigg::assets::WatchOptions;
use sprigg::grid::PixelSize;
use sprigg::pixels::Image;
use sprigg::render::Backend;
use sprigg::window::Window;

use crate::ViewerError;
use crate::session::{Screen, Session};
use crate::windowed::{Turn, Windowed};

/// A viewer that is yet to start. Nothing is read until it does.
#[derive(Debug)]
#[must_use]
pub struct Viewer {
    pub(crate) path: PathBuf,
    pub(crate) options: WatchOptions,
    pub(crate) wanted: Option<String>,
}

impl Viewer {
    /// A viewer of a graphics tree, a plain folder, a pack, or any one file that sprigg reads.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), options: WatchOptions::new(), wanted: None }
    }

    /// Sets how the files are read and watched. Give it your game's own to see the art as that loads it.
    pub fn watch_options(mut self, options: WatchOptions) -> Self {
        self.options = options;
        self
    }

    /// Starts on this asset, and not on the first. A name that only one namespace has will do for an id.
    pub fn select(mut self, id: impl Into<String>) -> Self {
        self.wanted = Some(id.into());
        self
    }

    /// Shows the art in a window until that is closed. Art that does not load is shown as its problems, until
    /// a save mends them.
    ///
    /// # Errors
    /// If the art loads but lacks the selected asset, the system will not watch files, or the backend fails.
    pub fn run(self, window: Window) -> Result<(), ViewerError> {
        let mut windowed = Windowed::start(self, window)?;
        while windowed.turn()? != Turn::Closed {}
        Ok(())
    }

    /// Draws the window as it would first look, with no display.
    ///
    /// # Errors
    /// If the art has errors or lacks the selected asset, or the backend fails.
    pub fn picture(self, backend: &mut dyn Backend, size: PixelSize) -> Result<Image, ViewerError> {
        let mut session = Session::start(self, Duration::MAX, backend)?;
        if session.problems().has_errors() {
            return Err(ViewerError::Load(session.problems().clone().into()));
        }
        // egui measures some things on one frame and places them on the next.
        for _ in 0..3 {
            session.frame(Screen { size, scale: 1.0 }, Duration::ZERO, Vec::new(), backend)?;
        }
        Ok(backend.picture(session.list(), size)?)
    }
}
