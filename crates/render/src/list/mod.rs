mod painter;
mod pass;
mod tiles;

use std::sync::Arc;

pub use self::painter::Painter;
pub use self::pass::Pass;
use crate::Catalog;
use crate::backend::Instance;
use crate::catalog::{PageRef, Snapshot};

/// One frame's drawing, recorded on the CPU. Build it on any thread and send it to the backend's.
///
/// It sees its catalog as that was when the list was begun, and keeps all of that alive. Keep one
/// list and [`begin`](Self::begin) it each frame: a steady frame then allocates nothing.
#[derive(Debug)]
pub struct DrawList {
    catalog: Catalog,
    pub(crate) snapshot: Arc<Snapshot>,
    /// Each pass, and the index of its first run.
    pub(crate) passes: Vec<(Pass, usize)>,
    pub(crate) runs: Vec<Run>,
    pub(crate) instances: Vec<Instance>,
    /// The serial of the texture whose run the next instance may join.
    open: u64,
}

/// No texture has this serial.
const CLOSED: u64 = u64::MAX;

/// Instances that share a texture. A run ends where the next starts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    pub(crate) page: PageRef,
    pub(crate) start: usize,
}

impl DrawList {
    /// An empty list, already begun.
    pub fn new(catalog: &Catalog) -> Self {
        Self {
            catalog: catalog.clone(),
            snapshot: catalog.snapshot(),
            passes: Vec::new(),
            runs: Vec::new(),
            instances: Vec::new(),
            open: CLOSED,
        }
    }

    /// Empties the list, keeping its memory, and looks at the catalog afresh.
    pub fn begin(&mut self) {
        self.snapshot = self.catalog.snapshot();
        self.passes.clear();
        self.runs.clear();
        self.instances.clear();
    }

    /// Starts a pass after those already recorded.
    pub fn pass(&mut self, pass: Pass) -> Painter<'_> {
        self.passes.push((pass, self.runs.len()));
        self.open = CLOSED;
        Painter::new(self)
    }
}
