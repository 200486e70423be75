use std::num::NonZeroU32;

use sprigg_animation::{Shift, Step, Timeline};
use sprigg_diagnostic::quote;
use sprigg_grid::{PageIndex, Pivot, PixelSize};
use sprigg_pixels::{HitMask, Silhouette};
use sprigg_sheet::{
    CanvasPoint, CanvasRect, Clip, Frame, FrameIndex, PageBinding, Picture, PictureIndex, PlayOrder, Sheet,
    SheetBuilder, Slice, SliceKey, Tag,
};
use sprigg_source::LimitExceeded;

use crate::wire::{Put, Reader, Result, Take, Writer, fields, invalid, keywords};

keywords!(PlayOrder);

fields! {
    FrameIndex { 0 } = Self(0);
    PictureIndex { 0 } = Self(0);
    Shift { x, y };
    CanvasPoint { x, y };
    CanvasRect { x, y, width, height };
    Frame { picture, pivot, duration, motion, name, marks } = Self::new(PictureIndex(0), Pivot::default());
    SliceKey { frame, bounds, center, pivot } = Self::new(FrameIndex(0), CanvasRect::default());
}

impl Put for Sheet {
    fn put(&self, out: &mut Writer) {
        let mut pages = (0..).map(PageIndex).zip(self.pages());
        if pages.any(|(page, &size)| self.binding(page) != PageBinding::new(size, size.into())) {
            out.refuse("a sheet whose page is bound to another texture");
        }
        out.list(self.pages());
        out.list(self.pictures()).put(self.direction_count()).list(self.all_frames());
        out.list_with(self.clips(), |out, clip| put_clip(out, self, clip)).list(self.slices());
        out.put((self.state(), self.action())).put((self.layout(), self.data()));

        let mut shown_by = vec![None; self.pictures().len()];
        for (index, frame) in (0..).map(FrameIndex).zip(self.all_frames()) {
            shown_by[frame.picture.0 as usize] = Some(index);
        }
        for frame in shown_by {
            let mask = frame.and_then(|frame| self.mask(frame));
            out.put(mask.is_some());
            if let Some(mask) = mask {
                out.blob(mask.bits());
            }
            let silhouette = frame.and_then(|frame| self.silhouette(frame));
            out.put(silhouette.is_some());
            if let Some(silhouette) = silhouette {
                out.list(silhouette.vertices()).list(silhouette.indices());
            }
        }
    }
}

impl Take for Sheet {
    fn take(input: &mut Reader<'_>) -> Result<Self> {
        let mut builder = Self::builder();
        input.list_with(|input| Ok(builder.add_page(input.take()?)))?;
        let pictures = input.list_with(|input| Ok(builder.add_picture(input.take()?)))?;
        builder.set_direction_count(input.take()?);
        *builder.frames_mut() = input.take()?;
        let timelines = input.list_with(|input| take_clip(input, &mut builder))?;
        for slice in input.take::<Vec<_>>()? {
            builder.add_slice(slice);
        }
        builder.set_role(input.take()?, input.take()?);
        if let Some(layout) = input.take()? {
            builder.set_layout(layout);
        }
        builder.set_data(input.take()?);

        let mut sheet = builder.build().map_err(invalid)?;
        if let Some((clip, _)) =
            sheet.clips().iter().zip(&timelines).find(|(clip, it)| clip.timeline() != *it)
        {
            return Err(tag_mismatch(clip.name()));
        }
        pictures.into_iter().try_for_each(|picture| take_shape(input, &mut sheet, picture))?;
        Ok(sheet)
    }
}

