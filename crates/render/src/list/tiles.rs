use std::time::Duration;

use sprigg_grid::{CellIndex, MapCell, WorldPoint, WorldVector};

use crate::catalog::Frames;
use crate::{Painter, Placement, RenderError, TilesId};

impl Painter<'_> {
    /// Draws tiles side by side as they are at `elapsed`, with each animation substituted.
    ///
    /// The top-left corner of [`MapCell::ZERO`] lies at `origin`, and rows run down from it,
    /// whatever the tileset's pivot.
    ///
    /// # Errors
    /// If the id is stale, or a cell is not in the tileset. None of the tiles is then drawn.
    pub fn tile_grid(
        &mut self,
        tiles: TilesId,
        cells: impl IntoIterator<Item = (MapCell, CellIndex)>,
        origin: impl Into<Placement>,
        elapsed: Duration,
    ) -> Result<(), RenderError> {
        let Frames::Tileset(tileset) = &self.list.snapshot.entry(tiles.0)?.1.frames else {
            return Err(RenderError::StaleId);
        };
        let (tileset, origin) = (tileset.clone(), origin.into());
        let size = tileset.tile_size();
        let bounds = tileset.pivot().bounds(size);
        let to_pivot = WorldVector::new(-bounds.min.x, -bounds.max.y);
        self.group(|painter| {
            cells.into_iter().try_for_each(|(place, cell)| {
                let (x, y) = (place.column as f32 * size.width as f32, place.row as f32 * size.height as f32);
                let shown = tileset.cell_at(cell, elapsed).unwrap_or(cell);
                painter.frame(tiles.0, shown.0, origin.shifted(WorldPoint::new(x, -y) + to_pivot))
            })
        })
    }
}
