//! Layers that are drawn tile by tile. What is in and around the view is placed and ordered once, and
//! drawn again until the view leaves that or something in it changes.

use sprigg_grid::{CellIndex, MapCell, MapRect, Transform, WorldPoint, WorldRect};
use sprigg_tilemap::{
    Chunk, ObjectLayer, Orientation, Projection, Revision, Shape, Tile, TileLayer, Tileset,
};

use super::layer::{LayerDraw, Window};
use super::ties::settled;
use crate::{Painter, Placement, RenderError};

/// A batch reaches this share of the view's size beyond each of its sides.
const SLACK: f32 = 0.125;

/// One tile, ready to draw.
#[derive(Clone, Copy, Debug)]
struct Stamp {
    /// Of its pivot.
    placed: Transform,
    /// Where it sorts among sprites.
    y: f32,
    tile: Tile,
    is_animated: bool,
    order: ((i64, i64), usize),
}

impl Stamp {
    /// `placed` is of the tile's top left.
    fn new(
        tileset: &Tileset,
        tile: Tile,
        mut placed: Transform,
        y: f32,
        order: ((i64, i64), usize),
    ) -> Option<Self> {
        let bounds = tileset.pivot().bounds(tileset.size_of(tile.cell())?);
        placed.origin = placed.point(WorldPoint::new(-bounds.min.x, -bounds.max.y));
        Some(Self { placed, y, tile, is_animated: tileset.animation_for(tile.cell()).is_some(), order })
    }
}

/// The stamps of one layer, and all that they were made from.
#[derive(Debug, Default)]
struct Batch {
    stamps: Vec<Stamp>,
    /// With the anchor, for cells.
    layout: Option<(Projection, Option<MapCell>)>,
    tilesets: Vec<u64>,
    object_offset: [f64; 2],
    /// The part of the layer that it covers.
    rect: WorldRect,
    cells: MapRect,
    /// Of each chunk that reaches into it, or of the object layer.
    revisions: Vec<Revision>,
}

impl Batch {
    /// Says whether it was made like this and still covers `seen`. If not, it starts afresh around that.
    fn keep_for(&mut self, draw: &LayerDraw<'_>, anchor: Option<MapCell>, seen: WorldRect) -> bool {
        let layout = Some((draw.projection, anchor));
        let (size, held) = (seen.size(), self.rect.size());
        let covers = self.rect.contains(seen.min) && self.rect.contains(seen.max);
        let is_snug = held.x * held.y <= 2.0 * size.x * size.y;
        if covers && is_snug && self.layout == layout && self.tilesets.iter().copied().eq(draw.revisions()) {
            return true;
        }
        self.rect = WorldRect { min: seen.min - size * SLACK, max: seen.max + size * SLACK };
        (self.layout, self.cells) = (layout, draw.projection.area_in(self.rect));
        self.tilesets.clear();
        self.tilesets.extend(draw.revisions());
        false
    }

    fn follow_cells(&mut self, draw: &LayerDraw<'_>, layer: &TileLayer, window: &Window) {
        let is_kept = self.keep_for(draw, Some(window.anchor), draw.view.rect(draw.margin()));
        let (projection, rect, cells) = (draw.projection, self.rect, self.cells);
        let chunks =
            || layer.chunks_in(cells).filter(|chunk| projection.area_bounds(chunk.area()).overlaps(rect));
        let revisions = || chunks().map(Chunk::revision);
        if is_kept && revisions().eq(self.revisions.iter().copied()) {
            return;
        }
        self.revisions.clear();
        self.revisions.extend(revisions());
        self.stamps.clear();
        let is_orthogonal = matches!(projection.orientation(), Orientation::Orthogonal(_));
        let tiles = chunks().flat_map(|chunk| {
            let bottom = chunk.area().cells().zip(chunk.bottom());
            bottom.filter_map(|(cell, &tile)| Some((cell, tile?))).chain(chunk.stacked())
        });
        let near =
            tiles.filter(|&(cell, _)| cells.contains(cell) && projection.cell_bounds(cell).overlaps(rect));
        self.stamps.extend(near.enumerate().filter_map(|(index, (cell, tile))| {
            let (tileset, local) = (draw.tileset_of(tile)?, window.local(cell));
            let y =
                if is_orthogonal { projection.cell_bounds(local).min.y } else { projection.center(local).y };
            let placed = projection.place_tile(tileset, local, tile)?;
            Stamp::new(tileset, tile, settled(placed, [0.0; 2]), y, (projection.draw_key(cell), index))
        }));
        // Across chunks. The index keeps each stack in order, and an unstable sort needs no memory.
        self.stamps.sort_unstable_by_key(|stamp| stamp.order);
    }

