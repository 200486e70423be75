//! The line over the canvas that says what the last save did.

use std::time::Duration;

use egui::{Align2, Color32, FontId, Rect, Ui, vec2};
use sprigg::diagnostic::escape;

use crate::library::{Change, Library};

/// How many seconds good news stays.
const STAY: f64 = 3.0;
const GOOD: Color32 = Color32::from_rgb(38, 112, 58);
const BAD: Color32 = Color32::from_rgb(160, 46, 42);

#[derive(Default)]
pub(super) struct Notice {
    news: Option<String>,
    /// On egui's clock. The first frame to show the news sets it.
    until: Option<f64>,
}

impl Notice {
    pub(super) fn reloaded(&mut self, change: &Change) {
        let name = |path: &str| escape(path.rsplit(['/', '\\']).next().unwrap_or(path)).into_owned();
        let news = match &change.files[..] {
            [] => "Reloaded".into(),
            [only] => format!("Reloaded {}", name(only)),
            [first, rest @ ..] => format!("Reloaded {} and {} more", name(first), rest.len()),
        };
        *self = Self { news: Some(news), until: None };
    }

    pub(super) fn show(&mut self, ui: &Ui, canvas: Rect, library: &Library) {
        let now = ui.input(|input| input.time);
        let left = *self.until.get_or_insert(now + STAY) - now;
        self.news.take_if(|_| left <= 0.0 || library.failure().is_some());
        let (text, fill) = if let Some(news) = &self.news {
            ui.ctx().request_repaint_after(Duration::from_secs_f64(left));
            (news.as_str(), GOOD)
        } else if library.failure().is_some() && library.prepared().is_some() {
            ("The last save has errors. This is the last good version.", BAD)
        } else {
            return;
        };
        let painter = ui.painter_at(canvas);
        let text =
            painter.layout(text.into(), FontId::proportional(14.0), Color32::WHITE, canvas.width() - 40.0);
        let margin = vec2(12.0, 5.0);
        let plate =
            Align2::CENTER_TOP.anchor_size(canvas.center_top() + vec2(0.0, 8.0), text.size() + 2.0 * margin);
        painter.rect_filled(plate, 6.0, fill);
        painter.galley(plate.min + margin, text, Color32::WHITE);
    }
}
