use std::collections::BTreeMap;

use sprigg_autotile::{Failure, Pattern, Rule, Signature, TerrainId};
use sprigg_grid::{CellIndex, CellMap, MapCell, MapRect};

use crate::terrain_store::{TerrainStore, pieces};
use crate::{Chunk, MapError, TerrainOptions, Tile, TileLayer, TilesetIndex, area};

/// Terrain that you paint, and the tiles that a rule chooses for it.
///
/// The tiles depend on the paint and the options alone, never on the order of edits, and an edit
/// costs the same on any size of map.
///
/// Terrain is held at *places*: the top-left corners of cells if the rule
/// [reads corners](Rule::reads_corners), and else the cells themselves. A cell has a tile once it,
/// or one of its corners, is painted. Painting [`TerrainId::EMPTY`] counts.
///
/// ```
/// use sprigg_autotile::{Preset, TerrainId};
/// use sprigg_grid::{CellIndex, MapCell};
/// use sprigg_tilemap::{TerrainLayer, TerrainOptions, TilesetIndex};
///
/// let rule = Preset::EdgesInOrder.rule();
/// let mut roads = TerrainLayer::new(TilesetIndex(0), rule, TerrainOptions::default()).unwrap();
/// let (here, east) = (MapCell::new(-1, 5), MapCell::new(0, 5));
/// roads.paint(here, TerrainId(1));
/// assert_eq!(roads.tiles().get(here).unwrap().cell(), CellIndex(0));
/// roads.paint(east, TerrainId(1));
/// assert_eq!(roads.tiles().get(here).unwrap().cell(), CellIndex(2)); // now it joins eastward
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct TerrainLayer {
    tileset: TilesetIndex,
    rule: Rule,
    options: TerrainOptions,
    store: TerrainStore,
    tiles: TileLayer,
    /// By row and then column.
    unmatched: BTreeMap<(i32, i32), Failure>,
}

impl TerrainLayer {
    /// An unpainted layer whose rule chooses cells of `tileset`.
    ///
    /// # Errors
    /// If a [`Tile`] cannot name the tileset or one of those cells.
    pub fn new(tileset: TilesetIndex, rule: Rule, options: TerrainOptions) -> Result<Self, MapError> {
        let last = rule.cells().max().unwrap_or(CellIndex(0));
        Tile::new(tileset, last).ok_or(MapError::BadTile(tileset, last))?;
        let (store, tiles) = (TerrainStore::default(), TileLayer::new());
        Ok(Self { tileset, rule, options, store, tiles, unmatched: BTreeMap::new() })
    }

    /// Which of the map's tilesets the rule's cells are in.
    pub const fn tileset(&self) -> TilesetIndex {
        self.tileset
    }

    /// The rule that chooses the tiles.
    pub const fn rule(&self) -> &Rule {
        &self.rule
    }

    /// How terrain becomes tiles.
    pub const fn options(&self) -> TerrainOptions {
        self.options
    }

    /// Changes the options, and chooses every tile again.
    pub fn set_options(&mut self, options: TerrainOptions) {
        self.options = options;
        (self.tiles, self.unmatched) = (TileLayer::new(), BTreeMap::new());
        self.store.areas().into_iter().for_each(|held| self.reselect(held));
    }

    /// The tiles, which are always up to date.
    pub const fn tiles(&self) -> &TileLayer {
        &self.tiles
    }

    /// The cells for which the rule has no tile, and why, row by row. They show the
    /// [fallback](TerrainOptions::fallback). Wholly empty ground is not among them.
    pub fn unmatched(&self) -> impl ExactSizeIterator<Item = (MapCell, Failure)> {
        self.unmatched.iter().map(|(&(row, column), &why)| (MapCell::new(column, row), why))
    }

    /// The terrain painted at a place, if any is.
    pub fn get(&self, place: MapCell) -> Option<TerrainId> {
        self.store.get(place)
    }

    /// Every painted place, chunk by chunk. With the tileset, rule and options, this is all there
    /// is to save: [`extend`](Extend::extend) a new layer with it.
    pub fn painted(&self) -> impl Iterator<Item = (MapCell, TerrainId)> {
        let places = self.store.areas().into_iter().flat_map(MapRect::cells);
        places.filter_map(|place| Some((place, self.get(place)?)))
    }

