//! Works in `f64` with y down, as Tiled does, and turns to the world at the last step.

use sprigg_grid::{MapCell, MapRect, PixelSize, Transform, WorldPoint, WorldRect, WorldVector};

use crate::{MapError, Orientation, RenderOrder, Stagger, area};

/// Where a map's cells lie in the world, which is where Tiled puts them, with y turned up.
///
/// The map's top-left corner is the origin, so its rows go to negative y.
///
/// ```
/// # use sprigg_grid::{MapCell, PixelSize, WorldPoint};
/// # use sprigg_tilemap::Projection;
/// let projection = Projection::orthogonal(PixelSize::new(16, 16)).unwrap();
/// assert_eq!(projection.center(MapCell::new(2, 0)), WorldPoint::new(40.0, -8.0));
/// // A border belongs to the cell right of it or below it.
/// assert_eq!(projection.cell_at(WorldPoint::new(-0.5, -16.0)), MapCell::new(-1, 1));
/// ```
///
/// As in Tiled, staggered and hexagonal cells lose a pixel where they cannot be halved. Hexagons lie where Tiled has put
/// them since 1.10.1. Isometric cells of an odd width fall between pixels, and their tiles go where Tiled's rasteriser puts
/// them, which may be a pixel and a half to the right. The bounds of an infinite isometric map hold its whole diamond, which
/// that rasteriser crops.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Projection {
    orientation: Orientation,
    cell_size: PixelSize,
}

/// A staggered or hexagonal map, as rows or columns that interlock.
#[derive(Clone, Copy)]
pub(crate) struct Lanes {
    pub(crate) stagger: Stagger,
    /// From one lane to the next.
    pub(crate) pitch: f64,
    /// How far a cell's tip reaches into the next lane.
    pub(crate) tip: f64,
    /// Half a cell, along a lane.
    pub(crate) half: f64,
}

impl Lanes {
    pub(crate) fn shift(self, lane: i64) -> f64 {
        if self.stagger.shifts(lane) { self.half } else { 0.0 }
    }
}

impl Projection {
    /// The most pixels along a cell's side.
    pub const MAX_SIDE: u32 = 65_535;

    /// Lays out cells of this size.
    ///
    /// # Errors
    /// If a side is 0 or over [`MAX_SIDE`](Self::MAX_SIDE), if staggered cells are too small to halve,
    /// or if a skew flattens the cells or is over that limit.
    pub fn new(orientation: Orientation, cell_size: PixelSize) -> Result<Self, MapError> {
        let projection = Self { orientation, cell_size };
        let sized =
            [cell_size.width, cell_size.height].iter().all(|side| (1..=Self::MAX_SIDE).contains(side));
        let spread = |lanes: Lanes| lanes.half > 0.0 && (1.0..=Self::MAX_SIDE.into()).contains(&lanes.pitch);
        let is_open = |[x, y]: [f64; 2]| {
            x.abs().max(y.abs()) <= Self::MAX_SIDE.into() && x * y != cell_size.area() as f64
        };
        (sized && projection.lanes().is_none_or(spread) && projection.skew().is_none_or(is_open))
            .then_some(projection)
            .ok_or(MapError::BadCellSize(cell_size))
    }

