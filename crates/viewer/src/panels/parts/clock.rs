//! The time of animated tiles.

use std::time::Duration;

use egui::{Key, Ui};

use crate::canvas::Canvas;
use crate::widgets::toggle;

pub(crate) struct Clock {
    pub(crate) now: Duration,
    runs: bool,
    /// Whether anything shown has an animation. If not, the viewer may rest.
    matters: bool,
}

impl Default for Clock {
    fn default() -> Self {
        Self { now: Duration::ZERO, runs: true, matters: false }
    }
}

impl Clock {
    pub(crate) fn advance(&mut self, delta: Duration, matters: bool) {
        self.matters = matters;
        if self.runs {
            self.now += delta;
        }
    }

    pub(crate) fn control(&mut self, ui: &mut Ui) {
        if self.matters {
            toggle(ui, &mut self.runs, "Animate", Key::Space);
        }
    }

    pub(crate) fn keep_going(&self, canvas: &Canvas<'_>) {
        if self.runs && self.matters {
            canvas.animate();
        }
    }
}
