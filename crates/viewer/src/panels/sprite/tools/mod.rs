//! The tools that change a sprite. Each gesture is one save of its entry in the imports file.

mod boxes;
mod clips;
mod cut;
mod frames;
mod layers;

use egui::{Button, Ui};
use sprigg::grid::{WorldPoint, WorldRect};
use sprigg::pixels::Color;
use sprigg::render::{Placement, Sprite};
use sprigg::sheet::{Clip, FacingNote, FrameIndex, Frames, Sheet, SheetOptions};

use self::boxes::Boxes;
use self::clips::Clips;
use self::cut::Cut;
pub(super) use self::layers::show as layers;
use super::arrange;
use crate::canvas::{Canvas, Drag};
use crate::panel::{Outcome, Subject};
use crate::widgets::{hint, section};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tool {
    Cut,
    Clips,
    Pivots,
    Boxes,
    Marks,
}

/// Which frames a pivot or a box is given to.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Scope {
    #[default]
    Frame,
    Clip,
    All,
}

/// What the tools work on.
#[derive(Clone, Copy)]
pub(super) struct Focus<'a> {
    pub(super) sprite: &'a Sprite,
    pub(super) clip: Option<&'a Clip>,
    pub(super) frame: FrameIndex,
    /// The frames of the steps before and after.
    pub(super) beside: [FrameIndex; 2],
}

impl Focus<'_> {
    fn sheet(&self) -> &Sheet {
        self.sprite.sheet()
    }

    /// The frame's canvas, about its pivot.
    fn bounds(&self) -> WorldRect {
        arrange::bounds(self.sheet(), self.frame)
    }

    /// The nearest corner of the frame's pixels, counted from its top left.
    fn pixel(&self, at: WorldPoint) -> [i32; 2] {
        [at.x - self.bounds().min.x, self.bounds().max.y - at.y].map(|it| it.round() as i32)
    }

    fn world(&self, [x, y]: [i32; 2]) -> WorldPoint {
        WorldPoint::new(self.bounds().min.x + x as f32, self.bounds().max.y - y as f32)
    }

    /// As an imports file would say them, where `None` is all.
    fn frames(&self, scope: Scope) -> Vec<Option<Frames>> {
        let mut frames = match (scope, self.clip) {
            (Scope::Frame, _) => vec![self.frame],
            (Scope::Clip, Some(clip)) => clip.timeline().steps().map(|step| step.frame).collect(),
            _ => return vec![None],
        };
        frames.sort_unstable();
        frames.dedup();
        frames.into_iter().map(|frame| Some(naming(self.sheet(), frame))).collect()
    }
}

/// By its name if it has one, since a packer may move it.
fn naming(sheet: &Sheet, frame: FrameIndex) -> Frames {
    let frame = FrameIndex(frame.0 % sheet.frames().len() as u32);
    let name =
        sheet.frames()[frame.0 as usize].name.clone().filter(|name| sheet.frame_named(name) == Some(frame));
    name.map_or(frame.into(), Frames::Named)
}

/// Whether a frame was made by flipping another, which an imports file cannot speak of.
fn is_mirrored(sheet: &Sheet, options: &SheetOptions, frame: FrameIndex) -> bool {
    let is_mirror = |clip: &&Clip| {
        let note = options
            .clips
            .get(clip.name())
            .zip(clip.facing())
            .and_then(|(note, facing)| note.facings.get(facing));
        matches!(note, Some(FacingNote::Mirror(_)))
    };
    sheet.clips().iter().filter(is_mirror).any(|clip| clip.timeline().steps().any(|step| step.frame == frame))
}

#[derive(Default)]
pub(super) struct Tools {
    pub(super) tool: Option<Tool>,
    pub(super) cut: Cut,
    pub(super) clips: Clips,
    boxes: Boxes,
    scope: Scope,
    hides_onion_skin: bool,
    /// What is being typed as a new name.
    name: String,
    drag: Option<Drag>,
}

