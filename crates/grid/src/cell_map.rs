use crate::{GridError, MapCell, MapRect};

/// One value for each cell of a [`MapRect`].
///
/// ```
/// use sprigg_grid::{CellMap, MapCell};
///
/// let heights = CellMap::from_rows([[1, 2, 3], [4, 5, 6]]).unwrap();
/// assert_eq!(heights.get(MapCell::new(2, 1)), Some(&6));
/// assert_eq!(heights.get(MapCell::new(-1, 0)), None);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CellMap<T> {
    area: MapRect,
    values: Vec<T>,
}

impl<T> CellMap<T> {
    /// Asks `value` for each cell of `area`, row by row.
    ///
    /// # Panics
    /// If the values would take more than `isize::MAX` bytes.
    pub fn from_fn(area: MapRect, value: impl FnMut(MapCell) -> T) -> Self {
        let mut values = Vec::with_capacity(area.cell_count() as usize);
        area.cells().map(value).for_each(|value| values.push(value));
        Self { area, values }
    }

    /// Takes values in row order.
    ///
    /// # Errors
    /// If there is not exactly one for each cell.
    pub fn from_vec(area: MapRect, values: Vec<T>) -> Result<Self, GridError> {
        if values.len() as u64 != area.cell_count() {
            return Err(GridError::WrongCount { values: values.len(), cells: area.cell_count() });
        }
        Ok(Self { area, values })
    }

    /// Takes rows from the top, starting at [`MapCell::ZERO`].
    ///
    /// # Errors
    /// If their lengths differ.
    pub fn from_rows(rows: impl IntoIterator<Item = impl IntoIterator<Item = T>>) -> Result<Self, GridError> {
        let (mut values, mut count, mut columns) = (Vec::new(), 0_usize, None);
        for row in rows {
            let before = values.len();
            values.extend(row);
            let length = values.len() - before;
            if *columns.get_or_insert(length) != length {
                return Err(GridError::RaggedRow(count));
            }
            count += 1;
        }
        let side = |length: usize| u32::try_from(length).unwrap_or(u32::MAX);
        Self::from_vec(MapRect::new(MapCell::ZERO, side(columns.unwrap_or(0)), side(count)), values)
    }

    /// The cells that have a value.
    pub const fn area(&self) -> MapRect {
        self.area
    }

    /// A cell's value, or `None` outside the area.
    #[inline]
    pub fn get(&self, cell: MapCell) -> Option<&T> {
        self.values.get(self.area.position(cell)? as usize)
    }

    /// A cell's value to change, or `None` outside the area.
    #[inline]
    pub fn get_mut(&mut self, cell: MapCell) -> Option<&mut T> {
        self.values.get_mut(self.area.position(cell)? as usize)
    }

    /// Every cell with its value, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (MapCell, &T)> {
        self.area.cells().zip(&self.values)
    }

    /// The rows, from the top. An area with no columns has none.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[T]> {
        self.values.chunks_exact(self.area.columns().max(1) as usize)
    }
}
