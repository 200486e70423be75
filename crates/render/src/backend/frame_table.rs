use super::{FrameQuad, Recording};

/// Remembers what a backend's copy of the frame table holds, so that only changes are sent.
#[derive(Debug, Default)]
pub struct FrameTable {
    /// The revision of the catalog last mirrored.
    revision: u64,
    /// The revision of each of its entries, or zero for a vacant slot.
    entries: Vec<u64>,
}

impl FrameTable {
    /// Knows of nothing. Start again with this whenever the copy is lost.
    pub fn new() -> Self {
        Self::default()
    }

    /// Calls `write` with each run of quads that the copy lacks, and the index at which it starts.
    /// The copy must have room for [`Recording::frame_count`] quads.
    pub fn update(&mut self, recording: Recording<'_>, mut write: impl FnMut(usize, &[FrameQuad])) {
        let (snapshot, own) = (&recording.list.snapshot, &recording.list.quads);
        // These lie past every entry of this snapshot. Another snapshot's entry there is forgotten below.
        if !own.is_empty() {
            write(snapshot.frame_count as usize, own);
        }
        if std::mem::replace(&mut self.revision, snapshot.revision) == snapshot.revision {
            return;
        }
        self.entries.resize(snapshot.slots.len(), 0);
        for (known, slot) in self.entries.iter_mut().zip(&snapshot.slots) {
            match &slot.entry {
                Some(entry) if entry.revision != *known => {
                    write(slot.first as usize, &entry.quads);
                    *known = entry.revision;
                }
                Some(_) => {}
                None => *known = 0,
            }
        }
    }
}
