//! Editing the values of grid layers, and choosing again the tiles of every layer that reads them.

use sprigg_autotile::TerrainId;
use sprigg_grid::{CellMap, MapCell, MapRect, PixelSize};

use crate::{
    GridLayer, Layer, LayerContent, Map, MapError, ObjectLayer, Piece, Pieces, Tile, TileLayer, area,
};

/// A large area is chosen in squares of this many cells, which bounds the memory that it takes on the way.
const BATCH: u32 = 112;

impl Map {
    /// Sets a cell of the [grid layer](GridLayer) of this name, and chooses again only the tiles that this can affect,
    /// in every layer that reads it. A cell beyond the grid is passed over.
    ///
    /// ```
    /// use sprigg_autotile::{CellTest, PatternGroup, PatternRule, PatternSet, TerrainId};
    /// use sprigg_grid::{CellIndex, CellMap, MapCell, MapRect};
    /// use sprigg_tilemap::{GridLayer, GridRules, Layer, Map, TilesetIndex};
    ///
    /// let grass = PatternRule::new(1).when(0, 0, CellTest::Filled).when(0, -1, CellTest::Empty);
    /// let rules = PatternSet::new([PatternGroup::new("top", [grass.one_of([CellIndex(4)])])])?;
    /// let mut ground = GridLayer::new(16)?;
    /// ground.values = Some(CellMap::from_fn(MapRect::new(MapCell::ZERO, 8, 8), |_| TerrainId(1)));
    /// ground.rules = Some(GridRules::new(rules, TilesetIndex(0)));
    /// let mut map = Map::new(ground.projection());
    /// map.layers.push(Layer::new("ground", ground));
    ///
    /// map.paint("ground", MapCell::new(3, 3), TerrainId::EMPTY)?;
    /// assert_eq!(map.grid("ground")?.pieces.of(MapCell::new(3, 4)).count(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If no layer of this name has values, or the map would get over [`GridLayer::MAX_PIECES`] tiles.
    pub fn paint(&mut self, layer: &str, cell: MapCell, value: TerrainId) -> Result<(), MapError> {
        self.fill(layer, MapRect::new(cell, 1, 1), value)
    }

    /// [Paints](Self::paint) every cell of `cells`.
    ///
    /// # Errors
    /// As for `paint`.
    pub fn fill(&mut self, layer: &str, cells: MapRect, value: TerrainId) -> Result<(), MapError> {
        let (source, values) = self.values_mut(layer)?;
        let (area, mut has_changed) = (values.area(), false);
        let edited = cells.intersection(area);
        for cell in edited.cells() {
            has_changed |= values.get_mut(cell).is_some_and(|held| std::mem::replace(held, value) != value);
        }
        for reader in 0..if has_changed { self.layers.len() } else { 0 } {
            let rules = self.layers[reader].grid().and_then(|grid| grid.rules.as_ref());
            if let Some(rules) = rules.filter(|_| self.source_of(reader) == Some(source)) {
                self.choose_in(reader, rules.set.affected_by(area, edited))?;
            }
        }
        Ok(())
    }

    /// Discards the tiles of every grid layer that has rules, and chooses them again. Call it after changing a seed,
    /// the groups that run, or a [blocker](crate::GridRules::blocker). The tiles that an editor saved may be out of
    /// date, so this may change some even if nothing else has changed.
    ///
    /// # Errors
    /// If the map would get over [`GridLayer::MAX_PIECES`] tiles.
    pub fn choose_tiles(&mut self) -> Result<(), MapError> {
        for reader in 0..self.layers.len() {
            let values =
                self.source_of(reader).and_then(|source| self.layers[source].grid()?.values.as_ref());
            if let (Some(area), Some(grid)) = (values.map(CellMap::area), self.layers[reader].grid_mut()) {
                grid.pieces = Pieces::default();
                self.choose_in(reader, area)?;
            }
        }
        Ok(())
    }