fn take_shape(input: &mut Reader<'_>, sheet: &mut Sheet, picture: PictureIndex) -> Result<()> {
    let size = sheet.pictures()[picture.0 as usize].content().size();
    let unsound = |what| invalid(format!("the {what} of picture {} is not sound", picture.0));
    if input.take()? {
        // Merged pictures each have a mask, so masks may cover more than the pages. A byte serves eight pixels.
        input.spent.mask_pixels = input.spent.mask_pixels.saturating_add(size.area());
        let (bytes, limit) = (input.spent.mask_pixels / 8, input.limits.total_pixels);
        LimitExceeded::check(bytes, "bytes of hit masks", "total_pixels", limit)?;
        let mask = HitMask::from_bits(size, input.blob(size.area().div_ceil(8))?);
        sheet.set_mask(picture, mask.ok_or_else(|| unsound("mask"))?).map_err(invalid)?;
    }
    if let Some((vertices, indices)) = input.take()? {
        let silhouette = Silhouette::from_parts(size, vertices, indices);
        sheet.set_silhouette(picture, silhouette.ok_or_else(|| unsound("silhouette"))?).map_err(invalid)?;
    }
    Ok(())
}

/// A tag's steps are stored too, so that a reader need not expand it, and so that a few bytes cannot ask
/// for millions of steps.
fn put_clip(out: &mut Writer, sheet: &Sheet, clip: &Clip) {
    let tag = clip.tag().filter(|tag| tag.rest.is_empty() && follows_own_frames(sheet, clip));
    out.put((clip.name(), clip.facing(), clip.timeline())).put(tag.is_some());
    if let Some(tag) = tag {
        out.put((tag.frames.start(), tag.frames.end(), tag.order));
        out.put((tag.repeat.map_or(0, NonZeroU32::get), &tag.data));
    }
}

/// Whether this sheet would make the same clip of its tag. One that was copied from another sheet may differ.
fn follows_own_frames(sheet: &Sheet, clip: &Clip) -> bool {
    let timeline = clip.timeline();
    let duration =
        |frame| sheet.frame(frame).and_then(|frame| frame.duration).unwrap_or(Frame::DEFAULT_DURATION);
    let steps = timeline.steps().map(|step| Step::new(step.frame, duration(step.frame)));
    clip.facing().is_none() && Timeline::new(steps, timeline.repeat()).as_ref() == Ok(timeline)
}

fn take_clip(input: &mut Reader<'_>, builder: &mut SheetBuilder) -> Result<Timeline<FrameIndex>> {
    let (name, facing, timeline) = input.take::<(String, Option<String>, Timeline<_>)>()?;
    if input.take()? {
        let (first, last, order) = input.take::<(FrameIndex, FrameIndex, _)>()?;
        if facing.is_some() || last.0.saturating_sub(first.0) as usize >= timeline.steps().len() {
            return Err(tag_mismatch(&name));
        }
        let mut tag = Tag::new(name, first..=last).with_order(order).with_repeat(input.take()?);
        tag.data = input.take()?;
        builder.add_tag(tag);
    } else {
        builder.add_clip(facing.into_iter().fold(Clip::new(name, timeline.clone()), Clip::with_facing));
    }
    Ok(timeline)
}

fn tag_mismatch(name: &str) -> sprigg_diagnostic::Diagnostic {
    invalid(format!("the clip {} is not what its tag describes", quote(name)))
}

impl Put for Picture {
    fn put(&self, out: &mut Writer) {
        let upright = Self::new(self.page(), self.rect());
        let is_trimmed = *self != if self.is_turned() { upright.turned() } else { upright };
        out.put((self.page(), self.rect(), self.is_turned()));
        out.put(is_trimmed.then(|| (self.content().origin(), self.logical_size())));
    }
}

impl Take for Picture {
    fn take(input: &mut Reader<'_>) -> Result<Self> {
        let mut picture = Self::new(input.take()?, input.take()?);
        if input.take()? {
            picture = picture.turned();
        }
        if let Some((offset, size)) = input.take::<Option<(_, PixelSize)>>()? {
            // Putting a frame back on its canvas takes an image of this size.
            input.limits.check_image(size.width, size.height)?;
            picture = picture.trimmed(offset, size);
        }
        Ok(picture)
    }
}

impl Put for Slice {
    fn put(&self, out: &mut Writer) {
        out.put(self.name()).list(self.keys()).put(self.data());
    }
}

impl Take for Slice {
    fn take(input: &mut Reader<'_>) -> Result<Self> {
        Ok(Self::new(input.take::<String>()?, input.take::<Vec<_>>()?).with_data(input.take()?))
    }
}
