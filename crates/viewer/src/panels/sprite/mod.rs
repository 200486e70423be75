//! A sprite: its clips to play, step and scrub in each direction, and all its frames.

mod arrange;
mod choice;
mod derived;
mod facts;
mod overlays;
mod playhead;
mod tools;
mod transport;

use std::rc::Rc;

use egui::{Align2, Button, Key, RichText, ScrollArea, Slider, Ui, vec2};
use sprigg::assets::{Model, Prepared};
use sprigg::diagnostic::escape;
use sprigg::grid::{WorldPoint, WorldRect};
use sprigg::sheet::{Clip, Frame, FrameIndex, Sheet};

use self::choice::{Choice, Way};
use self::derived::{Derived, Mode};
use self::overlays::Overlays;
use self::playhead::Playhead;
use self::tools::{Tool, Tools};
use crate::canvas::{Canvas, ink};
use crate::panel::{Kind, Outcome, Panel, Subject};
use crate::widgets::{pressed, section, toggle};

pub(crate) const KIND: Kind = Kind { heading: "Sprites", ids, open: || Box::new(SpritePanel::new()) };

/// Those that only a map names are seen in their map.
fn ids(prepared: &Prepared) -> Vec<String> {
    let is_part =
        |id: &str| id.rsplit_once('#').is_some_and(|(map, _)| prepared.maps().iter().any(|it| it.id == map));
    let sprites =
        prepared.assets().iter().filter(|it| matches!(it.model, Model::Sheet(_)) && !is_part(&it.id));
    let mut ids: Vec<_> = sprites.map(|asset| asset.id.clone()).collect();
    ids.sort();
    ids
}

struct SpritePanel {
    choice: Choice,
    mode: Mode,
    playhead: Playhead,
    overlays: Overlays,
    /// The step that the strip was last scrolled to.
    shown: usize,
    derived: Option<Rc<Derived>>,
    tools: Tools,
    /// The search that was last followed to a frame.
    searched: String,
}

impl SpritePanel {
    fn new() -> Self {
        let (choice, overlays) = (Choice::default(), Overlays::default());
        let (tools, searched) = Default::default();
        Self {
            choice,
            mode: Mode::One,
            playhead: Playhead::START,
            overlays,
            shown: 0,
            derived: None,
            tools,
            searched,
        }
    }

    /// Plays the first clip. Frames that are no animation, as an atlas's, are laid out to be looked over.
    fn first_look(&mut self, sheet: &Sheet) {
        let is_lively = |clip: &&Clip| clip.timeline().steps().len() > 1;
        self.choice.clip = sheet.clips().iter().find(is_lively).or(sheet.clips().first()).map(Clip::id);
        let size = |frame: &Frame| sheet.pictures()[frame.picture.0 as usize].logical_size();
        let first = &sheet.frames()[0];
        let is_atlas = first.name.is_some() && sheet.frames().iter().any(|frame| size(frame) != size(first));
        if sheet.frames().len() > 1
            && (is_atlas || (self.choice.clip.is_none() && sheet.timeline().is_none()))
        {
            (self.mode, self.playhead.is_playing) = (Mode::Sheet, false);
        }
    }

    /// Brings `derived` up to date.
    fn derive(&mut self, subject: &Subject<'_>) -> Outcome<Rc<Derived>> {
        if self.derived.as_ref().is_none_or(|it| it.revision != subject.revision) {
            let sprite = subject.assets.sprite(subject.id)?;
            let sheet = sprite.sheet();
            if self.derived.is_none() {
                self.first_look(sheet);
            }
            self.choice.clip = self.choice.clip(sheet).map(Clip::id);
            self.choice.direction %= sheet.direction_count();
            self.overlays.forget_art();
        }
        let wanted = (subject.revision, &self.choice, self.mode);
        let derived = match self.derived.take_if(|it| (it.revision, &it.choice, it.mode) == wanted) {
            Some(derived) => derived,
            None => Derived::new(subject, self.choice.clone(), self.mode)?.into(),
        };
        Ok(self.derived.insert(derived).clone())
    }

