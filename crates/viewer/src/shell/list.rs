//! The searchable list of assets, on the left.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use egui::text::LayoutJob;
use egui::{Align2, Color32, FontId, Id, Key, Modifiers, ScrollArea, Sense, TextEdit, TextFormat, Ui, vec2};
use sprigg::assets::{Model, Prepared};
use sprigg::diagnostic::escape;

use crate::canvas::ink;
use crate::panels::{KINDS, PAGES};
use crate::widgets::pressed;

const ROW_HEIGHT: f32 = 22.0;

/// One line of the list that can be chosen.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Entry {
    /// Its place in [`KINDS`].
    pub(super) kind: usize,
    pub(super) id: String,
}

enum Row<'a> {
    Heading { kind: usize, count: usize },
    Entry(&'a Entry),
}

/// Where to scroll the chosen line to.
enum Reveal {
    Anywhere,
    AtTop,
}

#[derive(Default)]
pub(super) struct List {
    entries: Vec<Entry>,
    /// It stays chosen while a save takes it away, since the next may bring it back.
    pub(super) selected: Option<Entry>,
    /// The ids that the last save changed.
    pub(super) changed: BTreeSet<String>,
    /// The names of each sprite's frames, in lower case.
    frame_names: BTreeMap<String, String>,
    pub(super) search: String,
    folded: BTreeSet<usize>,
    reveal: Option<Reveal>,
}

impl List {
    pub(super) fn refill(&mut self, prepared: &Prepared) {
        let of_kind = |kind: usize| (KINDS[kind].ids)(prepared).into_iter().map(move |id| Entry { kind, id });
        self.entries = (0..KINDS.len()).flat_map(of_kind).collect();
        let names = prepared.assets().iter().filter_map(|asset| {
            let Model::Sheet(sheet) = &asset.model else { return None };
            let names: Vec<_> = sheet.frames().iter().filter_map(|frame| frame.name.as_deref()).collect();
            Some((asset.id.clone(), names.join(" ").to_lowercase()))
        });
        self.frame_names = names.collect();
    }

    /// Chooses what a path names: the file itself, else something that it defines, else the first of all.
    pub(super) fn select_for(&mut self, path: &Path, prepared: &Prepared) {
        let is_itself = |entry: &&Entry| path.file_name().is_some_and(|name| *name == *entry.id);
        let is_defined = |entry: &&Entry| {
            prepared.asset(&entry.id).is_ok_and(|it| !it.document.is_empty() && path.ends_with(&it.document))
        };
        let all = || self.entries.iter();
        self.selected = all().find(is_itself).or_else(|| all().find(is_defined)).or(all().next()).cloned();
        self.reveal = Some(Reveal::Anywhere);
    }