    /// A new level with this one's layers, rules and art, and `values` in the grid layer of this name. It is as large
    /// as those, and its other grids are empty. It has no objects, and no tiles but those that the rules choose.
    ///
    /// # Errors
    /// As for [`paint`](Self::paint).
    pub fn with_grid(&self, layer: &str, values: CellMap<TerrainId>) -> Result<Self, MapError> {
        let (mut map, pitch) = (self.clone(), self.grid(layer)?.side());
        let [columns, rows] = area::ranges(values.area()).map(|at| u32::try_from(at.end).unwrap_or(0));
        let size = PixelSize::new(columns.saturating_mul(pitch), rows.saturating_mul(pitch));
        let cells = |cell: PixelSize| {
            MapRect::new(MapCell::ZERO, size.width.div_ceil(cell.width), size.height.div_ceil(cell.height))
        };
        (map.size, map.area) = (Some(size), Some(cells(self.projection.cell_size())));
        map.parallax_origin = map.bounds().center();
        for layer in &mut map.layers {
            match &mut layer.content {
                LayerContent::Grid(grid) => {
                    let area = cells(grid.projection().cell_size());
                    grid.values = grid.values.as_ref().map(|_| CellMap::from_fn(area, |_| TerrainId::EMPTY));
                    grid.pieces = Pieces::default();
                }
                LayerContent::Objects(objects) => *objects = ObjectLayer::new(objects.order(), []),
                LayerContent::Tiles(_) | LayerContent::Terrain(_) => layer.content = TileLayer::new().into(),
                LayerContent::Image(_) => {}
            }
        }
        *map.values_mut(layer)?.1 = values;
        map.choose_tiles().map(|()| map)
    }

    /// The grid layer of this name.
    ///
    /// # Errors
    /// If there is none.
    pub fn grid(&self, layer: &str) -> Result<&GridLayer, MapError> {
        self.layer(layer).and_then(Layer::grid).ok_or_else(|| MapError::NoGrid(layer.into()))
    }

    fn values_mut(&mut self, layer: &str) -> Result<(usize, &mut CellMap<TerrainId>), MapError> {
        let found =
            self.layer_index(layer).and_then(|at| Some((at, self.layers[at].grid_mut()?.values.as_mut()?)));
        found.ok_or_else(|| MapError::NoGrid(layer.into()))
    }

    /// The layer whose values a layer's rules read.
    fn source_of(&self, reader: usize) -> Option<usize> {
        let source = &self.layers[reader].grid()?.rules.as_ref()?.source;
        source.as_ref().map_or(Some(reader), |name| self.layer_index(name))
    }

    fn choose_in(&mut self, reader: usize, cells: MapRect) -> Result<(), MapError> {
        let others =
            self.layers.iter().enumerate().filter(|&(at, _)| at != reader).filter_map(|(_, it)| it.grid());
        let room = GridLayer::MAX_PIECES.saturating_sub(others.map(|it| it.pieces.len()).sum());
        for square in area::squares_over(cells, BATCH).cells() {
            let [columns, rows] = area::ranges(MapRect::new(square, 1, 1))
                .map(|at| at.start * i64::from(BATCH)..at.end * i64::from(BATCH));
            let part = area::from_ranges(columns, rows).intersection(cells);
            let (Some(pieces), Some(grid)) = (self.chosen(reader, part), self.layers[reader].grid_mut())
            else {
                break;
            };
            grid.pieces.clear(part);
            if grid.pieces.len() + pieces.len() > room {
                return Err(MapError::TooManyPieces(self.layers[reader].name.clone()));
            }
            grid.pieces.extend(pieces);
        }
        Ok(())
    }

    fn chosen(&self, reader: usize, cells: MapRect) -> Option<Vec<Piece>> {
        let rules = self.layers[reader].grid()?.rules.as_ref()?;
        let values = self.layers[self.source_of(reader)?].grid()?.values.as_ref()?;
        let blocker = rules.blocker.as_ref().and_then(|name| self.layer(name));
        let is_blocked = |cell| {
            blocker.is_some_and(|layer| match layer.grid() {
                Some(grid) => grid.rules.is_none() && grid.pieces.of(cell).next().is_some(),
                None => layer.tiles().is_some_and(|tiles| tiles.get(cell).is_some()),
            })
        };
        let chosen =
            rules.set.choose(values, cells, &rules.options).into_iter().filter(|it| !is_blocked(it.cell));
        let pieces = chosen.filter_map(|it| {
            let tile = Tile::new(rules.tileset, it.tile)?.with_flip(it.flip);
            Some(Piece { cell: it.cell, tile, offset: it.offset, opacity: it.opacity, rank: it.rank })
        });
        Some(pieces.collect())
    }
}
