//! Remembers what a device's copies of layers hold, so that only changes are sent.
//!
//! Everything is sent before anything is drawn, so a layer that one list draws at two moments has two copies.

use std::sync::{Arc, Weak};

use sprigg_grid::PixelSize;

use super::{LayerDraw, LayerInstance, LayerRow};
use crate::RenderError;
use crate::device::tables::{Lines, Sender, Table, Upload};

type RowLines = Lines<LayerRow, 1024>;

/// A second copy of a layer is freed when so many frames have done without it.
const PATIENCE: u64 = 120;

#[derive(Debug, Default)]
pub(crate) struct LayerCopies {
    all: Vec<Option<LayerCopy>>,
    /// The copy for each of the last list's draws.
    pub(crate) chosen: Vec<usize>,
    gone: Vec<usize>,
    is_forgotten: bool,
    frames: u64,
}

#[derive(Debug)]
struct LayerCopy {
    identity: Weak<()>,
    /// The last frame that used it, and a draw of that frame's list which it is for.
    used: (u64, usize),
    /// What it held before that frame.
    before: Contents,
    now: Contents,
}

#[derive(Clone, Copy, Debug, Default)]
struct Contents {
    /// Of the instances, and of the rows.
    revisions: [u64; 2],
    room: usize,
    table: PixelSize,
}

impl LayerCopies {
    pub(crate) const fn forget(&mut self) {
        self.is_forgotten = true;
    }

    pub(crate) fn plan(&mut self, draws: &[LayerDraw], max_side: u32) -> Result<(), RenderError> {
        self.frames += 1;
        self.let_go();
        self.chosen.clear();
        self.chosen.resize(draws.len(), usize::MAX);
        // Copies that are right already go first, so that no other moment takes them.
        for takes_any in [false, true] {
            for (index, draw) in draws.iter().enumerate() {
                if self.chosen[index] == usize::MAX
                    && let Some(slot) = self.choose(draw, takes_any)
                {
                    let (identity, used) = (Arc::downgrade(&draw.identity), (0, index));
                    let (before, now) = Default::default();
                    let copy = self.all[slot].get_or_insert(LayerCopy { identity, used, before, now });
                    if copy.used.0 != self.frames {
                        copy.used = (self.frames, index);
                        copy.catch_up(draw, max_side)?;
                    }
                    self.chosen[index] = slot;
                }
            }
        }
        Ok(())
    }

    fn choose(&mut self, draw: &LayerDraw, takes_any: bool) -> Option<usize> {
        let copies = self.all.iter().enumerate().filter_map(|(slot, copy)| Some((slot, copy.as_ref()?)));
        let mut own = copies.filter(|(_, copy)| copy.identity.as_ptr() == Arc::as_ptr(&draw.identity));
        let idle = own.clone().filter(|(_, copy)| takes_any && copy.used.0 != self.frames);
        let nearest = || idle.max_by_key(|(_, it)| (it.now.revisions <= draw.revisions(), it.now.revisions));
        let found = own.find(|(_, copy)| copy.now.revisions == draw.revisions()).or_else(nearest);
        let found = found.map(|(slot, _)| slot);
        if found.is_some() || !takes_any {
            return found;
        }
        self.all.iter().position(Option::is_none).or_else(|| {
            self.all.push(None);
            Some(self.all.len() - 1)
        })
    }

    fn let_go(&mut self) {
        let is_forgotten = std::mem::take(&mut self.is_forgotten);
        self.gone.clear();
        for slot in 0..self.all.len() {
            let is_spare = |copy: &LayerCopy| {
                let is_newer = |it: &LayerCopy| it.identity.ptr_eq(&copy.identity) && it.used > copy.used;
                copy.used.0 + PATIENCE < self.frames && self.all.iter().flatten().any(is_newer)
            };
            let is_unwanted = |copy: &LayerCopy| copy.identity.strong_count() == 0 || is_spare(copy);
            if is_forgotten || self.all[slot].as_ref().is_some_and(is_unwanted) {
                self.all[slot] = None;
                self.gone.push(slot);
            }
        }
    }

    pub(crate) fn uploads(&self, draws: &[LayerDraw], send: &mut Sender<'_>) {
        self.gone.iter().for_each(|&slot| send(Upload::LayerGone(slot)));
        for (slot, copy) in self.all.iter().enumerate() {
            let Some(LayerCopy { used, before, now, .. }) =
                copy.as_ref().filter(|it| it.used.0 == self.frames)
            else {
                continue;
            };
            let (LayerDraw { instances, rows, .. }, stride) = (&draws[used.1], size_of::<LayerInstance>());
            // An older list cannot say what was written after it, so it sends everything.
            let mut known =
                [0, 1].map(|n| if before.revisions[n] <= now.revisions[n] { before.revisions[n] } else { 0 });
            if now.room != before.room {
                send(Upload::LayerRoom(slot, now.room * stride));
            }
            if now.table != before.table {
                send(Upload::Table(Table::Rows(slot), now.table));
                known[1] = 0;
            }
            instances.since(known[0], &(0..instances.extent()), |start, run| {
                send(Upload::LayerInstances(slot, start * stride, bytemuck::cast_slice(run)));
            });
            rows.since(known[1], &(0..rows.extent()), |start, run| {
                RowLines::send(Table::Rows(slot), start, run, send);
            });
        }
    }
}

impl LayerCopy {
    fn catch_up(&mut self, draw: &LayerDraw, max_side: u32) -> Result<(), RenderError> {
        let (before, count) = (self.now, draw.instances.extent());
        let table = RowLines::size(draw.rows.extent(), max_side, "steps of clips in a layer")?;
        self.before = before;
        self.now = Contents {
            revisions: draw.revisions(),
            room: if count > before.room { count + count / 2 } else { before.room },
            table: if table.height > before.table.height { table } else { before.table },
        };
        Ok(())
    }
}

impl LayerDraw {
    const fn revisions(&self) -> [u64; 2] {
        [self.instances.revision(), self.rows.revision()]
    }
}
