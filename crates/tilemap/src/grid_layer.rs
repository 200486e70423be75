use std::sync::Arc;

use sprigg_autotile::{PatternOptions, PatternSet, TerrainId};
use sprigg_grid::{CellMap, MapCell, MapRect, WorldPoint, WorldRect};
use sprigg_pixels::Color;

use crate::{MapError, Piece, Pieces, Projection, Tileset, TilesetIndex};

/// A layer with square cells of its own size, as LDtk has them. It may hold a value in each cell, which a game reads
/// for collision and [paints](crate::Map::paint); and tiles, which may stack, fade and lie off their cells.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GridLayer {
    projection: Projection,
    /// Its values, if it has any. After changing them here, [choose tiles](crate::Map::choose_tiles) again.
    pub values: Option<CellMap<TerrainId>>,
    /// What the values mean.
    pub legend: Arc<[GridValue]>,
    /// What chooses its tiles, unless they are placed by hand.
    pub rules: Option<GridRules>,
    /// Its tiles.
    pub pieces: Pieces,
}

/// An entry in a [`GridLayer`]'s legend.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GridValue {
    /// What cells hold.
    pub value: TerrainId,
    /// What people call it, or nothing.
    pub name: String,
    /// Its colour in the editor.
    pub color: Color,
    /// The name of its group, or nothing.
    pub group: String,
}

/// How a [`GridLayer`] gets its tiles.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GridRules {
    /// The rules.
    pub set: Arc<PatternSet>,
    /// The seed, and which groups run.
    pub options: PatternOptions,
    /// Which of the map's tilesets their cells are in.
    pub tileset: TilesetIndex,
    /// The name of the layer whose values they read, unless that is their own.
    pub source: Option<String>,
    /// The name of a layer whose hand-placed tiles keep these out of their cells.
    pub blocker: Option<String>,
}

impl GridValue {
    /// A white value in no group.
    pub fn new(value: TerrainId, name: impl Into<String>) -> Self {
        Self { value, name: name.into(), color: Color::WHITE, group: String::new() }
    }
}

impl GridRules {
    /// Rules that read their own layer's values, with seed 0.
    pub fn new(set: impl Into<Arc<PatternSet>>, tileset: TilesetIndex) -> Self {
        Self { set: set.into(), options: PatternOptions::default(), tileset, source: None, blocker: None }
    }
}

impl GridLayer {
    /// The most tiles that rules may bring the grid layers of one map to.
    pub const MAX_PIECES: usize = 1 << 25;

    /// A layer with no values, rules or tiles, whose cells are `side` pixels wide and high.
    ///
    /// # Errors
    /// If that is 0, or over [`Projection::MAX_SIDE`].
    pub fn new(side: u32) -> Result<Self, MapError> {
        let projection = Projection::orthogonal(sprigg_grid::PixelSize::new(side, side))?;
        Ok(Self { projection, values: None, legend: Arc::default(), rules: None, pieces: Pieces::default() })
    }

    /// Where its cells lie in its own space, which its layer's [offset](crate::Layer::offset) moves.
    pub const fn projection(&self) -> Projection {
        self.projection
    }

    /// Of a cell, in pixels.
    pub const fn side(&self) -> u32 {
        self.projection.cell_size().width
    }

    /// A cell's value, or `None` beyond the grid.
    #[inline]
    pub fn get(&self, cell: MapCell) -> Option<TerrainId> {
        self.values.as_ref()?.get(cell).copied()
    }

    /// The value at a point of its own space.
    pub fn value_at(&self, point: WorldPoint) -> Option<TerrainId> {
        self.get(self.projection.cell_at(point))
    }

    /// The cells that overlap `rect` and are not empty, row by row. `rect` is in its own space.
    pub fn filled_in(&self, rect: WorldRect) -> impl Iterator<Item = (MapCell, TerrainId)> {
        let area = self.values.as_ref().map_or_else(MapRect::default, CellMap::area);
        let cells = self.projection.area_in(rect).intersection(area).cells();
        let inside = cells.filter(move |&cell| self.projection.cell_bounds(cell).overlaps(rect));
        inside.filter_map(|cell| Some((cell, self.get(cell).filter(|&value| value != TerrainId::EMPTY)?)))
    }

    /// The value that the legend gives this name.
    pub fn value_named(&self, name: &str) -> Option<TerrainId> {
        self.legend.iter().find(|entry| entry.name == name).map(|entry| entry.value)
    }

    /// What a piece's picture fills, in the layer's space. It keeps its own size, and a flip mirrors it about its cell.
    /// `None` if `tileset` lacks it.
    pub fn rect_of(&self, piece: &Piece, tileset: &Tileset) -> Option<WorldRect> {
        let (size, flip, pitch) =
            (tileset.size_of(piece.tile.cell())?, piece.tile.flip(), self.side() as f32);
        let start = |cell: i32, offset: i32, length: u32, is_flipped: bool| {
            cell as f32 * pitch + offset as f32 + if is_flipped { pitch - length as f32 } else { 0.0 }
        };
        let left = start(piece.cell.column, piece.offset[0], size.width, flip.horizontal());
        let top = start(piece.cell.row, piece.offset[1], size.height, flip.vertical());
        Some(WorldRect::new(left, -top - size.height as f32, size.width as f32, size.height as f32))
    }
}