    fn modes(&mut self, ui: &mut Ui, sheet: &Sheet) {
        let mut modes = vec![(Mode::One, "Single")];
        let every_way = if self.choice.has_facing(sheet) { "All facings" } else { "All directions" };
        modes.extend((self.choice.ways(sheet).len() > 1).then_some((Mode::EveryWay, every_way)));
        modes.extend((sheet.all_frames().len() > 1).then_some((Mode::Sheet, "Sheet")));
        let place = modes.iter().position(|&(mode, _)| mode == self.mode).unwrap_or(0);
        self.mode = modes[(place + usize::from(pressed(ui, Key::V))) % modes.len()].0;
        if modes.len() > 1 {
            section(ui, "View");
            ui.horizontal_wrapped(|ui| {
                for (mode, name) in modes {
                    if ui.add(Button::new(name).selected(self.mode == mode)).on_hover_text("V").clicked() {
                        self.mode = mode;
                    }
                }
            });
        }
    }

    fn clips(&mut self, ui: &mut Ui, sheet: &Sheet) {
        if sheet.clips().is_empty() {
            return;
        }
        section(ui, "Clips");
        let clips: Vec<_> = self.choice.clips(sheet).into_iter().map(Some).chain([None]).collect();
        let place = clips.iter().position(|clip| clip.map(Clip::id) == self.choice.clip).unwrap_or(0);
        let step = isize::from(pressed(ui, Key::CloseBracket)) - isize::from(pressed(ui, Key::OpenBracket));
        let mut chosen =
            (step != 0).then(|| (place as isize + step).rem_euclid(clips.len() as isize) as usize);
        ScrollArea::vertical().id_salt("clips").max_height(180.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (at, clip) in clips.iter().enumerate() {
                let timing = clip.map(Clip::timeline).or(sheet.timeline()).map(facts::timing);
                let button =
                    Button::selectable(at == place, escape(clip.map_or("All frames", Clip::name)).as_ref())
                        .right_text(
                            RichText::new(timing.unwrap_or_default())
                                .size(12.0)
                                .color(egui::Color32::from_gray(180)),
                        );
                let button = ui.add(button.truncate().min_size(vec2(ui.available_width(), 0.0)));
                if chosen == Some(at) {
                    button.scroll_to_me(None);
                }
                if button.clicked() {
                    chosen = Some(at);
                }
            }
        });
        if let Some(at) = chosen {
            self.choice.clip = clips[at].map(Clip::id);
            self.tools.clips.give_up();
            self.playhead.rewind();
            self.playhead.is_playing =
                self.tools.tool.is_none() && (clips[at].is_some() || sheet.timeline().is_some());
        }
    }

    fn ways(&mut self, ui: &mut Ui, sheet: &Sheet) {
        let ways = self.choice.ways(sheet);
        if ways.len() < 2 {
            return;
        }
        section(ui, if self.choice.has_facing(sheet) { "Facing" } else { "Direction" });
        if pressed(ui, Key::D) {
            let place = ways.iter().position(|way| way.choice == self.choice).unwrap_or(0);
            self.choice = ways[(place + 1) % ways.len()].choice.clone();
        }
        ui.horizontal_wrapped(|ui| {
            for Way { name, choice } in ways {
                if ui
                    .add(Button::new(escape(&name).as_ref()).selected(choice == self.choice))
                    .on_hover_text("D")
                    .clicked()
                {
                    self.choice = choice;
                }
            }
        });
    }

    /// The named frames of a sheet that turns without moving.
    fn orientations(&mut self, ui: &mut Ui, sheet: &Sheet, showing: FrameIndex) -> Option<FrameIndex> {
        let layout = sheet.layout().filter(|layout| layout.orientations().len() > 0)?;
        section(ui, "Orientations");
        let mut chosen = None;
        ui.horizontal_wrapped(|ui| {
            for (name, cell) in layout.orientations() {
                if ui.add(Button::new(name).selected(showing == cell.into())).clicked() {
                    (chosen, self.mode) = (Some(cell.into()), Mode::One);
                }
            }
        });
        chosen
    }

    /// Pauses on a frame: in the chosen clip if that has it, else among all the frames.
    fn hold(&mut self, subject: &Subject<'_>, frame: FrameIndex) -> Outcome {
        let derived = self.derive(subject)?;
        let each = derived.sprite.sheet().frames().len() as u32;
        let place = derived.steps.steps().position(|step| step.frame.0 == frame.0 % each);
        self.choice = Choice { clip: place.and(self.choice.clip), direction: (frame.0 / each) as u16 };
        let derived = self.derive(subject)?;
        self.playhead.go_to(&derived.steps, place.unwrap_or((frame.0 % each) as usize) as isize);
        Ok(())
    }
}

