//! The small pieces of interface that panels share, so that they look alike.

use std::ops::RangeInclusive;

use egui::{AsIdSalt, DragValue, TextEdit};
use egui::{Key, Modifiers, Rect, Response, RichText, Sense, Stroke, StrokeKind, Ui, Vec2};
use sprigg::grid::{WorldPoint, WorldRect};
use sprigg::render::{Painter, Placement, RenderError};

use crate::bridge::Inset;

/// Starts a group of controls.
pub(crate) fn section(ui: &mut Ui, title: &str) {
    ui.add_space(10.0);
    ui.label(RichText::new(title.to_uppercase()).size(11.0).weak().extra_letter_spacing(0.8));
}

/// A line of help.
pub(crate) fn hint(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).size(12.0).weak());
}

/// A field for the name of something new, which it gives on Enter.
pub(crate) fn new_name(ui: &mut Ui, typed: &mut String, prompt: &str) -> Option<String> {
    let field = ui.add(TextEdit::singleline(typed).hint_text(prompt).desired_width(f32::INFINITY));
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    is_entered.then(|| std::mem::take(typed).trim().to_owned()).filter(|name| !name.is_empty())
}

/// A number to drag or type. Says whether it has been settled on anew, so that one drag is one change.
pub(crate) fn number(
    ui: &mut Ui,
    salt: impl AsIdSalt,
    value: &mut u32,
    range: RangeInclusive<u32>,
    suffix: &str,
) -> bool {
    let id = ui.make_persistent_id(salt);
    let mut shown = ui.data_mut(|data| data.remove_temp(id)).unwrap_or(*value);
    let field =
        DragValue::new(&mut shown).range(range).clamp_existing_to_range(false).suffix(suffix).speed(0.25);
    if ui.add(field.update_while_editing(false)).dragged() {
        ui.data_mut(|data| data.insert_temp(id, shown));
        return false;
    }
    std::mem::replace(value, shown) != shown
}

/// A table of names and values.
pub(crate) fn facts<'a>(ui: &mut Ui, rows: impl IntoIterator<Item = (&'a str, String)>) {
    for (name, value) in rows {
        ui.horizontal_top(|ui| {
            ui.spacing_mut().interact_size.y = 0.0;
            let name = ui.weak(name);
            ui.add_space((72.0 - name.rect.width()).max(0.0));
            ui.add(egui::Label::new(value).wrap());
        });
    }
}

/// Whether a key was pressed or repeated, unless it was typed into a field.
pub(crate) fn pressed(ui: &Ui, key: Key) -> bool {
    !ui.ctx().text_edit_focused() && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key))
}

/// A checkbox that a key also flips.
pub(crate) fn toggle(ui: &mut Ui, value: &mut bool, label: &str, key: Key) {
    *value ^= pressed(ui, key);
    ui.horizontal(|ui| {
        ui.checkbox(value, label);
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| ui.weak(key.name()));
    });
}

/// A button that shows art. `draw` is given the placement that fits `bounds` in it.
pub(crate) fn thumbnail(
    ui: &mut Ui,
    side: f32,
    selected: bool,
    bounds: WorldRect,
    draw: impl Fn(&mut Painter<'_>, Placement) -> Result<(), RenderError> + Send + Sync + 'static,
) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::CLICK);
    if ui.is_rect_visible(rect) {
        let visuals = ui.visuals();
        ui.painter().rect_filled(rect, 4.0, visuals.widgets.inactive.bg_fill);
        picture(ui, rect.shrink(3.0), bounds, draw);
        if selected || response.hovered() {
            let color = if selected { visuals.hyperlink_color } else { visuals.weak_text_color() };
            ui.painter().rect_stroke(rect, 4.0, Stroke::new(2.0, color), StrokeKind::Inside);
        }
    }
    response
}

/// Art in a rectangle of the interface, enlarged only by whole numbers.
fn picture(
    ui: &Ui,
    rect: Rect,
    bounds: WorldRect,
    draw: impl Fn(&mut Painter<'_>, Placement) -> Result<(), RenderError> + Send + Sync + 'static,
) {
    ui.painter().add(Inset::shape(rect, move |painter, room| {
        let scale = (room.size().x / bounds.size().x.max(1.0)).min(room.size().y / bounds.size().y.max(1.0));
        let scale = if scale >= 1.0 { scale.floor() } else { scale };
        let corner = room.center() - bounds.size() * (scale / 2.0);
        let corner = WorldPoint::new(corner.x.round(), corner.y.round());
        draw(painter, Placement::at(corner - (bounds.min - WorldPoint::ZERO) * scale).scale(scale))
    }));
}

/// Such as "1 frame" or "3 frames".
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
