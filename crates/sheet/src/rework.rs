//! New sheets from existing ones.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use sprigg_grid::PixelSize;

use crate::shape::Shape;
use crate::{DirectionIndex, FrameIndex, PageIndex, Picture, Sheet, SheetBuilder, SheetError, check};

impl Sheet {
    /// The same sheet with its pictures moved, as by a packer: one for each of its own, in order and
    /// of the same logical size. Bindings, masks and silhouettes are left behind.
    ///
    /// # Errors
    /// If the pictures do not match the old ones, or do not fit the pages.
    pub fn repacked(
        &self,
        pages: impl IntoIterator<Item = PixelSize>,
        pictures: impl IntoIterator<Item = Picture>,
    ) -> Result<Self, SheetError> {
        let (pages, pictures) = (Vec::from_iter(pages), Vec::from_iter(pictures));
        let size = |pictures: &[Picture], at: usize| pictures.get(at).map(Picture::logical_size);
        if let Some(at) = (0..=pictures.len()).find(|&at| size(&pictures, at) != size(&self.pictures, at)) {
            return Err(SheetError::WrongSize(crate::PictureIndex(at as u32)));
        }
        let (bindings, shapes) = (vec![None; pages.len()], vec![Shape::default(); pictures.len()]);
        let sheet = Self { pages, bindings, pictures, shapes, ..self.clone() };
        check::parts(&sheet).map(|()| sheet)
    }

    /// Starts a sequence from runs of other sheets' frames, in every direction.
    ///
    /// No pixel is copied: its pages are those of each part in turn. Its frames are its own, so their
    /// offsets, motions and durations can be [changed](SheetBuilder::frames_mut) without touching the parts.
    ///
    /// # Errors
    /// If a part lacks one of its frames, or two parts have different numbers of directions. A part
    /// with one direction serves for all.
    pub fn splice(parts: &[(&Self, RangeInclusive<FrameIndex>)]) -> Result<SheetBuilder, SheetError> {
        let directions = parts.iter().map(|(sheet, _)| sheet.directions).max().unwrap_or(1);
        let (mut builder, mut first_pages, mut pictures) = (Self::builder(), Vec::new(), BTreeMap::new());
        builder.set_direction_count(directions);
        for (sheet, frames) in parts {
            if ![1, directions].contains(&sheet.directions) {
                return Err(SheetError::UnevenDirections);
            }
            check::has_frame(sheet, "a part of the sequence", *frames.end())?;
            first_pages.push(builder.sheet.pages.len() as u32);
            builder.sheet.pages.extend(&sheet.pages);
            builder.sheet.bindings.extend(&sheet.bindings);
        }
        for direction in (0..directions).map(DirectionIndex) {
            for (part, (sheet, frames)) in parts.iter().enumerate() {
                for index in (frames.start().0..=frames.end().0).map(FrameIndex) {
                    let mut frame = sheet.frames[sheet.in_direction(index, direction).0 as usize].clone();
                    let old = frame.picture.0 as usize;
                    frame.picture = *pictures.entry((part, old)).or_insert_with(|| {
                        let picture = sheet.pictures[old];
                        let new = builder
                            .add_picture(picture.on_page(PageIndex(first_pages[part] + picture.page().0)));
                        builder.sheet.shapes[new.0 as usize] = sheet.shapes[old].clone();
                        new
                    });
                    builder.add_frame(frame);
                }
            }
        }
        Ok(builder)
    }
}