impl Panel for SpritePanel {
    fn update(&mut self, subject: &mut Subject<'_>) -> Outcome {
        let is_new = self.derived.is_none();
        let derived = self.derive(subject)?;
        let sheet = derived.sprite.sheet();
        self.playhead.advance(&derived.steps, subject.delta);
        if is_new && sheet.frames().len() == 1 && subject.editor.was_added(subject.id) {
            self.tools.tool = Tools::first(subject);
        }
        self.choice.clip = self.tools.clips.arrived(sheet).or(self.choice.clip);
        if self.searched != subject.search {
            self.searched = subject.search.into();
            if let Some(frame) = (0..sheet.frames().len() as u32)
                .map(FrameIndex)
                .find(|&it| is_found(sheet, it, subject.search))
            {
                self.mode = Mode::Sheet;
                self.hold(subject, frame)?;
            }
        }
        Ok(())
    }

    fn controls(&mut self, ui: &mut Ui, subject: &mut Subject<'_>) -> Outcome {
        let sprite = subject.assets.sprite(subject.id)?;
        let sheet = sprite.sheet();
        if self.tools.choose(ui, subject) {
            self.mode = if self.tools.tool == Some(Tool::Clips) { Mode::Sheet } else { Mode::One };
            self.playhead.is_playing &= self.tools.tool.is_none();
        }
        self.overlays.needs_slices = self.tools.tool == Some(Tool::Boxes);
        let derived = self.derive(subject)?;
        self.tools.controls(ui, subject, derived.focus(&self.playhead))?;
        self.modes(ui, sheet);
        self.clips(ui, sheet);
        self.ways(ui, sheet);
        let (derived, playhead) = (self.derive(subject)?, &mut self.playhead);
        transport::read_keys(ui, playhead, &derived.steps);
        let frame = derived.frame(&derived.choice, playhead.index(&derived.steps));
        if sheet.frames().len() > 1 {
            section(ui, "Playback");
            let speed =
                Slider::new(&mut playhead.speed, 0.1..=4.0).logarithmic(true).suffix("×").max_decimals(2);
            ui.horizontal(|ui| {
                ui.label("Speed");
                ui.add(speed);
            });
            toggle(ui, &mut playhead.is_reversed, "Backwards", Key::R);
            if derived.steps.total_duration().is_some() {
                toggle(ui, &mut playhead.loops, "Start over when it ends", Key::L);
            }
        }
        if let Some(frame) = self.orientations(ui, sheet, frame) {
            self.hold(subject, frame)?;
        }
        self.overlays.controls(ui, subject, sheet, frame);
        tools::layers(ui, subject)?;
        facts::show(ui, subject.prepared.asset(subject.id)?, sheet, frame);
        Ok(())
    }

    fn strip_height(&self) -> Option<f32> {
        self.derived.as_ref().filter(|it| it.sprite.sheet().frames().len() > 1).map(|_| transport::HEIGHT)
    }

    fn strip(&mut self, ui: &mut Ui, subject: &mut Subject<'_>) -> Outcome {
        let (derived, playhead) = (self.derive(subject)?, &mut self.playhead);
        let Derived { sprite, steps, choice, .. } = &*derived;
        let is_timed = choice.clip.is_some() || sprite.sheet().timeline().is_some();
        ui.horizontal(|ui| transport::buttons(ui, playhead, steps, is_timed));
        transport::scrub_bar(ui, playhead, steps);
        transport::thumbnails(ui, playhead, steps, (sprite, choice.direction()), &mut self.shown);
        if let Some(wait) = playhead.until_next(steps) {
            ui.ctx().request_repaint_after(wait);
        }
        Ok(())
    }

