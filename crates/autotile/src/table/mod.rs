//! Rules as tables that choose a run of a row at once.
//!
//! A table settles only the plain cases. Whatever it leaves [`UNDECIDED`] goes to the single-tile
//! selector, which alone knows the policies and the failures.

mod bitmask;
mod bytes;
mod keys;
mod odds;
mod wang;

use sprigg_grid::{CellMap, MapCell};

pub(crate) use self::bitmask::BitmaskTable;
pub(crate) use self::wang::LazyWangTable;
use crate::TerrainId;

/// Has every bit set, so that it survives an `|` with any other code.
pub(crate) const UNDECIDED: u32 = u32::MAX;

/// The terrain around a run of tiles.
pub(crate) struct Rows<'a> {
    first: MapCell,
    length: usize,
    /// The rows above, of and below the cells, each one longer at both ends; or the corners above
    /// and below them, and nothing.
    labels: [&'a [TerrainId]; 3],
}

impl<'a> Rows<'a> {
    /// `before` is 1 for cells and 0 for corners. All that is read must be in `terrain`.
    pub(crate) fn around(
        terrain: &'a CellMap<TerrainId>,
        first: MapCell,
        length: usize,
        before: u32,
    ) -> Self {
        let origin = terrain.area().origin();
        let left = (first.column.abs_diff(origin.column) - before) as usize;
        let top = (first.row.abs_diff(origin.row) - before) as usize;
        let mut rows = terrain.rows().skip(top).take(2 + before as usize);
        let labels =
            [(); 3].map(|()| rows.next().map_or(&[][..], |row| &row[left..][..length + 1 + before as usize]));
        Self { first, length, labels }
    }
}

/// Rows in the form that a table wants, kept from one run to the run below it.
#[derive(Default)]
pub(crate) struct Scratch {
    bytes: Window<u8>,
    masks: Vec<u8>,
    short: (Window<u16>, Vec<u16>),
    long: (Window<u64>, Vec<u64>),
}

#[derive(Default)]
struct Window<T> {
    rows: [Vec<T>; 3],
    /// Whether each row came through its conversion whole.
    exact: [bool; 3],
    started: bool,
}

impl<T> Window<T> {
    /// Moves down a row, converting only what is new, over a row that is done with. Says whether all the rows are exact.
    fn advance(&mut self, rows: &Rows<'_>, convert: impl Fn(&[TerrainId], &mut Vec<T>) -> bool) -> bool {
        let count = if rows.labels[2].is_empty() { 2 } else { 3 };
        self.rows[..count].rotate_left(1);
        self.exact[..count].rotate_left(1);
        for row in if self.started { count - 1 } else { 0 }..count {
            self.exact[row] = convert(rows.labels[row], &mut self.rows[row]);
        }
        self.started = true;
        !self.exact[..count].contains(&false)
    }
}
