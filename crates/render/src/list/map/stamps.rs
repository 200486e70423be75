//! Layers that are drawn tile by tile. What is in and around the view is placed and ordered once, and
//! drawn again until the view leaves that or something in it changes.

use sprigg_grid::{CellIndex, MapCell, MapRect, Transform, WorldPoint, WorldRect};
use sprigg_tilemap::{
    Chunk, Object, ObjectLayer, Orientation, Projection, Revision, Shape, Tile, TileLayer, Tileset,
};

use super::layer::{LayerDraw, Window, faded};
use super::ties::settled;
use crate::{MapArt, Painter, Placement, RenderError};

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
    opacity: f32,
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
        Some(Self {
            placed,
            y,
            tile,
            opacity: 1.0,
            is_animated: tileset.animation_for(tile.cell()).is_some(),
            order,
        })
    }
}

/// The stamps of one layer, and all that they were made from.
#[derive(Debug, Default)]
struct Batch {
    stamps: Vec<Stamp>,
    /// The text objects, each with how many stamps go before it.
    texts: Vec<(usize, Object)>,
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
        self.texts.clear();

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
        self.texts.clear();
        let stamp = |object: &Object| {
            let Shape::Tile { tile, rect } = object.shape else { return None };
            let tileset = draw.tileset_of(tile)?;
            let placed = settled(
                object.transform() * draw.projection.place_tile_in(tileset, rect, tile)?,
                draw.object_offset,
            );
            Some(Stamp {
                opacity: object.opacity,
                ..Stamp::new(tileset, tile, placed, object.position.y, Default::default())?
            })
        };
        for object in layer.objects_in(self.rect).filter(|object| object.visible) {
            self.stamps.extend(stamp(object));
            if let Shape::Text { .. } = object.shape {
                self.texts.push((self.stamps.len(), object.clone()));
            }
        }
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
        let origin = draw.in_world(window.shift);
        self.with_batch(origin, |painter, batch| {
            batch.follow_cells(draw, layer, window);
            painter.tiles_of(draw, origin, &batch.stamps)
        })
    }

    #[cfg_attr(
        not(feature = "text"),
        expect(unused_variables, unused_mut, reason = "only text needs the art")
    )]
    pub(super) fn objects(
        &mut self,
        draw: &LayerDraw<'_>,
        layer: &ObjectLayer,
        art: &MapArt,
    ) -> Result<(), RenderError> {
        self.with_batch(draw.origin, |painter, batch| {
            batch.follow_objects(draw, layer);
            let mut drawn = 0;
            #[cfg(feature = "text")]
            for (before, text) in &batch.texts {
                painter.tiles_of(draw, draw.origin, &batch.stamps[drawn..*before])?;
                painter
                    .as_one((draw.origin[1] + f64::from(text.position.y)) as f32)
                    .words(text, art, draw.tint)?;
                drawn = *before;
            }
            painter.tiles_of(draw, draw.origin, &batch.stamps[drawn..])
        })
    }

    /// Lends `draw` the next batch, and a painter that has moved to `origin`.
    fn with_batch<T>(&mut self, origin: [f64; 2], draw: impl FnOnce(&mut Painter<'_>, &mut Batch) -> T) -> T {
        let index = self.list.maps.stamps.next();
        let mut batch = std::mem::take(&mut self.list.maps.stamps.batches[index]);
        let drawn = draw(&mut self.moved(origin), &mut batch);
        self.list.maps.stamps.batches[index] = batch;
        drawn
    }

    fn tiles_of(
        &mut self,
        draw: &LayerDraw<'_>,
        origin: [f64; 2],
        stamps: &[Stamp],
    ) -> Result<(), RenderError> {
        let sorts = self.sorts_by_own_y();
        stamps.iter().try_for_each(|stamp| {
            let tiles = &draw.tilesets[usize::from(stamp.tile.tileset().0)];
            let tint = if stamp.opacity < 1.0 { faded(draw.tint, stamp.opacity) } else { draw.tint };
            let (mut cell, mut placement) = (stamp.tile.cell(), Placement::from(stamp.placed).tint(tint));
            if stamp.is_animated {
                (cell, placement) = animated(draw.tileset(tiles), cell, placement, draw);
            }
            if sorts {
                self.sort_y((origin[1] + f64::from(stamp.y)) as f32).frame(tiles.id().0, cell.0, placement)
            } else {
                self.frame(tiles.id().0, cell.0, placement)
            }
        })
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
