//! New sprites on the pixels of loaded ones.

use std::ops::RangeInclusive;

use sprigg_render::Sprite;
use sprigg_sheet::{Frame, FrameIndex, PageIndex, Sheet, SheetBuilder, SheetError};

use super::SpriteCache;
use super::factory::invalid;
use crate::AssetError;

impl SpriteCache {
    /// A sprite like another, but for what `edit` does to the frames of all its directions, such as
    /// their offsets and motions. It shares the pixels, and keeps them alive.
    ///
    /// Named clips keep their own times.
    ///
    /// # Errors
    /// If the frames no longer make a sheet, or the catalog is full.
    pub fn copy(&self, sprite: &Sprite, edit: impl FnOnce(&mut [Frame])) -> Result<Sprite, AssetError> {
        let sheet = edited(sprite.sheet(), edit).map_err(invalid)?;
        let copy = self.catalog.add_sprite(sheet, sprite.pages().to_vec(), sprite.material().cloned());
        copy.map_err(AssetError::upload("the copy"))
    }

    /// A sequence of runs of other sprites' frames, as [`Sheet::splice`] starts it and `edit` finishes
    /// it. It shares their pixels, and keeps them alive.
    ///
    /// # Errors
    /// If the parts or the edit do not make a sheet, or the catalog is full.
    pub fn splice(
        &self,
        parts: &[(&Sprite, RangeInclusive<FrameIndex>)],
        edit: impl FnOnce(&mut SheetBuilder),
    ) -> Result<Sprite, AssetError> {
        let sheets: Vec<_> = parts.iter().map(|(sprite, frames)| (sprite.sheet(), frames.clone())).collect();
        let mut builder = Sheet::splice(&sheets).map_err(invalid)?;
        edit(&mut builder);
        let pages = parts.iter().flat_map(|(sprite, _)| sprite.pages()).cloned();
        let sequence = self.catalog.add_sprite(builder.build().map_err(invalid)?, pages, None);
        sequence.map_err(AssetError::upload("the sequence"))
    }
}

fn edited(old: &Sheet, edit: impl FnOnce(&mut [Frame])) -> Result<Sheet, SheetError> {
    let mut builder = Sheet::builder();
    old.pages().iter().for_each(|&size| _ = builder.add_page(size));
    old.pictures().iter().for_each(|&picture| _ = builder.add_picture(picture));
    old.clips().iter().for_each(|clip| builder.add_clip(clip.clone()));
    old.slices().iter().for_each(|slice| builder.add_slice(slice.clone()));
    if let Some(layout) = old.layout() {
        builder.set_layout(layout.clone());
    }
    builder.set_directions(old.directions());
    builder.set_role(old.state().map(String::from), old.action().map(String::from));
    builder.set_data(old.data().clone());
    builder.frames_mut().extend_from_slice(old.all_frames());
    edit(builder.frames_mut());

    let mut sheet = builder.build()?;
    for (page, binding) in (0..).map(PageIndex).map_while(|page| Some((page, old.binding(page)?))) {
        if sheet.binding(page) != Some(binding) {
            sheet.bind(page, binding)?;
        }
    }
    for (index, frame) in (0..).map(FrameIndex).zip(old.all_frames()) {
        if let Some(mask) = old.mask(index) {
            sheet.set_mask(frame.picture, mask.clone())?;
        }
        if let Some(silhouette) = old.silhouette(index) {
            sheet.set_silhouette(frame.picture, silhouette.clone())?;
        }
    }
    Ok(sheet)
}
