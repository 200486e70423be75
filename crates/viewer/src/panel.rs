//! What the shell asks of a panel, and what it lends one.

use std::any::Any;
use std::rc::Rc;
use std::time::Duration;

use egui::Ui;
use sprigg::assets::{Assets, Prepared};
use sprigg::grid::WorldRect;
use sprigg::render::Backend;
use sprigg::sheet::SheetOptions;

use crate::canvas::Canvas;
use crate::editor::Editor;

/// A failure is shown on the canvas, and the panel is asked again on the next frame.
pub(crate) type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// One group of the asset list.
pub(crate) struct Kind {
    pub(crate) heading: &'static str,
    /// What is listed under the heading.
    pub(crate) ids: fn(&Prepared) -> Vec<String>,
    pub(crate) open: fn() -> Box<dyn Panel>,
}

/// The asset as it is on this frame.
pub(crate) struct Subject<'a> {
    pub(crate) id: &'a str,
    pub(crate) assets: &'a Assets,
    pub(crate) prepared: &'a Prepared,
    pub(crate) backend: &'a mut dyn Backend,
    /// Grows with each reload, so whatever was derived under another number is out of date.
    pub(crate) revision: u64,
    /// The time since the panel's last frame. It is zero after a rest.
    pub(crate) delta: Duration,
    /// What the list is being searched for.
    pub(crate) search: &'a str,
    pub(crate) editor: &'a mut Editor,
}

impl Subject<'_> {
    /// What the imports file says of this sprite, if it can be changed.
    pub(crate) fn options(&mut self) -> Option<Rc<SheetOptions>> {
        self.editor.options(self.prepared, self.id)
    }

    /// Saves a change to that. The sheet follows with the next reload.
    pub(crate) fn change(&mut self, change: impl FnOnce(&mut SheetOptions)) {
        if let Ok(asset) = self.prepared.asset(self.id) {
            self.editor.change(asset, change);
        }
    }
}

/// Shows one asset. It is made on the asset's first selection and then kept, through reloads too. So it
/// holds only the user's choices, and finds the asset afresh in each [`Subject`].
///
/// The methods are called on each frame, in this order.
pub(crate) trait Panel: Any {
    /// Catches up with time and reloads. If this fails, the rest are not called.
    fn update(&mut self, _subject: &mut Subject<'_>) -> Outcome {
        Ok(())
    }

    /// Fills the scrolling column on the right, under the asset's name.
    fn controls(&mut self, ui: &mut Ui, subject: &mut Subject<'_>) -> Outcome;

    /// The height of a strip under the canvas, if it wants one.
    fn strip_height(&self) -> Option<f32> {
        None
    }

    fn strip(&mut self, _ui: &mut Ui, _subject: &mut Subject<'_>) -> Outcome {
        Ok(())
    }

    /// What the camera shows when it is fitted.
    fn bounds(&self, subject: &Subject<'_>) -> Outcome<WorldRect>;

    /// Whether the left and right buttons are the panel's. Otherwise they pan, as the middle one always does.
    fn takes_drags(&self) -> bool {
        false
    }

    /// Reads the pointer and draws.
    fn canvas(&mut self, canvas: &mut Canvas<'_>, subject: &mut Subject<'_>) -> Outcome;
}
