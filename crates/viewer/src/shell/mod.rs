//! Lays out the window: the list on the left, a panel's controls on the right, its canvas between them, and
//! problems and a bar below.

mod backdrop;
mod keys;
mod list;
mod notice;
mod problems;
mod theme;
mod view;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use egui::{Align, Align2, CentralPanel, Color32, FontId, Key, Label, Layout, Modifiers, Rect, RichText};
use egui::{ScrollArea, Sense, Ui, vec2};
use sprigg::assets::Reload;
use sprigg::diagnostic::{escape, quote};
use sprigg::edit;
use sprigg::grid::PixelSize;
use sprigg::render::{Backend, Constraints, DrawList, Pass, RenderError, Scissor};

use self::backdrop::Backdrop;
use self::list::{Entry, List};
use self::notice::Notice;
use self::problems::Problems;
pub(crate) use self::theme::apply as apply_theme;
use self::view::View;
use crate::ViewerError;
use crate::canvas::{Canvas, ink, plate};
use crate::editor::Editor;
use crate::library::Library;
use crate::panel::{Outcome, Panel, Subject};
use crate::panels::{KINDS, TERRAIN};
use crate::widgets::pressed;

/// What one frame is drawn from, and into.
pub(crate) struct Stage<'a> {
    pub(crate) library: &'a Library,
    pub(crate) list: &'a mut DrawList,
    pub(crate) backend: &'a mut dyn Backend,
    pub(crate) size: PixelSize,
    pub(crate) delta: Duration,
}

/// An asset that has been looked at.
struct Tab {
    panel: Box<dyn Panel>,
    view: View,
    #[cfg(test)]
    camera: Option<sprigg::render::Camera>,
}

pub(crate) struct Shell {
    path: PathBuf,
    /// The asset to start on, while errors may be hiding it.
    wanted: Option<String>,
    pub(crate) editor: Editor,
    list: List,
    tabs: BTreeMap<Entry, Tab>,
    problems: Problems,
    notice: Notice,
    backdrop: Backdrop,
    shows_keys: bool,
    quits: bool,
}

impl Shell {
    pub(crate) fn new(
        path: PathBuf,
        wanted: Option<String>,
        editor: Editor,
        backend: &mut dyn Backend,
    ) -> Result<Self, RenderError> {
        Ok(Self {
            path,
            wanted,
            editor,
            list: List::default(),
            tabs: BTreeMap::new(),
            problems: Problems::default(),
            notice: Notice::default(),
            backdrop: Backdrop::new(backend)?,
            shows_keys: false,
            quits: false,
        })
    }

    /// Fails if the first load is sound, and yet lacks the asset that was wanted.
    pub(crate) fn loaded(&mut self, library: &Library, reload: &Reload) -> Result<(), ViewerError> {
        self.problems.refill(library.problems());
        self.list.refill(library.prepared());
        self.editor.forget_entries();
        self.editor.added.take_if(|id| self.list.select(id));
        self.wanted.take_if(|id| self.list.select(id));
        if self.list.selected.is_none() {
            self.list.select_for(&self.path, library.prepared());
        }
        if library.revision() > 1 {
            // Effects and loose images are listed by their paths. Other files, such as an editor's scraps, are no news.
            let files = reload.files().iter().filter(|path| self.list.ids().any(|id| id == *path));
            let is_sound = !library.problems().has_errors();
            let changed = reload.changed().iter().chain(files.filter(|_| is_sound)).cloned().collect();
            self.notice.reloaded(reload, &changed, &self.list, is_sound);
            if !changed.is_empty() {
                self.list.changed = changed;
            }
        }
        match self.wanted.take_if(|_| !library.problems().has_errors()) {
            Some(id) if library.revision() == 1 => {
                Err(ViewerError::UnknownAsset { id, known: self.list.asset_ids() })
            }
            _ => Ok(()),
        }
    }

    pub(crate) const fn quits(&self) -> bool {
        self.quits
    }

