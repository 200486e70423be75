use std::ops::Range;
use std::sync::Arc;

use sprigg_sheet::PageIndex;

use super::Entry;
use crate::backend::Resource;
use crate::{RenderError, Texture};

/// The catalog at one moment. A draw list pins one, and with it everything that it can draw.
#[derive(Clone, Debug, Default)]
pub(crate) struct Snapshot {
    pub(crate) revision: u64,
    pub(crate) slots: Vec<Slot>,
    pub(crate) frame_count: u32,
}

impl Snapshot {
    #[inline]
    pub(crate) fn slot(&self, key: Key) -> Option<&Slot> {
        self.slots.get(key.index as usize).filter(|slot| slot.generation == key.generation)
    }

    pub(crate) fn entry(&self, key: Key) -> Result<(&Slot, &Entry), RenderError> {
        self.slot(key).and_then(|slot| Some((slot, slot.entry.as_deref()?))).ok_or(RenderError::StaleId)
    }

    pub(crate) fn entry_of(&self, page: PageRef) -> &Entry {
        let entry = self.slots[page.slot as usize].entry.as_ref();
        entry.expect("a page is referred to only once its slot has been checked")
    }

    pub(crate) fn texture(&self, page: PageRef) -> &Texture {
        &self.entry_of(page).pages[page.page.0 as usize]
    }
}

/// What an id holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    pub(crate) index: u32,
    pub(crate) generation: u32,
}

/// Names a texture in a snapshot without counting a reference to it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PageRef {
    pub(crate) slot: u32,
    pub(crate) page: PageIndex,
}

/// What the hot path reads of an entry, kept beside it so that a draw follows no pointer.
#[derive(Clone, Debug, Default)]
pub(crate) struct Slot {
    pub(crate) generation: u32,
    /// Where its frames start in the frame table.
    pub(crate) first: u32,
    pub(crate) count: u32,
    pub(crate) radius: f32,
    /// The serial of its one texture, or zero if draws must look at the entry.
    pub(crate) texture: u64,
    pub(crate) entry: Option<Arc<Entry>>,
}

impl Slot {
    /// Its run of the frame table.
    pub(super) fn quads(&self) -> Range<u32> {
        self.first..self.first + self.entry.as_ref().map_or(0, |entry| entry.quads.len() as u32)
    }

    pub(super) fn new(first: u32, entry: Arc<Entry>) -> Self {
        let texture = match (&entry.pages[..], &entry.material) {
            ([only], None) if !entry.has_meshes() && !entry.has_gaps() => only.handle().serial(),
            _ => 0,
        };
        let (generation, count) = (entry.revision as u32, entry.frames.count() as u32);
        Self { generation, first, count, radius: entry.radius, texture, entry: Some(entry) }
    }
}
