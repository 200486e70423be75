//! Lays the options' frames, slices and clips over a sheet of any format.
//!
//! A problem's path, such as `clips.walk.frames[2]`, is that of its value in an imports file.

mod clips;
mod mirror;

use std::collections::BTreeSet;

use sprigg_diagnostic::{Diagnostic, did_you_mean, quote};
use sprigg_grid::Pivot;
use sprigg_sheet::{
    CanvasRect, Frame, FrameIndex, FrameNote, Frames, Sheet, SheetBuilder, SheetOptions, Slice, SliceKey,
};

use crate::{ImportedPage, Job, codes};

/// Where a slice is on each frame. The keys' own frames mean nothing.
type Track = Vec<Option<SliceKey>>;

struct Notes<'j, 'a> {
    job: &'j mut Job<'a>,
    /// How many frames have been looked at.
    work: u64,
}

pub(super) fn apply(job: &mut Job<'_>, sheet: Sheet, pages: &mut Vec<ImportedPage>) -> Option<Sheet> {
    let SheetOptions { frames, clips, slices, borders, properties, pivot, pivot_slice, .. } = job.options;
    if frames.is_empty()
        && clips.is_empty()
        && slices.is_empty()
        && borders.is_none()
        && properties.is_empty()
    {
        return Some(sheet);
    }
    let mut notes = Notes { job, work: 0 };
    // Each stage may use what the one before has made, and goes on past its mistakes so that all are reported.
    let (sheet, chosen) = notes.name_frames(&sheet)?;
    let mut builder = sheet.to_builder();
    notes.slices(&sheet, &mut builder);
    let mut data = sheet.data().clone();
    data.properties.extend(properties.clone());
    builder.set_data(data);
    let is_followed = |name: &&String| {
        pivot_slice.as_ref().map_or(pivot.is_none() && name.eq_ignore_ascii_case("pivot"), |it| it == *name)
    };
    if let Some(name) = slices.keys().find(is_followed) {
        builder.follow_slice(name);
    }
    let sheet = notes.build(builder)?;
    let sheet = notes.build(with_frames(&sheet, frames, &chosen))?;
    let sheet = notes.clips(&sheet)?;
    notes.mirrors(sheet, pages).filter(|_| !job.report.has_errors())
}

impl Notes<'_, '_> {
    fn refuse<T>(&mut self, path: &str, message: String, advice: impl Into<String>) -> Option<T> {
        self.job.problem(Diagnostic::new(codes::INVALID_SHEET, message).with_advice(advice).with_path(path));
        None
    }

    fn build(&mut self, builder: SheetBuilder) -> Option<Sheet> {
        self.job
            .check(builder.build().map_err(|cause| Diagnostic::new(codes::INVALID_SHEET, cause.to_string())))
    }

    /// Patterns and slices go over every frame, so many of them can cost far more than their text.
    fn spend(&mut self, frames: usize) -> Option<()> {
        const FRAMES_FOR_A_STEP: u64 = 16;
        (self.work / FRAMES_FOR_A_STEP <= self.job.limits.sheet_steps).then_some(())?;
        self.work += frames as u64;
        self.job.check_steps(self.work / FRAMES_FOR_A_STEP)
    }

    /// `None` for `frames` is all of them.
    fn find(&mut self, sheet: &Sheet, frames: Option<&Frames>, path: &str) -> Option<Vec<FrameIndex>> {
        let last = FrameIndex(sheet.frames().len() as u32 - 1);
        let frames = frames.cloned().unwrap_or(Frames::Run(FrameIndex(0)..=last));
        let is_search = matches!(&frames, Frames::Named(name) if sheet.frame_named(name).is_none());
        self.spend(if is_search { sheet.frames().len() } else { 0 })?;
        if let Some(found) = sheet.find_frames(&frames) {
            return self.spend(found.len()).map(|()| found);
        }
        let (file, mut names) =
            (quote(&self.job.name()), sheet.frames().iter().filter_map(|it| it.name.as_deref()).peekable());
        let numbers = format!("its frames are 0 to {last}");
        match frames {
            Frames::Named(name) => {
                let advice = match (names.peek().copied(), did_you_mean(&name, names.take(1000))) {
                    (_, Some(meant)) => format!("did you mean {}?", quote(meant)),
                    (Some(first), _) => format!("its frames have names such as {}", quote(first)),
                    _ => format!("{numbers}, and have no names"),
                };
                self.refuse(path, format!("{file} has no frame like {}", quote(&name)), advice)
            }
            Frames::Run(run) => self.refuse(path, format!("{file} has no frame {}", run.end()), numbers),
            _ => None,
        }
    }