    fn bounds(&self, _: &Subject<'_>) -> Outcome<WorldRect> {
        let image = self.tools.cut.bounds().filter(|_| self.tools.tool == Some(Tool::Cut));
        Ok(arrange::union(image.or(self.derived.as_ref().map(|derived| derived.bounds))))
    }

    fn takes_drags(&self) -> bool {
        self.tools.takes_drags() && (self.mode == Mode::One || self.tools.tool == Some(Tool::Cut))
    }

    fn canvas(&mut self, canvas: &mut Canvas<'_>, subject: &mut Subject<'_>) -> Outcome {
        if self.tools.tool == Some(Tool::Cut) {
            return self.tools.cut.canvas(canvas, subject);
        }
        let derived = self.derive(subject)?;
        let (sheet, index) = (derived.sprite.sheet(), self.playhead.index(&derived.steps));
        if derived.mode == Mode::One {
            self.tools.canvas(canvas, subject, derived.focus(&self.playhead))?;
        }
        let (current, seen) = (derived.frame(&derived.choice, index), canvas.visible());
        let mut clicked = None;
        for (at, &pivot) in derived.pivots.iter().enumerate() {
            let frame = match derived.mode {
                Mode::One => current,
                Mode::EveryWay => derived.frame(&derived.ways[at].choice, index),
                Mode::Sheet => FrameIndex(at as u32),
            };
            let rect = arrange::moved(arrange::bounds(sheet, frame), pivot);
            if derived.mode == Mode::Sheet && !rect.overlaps(seen) {
                continue;
            }
            canvas.painter.sprite(derived.sprite.id(), frame, pivot)?;
            self.overlays.draw(canvas, subject, sheet, (frame, pivot), derived.mode == Mode::Sheet);
            if derived.mode == Mode::EveryWay {
                let (way, reach) = (&derived.ways[at], arrange::moved(derived.reach, pivot));
                let color = if way.choice == derived.choice { ink::BLUE } else { ink::TEXT };
                canvas.label(
                    WorldPoint::new(reach.center().x, reach.min.y),
                    Align2::CENTER_TOP,
                    escape(&way.name),
                    color,
                );
            } else if derived.mode == Mode::Sheet && frame == current {
                let rect = egui::Rect::from_two_pos(canvas.to_ui(rect.min), canvas.to_ui(rect.max));
                canvas.marks.rect_stroke(rect, 2.0, (2.0, ink::BLUE), egui::StrokeKind::Outside);
            }
            if derived.mode == Mode::Sheet && is_found(sheet, frame, subject.search) {
                canvas.outline(rect, ink::YELLOW);
            }
            if let Some(pointer) = canvas.pointer.filter(|pointer| rect.contains(pointer.at)) {
                let (x, y) = ((pointer.at.x - rect.min.x) as u32, (rect.max.y - pointer.at.y) as u32);
                let name = sheet.frame(frame).and_then(|it| it.name.as_deref());
                let name = name.map(|name| format!(" ({})", escape(name))).unwrap_or_default();
                canvas.status =
                    format!("Frame {}{name}, pixel {x}, {y}", frame.0 as usize % sheet.frames().len());
                clicked = (pointer.clicked && derived.mode == Mode::Sheet).then_some(frame);
            }
        }
        match clicked {
            Some(frame) if self.tools.tool == Some(Tool::Clips) => {
                self.tools.clips.pick(subject, derived.focus(&self.playhead), frame);
            }
            Some(frame) => self.hold(subject, frame)?,
            None => {}
        }
        Ok(())
    }
}

fn is_found(sheet: &Sheet, frame: FrameIndex, search: &str) -> bool {
    let name = sheet.frame(frame).and_then(|it| it.name.as_ref());
    search.split_whitespace().any(|word| name.is_some_and(|name| name.to_lowercase().contains(word)))
}
