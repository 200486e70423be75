//! New generations of an entry, under its old id.

use std::sync::Arc;

use sprigg_sheet::Sheet;
use sprigg_tilemap::Tileset;

use super::{Catalog, Entry, Key, MAX_FRAMES, Slot, Sprite, Tiles};
use crate::{Material, RenderError, Texture};

impl Catalog {
    /// Gives a sprite another sheet, pages and material, as after a reload or a repack. Its id stays.
    ///
    /// Lists begun from now on draw the new art, in sprite layers too, and earlier lists keep the old.
    /// A handle goes on describing the art that it was made with, and keeps that alive: use the one
    /// that this returns, or ask any other for the [`latest`](Sprite::latest).
    ///
    /// # Errors
    /// If the sprite is of another catalog, or as for [`add_sprite`](Self::add_sprite). Nothing then changes.
    pub fn replace_sprite(
        &self,
        sprite: &Sprite,
        sheet: impl Into<Arc<Sheet>>,
        pages: impl IntoIterator<Item = Texture>,
        material: Option<Material>,
    ) -> Result<Sprite, RenderError> {
        self.replace(sprite.id().0, Entry::of_sheet(sheet.into(), Vec::from_iter(pages), material)?)?;
        Ok(sprite.latest())
    }

    /// The same for tiles. A [`MapArt`](crate::MapArt) that holds an older handle draws the new tileset.
    ///
    /// # Errors
    /// If the tiles are of another catalog, or as for [`add_tiles`](Self::add_tiles). Nothing then changes.
    pub fn replace_tiles(
        &self,
        tiles: &Tiles,
        tileset: impl Into<Arc<Tileset>>,
        pages: impl IntoIterator<Item = Texture>,
        material: Option<Material>,
    ) -> Result<Tiles, RenderError> {
        self.replace(tiles.id().0, Entry::of_tileset(tileset.into(), Vec::from_iter(pages), material)?)?;
        Ok(tiles.latest())
    }

    fn replace(&self, key: Key, entry: Entry) -> Result<(), RenderError> {
        let entry = Arc::new(entry);
        let mut state = self.state.lock();
        let old = state.snapshot.slot(key).ok_or(RenderError::StaleId)?.clone();
        let first =
            state.frames.take(entry.quads.len() as u32, MAX_FRAMES).ok_or(RenderError::CatalogFull)?;
        state.frames.give_back(old.quads());
        state.set(key.index, Slot { generation: key.generation, ..Slot::new(first, entry) });
        // Before the old entry, whose textures may have guards that use the catalog.
        drop(state);
        Ok(())
    }
}
