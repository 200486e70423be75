use std::collections::HashMap;

use sprigg_grid::{PixelRect, PixelSize};
use sprigg_tilemap::Revision;

use super::tables::{Sender, Table, Upload};
use crate::backend::tile_chunks::words;
use crate::backend::{ChunkInstance, TileChunks};
use crate::{DrawList, RenderError};

const SIDE: usize = TileChunks::SIDE;
/// Chunks along each side of the smallest texture, which takes 1 MiB.
const LEAST_ACROSS: usize = 16;

/// Remembers which chunks a device's index texture holds, so that only new and edited ones are sent.
///
/// The texture is a square of slots, which are used again in turn.
#[derive(Debug, Default)]
pub(super) struct ChunkTable {
    /// Slots along each side. It is zero until a map is drawn.
    across: usize,
    has_grown: bool,
    slots: Vec<Slot>,
    by_revision: HashMap<Revision, usize>,
    /// For each chunk of the last list, its slot and whether it is new there.
    current: Vec<(usize, bool)>,
    pub(super) instances: Vec<ChunkInstance>,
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
    pub(super) fn plan(&mut self, list: &DrawList, max_side: u32) -> Result<(), RenderError> {
        let chunks = &list.maps.chunks;
        self.has_grown = false;
        if chunks.len() > self.slots.len() {
            *self = Self::with_room_for(chunks.len(), max_side)?;
        }
        self.updates += 1;
        // First, so that a new chunk never takes the place of one that is drawn later.
        for chunk in chunks {
            if let Some(&slot) = self.by_revision.get(&chunk.revision()) {
                self.slots[slot].needed = self.updates;
            }
        }
        self.current.clear();
        for chunk in chunks {
            let known = self.by_revision.get(&chunk.revision()).copied();
            let slot = known.unwrap_or_else(|| self.take_slot(chunk.revision()));
            self.current.push((slot, known.is_none()));
        }
        self.instances.clear();
        self.instances.extend(list.maps.placed.iter().map(|placed| ChunkInstance {
            corner: placed.corner,
            slot: texel_of(self.current[placed.chunk].0, self.across).map(|place| place as i16),
        }));
        Ok(())
    }

    pub(super) fn uploads(&self, list: &DrawList, send: &mut Sender<'_>) {
        if self.has_grown {
            let side = (self.across * SIDE) as u32;
            send(Upload::Table(Table::Chunks, PixelSize::new(side, side)));
        }
        for (chunk, &(slot, _)) in list.maps.chunks.iter().zip(&self.current).filter(|(_, place)| place.1) {
            let [x, y] = texel_of(slot, self.across);
            let rect = PixelRect::new(x, y, SIDE as u32, SIDE as u32);
            send(Upload::Texels(Table::Chunks, rect, bytemuck::cast_slice(&words(chunk))));
        }
    }

    fn with_room_for(needed: usize, max_side: u32) -> Result<Self, RenderError> {
        let most = (max_side as usize).min(i16::MAX as usize) / SIDE;
        // Half as much again, so that a view that grows slowly seldom starts afresh.
        let across = ((needed + needed / 2).isqrt() + 1).max(LEAST_ACROSS).min(most);
        let slots = across * across;
        if slots < needed {
            return Err(RenderError::Driver(format!("this driver can draw only {slots} chunks at once")));
        }
        Ok(Self {
            across,
            has_grown: true,
            slots: vec![Slot::default(); slots],
            // With twice the room, a map reclaims what was removed without allocating.
            by_revision: HashMap::with_capacity(2 * slots),
            // Scrolling more into view then allocates nothing.
            current: Vec::with_capacity(slots),
            instances: Vec::with_capacity(slots),
            next: 0,
            updates: 0,
        })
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

fn texel_of(slot: usize, across: usize) -> [u32; 2] {
    [slot % across, slot / across].map(|place| (place * SIDE) as u32)
}
