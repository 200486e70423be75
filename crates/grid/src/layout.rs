use std::collections::BTreeMap;

use crate::{CellIndex, Grid, GridError, View};

/// A [`Grid`] with names for its parts: *views* are rectangles of cells, and *orientations* are
/// single cells, such as the four ways that a crate can lie.
///
/// ```
/// use sprigg_grid::{CellIndex, Grid, GridLayout, PixelSize};
///
/// let grid = Grid::builder(PixelSize::new(16, 16)).rows(2).columns(4).build()?;
/// let mut layout = GridLayout::new(grid);
/// layout.add_view("doors", grid.view(1, 0, 1, 4).unwrap())?;
/// layout.add_orientation("upright", CellIndex(2))?;
/// assert_eq!(layout.view("doors").unwrap().cell(0, 1), Some(CellIndex(5)));
/// assert!(layout.add_orientation("fallen", CellIndex(8)).is_err());
/// # Ok::<(), sprigg_grid::GridError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GridLayout {
    grid: Grid,
    views: BTreeMap<String, View>,
    orientations: BTreeMap<String, CellIndex>,
}

impl GridLayout {
    /// A grid with no names yet.
    pub const fn new(grid: Grid) -> Self {
        Self { grid, views: BTreeMap::new(), orientations: BTreeMap::new() }
    }

    /// Names a view, replacing any of that name.
    ///
    /// # Errors
    /// If the view was made by another grid, and reaches outside this one.
    pub fn add_view(&mut self, name: impl Into<String>, view: View) -> Result<(), GridError> {
        let view = self.grid.view(view.row(), view.column(), view.rows(), view.columns());
        self.views.insert(name.into(), view.ok_or(GridError::OutsideGrid)?);
        Ok(())
    }

    /// Names a cell, replacing any orientation of that name.
    ///
    /// # Errors
    /// If the grid has no such cell.
    pub fn add_orientation(&mut self, name: impl Into<String>, cell: CellIndex) -> Result<(), GridError> {
        if !self.grid.contains(cell) {
            return Err(GridError::OutsideGrid);
        }
        self.orientations.insert(name.into(), cell);
        Ok(())
    }

    /// The cells.
    pub const fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The view of this name.
    pub fn view(&self, name: &str) -> Option<View> {
        self.views.get(name).copied()
    }

    /// Every view, by name.
    pub fn views(&self) -> impl ExactSizeIterator<Item = (&str, View)> {
        self.views.iter().map(|(name, view)| (name.as_str(), *view))
    }

    /// The cell of this orientation.
    pub fn orientation(&self, name: &str) -> Option<CellIndex> {
        self.orientations.get(name).copied()
    }

    /// Every orientation, by name.
    pub fn orientations(&self) -> impl ExactSizeIterator<Item = (&str, CellIndex)> {
        self.orientations.iter().map(|(name, cell)| (name.as_str(), *cell))
    }
}

impl From<Grid> for GridLayout {
    fn from(grid: Grid) -> Self {
        Self::new(grid)
    }
}
