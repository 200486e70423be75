//! The strip under a sprite: the buttons that play it, a bar to scrub, and its steps.

use std::time::Duration;

use egui::{Button, Key, Rect, Response, ScrollArea, Sense, Shape, Stroke, Ui, Vec2, pos2, vec2};
use sprigg::animation::Timeline;
use sprigg::render::Sprite;
use sprigg::sheet::{DirectionIndex, FrameIndex};

use super::arrange;
use super::playhead::{Playhead, start_of};
use crate::canvas::ink;
use crate::widgets::{pressed, thumbnail};

pub(super) const HEIGHT: f32 = 128.0;
const THUMBNAIL: f32 = 54.0;
const PITCH: f32 = THUMBNAIL + 4.0;

/// Shapes to fill, within a square from -1 to 1.
type Icon = &'static [&'static [[f32; 2]]];
const PLAY: Icon = &[&[[-0.7, -1.0], [1.0, 0.0], [-0.7, 1.0]]];
const PAUSE: Icon = &[
    &[[-0.8, -1.0], [-0.2, -1.0], [-0.2, 1.0], [-0.8, 1.0]],
    &[[0.2, -1.0], [0.8, -1.0], [0.8, 1.0], [0.2, 1.0]],
];
const NEXT: Icon =
    &[&[[-0.8, -0.8], [0.4, 0.0], [-0.8, 0.8]], &[[0.4, -0.8], [0.8, -0.8], [0.8, 0.8], [0.4, 0.8]]];

pub(super) fn read_keys(ui: &Ui, playhead: &mut Playhead, steps: &Timeline<FrameIndex>) {
    if pressed(ui, Key::Space) {
        playhead.toggle(steps);
    }
    let index = playhead.index(steps) as isize;
    for (key, to) in
        [(Key::ArrowLeft, index - 1), (Key::ArrowRight, index + 1), (Key::Home, 0), (Key::End, -1)]
    {
        if pressed(ui, key) {
            playhead.go_to(steps, to);
        }
    }
}

pub(super) fn buttons(ui: &mut Ui, playhead: &mut Playhead, steps: &Timeline<FrameIndex>, is_timed: bool) {
    let index = playhead.index(steps);
    if icon_button(ui, NEXT, -1.0).on_hover_text("Previous step: Left").clicked() {
        playhead.go_to(steps, index as isize - 1);
    }
    let icon = if playhead.is_playing { PAUSE } else { PLAY };
    if icon_button(ui, icon, 1.0).on_hover_text("Play or pause: Space").clicked() {
        playhead.toggle(steps);
    }
    if icon_button(ui, NEXT, 1.0).on_hover_text("Next step: Right").clicked() {
        playhead.go_to(steps, index as isize + 1);
    }
    ui.add_space(6.0);
    let index = playhead.index(steps);
    ui.label(format!("Step {} of {}", index + 1, steps.steps().len()));
    ui.weak(steps.step(index).map(|step| format!("frame {}", step.frame)).unwrap_or_default());
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
        let [from, to, all] =
            [start_of(steps, index), start_of(steps, index + 1), steps.duration()].map(|it| it.as_millis());
        let text =
            if is_timed { format!("{from}–{to} of {all} ms") } else { "No timing of its own".into() };
        ui.add(egui::Label::new(egui::RichText::new(text).weak()).truncate());
    });
}

fn icon_button(ui: &mut Ui, icon: Icon, mirror: f32) -> Response {
    let response = ui.add(Button::new("").min_size(vec2(32.0, 22.0)));
    for corners in icon {
        let corners = corners.iter().map(|&[x, y]| response.rect.center() + vec2(x, y) * mirror * 6.0);
        ui.painter().add(Shape::convex_polygon(corners.collect(), ink::TEXT, Stroke::NONE));
    }
    response
}

/// Each step is as wide as it is long.
pub(super) fn scrub_bar(ui: &mut Ui, playhead: &mut Playhead, steps: &Timeline<FrameIndex>) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 16.0), Sense::CLICK | Sense::DRAG);
    let total = steps.duration();
    if let Some(pointer) = response.interact_pointer_pos().filter(|_| rect.width() > 0.0) {
        let share = f64::from((pointer.x - rect.left()) / rect.width()).clamp(0.0, 1.0);
        playhead.scrub(total.mul_f64(share).min(total.saturating_sub(Duration::from_millis(1))));
    }
    let x = |time: Duration| rect.left() + rect.width() * time.div_duration_f32(total);
    let (visuals, painter, index) = (ui.visuals(), ui.painter(), playhead.index(steps));
    let bar = rect.shrink2(vec2(0.0, 3.0));
    let fill =
        if response.hovered() { visuals.widgets.hovered.bg_fill } else { visuals.widgets.inactive.bg_fill };
    painter.rect_filled(bar, 2.0, fill);
    let (from, to) = (x(start_of(steps, index)), x(start_of(steps, index + 1)));
    painter.rect_filled(Rect::from_x_y_ranges(from..=to.max(from + 2.0), bar.y_range()), 2.0, ink::BLUE);
    if (steps.steps().len() as f32) < rect.width() / 4.0 {
        let mut end = Duration::ZERO;
        for step in steps.steps() {
            end += step.duration;
            painter.vline(x(end), bar.y_range(), Stroke::new(2.0, visuals.panel_fill));
        }
    }
    response.on_hover_cursor(egui::CursorIcon::ResizeHorizontal);
}

/// `shown` is the step that was last scrolled to.
pub(super) fn thumbnails(
    ui: &mut Ui,
    playhead: &mut Playhead,
    steps: &Timeline<FrameIndex>,
    (sprite, direction): (&Sprite, DirectionIndex),
    shown: &mut usize,
) {
    ui.style_mut().always_scroll_the_only_direction = true;
    ScrollArea::horizontal().auto_shrink(false).show_viewport(ui, |ui, seen| {
        let (count, index, corner) = (steps.steps().len(), playhead.index(steps), ui.cursor().min);
        let cell = |at: usize| {
            Rect::from_min_size(pos2(corner.x + at as f32 * PITCH, corner.y), Vec2::splat(THUMBNAIL))
        };
        ui.set_width(count as f32 * PITCH);
        if std::mem::replace(shown, index) != index {
            ui.scroll_to_rect_animation(
                cell(index.saturating_sub(1)).union(cell((index + 1).min(count - 1))),
                None,
                egui::style::ScrollAnimation::none(),
            );
        }
        let range = (seen.min.x / PITCH) as usize..=(seen.max.x / PITCH) as usize;
        for (at, step) in range.filter_map(|at| Some((at, steps.step(at)?))) {
            let (id, frame) = (sprite.id(), sprite.sheet().in_direction(step.frame, direction));
            let ui = &mut ui.new_child(egui::UiBuilder::new().id_salt(at).max_rect(cell(at)));
            let bounds = arrange::bounds(sprite.sheet(), frame);
            let button = thumbnail(ui, THUMBNAIL, at == index, bounds, move |painter, placed| {
                painter.sprite(id, frame, placed)
            });
            if button
                .on_hover_text(format!("Frame {}, {} ms", step.frame, step.duration.as_millis()))
                .clicked()
            {
                playhead.go_to(steps, at as isize);
            }
        }
    });
}