impl Tools {
    /// The tool for a picture that has just been added.
    pub(super) fn first(subject: &mut Subject<'_>) -> Option<Tool> {
        Cut::suits(subject).then_some(Tool::Cut)
    }

    /// Gives whether another tool was taken up.
    pub(super) fn choose(&mut self, ui: &mut Ui, subject: &mut Subject<'_>) -> bool {
        let before = self.tool;
        if subject.options().is_none() {
            self.tool = None;
            return false;
        }
        section(ui, "Edit");
        let cut = Cut::suits(subject).then_some((Tool::Cut, "Frames"));
        let rest = [
            (Tool::Clips, "Clips"),
            (Tool::Pivots, "Pivots"),
            (Tool::Boxes, "Boxes"),
            (Tool::Marks, "Marks"),
        ];
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.spacing_mut().button_padding.x = 3.0;
            for (tool, name) in cut.into_iter().chain(rest) {
                if ui.add(Button::new(name).selected(self.tool == Some(tool))).clicked() {
                    self.tool = Some(tool).filter(|_| self.tool != Some(tool));
                    self.name.clear();
                }
            }
        });
        self.tool != before
    }

    pub(super) fn controls(&mut self, ui: &mut Ui, subject: &mut Subject<'_>, focus: Focus<'_>) -> Outcome {
        let Some((tool, options)) = self.tool.zip(subject.options()) else { return Ok(()) };
        match tool {
            Tool::Cut => self.cut.controls(ui, subject, &options)?,
            Tool::Clips => self.clips.controls(ui, subject, focus, &options, &mut self.name),
            _ if is_mirrored(focus.sheet(), &options, focus.frame) => {
                hint(ui, "This frame mirrors another. Change that one, in the other facing.");
            }
            Tool::Marks => frames::marks(ui, subject, focus, &mut self.name),
            Tool::Pivots => {
                hint(ui, "Drag the cross to the spot that is to stand still.");
                self.reach(ui);
            }
            Tool::Boxes => {
                self.boxes.choose(ui, subject, focus, &options, &mut self.name);
                self.reach(ui);
                boxes::borders(ui, subject, &options);
            }
        }
        Ok(())
    }

    fn reach(&mut self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            ui.weak("For");
            for (scope, name) in
                [(Scope::Frame, "this frame"), (Scope::Clip, "this clip"), (Scope::All, "all frames")]
            {
                ui.selectable_value(&mut self.scope, scope, name);
            }
        });
        self.hides_onion_skin ^= ui.checkbox(&mut !self.hides_onion_skin, "Onion skin").changed();
    }

    pub(super) const fn takes_drags(&self) -> bool {
        matches!(self.tool, Some(Tool::Cut | Tool::Pivots | Tool::Boxes))
    }

    /// Draws the onion skin of a single frame, whose pivot is the origin, and follows the pointer over it.
    pub(super) fn canvas(
        &mut self,
        canvas: &mut Canvas<'_>,
        subject: &mut Subject<'_>,
        focus: Focus<'_>,
    ) -> Outcome {
        const GHOSTS: [Color; 2] = [Color::rgba(255, 110, 100, 80), Color::rgba(100, 170, 255, 80)];
        let Some((tool @ (Tool::Pivots | Tool::Boxes), options)) = self.tool.zip(subject.options()) else {
            return Ok(());
        };
        if is_mirrored(focus.sheet(), &options, focus.frame) {
            return Ok(());
        }
        let (drag, mut pivot) = (canvas.drag(&mut self.drag), WorldPoint::ZERO);
        if tool == Tool::Pivots {
            pivot = frames::pivot(canvas, subject, focus, self.scope, drag);
        } else {
            self.boxes.canvas(canvas, subject, focus, self.scope, drag);
        }
        for (frame, tint) in
            focus.beside.into_iter().zip(GHOSTS).filter(|it| !self.hides_onion_skin && it.0 != focus.frame)
        {
            canvas.painter.sprite(focus.sprite.id(), frame, Placement::at(pivot).tint(tint))?;
        }
        Ok(())
    }
}
