use std::fmt;

use crate::{Pivot, PixelPoint, PixelRect, PixelSize, Quad};

/// A cell of a [`Grid`]: `row * columns + column`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellIndex(pub u32);

impl fmt::Display for CellIndex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Equal cells cut from an image, numbered row by row from the top left.
///
/// Every cell's rectangle fits in `u32` coordinates. A grid may have no rows or no columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    origin: PixelPoint,
    cell_size: PixelSize,
    spacing: PixelSize,
    rows: u32,
    columns: u32,
}

impl Grid {
    /// The most cells in a grid: at four vertices each, every vertex has an `i32` index.
    pub const MAX_CELLS: u32 = i32::MAX as u32 / 4;

    /// Starts a grid of one cell at the image's top left, with no spacing.
    pub const fn builder(cell_size: PixelSize) -> GridBuilder {
        let spacing = PixelSize::new(0, 0);
        GridBuilder(Self { origin: PixelPoint::ZERO, cell_size, spacing, rows: 1, columns: 1 })
    }

    /// The top-left pixel of the first cell.
    pub const fn origin(&self) -> PixelPoint {
        self.origin
    }

    /// The size of each cell.
    pub const fn cell_size(&self) -> PixelSize {
        self.cell_size
    }

    /// The gap between columns (`width`) and between rows (`height`). None follows the last.
    pub const fn spacing(&self) -> PixelSize {
        self.spacing
    }

    /// The number of rows.
    pub const fn rows(&self) -> u32 {
        self.rows
    }

    /// The number of columns.
    pub const fn columns(&self) -> u32 {
        self.columns
    }

    /// The number of cells.
    pub const fn cell_count(&self) -> u32 {
        self.rows * self.columns
    }

    /// Whether the grid has this cell.
    pub const fn contains(&self, cell: CellIndex) -> bool {
        cell.0 < self.cell_count()
    }

    /// The cell in a row and column, or `None` if either is out of range.
    pub fn cell(&self, row: u32, column: u32) -> Option<CellIndex> {
        (row < self.rows && column < self.columns).then(|| CellIndex(row * self.columns + column))
    }

    /// Every cell, in order.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = CellIndex> + use<> {
        (0..self.cell_count()).map(CellIndex)
    }

    /// A cell's pixels, or `None` if the grid has no such cell.
    pub fn cell_rect(&self, cell: CellIndex) -> Option<PixelRect> {
        self.contains(cell).then(|| self.rect_of(cell))
    }

    /// Every cell's pixels, in order.
    pub fn rects(&self) -> impl ExactSizeIterator<Item = PixelRect> + use<> {
        let grid = *self;
        self.cells().map(move |cell| grid.rect_of(cell))
    }

    /// The smallest image that holds the grid. An axis with no cells ends at its origin.
    pub fn extent(&self) -> PixelSize {
        let (right, bottom) = self.far_edges();
        PixelSize::new(right as u32, bottom as u32)
    }

    /// Whether the grid lies in an image of this size. Spare pixels are fine, and a grid with no cells fits any.
    pub fn fits(&self, image: PixelSize) -> bool {
        self.cells().len() == 0 || image.contains(self.extent().into())
    }

    /// A rectangle of this grid's cells, or `None` if it is empty or reaches outside the grid.
    ///
    /// ```
    /// # use sprigg_grid::{CellIndex, Grid, PixelSize};
    /// let grid = Grid::builder(PixelSize::new(8, 8)).rows(3).columns(10).build()?;
    /// let doors = grid.view(1, 4, 2, 2).unwrap();
    /// assert!(doors.cells().eq([14, 15, 24, 25].map(CellIndex)));
    /// assert_eq!(grid.view(1, 9, 1, 2), None);
    /// # Ok::<(), sprigg_grid::GridError>(())
    /// ```
    pub fn view(&self, row: u32, column: u32, rows: u32, columns: u32) -> Option<View> {
        let last_row = row.checked_add(rows.checked_sub(1)?)?;
        let last_column = column.checked_add(columns.checked_sub(1)?)?;
        self.cell(last_row, last_column)?;
        Some(View { row, column, rows, columns, stride: self.columns })
    }

    /// One quad for each cell, in order. As strips, cell `n` starts at vertex `4 * n`; draw each
    /// strip on its own, or neighbours would be joined.
    ///
    /// # Errors
    /// If the grid does not fit in `image`, or the image is empty.
    pub fn quads(
        &self,
        image: PixelSize,
        pivot: Pivot,
    ) -> Result<impl ExactSizeIterator<Item = Quad> + use<>, GridError> {
        if image.is_empty() || !self.fits(image) {
            return Err(GridError::OutsideImage { needed: self.extent(), image });
        }
        Ok(self.rects().map(move |rect| Quad::inside(rect, image, pivot)))
    }

    fn rect_of(&self, cell: CellIndex) -> PixelRect {
        let PixelSize { width, height } = self.cell_size;
        let (row, column) = (cell.0 / self.columns, cell.0 % self.columns);
        // Two products, because a lone cell's size plus its unused spacing may overflow.
        let x = self.origin.x + column * width + column * self.spacing.width;
        let y = self.origin.y + row * height + row * self.spacing.height;
        PixelRect::new(x, y, width, height)
    }

    fn far_edges(&self) -> (u64, u64) {
        let edge = |origin: u32, count: u32, side: u32, gap: u32| {
            let cells = u64::from(count) * u64::from(side);
            let gaps = u64::from(count.saturating_sub(1)) * u64::from(gap);
            cells.saturating_add(gaps).saturating_add(origin.into())
        };
        (
            edge(self.origin.x, self.columns, self.cell_size.width, self.spacing.width),
            edge(self.origin.y, self.rows, self.cell_size.height, self.spacing.height),
        )
    }
}

