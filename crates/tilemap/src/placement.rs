//! Where a tile's picture goes. Drawing and collision both come here, so they cannot disagree.

use sprigg_grid::{Anchor, Angle, CellIndex, MapCell, Pivot, Transform, WorldPoint, WorldRect, WorldVector};

use crate::projection::world;
use crate::{Orientation, Projection, Tile, Tileset};

/// How a tileset's pictures sit in cells and in objects.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TileAlignment {
    /// Moves every picture, in its own pixels, with y up. Flips leave it as it is.
    pub offset: WorldVector,
    /// The point of a tile object that lies on its position. If `None`, the bottom left, or on an
    /// isometric map the bottom centre.
    pub object_anchor: Option<Anchor>,
    /// Whether a tile is scaled to the map's cell, rather than drawn at its own size.
    pub fit_cell: bool,
    /// Whether a scaled tile keeps its proportions and is centred, rather than stretched.
    pub keep_aspect: bool,
}

impl TileAlignment {
    /// The middle and the size of a picture of size `own` in a frame of size `frame`, measured from
    /// the frame's middle.
    #[inline]
    fn fit(&self, own: WorldVector, frame: WorldVector) -> (WorldVector, WorldVector) {
        let (mut x, mut y) = (frame.x / own.x, frame.y / own.y);
        if self.keep_aspect {
            (x, y) = (x.min(y), x.min(y));
        }
        let size = if self.keep_aspect { own * x } else { frame };
        (WorldVector::new(self.offset.x * x, self.offset.y * y), size)
    }
}

/// A *tile's space* is in its own pixels, with its top-left corner at the origin and y up, so that its
/// picture runs from (0, 0) to (width, −height). Its collision shapes are in that space.
impl Projection {
    /// From a tile's space to its layer's, for a tile in `cell`. `None` if `tileset` lacks the tile.
    ///
    /// The picture stands on the bottom-left corner of the cell's bounds, however it is flipped, and
    /// is then moved by the tileset's [`TileAlignment`]. The frames of an animation take the place of the
    /// tile that they stand for.
    #[inline]
    pub fn place_tile(&self, tileset: &Tileset, cell: MapCell, tile: Tile) -> Option<Transform> {
        let (own, alignment) = (own_size(tileset, tile.cell())?, tileset.alignment());
        let frame = if alignment.fit_cell { self.cell_vector() } else { own };
        let (offset, size) = alignment.fit(own, frame);
        let swapped = tile.flip().diagonal() && !self.is_hexagonal();
        let upright = if swapped { WorldVector::new(frame.y, frame.x) } else { frame };
        let foot = self.foot(cell, tileset);
        let mut placed = self.orient(tile, own, size);
        placed.origin = foot + (upright / 2.0 + offset + (placed.origin - WorldPoint::ZERO));
        Some(placed)
    }

    /// From a tile's space to an object's, for a [`Shape::Tile`](crate::Shape::Tile). `None` if
    /// `tileset` lacks the tile.
    pub fn place_tile_in(&self, tileset: &Tileset, rect: WorldRect, tile: Tile) -> Option<Transform> {
        let (own, size) = (own_size(tileset, tile.cell())?, rect.size());
        let swapped = tile.flip().diagonal() && !self.is_hexagonal();
        let size = if swapped { WorldVector::new(size.y, size.x) } else { size };
        Some(Transform::translation(rect.center()) * self.orient(tile, own, size))
    }

    /// The rectangle for a [`Shape::Tile`](crate::Shape::Tile) of this size, or else of the tile's
    /// own, with the tileset's [`TileAlignment`] applied. `None` if `tileset` lacks the tile.
    pub fn object_rect(&self, tileset: &Tileset, tile: Tile, size: Option<WorldVector>) -> Option<WorldRect> {
        let (own, alignment) = (own_size(tileset, tile.cell())?, tileset.alignment());
        let usual = if self.apex().is_some() { Anchor::BottomCenter } else { Anchor::BottomLeft };
        let (pivot, frame) = (Pivot::from(alignment.object_anchor.unwrap_or(usual)), size.unwrap_or(own));
        let (offset, mut size) = alignment.fit(own, frame);
        let mut center = WorldPoint::new((0.5 - pivot.x) * frame.x, (pivot.y - 0.5) * frame.y) + offset;
        if tile.flip().diagonal() && !self.is_hexagonal() {
            center += WorldVector::new(frame.y - frame.x, frame.x - frame.y) / 2.0;
            size = WorldVector::new(size.y, size.x);
        }
        Some(WorldRect { min: center - size / 2.0, max: center + size / 2.0 })
    }

