//! A control for each field of an emitter or a light. A change shows at once, and is saved when the control is let go.

use std::ops::RangeInclusive;
use std::time::Duration;

use egui::{ComboBox, DragValue, TextEdit, Ui};
use sprigg::assets::Prepared;
use sprigg::pack::SettingsKind;
use sprigg::pixels::Color;
use sprigg::sheet::Property;
use sprigg::sheet::settings::{Burst, Setting, Settings};

use crate::canvas::ink;
use crate::panel::{Outcome, Subject};
use crate::widgets::{hint, section};

pub(crate) fn ids_of(prepared: &Prepared, kind: SettingsKind) -> Vec<String> {
    prepared.settings().iter().filter(|it| it.settings.kind == kind).map(|it| it.id.clone()).collect()
}

#[derive(Default)]
pub(crate) struct Tuner<T> {
    /// As the controls have it, which may be wrong.
    draft: T,
    /// The last draft that was right.
    pub(crate) shown: T,
    /// As the file has it.
    saved: T,
    revision: Option<u64>,
}

impl<T: Settings + PartialEq> Tuner<T> {
    /// Takes up a reload, and keeps whatever has been changed but not yet saved. Says whether there was one.
    pub(crate) fn update(
        &mut self,
        subject: &Subject<'_>,
        load: impl FnOnce() -> Outcome<T>,
    ) -> Outcome<bool> {
        if self.revision == Some(subject.revision) {
            return Ok(false);
        }
        let (loaded, changes) = (load()?, self.changes());
        self.draft =
            loaded.clone().with_properties(&changes.into_iter().collect()).unwrap_or_else(|_| loaded.clone());
        (self.shown, self.saved, self.revision) = (self.draft.clone(), loaded, Some(subject.revision));
        Ok(true)
    }

    fn changes(&self) -> Vec<(String, Property)> {
        let saved = self.saved.to_properties();
        self.draft.to_properties().into_iter().filter(|(key, value)| saved.get(key) != Some(value)).collect()
    }

    pub(crate) fn controls(&mut self, ui: &mut Ui, subject: &mut Subject<'_>) {
        let tuned = subject
            .prepared
            .settings()
            .iter()
            .find(|it| it.id == subject.id)
            .filter(|_| subject.editor.tree().is_some());
        if tuned.is_none() {
            hint(ui, "This is no tree, so changes are not saved.");
        }
        if !T::presets().is_empty() {
            section(ui, "Start again from");
            ui.horizontal_wrapped(|ui| {
                for (name, preset) in T::presets().into_iter().filter(|(name, _)| ui.button(*name).clicked())
                {
                    let save = |it| {
                        subject.editor.tune(it, |values| {
                            *values = [("preset".into(), Property::String(name.into()))].into();
                        })
                    };
                    if tuned.is_none_or(save) {
                        (self.draft, self.saved) = (preset.clone(), preset);
                    }
                }
            });
        }
        section(ui, "Settings");
        let problems = self.draft.problems();
        for (key, setting) in self.draft.settings() {
            ui.push_id(key, |ui| {
                ui.horizontal_wrapped(|ui| {
                    let name = ui.weak(key);
                    ui.add_space((68.0 - name.rect.width()).max(0.0));
                    control(ui, setting);
                })
            });
            for problem in problems.iter().filter(|problem| problem.key == key) {
                ui.colored_label(ink::RED, &problem.problem);
            }
        }
        if !self.draft.problems().is_empty() {
            return;
        }
        self.shown.clone_from(&self.draft);
        let is_settled = !ui.input(|input| input.pointer.any_down()) && !ui.ctx().text_edit_focused();
        if let Some(tuned) = tuned.filter(|_| is_settled && self.draft != self.saved) {
            if subject.editor.tune(tuned, |values| values.extend(self.changes())) {
                self.saved.clone_from(&self.draft);
            } else {
                self.draft.clone_from(&self.saved);
            }
        }
    }
}

fn number(ui: &mut Ui, value: &mut f32, range: &RangeInclusive<f32>) -> bool {
    let speed =
        if range.end() - range.start() <= 100.0 { 0.01 } else { (value.abs() / 100.0).clamp(0.1, 50.0) };
    ui.add(
        DragValue::new(value)
            .range(range.clone())
            .clamp_existing_to_range(false)
            .speed(speed)
            .max_decimals(3),
    )
    .changed()
}

fn time(ui: &mut Ui, time: &mut Duration) {
    let mut seconds = time.as_secs_f64();
    if ui
        .add(
            DragValue::new(&mut seconds).range(0.0..=Setting::LONGEST.as_secs_f64()).speed(0.01).suffix(" s"),
        )
        .changed()
    {
        *time = Duration::from_millis((seconds * 1000.0).round() as u64);
    }
}

fn color(ui: &mut Ui, color: &mut Color) {
    // The picker keeps its colour in another form, and would round what it was only shown.
    let mut bytes = <[u8; 4]>::from(*color);
    if ui.color_edit_button_srgba_unmultiplied(&mut bytes).changed() {
        *color = bytes.into();
    }
}

fn list<T: Copy>(ui: &mut Ui, items: &mut Vec<T>, first: T, mut item: impl FnMut(&mut Ui, &mut T)) {
    for it in &mut *items {
        item(ui, it);
    }
    if ui.add_enabled(items.len() < Setting::MOST_KEYS, egui::Button::new("more").small()).clicked() {
        items.push(items.last().copied().unwrap_or(first));
    }
    if ui.add_enabled(!items.is_empty(), egui::Button::new("fewer").small()).clicked() {
        items.pop();
    }
}

fn control(ui: &mut Ui, setting: Setting<'_>) {
    match setting {
        Setting::Text(text) => _ = ui.add(TextEdit::singleline(text).desired_width(150.0)),
        Setting::Switch(is_on) => _ = ui.checkbox(is_on, ""),
        Setting::Count(count, range) => _ = ui.add(DragValue::new(count).range(range).speed(0.1)),
        Setting::Number(value, range) => _ = number(ui, value, &range),
        Setting::Spread(spread, range) => {
            if number(ui, &mut spread.min, &range) {
                spread.max = spread.max.max(spread.min);
            }
            ui.weak("to");
            if number(ui, &mut spread.max, &range) {
                spread.min = spread.min.min(spread.max);
            }
        }
        Setting::Vector(vector, range) => {
            _ = [&mut vector.x, &mut vector.y].map(|part| number(ui, part, &range));
        }
        Setting::Time(value) => time(ui, value),
        Setting::Color(value) => color(ui, value),
        Setting::Choice(mut choice) => {
            ComboBox::from_id_salt("choice").selected_text(choice.name).show_ui(ui, |ui| {
                let clicked: Vec<_> = choice
                    .names
                    .iter()
                    .copied()
                    .filter(|&name| ui.selectable_label(name == choice.name, name).clicked())
                    .collect();
                clicked.first().map(|name| choice.choose(name))
            });
        }
        Setting::Bursts(bursts) => list(ui, bursts, Burst { at: Duration::ZERO, count: 10 }, |ui, burst| {
            ui.add(DragValue::new(&mut burst.count).suffix(" at"));
            time(ui, &mut burst.at);
        }),
        Setting::Sizes(sizes) => list(ui, sizes, 1.0, |ui, size| _ = number(ui, size, &(0.0..=100.0))),
        Setting::Colors(colors) => list(ui, colors, Color::WHITE, color),
    }
}
