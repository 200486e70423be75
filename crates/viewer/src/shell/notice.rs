//! The line over the canvas that says what the last save did.

use std::collections::BTreeSet;
use std::time::Duration;

use egui::{Align2, Color32, FontId, Rect, Ui, vec2};
use sprigg::assets::Reload;
use sprigg::diagnostic::escape;

use super::list::List;

/// How many seconds good news stays.
const STAY: f64 = 3.0;
const GOOD: Color32 = Color32::from_rgb(38, 112, 58);
const BAD: Color32 = Color32::from_rgb(160, 46, 42);

#[derive(Default)]
pub(super) struct Notice {
    news: Option<(String, Color32)>,
    /// On egui's clock. The first frame to show the news sets it.
    until: Option<f64>,
    /// A complaint outlasts the reload that comes with it.
    is_unread: bool,
    /// Whether errors stand that a save left.
    is_stale: bool,
}

impl Notice {
    pub(super) fn reloaded(
        &mut self,
        reload: &Reload,
        changed: &BTreeSet<String>,
        list: &List,
        is_sound: bool,
    ) {
        let was_stale = std::mem::replace(&mut self.is_stale, !is_sound);
        let mut changed = Vec::from_iter(changed);
        changed.sort_by_key(|id| list.selected.as_ref().is_none_or(|entry| entry.id != **id));
        let tell = |verb, ids: &[&String]| match ids {
            [] => None,
            [only] => Some(format!("{verb} {}", escape(only))),
            [first, rest @ ..] => Some(format!("{verb} {} and {} more", escape(first), rest.len())),
        };
        let news = tell("Reloaded", &changed)
            .or_else(|| tell("Removed", &Vec::from_iter(reload.removed())))
            .or_else(|| (was_stale && !self.is_stale).then(|| "The errors are gone".into()));
        if self.is_stale && !was_stale {
            self.news = None;
        } else if let Some(news) = news.filter(|_| !std::mem::take(&mut self.is_unread)) {
            (self.news, self.until) = (Some((news, GOOD)), None);
        }
    }

    pub(super) fn complain(&mut self, text: &str) {
        (self.news, self.until, self.is_unread) = (Some((escape(text).into(), BAD)), None, true);
    }

    pub(super) fn show(&mut self, ui: &Ui, canvas: Rect, has_art: bool) {
        let now = ui.input(|input| input.time);
        let left = *self.until.get_or_insert(now + if self.is_unread { 3.0 * STAY } else { STAY }) - now;
        self.is_unread &= left > 0.0;
        self.news.take_if(|_| left <= 0.0);
        let (text, fill) = if let Some((news, fill)) = &self.news {
            ui.ctx().request_repaint_after(Duration::from_secs_f64(left));
            (news.as_str(), *fill)
        } else if self.is_stale && has_art {
            ("There are errors. What is broken keeps its last good version.", BAD)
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
