use std::collections::HashMap;

use sprigg_tilemap::Revision;

use super::tile_chunks::words;
use super::{PlacedChunk, Recording};

/// Remembers which chunks a backend's index texture holds, so that only new and edited ones are sent.
///
/// It has a fixed number of slots, and reuses them in turn.
#[derive(Debug)]
pub struct ChunkTable {
    slots: Vec<Slot>,
    by_revision: HashMap<Revision, usize>,
    /// The slot of each chunk of the last recording.
    current: Vec<usize>,
    next: usize,
    updates: u64,
}

#[derive(Clone, Copy, Debug, Default)]
struct Slot {
    revision: Option<Revision>,
    /// The last update that needed it.
    needed: u64,
}

impl ChunkTable {
    /// Knows of nothing in so many slots. Start again with this whenever the copy is lost.
    pub fn new(slots: usize) -> Self {
        Self {
            slots: vec![Slot::default(); slots],
            // With twice the room, a map reclaims what was removed without allocating.
            by_revision: HashMap::with_capacity(2 * slots),
            current: Vec::with_capacity(slots),
            next: 0,
            updates: 0,
        }
    }

    /// Calls `write` with a slot and the [words](super::TileChunks), row by row from the top, of each
    /// chunk that the copy lacks.
    ///
    /// # Panics
    /// If there are fewer slots than [`Recording::chunk_count`].
    pub fn update(&mut self, recording: Recording<'_>, mut write: impl FnMut(usize, &[u32])) {
        let chunks = &recording.list.maps.chunks;
        assert!(chunks.len() <= self.slots.len(), "a chunk table needs a slot for each chunk drawn");
        self.updates += 1;
        // First, so that a new chunk never takes the place of one that is drawn later.
        for chunk in chunks {
            if let Some(&slot) = self.by_revision.get(&chunk.revision()) {
                self.slots[slot].needed = self.updates;
            }
        }
        self.current.clear();
        for chunk in chunks {
            let slot = self.by_revision.get(&chunk.revision()).copied().unwrap_or_else(|| {
                let slot = self.take_slot(chunk.revision());
                write(slot, &words(chunk));
                slot
            });
            self.current.push(slot);
        }
    }

    /// The slot of a chunk of the recording last given to [`update`](Self::update).
    pub fn slot(&self, placed: &PlacedChunk) -> usize {
        self.current[placed.chunk]
    }

    fn take_slot(&mut self, revision: Revision) -> usize {
        while self.slots[self.next].needed == self.updates {
            self.next = (self.next + 1) % self.slots.len();
        }
        let taken = Slot { revision: Some(revision), needed: self.updates };
        if let Some(old) = std::mem::replace(&mut self.slots[self.next], taken).revision {
            self.by_revision.remove(&old);
        }
        self.by_revision.insert(revision, self.next);
        self.next
    }
}
