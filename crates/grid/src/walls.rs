use crate::{MapCell, PixelSize, WorldPoint, WorldVector};

/// The solid cells of an upright grid, such as a map's. They stop light and particles. Nothing is kept of them, so an edit
/// counts at once.
///
/// ```
/// # use sprigg_grid::{MapCell, PixelSize, Walls};
/// let floor = Walls::new(PixelSize::new(16, 16), |cell| cell.row >= 10);
/// assert!(floor.is_solid(MapCell::new(3, 10)));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Walls<F> {
    cell: WorldVector,
    origin: WorldPoint,
    is_solid: F,
}

impl<F: Fn(MapCell) -> bool> Walls<F> {
    /// Cells of this size. As in a map, the first has its top left at the world's origin, and rows run down.
    pub fn new(cell: PixelSize, is_solid: F) -> Self {
        let cell = WorldVector::new(cell.width.max(1) as f32, cell.height.max(1) as f32);
        Self { cell, origin: WorldPoint::ZERO, is_solid }
    }

    /// Whether a cell is one of them.
    #[inline]
    pub fn is_solid(&self, cell: MapCell) -> bool {
        (self.is_solid)(cell)
    }
}

impl<F> Walls<F> {
    /// Moves them all, as to their level's place in a world.
    #[must_use]
    pub fn moved(self, by: WorldVector) -> Self {
        Self { origin: self.origin + by, ..self }
    }

    /// The top left of the first cell.
    pub const fn origin(&self) -> WorldPoint {
        self.origin
    }

    /// The width and height of each.
    pub const fn cell_size(&self) -> WorldVector {
        self.cell
    }
}
