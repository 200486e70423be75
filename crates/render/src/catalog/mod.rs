mod handles;
mod ranges;
mod snapshot;

use std::fmt;
use std::sync::Arc;

use parking_lot::Mutex;
use sprigg_grid::Pivot;
use sprigg_sheet::{Frame, PageIndex, Picture, Sheet};
use sprigg_tilemap::Tileset;

pub use self::handles::{Sprite, SpriteId, Tiles, TilesId};
use self::ranges::Ranges;
pub(crate) use self::snapshot::{Entry, Key, PageRef, Slot, Snapshot};
use crate::backend::{FrameQuad, unique_number};
use crate::{RenderError, Texture};

/// Bounds the frame table, which a backend holds whole, at 192 MiB.
pub(crate) const MAX_FRAMES: u32 = 1 << 22;

/// Everything that draw lists can name by id. Clones share it, and any thread may use it.
///
/// An entry lasts as long as any handle to it, and a list that was begun meanwhile can draw it
/// even after that.
#[derive(Clone, Default)]
pub struct Catalog(Arc<Mutex<State>>);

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

    /// Makes a sheet drawable, from one texture for each of its pages.
    ///
    /// # Errors
    /// If the textures differ from the sheet's pages in number or size, or the catalog is full.
    pub fn add_sprite(
        &self,
        sheet: impl Into<Arc<Sheet>>,
        pages: impl IntoIterator<Item = Texture>,
    ) -> Result<Sprite, RenderError> {
        let (sheet, pages) = (sheet.into(), Vec::from_iter(pages));
        if !pages.iter().map(Texture::size).eq(sheet.pages().iter().copied()) {
            return Err(RenderError::WrongPages);
        }
        let frames = sheet.frames().iter().map(|frame| {
            let picture = &sheet.pictures()[frame.picture.0 as usize];
            (FrameQuad::new(picture, frame.pivot), picture.page())
        });
        let lease = self.insert(Entry::new(frames, pages, None))?;
        Ok(Sprite::new(lease, sheet))
    }

    /// Makes a whole texture drawable, as a sprite whose only frame is 0.
    ///
    /// # Errors
    /// If the pivot is not finite, or the catalog is full.
    pub fn add_image(&self, texture: Texture, pivot: impl Into<Pivot>) -> Result<Sprite, RenderError> {
        let mut sheet = Sheet::builder();
        let page = sheet.add_page(texture.size());
        let picture = sheet.add_picture(Picture::new(page, texture.size().into()));
        sheet.add_frame(Frame::new(picture, pivot));
        self.add_sprite(sheet.build().map_err(|_| RenderError::NotFinite)?, [texture])
    }

    /// Makes a tileset drawable from the texture that holds its grid.
    ///
    /// # Errors
    /// If the grid does not fit the texture, or the catalog is full.
    pub fn add_tiles(
        &self,
        tileset: impl Into<Arc<Tileset>>,
        texture: Texture,
    ) -> Result<Tiles, RenderError> {
        let tileset = tileset.into();
        let grid = tileset.layout().grid();
        if !grid.fits(texture.size()) {
            return Err(RenderError::WrongPages);
        }
        let page = PageIndex(0);
        let frames =
            grid.rects().map(|rect| (FrameQuad::new(&Picture::new(page, rect), tileset.pivot()), page));
        let lease = self.insert(Entry::new(frames, vec![texture], Some(tileset.clone())))?;
        Ok(Tiles::new(lease, tileset))
    }

    pub(crate) fn snapshot(&self) -> Arc<Snapshot> {
        self.0.lock().snapshot.clone()
    }

    fn insert(&self, entry: Entry) -> Result<Lease, RenderError> {
        let state = &mut *self.0.lock();
        let count = u32::try_from(entry.quads.len()).ok();
        let first =
            count.and_then(|count| state.frames.take(count, MAX_FRAMES)).ok_or(RenderError::CatalogFull)?;
        let index = state.vacant.pop().unwrap_or(state.snapshot.slots.len() as u32);
        let slot = Slot::new(first, entry);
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

impl Drop for Lease {
    fn drop(&mut self) {
        let state = &mut *self.catalog.0.lock();
        let slot = &state.snapshot.slots[self.key.index as usize];
        state.frames.give_back(slot.first..slot.first + slot.count);
        state.vacant.push(self.key.index);
        state.set(self.key.index, Slot::default());
    }
}