    /// Rectangles, drawn in reading order.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn orthogonal(cell_size: PixelSize) -> Result<Self, MapError> {
        Self::new(Orientation::Orthogonal(RenderOrder::RightDown), cell_size)
    }

    /// The shape of the cells.
    pub const fn orientation(&self) -> Orientation {
        self.orientation
    }

    /// The size of a cell, as given. Staggered and hexagonal cells lose a pixel where they cannot be halved.
    pub const fn cell_size(&self) -> PixelSize {
        self.cell_size
    }

    /// The upright rectangle around a cell.
    #[inline]
    pub fn cell_bounds(&self, cell: MapCell) -> WorldRect {
        let ([left, top], [width, height]) = (self.top_left(cell), self.extent());
        WorldRect { min: world([left, top + height]), max: world([left + width, top]) }
    }

    /// The middle of a cell.
    #[inline]
    pub fn center(&self, cell: MapCell) -> WorldPoint {
        let ([left, top], [width, height]) = (self.top_left(cell), self.extent());
        world([left + width / 2.0, top + height / 2.0])
    }

    /// The cell that holds a point, by its true outline. Beyond the range of `i32`, the last.
    pub fn cell_at(&self, point: WorldPoint) -> MapCell {
        let (x, y) = (f64::from(point.x), -f64::from(point.y));
        let [width, height] = self.extent();
        let [column, row] = if let Some(lanes) = self.lanes() {
            let [across, along] = lanes.stagger.by_lane([x, y]);
            let within = |lane: f64| (along - lanes.shift(lane as i64)) / (2.0 * lanes.half);
            let mut lane = (across / lanes.pitch).floor();
            // Beside a cell's tip lie the tips of the lane before.
            if across - lane * lanes.pitch < lanes.tip * (2.0 * within(lane).rem_euclid(1.0) - 1.0).abs() {
                lane -= 1.0;
            }
            lanes.stagger.by_lane([lane, within(lane)])
        } else if let Some(apex) = self.apex() {
            [y / height + (x - apex) / width, y / height - (x - apex) / width]
        } else if self.skew().is_some() {
            self.unskewed([x, y])
        } else {
            [x / width, y / height]
        };
        MapCell::new(column.floor() as i32, row.floor() as i32)
    }

    /// The upright rectangle around the cells of `area`.
    pub fn area_bounds(&self, area: MapRect) -> WorldRect {
        // The second and the last but one are shifted where the first and last are not.
        let ends = |range: std::ops::Range<i64>| {
            let picks = [range.start, range.start + 1, range.end - 2, range.end - 1];
            picks.into_iter().filter(move |at| range.contains(at)).map(|at| at as i32)
        };
        let [columns, rows] = area::ranges(area);
        let cells =
            ends(rows).flat_map(|row| ends(columns.clone()).map(move |column| MapCell::new(column, row)));
        let corners = cells.map(|cell| self.cell_bounds(cell)).flat_map(|rect| [rect.min, rect.max]);
        area::around(corners).unwrap_or_default()
    }

    /// From the plane on which Tiled measures objects, with y turned up, to the world.
    ///
    /// This changes nothing unless the map is oblique or isometric. There, the plane's axes run along the
    /// cells' edges. Each edge of an isometric cell measures the cell's height.
    pub fn ground(&self) -> Transform {
        if let Some([x, y]) = self.skew() {
            let x_axis = WorldVector::new(1.0, -y as f32 / self.cell_size.width as f32);
            let y_axis = WorldVector::new(-x as f32 / self.cell_size.height as f32, 1.0);
            return Transform { x_axis, y_axis, ..Transform::IDENTITY };
        }
        self.apex().map_or(Transform::IDENTITY, |apex| {
            let across = self.cell_size.width as f32 / self.cell_size.height as f32 / 2.0;
            Transform {
                x_axis: WorldVector::new(across, -0.5),
                y_axis: WorldVector::new(across, 0.5),
                origin: world([apex, 0.0]),
            }
        })
    }

    #[inline]
    pub(crate) fn top_left(&self, cell: MapCell) -> [f64; 2] {
        let (column, row) = (f64::from(cell.column), f64::from(cell.row));
        let [width, height] = self.extent();
        if let Some(lanes) = self.lanes() {
            let [lane, within] = lanes.stagger.by_lane([column, row]);
            lanes.stagger.by_lane([lane * lanes.pitch, within * 2.0 * lanes.half + lanes.shift(lane as i64)])
        } else if let Some(apex) = self.apex() {
            [apex + (column - row - 1.0) * width / 2.0, (column + row) * height / 2.0]
        } else if let Some([x, y]) = self.skew() {
            [
                column * (width - x.abs()) + row * x + x.min(0.0),
                row * (height - y.abs()) + column * y + y.min(0.0),
            ]
        } else {
            [column * width, row * height]
        }
    }

    /// The size of a cell's bounds.
    #[inline]
    pub(crate) fn extent(&self) -> [f64; 2] {
        let [x, y] = self.skew().unwrap_or_default().map(f64::abs);
        self.lanes()
            .map_or([f64::from(self.cell_size.width) + x, f64::from(self.cell_size.height) + y], |lanes| {
                lanes.stagger.by_lane([lanes.pitch + lanes.tip, 2.0 * lanes.half])
            })
    }

    #[inline]
    pub(crate) fn skew(&self) -> Option<[f64; 2]> {
        if let Orientation::Oblique { skew, .. } = self.orientation {
            Some(skew.map(f64::from))
        } else {
            None
        }
    }

    /// The column and row, with their fractions, at a point of an oblique map.
    pub(crate) fn unskewed(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [across, down] = self.skew().unwrap_or_default();
        let [width, height] = [self.cell_size.width, self.cell_size.height].map(f64::from);
        [x * height - y * across, y * width - x * down].map(|it| it / (width * height - across * down))
    }

    /// The x of the top corner of cell (0, 0), if the map is isometric.
    #[inline]
    pub(crate) fn apex(&self) -> Option<f64> {
        let Orientation::Isometric { rows } = self.orientation else { return None };
        Some((u64::from(rows) * u64::from(self.cell_size.width) / 2) as f64)
    }

    #[inline]
    pub(crate) fn lanes(&self) -> Option<Lanes> {
        let (stagger, side) = match self.orientation {
            Orientation::Staggered(stagger) => (stagger, 0),
            Orientation::Hexagonal { stagger, side } => (stagger, i64::from(side)),
            _ => return None,
        };
        let [across, along] = stagger.by_lane([self.cell_size.width, self.cell_size.height]).map(i64::from);
        let tip = ((across - side) / 2) as f64;
        Some(Lanes { stagger, pitch: tip + side as f64, tip, half: (along / 2) as f64 })
    }
}

#[inline]
pub(crate) fn world([x, y]: [f64; 2]) -> WorldPoint {
    WorldPoint::new(x as f32, (0.0 - y) as f32)
}
