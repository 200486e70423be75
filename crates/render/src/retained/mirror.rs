use std::sync::{Arc, Weak};

use bytemuck::Pod;

use super::tree::Tree;
use super::{LayerInstance, LayerRow, LayerSprites};

/// Remembers what a backend's copy of one [`SpriteLayer`](crate::SpriteLayer) holds, so that only
/// changes are sent.
#[derive(Debug)]
pub struct LayerMirror {
    identity: Weak<()>,
    instances: u64,
    rows: u64,
}

impl LayerMirror {
    /// Knows of nothing of this batch's layer. Start again with this whenever the copy is lost.
    pub fn new(batch: &LayerSprites<'_>) -> Self {
        Self { identity: Arc::downgrade(&batch.layer.identity), instances: 0, rows: 0 }
    }

    /// Whether the batch is of the same layer, at any moment of its life.
    pub fn mirrors(&self, batch: &LayerSprites<'_>) -> bool {
        self.identity.as_ptr() == Arc::as_ptr(&batch.layer.identity)
    }

    /// Whether the layer has gone, and every list that drew it, so that the copy can be freed.
    pub fn is_orphaned(&self) -> bool {
        self.identity.strong_count() == 0
    }

    /// Notes that the copy has lost its rows, but not its instances.
    pub const fn forget_rows(&mut self) {
        self.rows = 0;
    }

    /// Calls the functions with each run that the copy lacks, and the index at which it starts. Do
    /// this just before drawing each batch, since one list may hold a layer as it was at two moments.
    pub fn update(
        &mut self,
        batch: &LayerSprites<'_>,
        write_instances: impl FnMut(usize, &[LayerInstance]),
        write_rows: impl FnMut(usize, &[LayerRow]),
    ) {
        catch_up(&mut self.instances, &batch.layer.instances, write_instances);
        catch_up(&mut self.rows, &batch.layer.rows, write_rows);
    }
}

impl LayerSprites<'_> {
    /// How many instances a copy of the layer must have room for.
    pub const fn instance_room(&self) -> usize {
        self.layer.instances.extent()
    }

    /// How many rows it must have room for.
    pub const fn row_room(&self) -> usize {
        self.layer.rows.extent()
    }
}

fn catch_up<T: Pod>(known: &mut u64, tree: &Tree<T>, write: impl FnMut(usize, &[T])) {
    // An older list cannot say what was written after it, so it sends everything.
    let since = if *known <= tree.revision() { *known } else { 0 };
    tree.since(since, &(0..tree.extent()), write);
    *known = tree.revision();
}