    /// Paints a whole cell: for a corner rule, its four corners. `None` erases.
    pub fn paint(&mut self, cell: MapCell, terrain: impl Into<Option<TerrainId>>) {
        self.fill(MapRect::new(cell, 1, 1), terrain);
    }

    /// Paints the top-left corner of `cell`: for a rule that reads cells, the four around it.
    /// `None` erases.
    pub fn paint_corner(&mut self, cell: MapCell, terrain: impl Into<Option<TerrainId>>) {
        let before = i64::from(!self.rule.reads_corners());
        let [columns, rows] = area::ranges(MapRect::new(cell, 1, 1)).map(|at| at.start - before..at.end);
        self.fill_places(area::from_ranges(columns, rows), terrain.into());
    }

    /// [Paints](Self::paint) every cell of `cells`.
    pub fn fill(&mut self, cells: MapRect, terrain: impl Into<Option<TerrainId>>) {
        let places = if self.rule.reads_corners() { self.rule.read_for(cells) } else { cells };
        self.fill_places(places, terrain.into());
    }

    /// Paints every place of `terrain`, as [`Rule::select_area`] reads it.
    pub fn load(&mut self, terrain: &CellMap<TerrainId>) {
        self.write(pieces(self.within_reach(terrain.area())), |place| terrain.get(place).copied());
    }

    fn fill_places(&mut self, places: MapRect, terrain: Option<TerrainId>) {
        match terrain {
            Some(_) => self.write(pieces(self.within_reach(places)), |_| terrain),
            None => self.write(self.store.held_in(places), |_| None),
        }
    }

    fn within_reach(&self, places: MapRect) -> MapRect {
        self.options.bounds.map_or(places, |bounds| places.intersection(self.rule.read_for(bounds)))
    }

    fn write(
        &mut self,
        pieces: impl IntoIterator<Item = MapRect>,
        terrain: impl Fn(MapCell) -> Option<TerrainId>,
    ) {
        let changed: Vec<_> = pieces.into_iter().filter(|&piece| self.store.write(piece, &terrain)).collect();
        for piece in changed {
            self.reselect(piece);
        }
    }

    fn reselect(&mut self, edited: MapRect) {
        let affected = self.rule.affected_by(edited);
        let cells = self.options.bounds.map_or(affected, |bounds| affected.intersection(bounds));
        let paint = self.store.read(self.rule.read_for(cells));
        let terrain = CellMap::from_fn(paint.area(), |place| {
            paint.get(place).copied().flatten().unwrap_or(self.options.background)
        });
        let selection = self.rule.select_area(&terrain, cells, self.options.for_selection());

        let own: &[_] = if self.rule.reads_corners() { &[(0, 0), (1, 0), (0, 1), (1, 1)] } else { &[(0, 0)] };
        let places = |cell: MapCell| own.iter().filter_map(move |&(x, y)| cell.checked_offset(x, y));
        let tiles = cells.cells().map(|cell| {
            self.unmatched.remove(&(cell.row, cell.column));
            places(cell).find_map(|place| *paint.get(place)?)?;
            if let Some(choice) = selection.tile(cell) {
                return Some(Tile::new(self.tileset, choice.cell)?.with_flip(choice.flip));
            }
            let why = selection.failure(cell)?;
            let is_empty = places(cell).all(|place| terrain.get(place) == Some(&TerrainId::EMPTY));
            if is_empty && why == Failure::MissingRule(Pattern::Wang(Signature::default())) {
                return None;
            }
            self.unmatched.insert((cell.row, cell.column), why);
            self.options.fallback
        });
        self.tiles.set_area(cells, tiles);
    }
}

/// Paints each place, and then chooses tiles once for them all.
impl Extend<(MapCell, TerrainId)> for TerrainLayer {
    fn extend<I: IntoIterator<Item = (MapCell, TerrainId)>>(&mut self, places: I) {
        let mut changed = BTreeMap::new();
        for (place, terrain) in places {
            let piece = self.within_reach(MapRect::new(place, 1, 1));
            if piece.cell_count() > 0 && self.store.write(piece, |_| Some(terrain)) {
                let chunk = Chunk::origin_of(place);
                let edited = changed.entry((chunk.row, chunk.column)).or_insert(piece);
                *edited = area::union(*edited, piece);
            }
        }
        for piece in changed.into_values() {
            self.reselect(piece);
        }
    }
}