    /// The chosen entry, unless a save has taken it away.
    pub(super) fn present(&self) -> Option<&Entry> {
        self.selected.as_ref().filter(|entry| self.entries.contains(entry))
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|entry| entry.id.as_str())
    }

    /// Each id once, though it be under several headings. An atlas page is no asset.
    pub(super) fn asset_ids(&self) -> Vec<String> {
        let mut seen = BTreeSet::new();
        let assets = self.entries.iter().filter(|entry| KINDS[entry.kind].heading != PAGES.heading);
        assets.filter(|entry| seen.insert(&entry.id)).map(|entry| entry.id.clone()).collect()
    }

    /// Chooses the asset with this id or, failing that, the only one with this name. Says whether there is one.
    pub(super) fn select(&mut self, id: &str) -> bool {
        let has_name = |entry: &&Entry| entry.id.split_once(':').is_some_and(|(_, name)| name == id);
        let named: Vec<_> = self.entries.iter().filter(has_name).collect();
        let only = named.first().copied().filter(|first| named.iter().all(|other| other.id == first.id));
        let found = self.entries.iter().find(|entry| entry.id == id).or(only).cloned();
        self.reveal = Some(Reveal::Anywhere);
        found.map(|entry| self.selected = Some(entry)).is_some()
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        let (step, is_confirmed) = self.search_field(ui);
        self.shortcuts(ui);
        let entries = std::mem::take(&mut self.entries);
        let rows = self.rows(&entries);
        let listed = rows.iter().filter_map(|row| if let Row::Entry(it) = row { Some(*it) } else { None });
        let listed: Vec<_> = listed.collect();
        let place = listed.iter().position(|entry| Some(*entry) == self.selected.as_ref());
        if step != 0 || is_confirmed {
            let next = listed.get(place.map_or(0, |place| place.saturating_add_signed(step)));
            self.selected = next.copied().cloned().or(self.selected.take());
            self.reveal = Some(Reveal::Anywhere);
        }
        if rows.is_empty() && !entries.is_empty() {
            ui.weak("Nothing matches.");
        }

        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, rows.len(), |ui, seen| {
            let is_selected =
                |row: &Row<'_>| matches!(row, Row::Entry(entry) if Some(*entry) == self.selected.as_ref());
            if let Some(reveal) = self.reveal.take()
                && let Some(at) = rows.iter().position(is_selected)
            {
                let corner = ui.cursor().min + vec2(0.0, (at as f32 - seen.start as f32) * ROW_HEIGHT);
                let row = egui::Rect::from_min_size(corner, vec2(1.0, ROW_HEIGHT));
                ui.scroll_to_rect_animation(
                    row.expand2(vec2(0.0, ROW_HEIGHT)),
                    matches!(reveal, Reveal::AtTop).then_some(egui::Align::Min),
                    egui::style::ScrollAnimation::none(),
                );
            }
            for row in &rows[seen] {
                match *row {
                    Row::Heading { kind, count } => self.heading(ui, kind, count),
                    Row::Entry(entry) => self.entry(ui, entry),
                }
            }
        });
        self.entries = entries;
    }

    /// Gives how far the arrows move the selection, and whether Enter ended a search.
    fn search_field(&mut self, ui: &mut Ui) -> (isize, bool) {
        let id = Id::unique("search");
        let is_wanted =
            pressed(ui, Key::Slash) || ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::F));
        let mut step = 0;
        if ui.memory(|memory| memory.has_focus(id)) || !ui.ctx().text_edit_focused() {
            let count =
                |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) as isize;
            step = count(Key::ArrowDown) - count(Key::ArrowUp);
        }
        let field = TextEdit::singleline(&mut self.search).id(id).hint_text("Search  ( / )");
        let field = ui.add(field.desired_width(f32::INFINITY).margin(vec2(6.0, 4.0)));
        // Only now, or the slash would be typed into it.
        if is_wanted {
            self.search.clear();
            field.request_focus();
        }
        if ui.input(|input| input.key_pressed(Key::Escape)) && !self.search.is_empty() {
            self.search.clear();
            self.reveal = Some(Reveal::Anywhere);
        }
        (step, field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)))
    }

    /// A way to each group, where the list is too long to show them all.
    fn shortcuts(&mut self, ui: &mut Ui) {
        let firsts: Vec<_> = self.entries.chunk_by(|a, b| a.kind == b.kind).map(|group| &group[0]).collect();
        let height = (self.entries.len() + firsts.len()) as f32 * ROW_HEIGHT;
        if firsts.len() < 2 || height <= ui.available_height() {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
            for first in firsts {
                let name = egui::RichText::new(KINDS[first.kind].heading).size(12.0);
                if ui.add(egui::Button::new(name).small()).clicked() {
                    self.search.clear();
                    self.folded.remove(&first.kind);
                    (self.selected, self.reveal) = (Some(first.clone()), Some(Reveal::AtTop));
                }
            }
        });
    }

    fn rows<'a>(&self, entries: &'a [Entry]) -> Vec<Row<'a>> {
        let search = self.search.to_lowercase();
        let is_match = |entry: &&Entry| {
            search.split_whitespace().all(|word| {
                [&entry.id, KINDS[entry.kind].heading].iter().any(|text| text.to_lowercase().contains(word))
                    || self.frame_names.get(&entry.id).is_some_and(|names| names.contains(word))
            })
        };
        let mut rows = Vec::new();
        for group in entries.iter().filter(is_match).collect::<Vec<_>>().chunk_by(|a, b| a.kind == b.kind) {
            let kind = group[0].kind;
            rows.push(Row::Heading { kind, count: group.len() });
            if !self.is_folded(kind) {
                rows.extend(group.iter().copied().map(Row::Entry));
            }
        }
        rows
    }

    fn is_folded(&self, kind: usize) -> bool {
        self.folded.contains(&kind) && self.search.is_empty()
    }

    fn heading(&mut self, ui: &mut Ui, kind: usize, count: usize) {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
        let color = if response.hovered() { ink::TEXT } else { ui.visuals().weak_text_color() };
        let (rect, font) =
            (rect.shrink2(vec2(6.0, 0.0)).translate(vec2(0.0, 2.0)), FontId::proportional(11.0));
        let corners = [vec2(-3.5, -2.0), vec2(3.5, -2.0), vec2(0.0, 3.0)];
        let turned = corners.map(|at| if self.is_folded(kind) { at.rot90() } else { at });
        let arrow = turned.map(|at| rect.left_center() + at).to_vec();
        let painter = ui.painter();
        painter.add(egui::Shape::convex_polygon(arrow, color, egui::Stroke::NONE));
        let title = KINDS[kind].heading.to_uppercase();
        painter.text(rect.left_center() + vec2(9.0, 0.0), Align2::LEFT_CENTER, title, font.clone(), color);
        painter.text(rect.right_center(), Align2::RIGHT_CENTER, count, font, color);
        if response.clicked() && !self.folded.remove(&kind) {
            self.folded.insert(kind);
        }
    }

    fn entry(&mut self, ui: &mut Ui, entry: &Entry) {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
        let (visuals, is_selected) = (ui.visuals(), self.selected.as_ref() == Some(entry));
        if is_selected || response.hovered() {
            let fill = if is_selected { visuals.selection.bg_fill } else { visuals.widgets.inactive.bg_fill };
            ui.painter().rect_filled(rect, 4.0, fill);
        }
        let id = escape(&entry.id);
        let (namespace, name) = id.split_at(id.rfind([':', '#', '/']).map_or(0, |mark| mark + 1));
        let lay_out = |namespace| {
            let mut text = LayoutJob::default();
            let format = |color| TextFormat::simple(FontId::proportional(14.0), color);
            text.append(namespace, 0.0, format(Color32::from_gray(if is_selected { 205 } else { 135 })));
            text.append(name, 0.0, format(if is_selected { Color32::WHITE } else { ink::TEXT }));
            text.wrap = egui::text::TextWrapping::truncate_at_width(rect.width() - 30.0);
            ui.painter().layout_job(text)
        };
        let whole = lay_out(namespace);
        let is_cut = whole.elided;
        // Neighbours share a namespace, and differ at the ends of their names.
        let text = if is_cut && !namespace.is_empty() { lay_out("…") } else { whole };
        ui.painter().galley(rect.left_center() + vec2(15.0, -text.size().y / 2.0), text, ink::TEXT);
        if self.changed.contains(&entry.id) {
            ui.painter().circle_filled(rect.right_center() - vec2(9.0, 0.0), 3.0, ink::GREEN);
        }
        if response.clicked() {
            self.selected = Some(entry.clone());
        }
        if is_cut {
            response.on_hover_text(&*id);
        }
    }
}
