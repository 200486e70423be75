//! Clips from lists of frames.

use std::time::Duration;

use sprigg_animation::{Step, Timeline};
use sprigg_diagnostic::{did_you_mean, quote};
use sprigg_sheet::{Clip, ClipNote, FacingNote, Frame, FrameIndex, Sheet, SheetBuilder, StepNote, Tag};

use super::Notes;

/// A frame, and its own time in a clip if it has one.
type Timed = (FrameIndex, Option<Duration>);

impl Notes<'_, '_> {
    /// All but the mirrored facings.
    pub(super) fn clips(&mut self, sheet: &Sheet) -> Option<Sheet> {
        let (mut builder, mut total) = (sheet.to_builder(), 0);
        for (name, note) in &self.job.options.clips {
            let facings = note.facings.iter().filter_map(|(facing, it)| match it {
                FacingNote::Steps(steps) => {
                    Some((Some(facing.as_str()), steps, format!("clips.{name}.facings.{facing}")))
                }
                _ => None,
            });
            let faceless =
                (!note.steps.is_empty()).then(|| (None, &note.steps, format!("clips.{name}.frames")));
            let listed: Vec<_> = faceless.into_iter().chain(facings).collect();
            self.change_own(sheet, name, note, &mut builder, listed.is_empty());
            // Facings take the place of a clip that has none.
            if !listed.is_empty() {
                builder.remove_clip(name, None);
            }
            for (facing, steps, path) in listed {
                let Some(steps) = self.steps(sheet, steps, &path) else { continue };
                total += steps.len() as u64;
                self.job.check_steps(total)?;
                self.put(sheet, (name, facing), &steps, note, &mut builder);
            }
        }
        self.build(builder)
    }

    fn steps(&mut self, sheet: &Sheet, notes: &[StepNote], path: &str) -> Option<Vec<Timed>> {
        let (mut steps, mut is_whole) = (Vec::new(), true);
        for (at, note) in notes.iter().enumerate() {
            let found = self.find(sheet, Some(&note.frames), &format!("{path}[{at}]"));
            is_whole &= found.is_some();
            steps.extend(found.into_iter().flatten().map(|frame| (frame, note.duration)));
        }
        is_whole.then_some(steps)
    }

    /// Gives the file's clips of this name the note's time, order and plays.
    fn change_own(
        &mut self,
        sheet: &Sheet,
        name: &str,
        note: &ClipNote,
        builder: &mut SheetBuilder,
        needs_one: bool,
    ) -> Option<()> {
        self.spend(sheet.clips().len())?;
        let own: Vec<_> = sheet.clips().iter().filter(|clip| clip.name() == name).collect();
        if own.is_empty() && needs_one {
            let advice = did_you_mean(name, sheet.clips().iter().map(Clip::name))
                .map_or("give it `frames`".into(), |meant| {
                    format!("give it `frames`, or did you mean {}?", quote(meant))
                });
            let message =
                format!("{} has no clip {} of its own to change", quote(&self.job.name()), quote(name));
            return self.refuse(&format!("clips.{name}"), message, advice);
        }
        for clip in own
            .into_iter()
            .filter(|_| note.frame_duration.is_some() || note.order.is_some() || note.repeat.is_some())
        {
            let mut note = note.clone();
            (note.order, note.repeat) =
                (note.order.or(clip.tag().map(|tag| tag.order)), note.repeat.or(Some(clip.plays())));
            let steps: Vec<_> = match clip.tag() {
                Some(tag) => tag
                    .runs()
                    .flat_map(|run| run.start().0..=run.end().0)
                    .map(|at| (FrameIndex(at), None))
                    .collect(),
                None => clip
                    .timeline()
                    .steps()
                    .map(|it| (it.frame, note.frame_duration.or(Some(it.duration))))
                    .collect(),
            };
            self.put(sheet, (name, clip.facing()), &steps, &note, builder);
        }
        Some(())
    }

    fn put(
        &mut self,
        sheet: &Sheet,
        (name, facing): (&str, Option<&str>),
        steps: &[Timed],
        note: &ClipNote,
        builder: &mut SheetBuilder,
    ) {
        // A tag over the places in the list knows how each order walks them.
        let mut walk = Tag::new(name, FrameIndex(0)..=FrameIndex(steps.len() as u32 - 1))
            .with_order(note.order.unwrap_or_default());
        walk.repeat = note.repeat.flatten();
        let timed = walk.cycle().into_iter().map(|place| {
            let (frame, own) = steps[place.0 as usize];
            let duration = own.or(note.frame_duration).or(sheet.frames()[frame.0 as usize].duration);
            Step::new(frame, duration.unwrap_or(Frame::DEFAULT_DURATION))
        });
        match Timeline::new(timed, walk.timeline_repeat()) {
            Ok(timeline) => {
                builder.remove_clip(name, facing);
                builder.add_clip(facing.into_iter().fold(Clip::new(name, timeline), Clip::with_facing));
            }
            Err(cause) => {
                _ = self.refuse::<()>(&format!("clips.{name}"), cause.to_string(), "give it shorter times");
            }
        }
    }
}