/// A [`Grid`] that is not yet checked. Made by [`Grid::builder`].
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct GridBuilder(Grid);

impl GridBuilder {
    /// Sets the top-left pixel of the first cell.
    pub const fn origin(mut self, origin: PixelPoint) -> Self {
        self.0.origin = origin;
        self
    }

    /// Sets the pixels between columns (`x`) and between rows (`y`).
    pub const fn spacing(mut self, x: u32, y: u32) -> Self {
        self.0.spacing = PixelSize::new(x, y);
        self
    }

    /// Sets the number of rows.
    pub const fn rows(mut self, rows: u32) -> Self {
        self.0.rows = rows;
        self
    }

    /// Sets the number of columns.
    pub const fn columns(mut self, columns: u32) -> Self {
        self.0.columns = columns;
        self
    }

    /// Sets the origin, rows and columns to as many whole cells as fit in `image`, inside a margin on
    /// all four sides. Set the spacing first.
    ///
    /// ```
    /// # use sprigg_grid::{Grid, PixelSize};
    /// let grid = Grid::builder(PixelSize::new(16, 16)).spacing(2, 2).fill(PixelSize::new(72, 35), 1).build()?;
    /// assert_eq!((grid.columns(), grid.rows()), (4, 1));
    /// # Ok::<(), sprigg_grid::GridError>(())
    /// ```
    pub fn fill(self, image: PixelSize, margin: u32) -> Self {
        let count = |side: u32, cell: u32, gap: u32| {
            let room = u64::from(side).saturating_sub(2 * u64::from(margin)) + u64::from(gap);
            room.checked_div(u64::from(cell) + u64::from(gap)).unwrap_or(0) as u32
        };
        let Grid { cell_size, spacing, .. } = self.0;
        self.origin(PixelPoint::new(margin, margin))
            .columns(count(image.width, cell_size.width, spacing.width))
            .rows(count(image.height, cell_size.height, spacing.height))
    }