    /// What the open panel last drew through.
    #[cfg(test)]
    pub(crate) fn camera(&self) -> Option<sprigg::render::Camera> {
        self.tabs.get(self.list.selected.as_ref()?)?.camera
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, stage: Stage<'_>) -> Result<(), RenderError> {
        self.read_keys(ui);
        let bar = egui::Panel::bottom("bar").resizable(false).frame(theme::frame(theme::BAR, 10, 4));
        bar.show(ui, |ui| ui.horizontal(|ui| self.bar(ui, stage.library)));
        let side = egui::Panel::left("list").default_size(230.0).size_range(140.0..=520.0);
        side.frame(theme::frame(theme::PANEL, 8, 8)).show(ui, |ui| self.list.show(ui));

        let Stage { library, list, backend, size, delta } = stage;
        let (assets, revision, entry) = (library.assets(), library.revision(), self.list.present().cloned());
        let (search, editor) = (self.list.search.to_lowercase(), &mut self.editor);
        let mut open = entry.as_ref().map(|entry| {
            let new = || Tab {
                panel: (KINDS[entry.kind].open)(),
                view: View::FITTED,
                #[cfg(test)]
                camera: None,
            };
            let subject = Subject {
                id: &entry.id,
                assets,
                prepared: library.prepared(),
                backend,
                revision,
                delta,
                search: &search,
                editor,
            };
            (self.tabs.entry(entry.clone()).or_insert_with(new), subject)
        });
        let mut outcome = Ok(());
        if let Some((tab, subject)) = &mut open {
            outcome = tab.panel.update(subject);
            tab.controls(ui, subject, &mut outcome);
        }
        if self.problems.is_open {
            let below = egui::Panel::bottom("problems").resizable(true).default_size(190.0).min_size(70.0);
            below.frame(theme::frame(theme::BAR, 12, 6)).show(ui, |ui| self.problems.show(ui));
        }
        if let Some((tab, subject)) = &mut open
            && let Some(height) = tab.panel.strip_height().filter(|_| outcome.is_ok())
        {
            let strip = egui::Panel::bottom("strip").resizable(false).exact_size(height);
            let strip = strip.frame(theme::frame(theme::PANEL, 10, 8));
            outcome = strip.show(ui, |ui| ui.push_id(&entry, |ui| tab.panel.strip(ui, subject)).inner).inner;
        }

        let middle = CentralPanel::no_frame().show(ui, |ui| {
            let rect = ui.max_rect();
            self.backdrop.draw(list, size, rect, ui.pixels_per_point())?;
            match &mut open {
                Some((tab, subject)) => {
                    if let Err(failure) = outcome.and_then(|()| tab.canvas(ui, list, size, subject)) {
                        message(ui, rect, &failure.to_string(), ink::RED);
                    }
                }
                None => message(ui, rect, &emptiness(library, self.list.selected.as_ref()), ink::TEXT),
            }
            self.notice.show(ui, rect, open.is_some());
            Ok(())
        });
        if let Some(complaint) = self.editor.complaint.take() {
            self.notice.complain(&complaint);
            ui.ctx().request_repaint();
        }
        self.shows_keys = self.shows_keys && keys::show(ui);
        middle.inner
    }

    fn read_keys(&mut self, ui: &Ui) {
        let with_command = |key| ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, key));
        self.quits |= with_command(Key::Q) || with_command(Key::W);
        self.shows_keys ^= pressed(ui, Key::F1) || pressed(ui, Key::Questionmark);
        self.problems.is_open ^= pressed(ui, Key::P);
        if pressed(ui, Key::B) {
            self.backdrop.next();
        }
    }

    /// Terrain has a history of its own.
    fn history(&mut self, ui: &mut Ui) {
        let [may_undo, may_redo] = self.editor.history();
        if !may_undo && !may_redo {
            return;
        }
        let is_painting =
            self.list.selected.as_ref().is_some_and(|it| KINDS[it.kind].heading == TERRAIN.heading);
        let is_free = !is_painting && !ui.ctx().text_edit_focused();
        // The longer shortcut comes first, since the shorter would take it too.
        let [redoes, undoes] = [Modifiers::COMMAND | Modifiers::SHIFT, Modifiers::COMMAND]
            .map(|modifiers| is_free && ui.input_mut(|input| input.consume_key(modifiers, Key::Z)));
        if ui.add_enabled(may_undo, egui::Button::new("Undo")).on_hover_text("Ctrl+Z").clicked() || undoes {
            self.editor.undo();
        }
        if ui.add_enabled(may_redo, egui::Button::new("Redo")).on_hover_text("Ctrl+Shift+Z").clicked()
            || redoes
        {
            self.editor.redo();
        }
    }

    fn bar(&mut self, ui: &mut Ui, library: &Library) {
        ui.visuals_mut().widgets.inactive.weak_bg_fill = Color32::from_gray(44);
        self.problems.is_open ^= ui.button(self.problems.summary()).on_hover_text("P").clicked();
        for (name, entry) in [("emitter", edit::Entry::Emitter as fn(_) -> _), ("light", edit::Entry::Light)]
        {
            if self.editor.tree().is_some() && ui.button(format!("New {name}")).clicked() {
                self.editor.add(name, entry(sprigg::manifest::SettingsImport::default()), library.prepared());
            }
        }
        self.history(ui);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            self.shows_keys |= ui.button("Keys").on_hover_text("F1").clicked();
            if ui.button(format!("{} background", self.backdrop.name())).on_hover_text("B").clicked() {
                self.backdrop.next();
            }
            if let Some(Tab { view, .. }) = self.list.selected.as_ref().and_then(|it| self.tabs.get_mut(it)) {
                ui.add_space(12.0);
                let fit = egui::Button::new("Fit").selected(view.is_fitted);
                view.is_fitted |= ui.add(fit).on_hover_text("F").clicked();
                let small = |text| egui::Button::new(text).min_size(vec2(24.0, 0.0));
                view.step(ui.add(small("+")).clicked().into());
                let zoom = egui::Button::new(format!("{:.0}%", (view.zoom * 100.0).max(1.0)));
                if ui.add(zoom.min_size(vec2(58.0, 0.0))).on_hover_text("Actual size: 1").clicked() {
                    view.set_zoom(1.0);
                }
                view.step(-i32::from(ui.add(small("−")).clicked()));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(
                    Label::new(
                        RichText::new(format!("Watching {}", escape(&self.path.to_string_lossy()))).weak(),
                    )
                    .truncate(),
                );
            });
        });
    }
}

