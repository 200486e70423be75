//! Solid cells as a few large shapes, which is how a physics engine wants them.

use std::collections::{BTreeMap, BTreeSet};

use sprigg_autotile::TerrainId;
use sprigg_grid::{MapCell, MapRect, Transform, Walls, WorldPoint, WorldRect};
use sprigg_sheet::Property;

use crate::{Layer, Map, Orientation, Projection, Tile};

impl Map {
    /// A layer's filled cells, for light and particles to meet: those with a value if it has values, and otherwise those
    /// with a tile. `None` if it has no cells, or they are not upright rectangles.
    pub fn walls<'a>(&self, layer: &'a Layer) -> Option<Walls<impl Fn(MapCell) -> bool + use<'a>>> {
        let (grid, tiles) = (layer.grid(), layer.tiles());
        let projection = grid.map(crate::GridLayer::projection).or(tiles.map(|_| self.projection))?;
        let is_solid = move |cell| match grid {
            Some(grid) if grid.values.is_some() => {
                grid.get(cell).is_some_and(|value| value != TerrainId::EMPTY)
            }
            Some(grid) => grid.pieces.of(cell).next().is_some(),
            None => tiles.is_some_and(|tiles| tiles.get(cell).is_some()),
        };
        matches!(projection.orientation(), Orientation::Orthogonal(_))
            .then(|| Walls::new(projection.cell_size(), is_solid).moved(layer.offset))
    }
}

/// Some cells of one layer. A body that slides along merged shapes cannot catch on the seams between cells.
///
/// ```
/// use sprigg_autotile::TerrainId;
/// use sprigg_grid::{CellMap, WorldRect};
/// use sprigg_tilemap::{GridLayer, Layer, Solids};
///
/// let mut grid = GridLayer::new(8)?;
/// grid.values = CellMap::from_rows([[1, 0, 0], [1, 1, 1]].map(|row| row.map(TerrainId))).ok();
/// let solids = Solids::of_values(&Layer::new("ground", grid), |value| value == TerrainId(1)).unwrap();
/// assert_eq!(solids.rects(), [WorldRect::new(0.0, -16.0, 8.0, 16.0), WorldRect::new(8.0, -16.0, 16.0, 8.0)]);
/// assert_eq!(solids.outlines()[0].len(), 6);
/// # Ok::<(), sprigg_tilemap::MapError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Solids {
    /// By row and then column.
    cells: BTreeSet<(i32, i32)>,
    /// From a cell's top-left corner, as a column and a row, to the world.
    lattice: Transform,
}

impl Solids {
    /// The cells that have a tile whose `property` is true. `None` as for [`of_tiles`](Self::of_tiles).
    pub fn by_property(map: &Map, layer: &Layer, property: &str) -> Option<Self> {
        Self::of_tiles(map, layer, |tile| {
            map.data_of(tile).is_some_and(|it| it.properties.get(property) == Some(&Property::Bool(true)))
        })
    }

    /// The cells that have a tile which `is_solid` accepts. `None` if the layer has no tiles to ask of, or its cells are
    /// staggered or hexagonal.
    pub fn of_tiles(map: &Map, layer: &Layer, is_solid: impl Fn(Tile) -> bool) -> Option<Self> {
        match layer.grid() {
            Some(grid) => Self::new(
                grid.projection(),
                layer,
                grid.pieces.to_vec().iter().filter(|it| is_solid(it.tile)).map(|it| it.cell),
            ),
            None => Self::new(
                map.projection,
                layer,
                layer.tiles()?.tiles().filter(|it| is_solid(it.1)).map(|it| it.0),
            ),
        }
    }

    /// The cells of a grid layer whose values `is_solid` accepts. `None` if the layer has no values.
    pub fn of_values(layer: &Layer, is_solid: impl Fn(TerrainId) -> bool) -> Option<Self> {
        let grid = layer.grid()?;
        Self::new(
            grid.projection(),
            layer,
            grid.values.as_ref()?.iter().filter(|it| is_solid(*it.1)).map(|it| it.0),
        )
    }