    fn follow_objects(&mut self, draw: &LayerDraw<'_>, layer: &ObjectLayer) {
        let is_kept = self.keep_for(draw, None, draw.view.rect(draw.margin()));
        if is_kept && self.revisions == [layer.revision()] && self.object_offset == draw.object_offset {
            return;
        }
        self.object_offset = draw.object_offset;
        self.revisions.clear();
        self.revisions.push(layer.revision());
        self.stamps.clear();
        self.stamps.extend(layer.objects_in(self.rect).filter(|object| object.visible).filter_map(
            |object| {
                let Shape::Tile { tile, rect } = object.shape else { return None };
                let tileset = draw.tileset_of(tile)?;
                let placed = object.transform() * draw.projection.place_tile_in(tileset, rect, tile)?;
                Stamp::new(
                    tileset,
                    tile,
                    settled(placed, draw.object_offset),
                    object.position.y,
                    Default::default(),
                )
            },
        ));
    }
}

/// A batch for each layer that a frame draws tile by tile. Frames mostly draw the same layers in the
/// same order, so each takes the next batch, which is made again if it turns out to be another's.
#[derive(Debug, Default)]
pub(super) struct StampCache {
    batches: Vec<Batch>,
    used: usize,
}

impl StampCache {
    pub(super) fn begin(&mut self) {
        self.batches.truncate(std::mem::take(&mut self.used));
    }

    fn next(&mut self) -> usize {
        self.used += 1;
        self.batches.resize_with(self.batches.len().max(self.used), Batch::default);
        self.used - 1
    }
}

impl Painter<'_> {
    pub(super) fn stamped(
        &mut self,
        draw: &LayerDraw<'_>,
        layer: &TileLayer,
        window: &Window,
    ) -> Result<(), RenderError> {
        self.stamp_batch(draw, draw.in_world(window.shift), |batch| batch.follow_cells(draw, layer, window))
    }

    pub(super) fn objects(&mut self, draw: &LayerDraw<'_>, layer: &ObjectLayer) -> Result<(), RenderError> {
        self.stamp_batch(draw, draw.origin, |batch| batch.follow_objects(draw, layer))
    }

    fn stamp_batch(
        &mut self,
        draw: &LayerDraw<'_>,
        origin: [f64; 2],
        follow: impl FnOnce(&mut Batch),
    ) -> Result<(), RenderError> {
        let cache = &mut self.list.maps.stamps;
        let index = cache.next();
        follow(&mut cache.batches[index]);
        let stamps = std::mem::take(&mut cache.batches[index].stamps);
        let (sorts, mut painter) = (self.sorts_by_own_y(), self.moved(origin));
        let drawn = stamps.iter().try_for_each(|stamp| {
            let tiles = &draw.tilesets[usize::from(stamp.tile.tileset().0)];
            let (mut cell, mut placement) =
                (stamp.tile.cell(), Placement::from(stamp.placed).tint(draw.tint));
            if stamp.is_animated {
                (cell, placement) = animated(draw.tileset(tiles), cell, placement, draw);
            }
            if sorts {
                painter.sort_y((origin[1] + f64::from(stamp.y)) as f32).frame(tiles.id().0, cell.0, placement)
            } else {
                painter.frame(tiles.id().0, cell.0, placement)
            }
        });
        self.list.maps.stamps.batches[index].stamps = stamps;
        drawn
    }
}

/// The frame that shows now, stretched over the tile that it stands for.
fn animated(
    tileset: &Tileset,
    cell: CellIndex,
    placement: Placement,
    draw: &LayerDraw<'_>,
) -> (CellIndex, Placement) {
    let shown = tileset.frame_at(cell, draw.time).unwrap_or(cell);
    let [own, its] = [cell, shown].map(|cell| tileset.size_of(cell).unwrap_or(tileset.tile_size()));
    (shown, placement.scale_xy(own.width as f32 / its.width as f32, own.height as f32 / its.height as f32))
}
