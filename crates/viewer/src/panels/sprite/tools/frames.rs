//! A frame's pivot and marks.

use egui::Ui;
use sprigg::diagnostic::escape;
use sprigg::grid::WorldPoint;
use sprigg::sheet::{FrameNote, Frames, SheetOptions};

use super::{Focus, Scope, naming};
use crate::canvas::{Canvas, Drag, ink};
use crate::panel::Subject;
use crate::widgets::{hint, new_name};

/// Gives where the pivot is shown.
pub(super) fn pivot(
    canvas: &mut Canvas<'_>,
    subject: &mut Subject<'_>,
    focus: Focus<'_>,
    scope: Scope,
    drag: Option<Drag>,
) -> WorldPoint {
    let pixel = drag.map(|drag| focus.pixel(drag.to));
    let at = pixel.map_or(WorldPoint::ZERO, |pixel| focus.world(pixel));
    canvas.cross(at, ink::YELLOW);
    if let Some(pixel) = pixel.filter(|_| drag.is_some_and(|it| it.is_done)) {
        subject.change(|options| {
            for frames in focus.frames(scope) {
                for earlier in options.frames.iter_mut().filter(|it| frames.is_none() || it.frames == frames)
                {
                    earlier.pivot = None;
                }
                note(options, frames).pivot = Some(pixel.map(|it| it as f32));
            }
            tidy(options);
        });
    }
    at
}

pub(super) fn marks(ui: &mut Ui, subject: &mut Subject<'_>, focus: Focus<'_>, typed: &mut String) {
    hint(ui, "A player reports a frame's marks as it comes to it.");
    let shown = focus.sheet().frame(focus.frame).map(|frame| frame.marks.clone()).unwrap_or_default();
    let mut change = |name: &str, is_kept: bool| {
        subject.change(|options| {
            let marks = note(options, Some(naming(focus.sheet(), focus.frame)))
                .marks
                .get_or_insert_with(|| shown.clone());
            marks.retain(|mark| mark != name);
            marks.extend(is_kept.then(|| name.into()));
        });
    };
    if let Some(name) = new_name(ui, typed, "New mark") {
        change(&name, true);
    }
    let mut known: Vec<_> = focus.sheet().frames().iter().flat_map(|frame| &frame.marks).collect();
    known.sort();
    known.dedup();
    for name in known {
        let mut is_here = shown.contains(name);
        if ui.checkbox(&mut is_here, escape(name).as_ref()).changed() {
            change(name, is_here);
        }
    }
}

/// The note for just these frames that nothing later lies over. It is added if need be.
fn note(options: &mut SheetOptions, frames: Option<Frames>) -> &mut FrameNote {
    let is_one = |note: &&FrameNote| match &note.frames {
        Some(Frames::Run(run)) => run.start() == run.end(),
        Some(Frames::Named(name)) => !name.contains('*'),
        _ => false,
    };
    let notes = &mut options.frames;
    let start = notes.len() - notes.iter().rev().take_while(is_one).count();
    let at = (start..notes.len()).rfind(|&at| notes[at].frames == frames).unwrap_or_else(|| {
        notes.push(FrameNote::default());
        notes.len() - 1
    });
    notes[at].frames = frames;
    &mut notes[at]
}

/// Drops the notes that say nothing.
fn tidy(options: &mut SheetOptions) {
    options.frames.retain(|note| {
        let mut blank = FrameNote::default();
        blank.frames.clone_from(&note.frames);
        *note != blank
    });
}
