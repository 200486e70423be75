//! A layer's table. A *cue* is one thing that its sprites play, however many of them play it. It keeps
//! its row for life, so its steps can be rewritten without touching an instance.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use sprigg_sheet::{FrameIndex, PageIndex};

use super::instance::{Header, LayerRow, Step, split};
use super::playback::Show;
use super::tree::Tree;
use crate::backend::Resource;
use crate::catalog::{Hold, Ranges, Snapshot};
use crate::{Catalog, RenderError, SpriteId};

/// What fits the smallest texture that OpenGL allows.
const MAX_ROWS: u32 = 1 << 21;

#[derive(Debug)]
pub(super) struct Cues {
    by_row: BTreeMap<u32, Cue>,
    rows_by_key: HashMap<(SpriteId, Show), u32>,
    pub(super) table: Table,
    /// The revision of the catalog that every cue's steps are from, if they are all from one.
    catalog: Option<u64>,
    /// Changes whenever a cue may have moved to another page.
    pub(super) epoch: u64,
}

#[derive(Debug)]
pub(super) struct Table {
    pub(super) rows: Tree<LayerRow>,
    free: Ranges,
}

#[derive(Debug)]
pub(super) struct Cue {
    pub(super) sprite: Hold,
    pub(super) show: Show,
    /// The page of its first step.
    pub(super) page: PageIndex,
    users: usize,
    steps: Range<u32>,
    /// The revision of the catalog's entry that its steps are from.
    entry: u64,
    /// Its first frame, which stays if its clip goes.
    held: FrameIndex,
}

impl Cues {
    pub(super) fn new(mut rows: Tree<LayerRow>) -> Self {
        rows.clear();
        let mut free = Ranges::default();
        // Row 0 marks a gap.
        free.take(1, MAX_ROWS);
        let table = Table { rows, free };
        Self { by_row: BTreeMap::new(), rows_by_key: HashMap::new(), table, catalog: None, epoch: 0 }
    }

    pub(super) fn get(&self, row: u32) -> &Cue {
        &self.by_row[&row]
    }

    /// Counts one more user of a cue, and gives its row.
    pub(super) fn acquire(
        &mut self,
        sprite: Hold,
        show: Show,
        catalog: &Catalog,
    ) -> Result<u32, RenderError> {
        if let Some(&row) = self.rows_by_key.get(&(sprite.id(), show)) {
            self.by_row.entry(row).and_modify(|cue| cue.users += 1);
            return Ok(row);
        }
        let snapshot = &*catalog.snapshot();
        show.check(snapshot.entry(sprite.id().0)?.1.sheet()?)?;
        let row = self.table.free.take(1, MAX_ROWS).ok_or(RenderError::LayerFull)?;
        let (page, held) = (PageIndex(0), FrameIndex(0));
        let mut cue = Cue { sprite, show, page, users: 1, steps: 0..0, entry: 0, held };
        self.table.write(row, &mut cue, snapshot).inspect_err(|_| self.table.free.give_back(row..row + 1))?;
        self.catalog = self.catalog.filter(|&revision| revision == snapshot.revision);
        self.rows_by_key.insert((cue.sprite.id(), show), row);
        self.by_row.insert(row, cue);
        Ok(row)
    }

    pub(super) fn release(&mut self, row: u32) {
        let Some(cue) = self.by_row.get_mut(&row) else { return };
        cue.users -= 1;
        if cue.users == 0 {
            self.rows_by_key.remove(&(cue.sprite.id(), cue.show));
            self.table.free.give_back(cue.steps.clone());
            self.table.free.give_back(row..row + 1);
            self.by_row.remove(&row);
        }
    }

    /// Rewrites the steps of each cue whose sprite is of another generation in `snapshot`.
    pub(super) fn follow(&mut self, snapshot: &Snapshot) -> Result<(), RenderError> {
        if self.catalog.take() != Some(snapshot.revision) {
            for (&row, cue) in &mut self.by_row {
                if snapshot.entry(cue.sprite.id().0)?.1.revision != cue.entry {
                    self.epoch += 1;
                    self.table.write(row, cue, snapshot)?;
                }
            }
        }
        self.catalog = Some(snapshot.revision);
        Ok(())
    }
}

impl Table {
    /// A failure changes nothing.
    fn write(&mut self, row: u32, cue: &mut Cue, snapshot: &Snapshot) -> Result<(), RenderError> {
        let (slot, entry) = snapshot.entry(cue.sprite.id().0)?;
        let sheet = entry.sheet()?;
        let steps = cue.show.steps(sheet, cue.held);
        let count = u32::try_from(steps.all.len()).map_err(|_| RenderError::LayerFull)?;
        let first = self.free.take(count, MAX_ROWS).ok_or(RenderError::LayerFull)?;
        self.free.give_back(std::mem::replace(&mut cue.steps, first..first + count));

        let page_of = |frame| sheet.picture(frame).map_or(PageIndex(0), sprigg_sheet::Picture::page);
        let serial_of = |frame| entry.pages[page_of(frame).0 as usize].handle().serial();
        let (opening, mut cycle, mut shift) = (steps.all[0].0, 0, 0.0_f32);
        for (&(frame, end), at) in steps.all.iter().zip(first as usize..) {
            let step = Step {
                end,
                quad: slot.first + frame.0,
                untrimmed: slot.first + entry.variants(frame.0).untrimmed.unwrap_or(frame.0),
                frame: frame.0,
                about: cue.show.point(sheet, frame).into(),
                spare: [0; 2],
            };
            self.rows.update(at, bytemuck::cast(step));
            (cycle, shift) = (end, shift.max(step.about[0].abs()).max(step.about[1].abs()));
        }
        let serial = serial_of(opening);
        let is_plain = entry.material.is_none() && steps.all.iter().all(|step| serial_of(step.0) == serial);
        let (stop, page) = (split(steps.stop), split(if is_plain { serial } else { 0 }));
        // A material may put a corner anywhere.
        let radius = if entry.material.is_some() { f32::INFINITY } else { (entry.radius + shift).max(1.0) };
        self.rows.update(row as usize, bytemuck::cast(Header { first, count, cycle, radius, stop, page }));
        (cue.page, cue.entry, cue.held) = (page_of(opening), entry.revision, opening);
        Ok(())
    }
}
