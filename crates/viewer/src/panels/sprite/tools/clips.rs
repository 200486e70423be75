//! Picking frames into a clip, and timing it.

use std::num::NonZeroU32;
use std::time::Duration;

use egui::{ComboBox, Ui};
use sprigg::diagnostic::escape;
use sprigg::sheet::{
    Clip, ClipId, ClipNote, FacingNote, Frame, FrameIndex, PlayOrder, Sheet, SheetOptions, StepNote,
};

use super::{Focus, is_mirrored, naming};
use crate::panel::Subject;
use crate::widgets::{hint, new_name, number};

const LONGEST_MS: u32 = 60_000;

/// A clip's name and facing.
type Key<'a> = (&'a str, Option<&'a str>);

#[derive(Default)]
pub(in super::super) struct Clips {
    /// A clip that has been named, and that the sheet does not have yet.
    coming: Option<(String, Option<String>)>,
}

impl Clips {
    /// The clip that was being made, once it has come.
    pub(in super::super) fn arrived(&mut self, sheet: &Sheet) -> Option<ClipId> {
        let (name, facing) = self.coming.as_ref()?;
        let id = find(sheet, (name, facing.as_deref()))?.id();
        self.coming = None;
        Some(id)
    }

    pub(in super::super) fn give_up(&mut self) {
        self.coming = None;
    }

    fn key<'a>(&'a self, focus: Focus<'a>) -> Option<Key<'a>> {
        let coming = self.coming.as_ref().map(|(name, facing)| (&**name, facing.as_deref()));
        coming.or(focus.clip.map(|clip| (clip.name(), clip.facing())))
    }

    /// Adds a step.
    pub(in super::super) fn pick(&self, subject: &mut Subject<'_>, focus: Focus<'_>, frame: FrameIndex) {
        let Some(key) = self.key(focus) else { return };
        if subject.options().is_some_and(|options| !is_mirrored(focus.sheet(), &options, frame)) {
            let step = StepNote { frames: naming(focus.sheet(), frame), duration: None };
            subject.change(|options| {
                if let Some(steps) = steps(options, focus.sheet(), key) {
                    steps.push(step);
                }
            });
        }
    }

    pub(super) fn controls(
        &mut self,
        ui: &mut Ui,
        subject: &mut Subject<'_>,
        focus: Focus<'_>,
        options: &SheetOptions,
        typed: &mut String,
    ) {
        if let Some(name) = new_name(ui, typed, "New clip") {
            self.coming = Some((name, None));
        }
        let Some(key @ (name, facing)) = self.key(focus) else { return };
        let (sheet, mut shown) = (focus.sheet(), options.clone());
        let Some(listed) = steps(&mut shown, sheet, key).map(|steps| one_by_one(sheet, steps)) else {
            return hint(ui, "This facing mirrors another. Change that one.");
        };
        hint(ui, &format!("Click frames to add them to {}.", escape(name)));
        if listed.is_empty() {
            return;
        }
        let note = &shown.clips[name];
        let own_time = |frame: FrameIndex| note.frame_duration.or(sheet.frame(frame)?.duration);
        let millis = |time: Option<Duration>| time.unwrap_or(Frame::DEFAULT_DURATION).as_millis() as u32;
        let mut change = |change: &dyn Fn(&mut ClipNote)| {
            subject.change(|options| {
                // A clip that has been retimed no longer tells its order, so that is written out first.
                if focus.clip.and_then(Clip::tag).is_some_and(|tag| tag.order != PlayOrder::Forward) {
                    steps(options, sheet, key);
                }
                change(options.clips.entry(name.into()).or_default());
            });
        };
        ui.horizontal(|ui| {
            ui.weak("Each step");
            let mut time = millis(own_time(listed[0].0));
            if number(ui, "clip time", &mut time, 1..=LONGEST_MS, " ms") {
                change(&|note| note.frame_duration = Some(Duration::from_millis(time.into())));
            }
            let mut ends = note.repeat.flatten().is_some();
            if ui.checkbox(&mut ends, "Plays once").changed() {
                change(&|note| note.repeat = Some(ends.then_some(NonZeroU32::MIN)));
            }
        });
        let order = note.order.unwrap_or_default();
        ComboBox::from_id_salt("order").selected_text(order.name()).show_ui(ui, |ui| {
            for &other in PlayOrder::ALL {
                if ui.selectable_label(other == order, other.name()).clicked() {
                    change(&|note| note.order = Some(other));
                }
            }
        });
        egui::ScrollArea::vertical().id_salt("steps").max_height(170.0).show(ui, |ui| {
            for (at, &(frame, own)) in listed.iter().enumerate() {
                ui.horizontal(|ui| {
                    let mut time = millis(own.or(own_time(frame)));
                    ui.add_sized([64.0, 18.0], egui::Label::new(format!("Frame {frame}")));
                    let is_timed = number(ui, at, &mut time, 1..=LONGEST_MS, " ms");
                    let is_raised = ui.add_enabled(at > 0, egui::Button::new("Earlier").small()).clicked();
                    let is_removed =
                        ui.add_enabled(listed.len() > 1, egui::Button::new("×").small()).clicked();
                    if is_timed || is_raised || is_removed {
                        subject.change(|options| {
                            let Some(steps) = steps(options, sheet, key) else { return };
                            // Another program may have changed the list since it was shown.
                            if one_by_one(sheet, steps) != listed {
                                return;
                            }
                            if is_raised {
                                single_out(sheet, steps, at - 1);
                            }
                            let at = single_out(sheet, steps, at);
                            match (is_timed, is_raised) {
                                (true, _) => steps[at].duration = Some(Duration::from_millis(time.into())),
                                (_, true) => steps.swap(at - 1, at),
                                _ => drop(steps.remove(at)),
                            }
                        });
                    }
                });
            }
        });
        let (name, is_plain) = (name.to_owned(), facing.is_none() && sheet.direction_count() == 1);
        self.buttons(ui, subject, sheet, options, &name, is_plain);
    }

