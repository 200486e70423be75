use std::ops::Range;

use sprigg_grid::PixelSize;

use super::tables::{Lines, Sender, Table, Upload};
use crate::backend::FrameQuad;
use crate::{DrawList, RenderError};

type QuadLines = Lines<FrameQuad, 512>;

/// The quads of a catalog and then of a list, and which of them the last list changed.
#[derive(Debug, Default)]
pub(super) struct FrameTable {
    pub(super) quads: Vec<FrameQuad>,
    changed: Vec<Range<usize>>,
    /// The revision of the catalog last seen.
    revision: u64,
    /// The revision of each of its entries, or zero for a vacant slot.
    entries: Vec<u64>,
    /// Of the device's copy.
    size: PixelSize,
    has_grown: bool,
}

impl FrameTable {
    pub(super) fn update(&mut self, list: &DrawList) {
        let (snapshot, own) = (&list.snapshot, &list.quads);
        let count = snapshot.frame_count as usize + own.len();
        self.quads.resize(count.max(self.quads.len()), FrameQuad::default());
        self.changed.clear();
        let mut write = |start: u32, quads: &[FrameQuad]| {
            let range = start as usize..start as usize + quads.len();
            self.quads[range.clone()].copy_from_slice(quads);
            self.changed.push(range);
        };
        // These lie past every entry of this snapshot. Another snapshot's entry there is forgotten below.
        write(snapshot.frame_count, own);
        if std::mem::replace(&mut self.revision, snapshot.revision) == snapshot.revision {
            return;
        }
        self.entries.resize(snapshot.slots.len(), 0);
        for (known, slot) in self.entries.iter_mut().zip(&snapshot.slots) {
            match &slot.entry {
                Some(entry) if entry.revision != *known => {
                    write(slot.first, &entry.quads);
                    *known = entry.revision;
                }
                Some(_) => {}
                None => *known = 0,
            }
        }
    }

    pub(super) fn plan(&mut self, max_side: u32) -> Result<(), RenderError> {
        let size = QuadLines::size(self.quads.len(), max_side, "frames")?;
        self.has_grown = std::mem::replace(&mut self.size, size) != size;
        Ok(())
    }

    pub(super) fn uploads(&self, send: &mut Sender<'_>) {
        if self.has_grown {
            send(Upload::Table(Table::Frames, self.size));
            return QuadLines::send(Table::Frames, 0, &self.quads, send);
        }
        for range in &self.changed {
            QuadLines::send(Table::Frames, range.start, &self.quads[range.clone()], send);
        }
    }
}