    /// Gives also the frames of each note. One may ask for a frame by the name that the file gave it, or by its new one.
    fn name_frames(&mut self, sheet: &Sheet) -> Option<(Sheet, Vec<Vec<FrameIndex>>)> {
        let (notes, mut builder) = (&self.job.options.frames, sheet.to_builder());
        let (mut chosen, mut given) = (vec![Vec::new(); notes.len()], BTreeSet::new());
        for (at, note, name) in
            notes.iter().enumerate().filter_map(|(at, it)| Some((at, it, it.name.as_ref()?)))
        {
            let Some(found) = self.find(sheet, note.frames.as_ref(), &format!("frames[{at}].frame")) else {
                continue;
            };
            if found.len() > 1
                || !given.insert(name)
                || sheet.frame_named(name).is_some_and(|other| other != found[0])
            {
                let message = format!("more than one frame would be called {}", quote(name));
                self.refuse::<()>(
                    &format!("frames[{at}].name"),
                    message,
                    "give each frame a name of its own",
                );
            }
            builder.frames_mut()[found[0].0 as usize].name = Some(name.clone());
            chosen[at] = found;
        }
        let named = self.build(builder)?;
        for (at, note) in notes.iter().enumerate().filter(|(_, note)| note.name.is_none()) {
            let is_old = matches!(&note.frames, Some(it @ Frames::Named(name)) if !name.contains('*') && sheet.find_frames(it).is_some());
            let found = self.find(
                if is_old { sheet } else { &named },
                note.frames.as_ref(),
                &format!("frames[{at}].frame"),
            );
            chosen[at] = found.unwrap_or_default();
        }
        Some((named, chosen))
    }

    fn slices(&mut self, sheet: &Sheet, builder: &mut SheetBuilder) -> Option<()> {
        for (name, keys) in &self.job.options.slices {
            self.spend(sheet.frames().len())?;
            let own = sheet.slice(name.as_str());
            let mut track = own.map_or_else(|| vec![None; sheet.frames().len()], |own| track_of(sheet, own));
            for (at, note) in keys.iter().enumerate() {
                let mut key = SliceKey::new(FrameIndex(0), note.bounds);
                (key.center, key.pivot) = (note.center, note.pivot);
                for frame in self
                    .find(sheet, note.frames.as_ref(), &format!("slices.{name}[{at}].frame"))
                    .unwrap_or_default()
                {
                    track[frame.0 as usize] =
                        Some(key).filter(|_| note.bounds.width > 0 && note.bounds.height > 0);
                }
            }
            builder.set_slice(
                slice_of(name, &track).with_data(own.map(|it| it.data().clone()).unwrap_or_default()),
            );
        }
        let [left, top, right, bottom] = self.job.options.borders?;
        let key = |frame: &Frame| {
            let size = sheet.pictures()[frame.picture.0 as usize].logical_size();
            let room =
                |side: u32, a: u32, b: u32| side.checked_sub(a)?.checked_sub(b).filter(|&room| room > 0);
            let center = CanvasRect::new(
                left.cast_signed(),
                top.cast_signed(),
                room(size.width, left, right)?,
                room(size.height, top, bottom)?,
            );
            Some(
                SliceKey::new(FrameIndex(0), CanvasRect::new(0, 0, size.width, size.height))
                    .with_center(center),
            )
        };
        let track: Track = sheet.frames().iter().map(key).collect();
        if let Some(frame) = track.iter().position(Option::is_none) {
            return self.refuse(
                "borders",
                format!("these borders leave frame {frame} no middle"),
                "make them narrower",
            );
        }
        builder.set_slice(slice_of(SheetOptions::BORDERS, &track));
        Some(())
    }
}

fn with_frames(sheet: &Sheet, notes: &[FrameNote], chosen: &[Vec<FrameIndex>]) -> SheetBuilder {
    let (mut builder, each, mut is_retimed) = (sheet.to_builder(), sheet.frames().len(), false);
    for (note, found) in notes.iter().zip(chosen) {
        for index in found.iter().flat_map(|it| (it.0 as usize..sheet.all_frames().len()).step_by(each)) {
            let frame = &mut builder.frames_mut()[index];
            let size = sheet.pictures()[frame.picture.0 as usize].logical_size();
            frame.pivot = note
                .pivot
                .map_or(frame.pivot, |[x, y]| Pivot::new(x / size.width as f32, y / size.height as f32));
            (frame.duration, frame.motion) =
                (note.duration.or(frame.duration), note.motion.unwrap_or(frame.motion));
            frame.marks = note.marks.clone().unwrap_or(std::mem::take(&mut frame.marks));
            is_retimed |= note.duration.is_some();
        }
    }
    if is_retimed {
        builder.fill_durations(Frame::DEFAULT_DURATION);
        // A tag takes its times from its frames.
        let tags: Vec<_> =
            sheet.clips().iter().filter_map(|clip| clip.tag().filter(|_| clip.facing().is_none())).collect();
        for tag in &tags {
            builder.remove_clip(&tag.name, None);
        }
        for tag in tags {
            builder.add_tag(tag.clone());
        }
    }
    builder
}

fn track_of(sheet: &Sheet, slice: &Slice) -> Track {
    let key = |at| {
        let mut key = *slice.key_at(FrameIndex(at))?;
        key.frame = FrameIndex(0);
        Some(key)
    };
    (0..sheet.frames().len() as u32).map(key).collect()
}

/// It has a key wherever the track changes.
fn slice_of(name: &str, track: &Track) -> Slice {
    let changes = (0..track.len()).filter(|&at| at == 0 || track[at] != track[at - 1]);
    let keys = changes.map(|at| {
        let mut key = track[at].unwrap_or(SliceKey::new(FrameIndex(0), CanvasRect::default()));
        key.frame = FrameIndex(at as u32);
        key
    });
    Slice::new(name, keys)
}