    fn buttons(
        &mut self,
        ui: &mut Ui,
        subject: &mut Subject<'_>,
        sheet: &Sheet,
        options: &SheetOptions,
        name: &str,
        may_mirror: bool,
    ) {
        ui.horizontal_wrapped(|ui| {
            for (own, other) in [("right", "left"), ("left", "right")].into_iter().filter(|_| may_mirror) {
                if ui
                    .button(format!("Mirror to {other}"))
                    .on_hover_text(format!("These frames face {own}"))
                    .clicked()
                {
                    subject.change(|options| {
                        let listed =
                            steps(options, sheet, (name, None)).map(std::mem::take).unwrap_or_default();
                        let facings = [
                            (own.into(), FacingNote::Steps(listed)),
                            (other.into(), FacingNote::Mirror(own.into())),
                        ];
                        options.clips.entry(name.into()).or_default().facings.extend(facings);
                    });
                    self.coming = Some((name.into(), Some(own.into())));
                }
            }
            let is_ours = options.clips.contains_key(name) || options.tags.iter().any(|tag| tag.name == name);
            if is_ours
                && ui
                    .button("Remove clip")
                    .on_hover_text("A clip of the file's own goes back to how it was")
                    .clicked()
            {
                subject.change(|options| {
                    options.clips.remove(name);
                    options.tags.retain(|tag| tag.name != name);
                });
            }
        });
    }
}

fn find<'a>(sheet: &'a Sheet, key: Key<'_>) -> Option<&'a Clip> {
    sheet.clips().iter().find(|clip| (clip.name(), clip.facing()) == key)
}

/// The list of a clip's steps, which is first written out if the options lack it. `None` for a mirror.
fn steps<'a>(
    options: &'a mut SheetOptions,
    sheet: &Sheet,
    key @ (name, facing): Key<'_>,
) -> Option<&'a mut Vec<StepNote>> {
    let note = options.clips.entry(name.into()).or_default();
    let steps = match facing.map(|it| note.facings.entry(it.into()).or_insert(FacingNote::Steps(Vec::new())))
    {
        Some(FacingNote::Steps(steps)) => steps,
        Some(_) => return None,
        None => &mut note.steps,
    };
    let Some(clip) = find(sheet, key).filter(|_| steps.is_empty()) else { return Some(steps) };
    let step = |frame, duration| StepNote { frames: naming(sheet, frame), duration };
    note.repeat = note.repeat.or(clip.plays().map(Some));
    if let Some(tag) = clip.tag() {
        steps.extend(
            tag.runs().flat_map(|run| run.start().0..=run.end().0).map(|at| step(FrameIndex(at), None)),
        );
        note.order = Some(tag.order).filter(|&order| order != PlayOrder::Forward);
    } else {
        let usual = |frame| note.frame_duration.or(sheet.frame(frame)?.duration);
        steps.extend(
            clip.timeline()
                .steps()
                .map(|it| step(it.frame, Some(it.duration).filter(|&own| Some(own) != usual(it.frame)))),
        );
        // Its steps have been walked already.
        (note.order, note.repeat) = (None, clip.plays().map(Some));
    }
    options.tags.retain(|tag| tag.name != name);
    Some(steps)
}

fn one_by_one(sheet: &Sheet, steps: &[StepNote]) -> Vec<(FrameIndex, Option<Duration>)> {
    let frames = |step: &StepNote| sheet.find_frames(&step.frames).unwrap_or_default();
    steps.iter().flat_map(|step| frames(step).into_iter().map(|frame| (frame, step.duration))).collect()
}

/// Gives a step a note of its own, and says which. The author's other runs and patterns stay as they are.
fn single_out(sheet: &Sheet, steps: &mut Vec<StepNote>, mut step: usize) -> usize {
    for at in 0..steps.len() {
        let all = one_by_one(sheet, &steps[at..=at]);
        if step < all.len() {
            if all.len() > 1 {
                steps.splice(
                    at..=at,
                    all.into_iter()
                        .map(|(frame, duration)| StepNote { frames: naming(sheet, frame), duration }),
                );
            }
            return at + step;
        }
        step -= all.len();
    }
    step
}
