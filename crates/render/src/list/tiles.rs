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
        let tileset = tileset.clone();
        let (origin, size) = (origin.into(), tileset.tile_size());
        let bounds = tileset.pivot().bounds(size);
        let to_pivot = WorldVector::new(-bounds.min.x, -bounds.max.y);
        let before = (self.list.runs.len(), self.list.instances.len(), self.list.open);
        let drawn = cells.into_iter().try_for_each(|(place, cell)| {
            let (x, y) = (place.column as f32 * size.width as f32, place.row as f32 * size.height as f32);
            let mut transform = origin.transform();
            transform.origin = transform.point(WorldPoint::new(x, -y) + to_pivot);
            let shown = tileset.cell_at(cell, elapsed).unwrap_or(cell);
            self.frame(tiles.0, shown.0, &Placement::from(transform).tint(origin.tint))
        });
        if drawn.is_err() {
            self.list.runs.truncate(before.0);
            self.list.instances.truncate(before.1);
            self.list.open = before.2;
        }
        drawn
    }
}
