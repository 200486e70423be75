mod entry;
mod handles;
mod ranges;
mod replace;
mod snapshot;
mod tile_facts;
mod variants;

use std::fmt;
use std::sync::Arc;

use parking_lot::Mutex;
use sprigg_grid::Pivot;
use sprigg_sheet::{Frame, Picture, Sheet};
use sprigg_tilemap::Tileset;

pub(crate) use self::entry::{Entry, Frames};
pub(crate) use self::handles::Hold;
pub use self::handles::{Sprite, SpriteId, Tiles, TilesId};
pub(crate) use self::ranges::Ranges;
use self::snapshot::Slot;
pub(crate) use self::snapshot::{Key, PageRef, Snapshot};
use self::tile_facts::TileFacts;
use self::variants::Variants;
use crate::backend::unique_number;
use crate::{Material, RenderError, Texture};

/// Bounds the frame table, which a backend holds whole, at 192 MiB.
pub(crate) const MAX_FRAMES: u32 = 1 << 22;

/// Everything that draw lists can name by id, and the glyphs of their text. Clones share it, and any
/// thread may use it.
///
/// An entry lasts as long as any handle to it, and a list that was begun meanwhile can draw it
/// even after that.
///
/// [The crate's example](crate) adds a sprite to one, and draws it.
#[derive(Clone, Default)]
pub struct Catalog {
    state: Arc<Mutex<State>>,
    #[cfg(feature = "text")]
    pub(crate) text: Arc<crate::lettering::TextCache>,
}

#[derive(Default)]
struct State {
    snapshot: Arc<Snapshot>,
    vacant: Vec<u32>,
    frames: Ranges,
}

impl Catalog {
    /// An empty catalog.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes a sheet drawable, from one texture for each of its pages. It is drawn with `material`,
    /// or the built-in one, unless a draw names another.
    ///
    /// # Errors
    /// If the textures differ in number or size from the sheet's pages, or from what those are
    /// [bound](Sheet::bind) to, or the catalog is full.
    pub fn add_sprite(
        &self,
        sheet: impl Into<Arc<Sheet>>,
        pages: impl IntoIterator<Item = Texture>,
        material: Option<Material>,
    ) -> Result<Sprite, RenderError> {
        let sheet = sheet.into();
        let entry = Arc::new(Entry::of_sheet(sheet.clone(), Vec::from_iter(pages), material)?);
        Ok(Sprite::new(self.insert(&entry)?, entry, sheet))
    }

    /// Makes a whole texture drawable, as a sprite whose only frame is 0.
    ///
    /// # Errors
    /// If the pivot is not finite, or the catalog is full.
    pub fn add_image(
        &self,
        texture: Texture,
        pivot: impl Into<Pivot>,
        material: Option<Material>,
    ) -> Result<Sprite, RenderError> {
        let mut sheet = Sheet::builder();
        let page = sheet.add_page(texture.size());
        let picture = sheet.add_picture(Picture::new(page, texture.size().into()));
        sheet.add_frame(Frame::new(picture, pivot));
        self.add_sprite(sheet.build().map_err(|_| RenderError::NotFinite)?, [texture], material)
    }

    /// Makes a tileset drawable from the texture that holds its grid or, if it is
    /// [repacked](Tileset::repacked), from one for each of its pages.
    ///
    /// # Errors
    /// If the textures do not match, or the catalog is full.
    pub fn add_tiles(
        &self,
        tileset: impl Into<Arc<Tileset>>,
        pages: impl IntoIterator<Item = Texture>,
        material: Option<Material>,
    ) -> Result<Tiles, RenderError> {
        let tileset = tileset.into();
        let entry = Arc::new(Entry::of_tileset(tileset.clone(), Vec::from_iter(pages), material)?);
        Ok(Tiles::new(self.insert(&entry)?, entry, tileset))
    }

    pub(crate) fn snapshot(&self) -> Arc<Snapshot> {
        self.state.lock().snapshot.clone()
    }

    /// The entry is made before the lock, so that no other thread's frame waits for its quads.
    fn insert(&self, entry: &Arc<Entry>) -> Result<Lease, RenderError> {
        let state = &mut *self.state.lock();
        let first =
            state.frames.take(entry.quads.len() as u32, MAX_FRAMES).ok_or(RenderError::CatalogFull)?;
        let slot = Slot::new(first, entry.clone());
        let index = state.vacant.pop().unwrap_or(state.snapshot.slots.len() as u32);
        let key = Key { index, generation: slot.generation };
        state.set(index, slot);
        Ok(Lease { catalog: self.clone(), key })
    }
}

impl State {
    /// Copies the snapshot first if a draw list holds it.
    fn set(&mut self, index: u32, slot: Slot) {
        let snapshot = Arc::make_mut(&mut self.snapshot);
        match snapshot.slots.get_mut(index as usize) {
            Some(old) => *old = slot,
            None => snapshot.slots.push(slot),
        }
        snapshot.frame_count = self.frames.end();
        snapshot.revision = unique_number();
    }
}

impl fmt::Debug for Catalog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries = self.snapshot().slots.iter().filter(|slot| slot.entry.is_some()).count();
        f.debug_struct("Catalog").field("entries", &entries).finish()
    }
}

/// Holds a slot, and gives it back when dropped.
struct Lease {
    catalog: Catalog,
    key: Key,
}

impl Lease {
    /// The newest generation.
    fn entry(&self) -> Option<Arc<Entry>> {
        self.catalog.state.lock().snapshot.slot(self.key)?.entry.clone()
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let mut state = self.catalog.state.lock();
        let old = state.snapshot.slots[self.key.index as usize].clone();
        state.frames.give_back(old.quads());
        state.vacant.push(self.key.index);
        state.set(self.key.index, Slot::default());
        // Before the old entry, whose textures may have guards that use the catalog.
        drop(state);
    }
}
