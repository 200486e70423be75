//! Slices as boxes to drag, and nine-slice borders.

use egui::Ui;
use sprigg::diagnostic::escape;
use sprigg::grid::WorldRect;
use sprigg::sheet::{CanvasRect, FrameIndex, KeyNote, SheetOptions, Slice, SliceKey};

use super::{Focus, Scope};
use crate::canvas::{Canvas, Drag, ink};
use crate::panel::Subject;
use crate::widgets::{hint, new_name, number};

/// How near an edge a drag must start to move only that, in points.
const GRIP: f32 = 6.0;

#[derive(Default)]
pub(super) struct Boxes {
    /// The sheet may not have it yet.
    chosen: Option<String>,
}

impl Boxes {
    pub(super) fn choose(
        &mut self,
        ui: &mut Ui,
        subject: &mut Subject<'_>,
        focus: Focus<'_>,
        options: &SheetOptions,
        typed: &mut String,
    ) {
        let is_box = |name: &&str| *name != SheetOptions::BORDERS || options.borders.is_none();
        let mut names: Vec<_> =
            focus.sheet().slices().iter().map(Slice::name).filter(is_box).map(String::from).collect();
        self.chosen = new_name(ui, typed, "New box").or(self.chosen.take()).or(names.first().cloned());
        let Some(chosen) = &mut self.chosen else { return };
        names.extend((!names.contains(chosen)).then(|| chosen.clone()));
        let is_removed = ui.horizontal_wrapped(|ui| {
            for name in names {
                ui.selectable_value(chosen, name.clone(), escape(&name).as_ref());
            }
            options.slices.contains_key(chosen) && ui.button("Remove").clicked()
        });
        hint(ui, "Drag to draw it, inside it to move it, or an edge to size it. The right button hides it.");
        if let Some(name) = self.chosen.take_if(|_| is_removed.inner) {
            subject.change(|options| drop(options.slices.remove(&name)));
        }
    }

    pub(super) fn canvas(
        &self,
        canvas: &mut Canvas<'_>,
        subject: &mut Subject<'_>,
        focus: Focus<'_>,
        scope: Scope,
        drag: Option<Drag>,
    ) {
        let Some(name) = &self.chosen else { return };
        let frame = FrameIndex(focus.frame.0 % focus.sheet().frames().len() as u32);
        let old = focus.sheet().slice(name.as_str()).and_then(|slice| slice.key_at(frame));
        let mut key = KeyNote::default();
        if let Some(drag) = drag {
            let Some(bounds) = dragged(focus, old, drag, GRIP / canvas.zoom()) else { return };
            canvas.outline(placed(focus, bounds), ink::TEXT);
            if !drag.is_done {
                return;
            }
            let fits = |center: &CanvasRect| {
                center.x + center.width.cast_signed() <= bounds.width.cast_signed()
                    && center.y + center.height.cast_signed() <= bounds.height.cast_signed()
            };
            (key.bounds, key.center, key.pivot) =
                (bounds, old.and_then(|it| it.center).filter(fits), old.and_then(|it| it.pivot));
        } else if old.is_none() || !canvas.pointer.is_some_and(|pointer| pointer.right) {
            return;
        }
        subject.change(|options| {
            let keys = options.slices.entry(name.clone()).or_default();
            for frames in focus.frames(scope) {
                keys.retain(|earlier| frames.is_some() && earlier.frames != frames);
                key.frames = frames;
                keys.push(key.clone());
            }
        });
    }
}

fn placed(focus: Focus<'_>, it: CanvasRect) -> WorldRect {
    let end = [it.x.saturating_add_unsigned(it.width), it.y.saturating_add_unsigned(it.height)];
    WorldRect::between(focus.world([it.x, it.y]), focus.world(end))
}

/// The box that a drag makes, unless it has no area.
fn dragged(
    focus: Focus<'_>,
    old: Option<&SliceKey>,
    Drag { from, to, .. }: Drag,
    grip: f32,
) -> Option<CanvasRect> {
    let mut rect = WorldRect::between(from, to);
    if let Some(old) = old.map(|key| placed(focus, key.bounds)).filter(|old| old.grown(grip).contains(from)) {
        // A small box keeps a middle to be moved by.
        let grip = grip.min(old.size().x.min(old.size().y) / 4.0);
        let held = [
            from.x < old.min.x + grip,
            from.y < old.min.y + grip,
            from.x > old.max.x - grip,
            from.y > old.max.y - grip,
        ];
        let by = (to - from.to_vector()).round();
        rect = old;
        let edges = [
            (&mut rect.min.x, by.x),
            (&mut rect.min.y, by.y),
            (&mut rect.max.x, by.x),
            (&mut rect.max.y, by.y),
        ];
        for ((edge, by), _) in edges.into_iter().zip(held).filter(|it| it.1 || held == [false; 4]) {
            *edge += by;
        }
    }
    let ([left, bottom], [right, top]) = (focus.pixel(rect.min), focus.pixel(rect.max));
    Some(CanvasRect::new(left.min(right), top.min(bottom), left.abs_diff(right), top.abs_diff(bottom)))
        .filter(|it| it.width > 0 && it.height > 0)
}

pub(super) fn borders(ui: &mut Ui, subject: &mut Subject<'_>, options: &SheetOptions) {
    let mut has_them = options.borders.is_some();
    if ui.checkbox(&mut has_them, "Nine-slice borders").changed() {
        subject.change(|options| options.borders = has_them.then_some([1; 4]));
    }
    let Some(sides) = options.borders else { return };
    ui.horizontal_wrapped(|ui| {
        for (at, (name, mut width)) in ["left", "top", "right", "bottom"].into_iter().zip(sides).enumerate() {
            if number(ui, name, &mut width, 0..=4096, &format!(" {name}")) {
                subject.change(|options| options.borders.get_or_insert(sides)[at] = width);
            }
        }
    });
}
