//! New sprites on the pixels of loaded ones.

use std::ops::RangeInclusive;

use sprigg_render::Sprite;
use sprigg_sheet::{Frame, FrameIndex, Sheet, SheetBuilder};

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
        let mut builder = sprite.sheet().to_builder();
        edit(builder.frames_mut());
        let sheet = builder.build().map_err(invalid)?;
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
