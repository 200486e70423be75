use std::collections::HashMap;
use std::sync::Arc;

use sprigg_grid::{MapCell, MapRect};

use crate::codes::Codes;
use crate::{Choice, Failure};

/// The tiles chosen for an area, before any animation. Made by [`Rule::select_area`](crate::Rule::select_area).
///
/// It takes a byte a cell while the rule's tiles and the kinds of failure number 255 or fewer, two up to 65,535,
/// and else four.
#[derive(Clone, Debug)]
pub struct Selection {
    area: MapRect,
    /// For each cell, [`BLANK`], or one more than a place in `choices` followed by `failures`.
    codes: Codes,
    choices: Arc<[Choice]>,
    failures: Vec<Failure>,
    failure_codes: HashMap<Failure, u32>,
}

/// The code of a cell that is meant to have no tile.
pub(crate) const BLANK: u32 = 0;

impl Selection {
    /// The area that was filled.
    pub const fn area(&self) -> MapRect {
        self.area
    }

    /// The tile at `cell`, or `None` where there is none.
    #[inline]
    pub fn tile(&self, cell: MapCell) -> Option<Choice> {
        self.choice(self.codes.get(self.position(cell)?))
    }

    /// Why selection failed at `cell`, if it did.
    #[inline]
    pub fn failure(&self, cell: MapCell) -> Option<Failure> {
        self.cause(self.codes.get(self.position(cell)?))
    }

    /// Every cell that has a tile, row by row.
    pub fn tiles(&self) -> impl Iterator<Item = (MapCell, Choice)> {
        self.area.cells().enumerate().filter_map(|(at, cell)| Some((cell, self.choice(self.codes.get(at))?)))
    }

    /// Every cell for which selection failed, and why, row by row.
    pub fn failures(&self) -> impl Iterator<Item = (MapCell, Failure)> {
        let suspects = if self.failures.is_empty() { MapRect::default() } else { self.area };
        suspects.cells().enumerate().filter_map(|(at, cell)| Some((cell, self.cause(self.codes.get(at))?)))
    }

    pub(crate) fn blank(area: MapRect, choices: Arc<[Choice]>) -> Self {
        let codes = Codes::zeroed(area.cell_count() as usize, choices.len());
        Self { area, codes, choices, failures: Vec::new(), failure_codes: HashMap::new() }
    }

    pub(crate) fn draws_from(&self, choices: &Arc<[Choice]>) -> bool {
        Arc::ptr_eq(&self.choices, choices) || self.choices == *choices
    }

    pub(crate) fn code_for(&mut self, failure: Failure) -> u32 {
        let last = (self.choices.len() + self.failures.len()) as u32;
        if self.failures.last() == Some(&failure) {
            return last;
        }
        *self.failure_codes.entry(failure).or_insert_with(|| {
            self.failures.push(failure);
            last + 1
        })
    }

    /// The codes of a run of one row, while they are bytes.
    pub(crate) fn bytes_mut(&mut self, start: MapCell, length: usize) -> Option<&mut [u8]> {
        let at = self.position(start)?;
        if let Codes::Bytes(codes) = &mut self.codes { Some(&mut codes[at..][..length]) } else { None }
    }

    /// Stores a run of one row.
    pub(crate) fn write(&mut self, start: MapCell, run: &[u32]) {
        if let Some(at) = self.position(start) {
            self.codes.write(at, run, self.choices.len() + self.failures.len());
        }
    }

    #[inline]
    fn position(&self, cell: MapCell) -> Option<usize> {
        let origin = self.area.origin();
        let across = cell.column.wrapping_sub(origin.column) as u32;
        let down = cell.row.wrapping_sub(origin.row) as u32;
        (across < self.area.columns() && down < self.area.rows())
            .then(|| down as usize * self.area.columns() as usize + across as usize)
    }

    #[inline]
    fn choice(&self, code: usize) -> Option<Choice> {
        self.choices.get(code.wrapping_sub(1)).copied()
    }

    #[inline]
    fn cause(&self, code: usize) -> Option<Failure> {
        self.failures.get(code.checked_sub(self.choices.len() + 1)?).copied()
    }
}

impl PartialEq for Selection {
    fn eq(&self, other: &Self) -> bool {
        self.area == other.area && self.tiles().eq(other.tiles()) && self.failures().eq(other.failures())
    }
}

impl Eq for Selection {}
