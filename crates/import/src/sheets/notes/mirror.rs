//! Facings that are others flipped. Their frames are real ones, so they draw, sort and are hit as any other.

use std::collections::BTreeMap;

use sprigg_animation::{Step, Timeline};
use sprigg_diagnostic::quote;
use sprigg_grid::PixelPoint;
use sprigg_pixels::{Color, Image};
use sprigg_sheet::{Clip, FacingNote, FrameIndex, PictureIndex, Sheet, SliceKey};

use super::{Notes, slice_of, track_of};
use crate::ImportedPage;
use crate::sheets::pages::Gatherer;

impl Notes<'_, '_> {
    pub(super) fn mirrors(&mut self, sheet: Sheet, pages: &mut Vec<ImportedPage>) -> Option<Sheet> {
        // By the frame that each flips.
        let (mut builder, mut flipped, mut originals) = (sheet.to_builder(), BTreeMap::new(), Vec::new());
        for (name, note) in &self.job.options.clips {
            for (facing, it) in &note.facings {
                let FacingNote::Mirror(other) = it else { continue };
                let Some(timeline) = self.mirrored(&sheet, (name, facing), other) else { continue };
                self.spend(timeline.steps().len())?;
                let steps = timeline.steps().map(|step| {
                    let frame = *flipped.entry(step.frame).or_insert_with(|| {
                        originals.push(step.frame);
                        FrameIndex((sheet.frames().len() + originals.len() - 1) as u32)
                    });
                    Step::new(frame, step.duration)
                });
                builder.remove_clip(name, Some(facing));
                builder.add_clip(
                    Clip::new(name, Timeline::new(steps, timeline.repeat()).ok()?).with_facing(facing),
                );
            }
        }
        if originals.is_empty() {
            return Some(sheet);
        }
        self.job.check_frames((sheet.frames().len() + originals.len()) as u64)?;
        let mut gatherer = Gatherer::default();
        for &original in &originals {
            let (mut frame, picture) = (sheet.frame(original)?.clone(), sheet.picture(original)?);
            let size = picture.logical_size();
            self.job.spend_pixels(size.area())?;
            let image = pages[picture.page().0 as usize].image.as_ref().map(|page| picture.extract(page));
            let pixel = |at: PixelPoint| image.as_ref()?.get(PixelPoint::new(size.width - 1 - at.x, at.y));
            let added = gatherer.add(Image::from_fn(size, |at| pixel(at).unwrap_or(Color::CLEAR)));
            (frame.picture, frame.name) = (PictureIndex(sheet.pictures().len() as u32 + added.0), None);
            (frame.pivot.x, frame.motion.x) = (1.0 - frame.pivot.x, frame.motion.x.saturating_neg());
            builder.add_frame(frame);
        }
        pages.extend(gatherer.finish(&mut builder));
        for slice in sheet
            .slices()
            .iter()
            .filter(|it| sheet.slice(it.name()).is_some_and(|first| first.id() == it.id()))
        {
            self.spend(sheet.frames().len())?;
            let mut track = track_of(&sheet, slice);
            for &original in &originals {
                let width = sheet.picture(original)?.logical_size().width;
                track.push(track[original.0 as usize].map(|key| flip(key, width)));
            }
            builder.set_slice(slice_of(slice.name(), &track).with_data(slice.data().clone()));
        }
        self.build(builder)
    }

    fn mirrored<'s>(
        &mut self,
        sheet: &'s Sheet,
        (name, facing): (&str, &str),
        other: &str,
    ) -> Option<&'s Timeline<FrameIndex>> {
        let path = format!("clips.{name}.facings.{facing}.mirror");
        if sheet.direction_count() > 1 {
            return self.refuse(
                &path,
                "a sheet that has directions cannot be mirrored".into(),
                "use its own directions",
            );
        }
        let listed = self.job.options.clips[name].facings.get(other);
        match (sheet.clip_facing(name, other), listed) {
            (Ok(clip), None | Some(FacingNote::Steps(_))) => Some(clip.timeline()),
            // Its own mistake has been reported.
            (Err(_), Some(FacingNote::Steps(_))) => None,
            _ => {
                let message = format!(
                    "the clip {} has no facing {} that has frames of its own",
                    quote(name),
                    quote(other)
                );
                self.refuse(&path, message, "list that facing's frames beside this one")
            }
        }
    }
}

fn flip(mut key: SliceKey, canvas: u32) -> SliceKey {
    let across =
        |room: u32, start: i32, length: u32| (i64::from(room) - i64::from(start) - i64::from(length)) as i32;
    let room = key.bounds.width;
    key.bounds.x = across(canvas, key.bounds.x, room);
    if let Some(center) = &mut key.center {
        center.x = across(room, center.x, center.width);
    }
    if let Some(pivot) = &mut key.pivot {
        pivot.x = across(room, pivot.x, 0);
    }
    key
}
