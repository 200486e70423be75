/// A place on a tile map. Columns grow eastward and rows southward; either may be negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MapCell {
    /// Grows to the right.
    pub column: i32,
    /// Grows downward.
    pub row: i32,
}

impl MapCell {
    /// Column 0, row 0.
    pub const ZERO: Self = Self::new(0, 0);

    /// A place from its column and row.
    pub const fn new(column: i32, row: i32) -> Self {
        Self { column, row }
    }

    /// The place so many columns and rows away, or `None` if that passes the range of `i32`.
    #[inline]
    pub fn checked_offset(self, columns: i32, rows: i32) -> Option<Self> {
        Some(Self::new(self.column.checked_add(columns)?, self.row.checked_add(rows)?))
    }
}

/// A rectangle of [`MapCell`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MapRect {
    origin: MapCell,
    columns: u32,
    rows: u32,
}

impl MapRect {
    /// The rectangle whose top-left cell is `origin`. It is cut short where `i32` ends.
    pub const fn new(origin: MapCell, columns: u32, rows: u32) -> Self {
        const fn fit(start: i32, length: u32) -> u32 {
            let room = i32::MAX.abs_diff(start).saturating_add(1);
            if length < room { length } else { room }
        }
        Self { origin, columns: fit(origin.column, columns), rows: fit(origin.row, rows) }
    }

    /// The top-left cell.
    pub const fn origin(self) -> MapCell {
        self.origin
    }

    /// Cells across.
    pub const fn columns(self) -> u32 {
        self.columns
    }

    /// Cells down.
    pub const fn rows(self) -> u32 {
        self.rows
    }

    /// The number of cells.
    pub const fn cell_count(self) -> u64 {
        self.columns as u64 * self.rows as u64
    }

    /// Whether `cell` is inside.
    pub fn contains(self, cell: MapCell) -> bool {
        self.position(cell).is_some()
    }

    /// The cells that are in both. It has none if they do not overlap.
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        let axis = |one: i32, length: u32, other: i32, other_length: u32| {
            let start = one.max(other);
            (
                start,
                length
                    .saturating_sub(start.abs_diff(one))
                    .min(other_length.saturating_sub(start.abs_diff(other))),
            )
        };
        let (column, columns) = axis(self.origin.column, self.columns, other.origin.column, other.columns);
        let (row, rows) = axis(self.origin.row, self.rows, other.origin.row, other.rows);
        Self { origin: MapCell::new(column, row), columns, rows }
    }

    /// Every cell, row by row from the top left.
    pub fn cells(self) -> impl Iterator<Item = MapCell> {
        let MapCell { column, row } = self.origin;
        let rows = if self.columns == 0 { 0 } else { self.rows };
        (0..rows).flat_map(move |down| {
            (0..self.columns).map(move |across| {
                MapCell::new(column.wrapping_add_unsigned(across), row.wrapping_add_unsigned(down))
            })
        })
    }

    /// How many cells come before `cell` in [`cells`](Self::cells).
    #[inline]
    pub(crate) fn position(self, cell: MapCell) -> Option<u64> {
        // A cell before the origin wraps to a distance that no rectangle inside `i32` reaches.
        let across = cell.column.wrapping_sub(self.origin.column) as u32;
        let down = cell.row.wrapping_sub(self.origin.row) as u32;
        (across < self.columns && down < self.rows)
            .then(|| u64::from(down) * u64::from(self.columns) + u64::from(across))
    }
}