    /// Checks the grid.
    ///
    /// # Errors
    /// If a cell has no pixels, there are more than [`Grid::MAX_CELLS`], or a coordinate would pass `u32`.
    pub fn build(self) -> Result<Grid, GridError> {
        let grid = self.0;
        let cells = u64::from(grid.rows) * u64::from(grid.columns);
        let (right, bottom) = grid.far_edges();
        if grid.cell_size.is_empty() {
            Err(GridError::EmptyCell)
        } else if cells > Grid::MAX_CELLS.into() {
            Err(GridError::TooManyCells { cells })
        } else if right.max(bottom) > u32::MAX.into() {
            Err(GridError::TooLarge { right, bottom })
        } else {
            Ok(grid)
        }
    }
}

/// A rectangle of a grid's cells, such as "all the doors". Made by [`Grid::view`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct View {
    row: u32,
    column: u32,
    rows: u32,
    columns: u32,
    stride: u32,
}

impl View {
    /// The grid row in which the view starts.
    pub const fn row(&self) -> u32 {
        self.row
    }

    /// The grid column in which the view starts.
    pub const fn column(&self) -> u32 {
        self.column
    }

    /// The number of rows.
    pub const fn rows(&self) -> u32 {
        self.rows
    }

    /// The number of columns.
    pub const fn columns(&self) -> u32 {
        self.columns
    }

    /// The grid's cell at a row and column counted from the view's top left, if the view has it.
    pub fn cell(&self, row: u32, column: u32) -> Option<CellIndex> {
        (row < self.rows && column < self.columns).then(|| self.grid_cell(row, column))
    }

    /// The grid's cells in this view, row by row.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = CellIndex> + use<> {
        let view = *self;
        (0..view.rows * view.columns).map(move |n| view.grid_cell(n / view.columns, n % view.columns))
    }

    fn grid_cell(&self, row: u32, column: u32) -> CellIndex {
        CellIndex((self.row + row) * self.stride + self.column + column)
    }
}

/// Why a grid cannot be made, or laid over an image.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum GridError {
    /// The cell's width or height is zero.
    EmptyCell,
    /// Rows times columns passes [`Grid::MAX_CELLS`].
    TooManyCells {
        /// Rows times columns.
        cells: u64,
    },
    /// The grid ends beyond what a `u32` can address.
    TooLarge {
        /// Where it ends on the right.
        right: u64,
        /// Where it ends at the bottom.
        bottom: u64,
    },
    /// A view or an orientation reaches outside the grid.
    OutsideGrid,
    /// The image is empty, or too small for the grid.
    OutsideImage {
        /// The grid's extent.
        needed: PixelSize,
        /// The image's size.
        image: PixelSize,
    },
    /// The image of a [`Quad`] is empty, or does not hold its rectangle.
    RectOutsideImage {
        /// The rectangle.
        rect: PixelRect,
        /// The image's size.
        image: PixelSize,
    },
    /// A [`CellMap`](crate::CellMap) is not given one value for each cell.
    WrongCount {
        /// How many values there are.
        values: usize,
        /// How many cells there are.
        cells: u64,
    },
    /// This row of a [`CellMap`](crate::CellMap), counted from 0, is not as long as the first.
    RaggedRow(usize),
}

impl fmt::Display for GridError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::EmptyCell => f.write_str("a grid's cells must be at least 1 x 1 pixel"),
            Self::TooManyCells { cells } => {
                write!(f, "the grid has {cells} cells, but the most allowed is {}", Grid::MAX_CELLS)
            }
            Self::TooLarge { right, bottom } => {
                write!(f, "the grid needs an image of {right} x {bottom} pixels, and none is that large")
            }
            Self::OutsideGrid => f.write_str("the grid has no such cell"),
            Self::OutsideImage { needed, image } => {
                write!(f, "the grid needs an image of {needed} pixels, but the image is {image}")
            }
            Self::RectOutsideImage { rect, image } => write!(f, "{rect} is not inside an image of {image}"),
            Self::WrongCount { values, cells } => write!(f, "there are {values} values for {cells} cells"),
            Self::RaggedRow(row) => write!(f, "row {row} is not as long as the first"),
        }
    }
}

/// The same as `Display`, since this is what a `main` that returns an error prints.
impl fmt::Debug for GridError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for GridError {}