    fn new(projection: Projection, layer: &Layer, cells: impl Iterator<Item = MapCell>) -> Option<Self> {
        if matches!(projection.orientation(), Orientation::Staggered(_) | Orientation::Hexagonal { .. }) {
            return None;
        }
        let middle = projection.center(MapCell::ZERO);
        let [x_axis, y_axis] =
            [MapCell::new(1, 0), MapCell::new(0, 1)].map(|next| projection.center(next) - middle);
        let lattice = Transform { x_axis, y_axis, origin: middle - (x_axis + y_axis) / 2.0 + layer.offset };
        Some(Self { cells: cells.map(|cell| (cell.row, cell.column)).collect(), lattice })
    }

    /// Whether a cell is one of them.
    pub fn contains(&self, cell: MapCell) -> bool {
        self.cells.contains(&(cell.row, cell.column))
    }

    /// Blocks that cover each cell once. Each is made as wide as it can be, and then as high.
    pub fn blocks(&self) -> Vec<MapRect> {
        let (mut left, mut blocks) = (self.cells.clone(), Vec::new());
        while let Some(&(row, column)) = left.first() {
            let last =
                (column..=i32::MAX).take_while(|&at| left.contains(&(row, at))).last().unwrap_or(column);
            let rows = (row..=i32::MAX)
                .take_while(|&down| (column..=last).all(|at| left.contains(&(down, at))))
                .count();
            let block = MapRect::new(MapCell::new(column, row), last.abs_diff(column) + 1, rows as u32);
            for cell in block.cells() {
                left.remove(&(cell.row, cell.column));
            }
            blocks.push(block);
        }
        blocks
    }

    /// Where each of the [`blocks`](Self::blocks) lies in the world, with the layer's offset. On a map that is not
    /// orthogonal these are only their bounds, so use the [`outlines`](Self::outlines).
    pub fn rects(&self) -> Vec<WorldRect> {
        let rect = |it: MapRect| {
            WorldRect::new(
                it.origin().column as f32,
                it.origin().row as f32,
                it.columns() as f32,
                it.rows() as f32,
            )
        };
        self.blocks().into_iter().map(|block| self.lattice.bounds(rect(block))).collect()
    }

    /// The corners of each closed edge, in the world. Solid ground is on the left, so an edge goes anticlockwise round an
    /// island and clockwise round a hole. Cells that meet only at a corner do not join there.
    pub fn outlines(&self) -> Vec<Vec<WorldPoint>> {
        // Down a cell's left side, along its bottom, up its right and back along its top. Each is a left turn.
        const WAYS: [[i64; 2]; 4] = [[0, 1], [1, 0], [0, -1], [-1, 0]];
        const STARTS: [[i64; 2]; 4] = [[0, 0], [0, 1], [1, 1], [1, 0]];
        let mut edges = BTreeMap::<[i64; 2], u8>::new();
        for &(row, column) in &self.cells {
            for (way, [x, y]) in STARTS.into_iter().enumerate() {
                let [across, down] = WAYS[(way + 3) % 4];
                if !MapCell::new(column, row)
                    .checked_offset(across as i32, down as i32)
                    .is_some_and(|it| self.contains(it))
                {
                    *edges.entry([i64::from(column) + x, i64::from(row) + y]).or_default() |= 1 << way;
                }
            }
        }
        let (mut outlines, mut walked) = (Vec::new(), BTreeSet::new());
        for (&start, &ways) in &edges {
            for first in (0..4).filter(|way| ways >> way & 1 == 1) {
                let (mut at, mut way, mut corners) = (start, first, Vec::new());
                while walked.insert((at, way)) {
                    at = [at[0] + WAYS[way][0], at[1] + WAYS[way][1]];
                    let next = [way + 1, way, way + 3]
                        .map(|it| it % 4)
                        .into_iter()
                        .find(|it| edges[&at] >> it & 1 == 1);
                    if next != Some(way) {
                        corners.push(self.lattice.point(WorldPoint::new(at[0] as f32, at[1] as f32)));
                    }
                    way = next.unwrap_or(way);
                }
                outlines.extend((!corners.is_empty()).then_some(corners));
            }
        }
        outlines
    }
}