    /// How far, along x or y, a picture from `tileset` can reach beyond its cell's bounds.
    pub fn overhang(&self, tileset: &Tileset) -> f32 {
        let (alignment, [width, height]) = (tileset.alignment(), self.extent());
        let long = self.longest_side(tileset);
        let scale = if alignment.fit_cell { long / tileset.reach.shortest_side } else { 1.0 };
        let offset = alignment.offset.x.abs().max(alignment.offset.y.abs()) * scale;
        // A turned rectangle's corner is at most this much farther from its middle than a side.
        let turned = if self.is_hexagonal() { long * 0.75 } else { 0.0 };
        let snapped = if self.apex().is_some() { 2.0 } else { 0.0 };
        let [x, y] = self.skew().unwrap_or_default().map(f64::abs);
        (long - (width - x).min(height - y) as f32).max(0.0) + offset + turned + snapped
    }

    /// Of any picture from `tileset`, as it is drawn in a cell.
    pub(crate) fn longest_side(&self, tileset: &Tileset) -> f32 {
        let size = if tileset.alignment().fit_cell { self.cell_size() } else { tileset.tile_size() };
        size.width.max(size.height) as f32
    }

    /// The bottom-left corner of a cell, or of its bounds if it has none.
    #[inline]
    fn foot(&self, cell: MapCell, tileset: &Tileset) -> WorldPoint {
        let ([left, top], [_, height]) = (self.top_left(cell), self.extent());
        if let Some([x, y]) = self.skew() {
            return world([left + x.max(0.0), top + height - y.max(0.0)]);
        }
        if self.apex().is_none() {
            return world([left, top + height]);
        }
        // Isometric cells with an odd side fall between pixels, and go to those on which Tiled's rasteriser draws.
        // It counts from a point that lies left of the map by the longest side of a tile, and rounds that.
        let (size, tile) = (self.cell_size(), tileset.tile_size());
        let spare = if size.width % 2 == 1 { tile.width.max(tile.height) % size.width } else { 0 };
        let left = if 2 * spare > size.width {
            left.ceil() + 1.0
        } else if spare > 0 {
            left.floor() + 1.0
        } else {
            left.ceil()
        };
        world([left, (top + height).floor() + f64::from(size.height % 2)])
    }

    /// Centres the picture on the origin, scales it to `size`, then flips and turns it.
    #[inline]
    fn orient(&self, tile: Tile, own: WorldVector, size: WorldVector) -> Transform {
        let flip = tile.flip();
        let sign = |mirrored| if mirrored { -1.0 } else { 1.0 };
        let mut linear = Transform::scale(sign(flip.horizontal()), sign(flip.vertical()));
        if self.is_hexagonal() {
            let sixths = u8::from(flip.diagonal()) + 2 * u8::from(tile.is_rotated_120());
            linear = match sixths {
                0 => linear,
                3 => Transform::scale(-1.0, -1.0) * linear,
                _ => Transform::rotation(Angle::from_degrees(-60.0 * f32::from(sixths))) * linear,
            };
        } else if flip.diagonal() {
            (linear.x_axis, linear.y_axis) = (-linear.y_axis, -linear.x_axis);
        }
        Transform {
            x_axis: linear.x_axis * (size.x / own.x),
            y_axis: linear.y_axis * (size.y / own.y),
            origin: linear.point(WorldPoint::new(-size.x / 2.0, size.y / 2.0)),
        }
    }

    fn cell_vector(&self) -> WorldVector {
        WorldVector::new(self.cell_size().width as f32, self.cell_size().height as f32)
    }

    const fn is_hexagonal(&self) -> bool {
        matches!(self.orientation(), Orientation::Hexagonal { .. })
    }
}

#[inline]
fn own_size(tileset: &Tileset, cell: CellIndex) -> Option<WorldVector> {
    tileset.size_of(cell).map(|size| WorldVector::new(size.width as f32, size.height as f32))
}