impl Tab {
    fn controls(&mut self, ui: &mut Ui, subject: &mut Subject<'_>, outcome: &mut Outcome) {
        let side = egui::Panel::right("controls").default_size(280.0).size_range(220.0..=560.0);
        side.frame(theme::frame(theme::PANEL, 12, 10)).show(ui, |ui| {
            ui.add(Label::new(RichText::new(escape(subject.id)).heading().color(Color32::WHITE)).wrap());
            let area =
                ScrollArea::vertical().id_salt((subject.id, (&*self.panel as &dyn std::any::Any).type_id()));
            area.auto_shrink(false).show(ui, |ui| {
                if outcome.is_ok() {
                    *outcome = self.panel.controls(ui, subject);
                }
            });
        });
    }

    fn canvas(
        &mut self,
        ui: &mut Ui,
        list: &mut DrawList,
        size: PixelSize,
        subject: &mut Subject<'_>,
    ) -> Outcome {
        let (rect, scale) = (ui.max_rect(), ui.pixels_per_point());
        if !rect.is_positive() {
            return Ok(());
        }
        let response = ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG);
        let before = self.view.zoom;
        self.view.update(ui, &response, self.panel.bounds(subject)?, self.panel.takes_drags());
        if self.view.zoom != before {
            // The bar has shown the old zoom already.
            ui.ctx().request_repaint();
        }
        let camera = self.view.camera(rect, size, scale);
        let window = [size.width as f32 / scale, size.height as f32 / scale];
        let mut painter = list.pass(Pass::new(&camera).constraints(Constraints::NONE));
        let mut canvas = Canvas {
            painter: painter.scissored(Scissor::new(rect.min.into(), rect.max.into(), window)?),
            pointer: self.view.pointer(ui, &response, &camera),
            camera,
            marks: ui.painter_at(rect),
            status: String::new(),
        };
        self.panel.canvas(&mut canvas, subject)?;
        #[cfg(test)]
        self.camera.replace(camera);
        if !canvas.status.is_empty() {
            let corner = rect.left_bottom() + vec2(6.0, -6.0);
            plate(&canvas.marks, corner, Align2::LEFT_BOTTOM, canvas.status, ink::TEXT);
        }
        Ok(())
    }
}

fn emptiness(library: &Library, gone: Option<&Entry>) -> String {
    if let Some(Entry { id, .. }) = gone {
        format!("{} is no longer in the files.", escape(&quote(id)))
    } else if library.revision() == 0 {
        "Loading…".into()
    } else if library.problems().has_errors() {
        "This does not load yet.\nMend the errors and save, and it will appear here.".into()
    } else {
        "There is nothing to show here yet.\nDrop files on this window, or add them with `sprigg import`."
            .into()
    }
}

fn message(ui: &Ui, canvas: Rect, text: &str, color: Color32) {
    let painter = ui.painter_at(canvas);
    let width = (canvas.width() - 80.0).max(80.0);
    let text = painter.layout(text.into(), FontId::proportional(15.0), color, width);
    let rect = Rect::from_center_size(canvas.center(), text.size());
    painter.rect_filled(rect.expand(16.0), 8.0, ink::SHADOW);
    painter.galley(rect.min, text, color);
}
