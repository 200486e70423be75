//! What is in and around the view is placed and ordered once, and drawn again until the view leaves that or
//! something in it changes.

use sprigg_grid::{MapCell, MapRect, Transform, WorldPoint, WorldRect, WorldVector};
use sprigg_tilemap::{
    Chunk, GridLayer, Object, ObjectLayer, Orientation, Piece, Projection, Revision, Shape, Tile, TileLayer,
    Tileset,
};

use super::layer::{LayerDraw, Window};
use super::ties::settled;
use crate::catalog::MAX_FRAMES;

/// A batch reaches this share of the view's size beyond each of its sides.
const SLACK: f32 = 0.125;

/// One tile, ready to draw.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stamp {
    /// Of its pivot, or if it is a part, of its top left.
    pub(super) placed: Transform,
    /// Where it sorts among sprites.
    pub(super) y: f32,
    pub(super) tile: Tile,
    pub(super) opacity: f32,
    pub(super) is_animated: bool,
    /// Among its batch's parts, unless it is whole.
    pub(super) part: Option<u32>,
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
            part: None,
            order,
        })
    }
}

/// The stamps of one layer, and all that they were made from.
#[derive(Debug, Default)]
pub(super) struct Batch {
    pub(super) stamps: Vec<Stamp>,
    /// A rectangle of a tile, and what it fills.
    pub(super) parts: Vec<[WorldRect; 2]>,
    /// The text objects, each with how many stamps go before it.
    pub(super) texts: Vec<(usize, Object)>,
    /// With the anchor, for cells.
    layout: Option<(Projection, Option<MapCell>)>,
    tilesets: Vec<u64>,
    object_offset: [f64; 2],
    edges: Option<WorldRect>,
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

    fn restart(&mut self, revisions: impl IntoIterator<Item = Revision>) {
        self.revisions.clear();
        self.revisions.extend(revisions);
        self.stamps.clear();
        self.parts.clear();
        self.texts.clear();
    }

    /// Adds part of the tile that `whole` has, whose top left is `placed`.
    fn push_part(&mut self, whole: Stamp, placed: Transform, part: [WorldRect; 2]) {
        self.stamps.push(Stamp { placed, part: Some(self.parts.len() as u32), ..whole });
        self.parts.push(part);
    }

    pub(super) fn follow_pieces(&mut self, draw: &LayerDraw<'_>, layer: &GridLayer) {
        let is_kept = self.keep_for(draw, None, draw.view.rect(1.0));
        let (rect, reach) = (self.rect, draw.margin() + layer.pieces.reach() as f32);
        let reach = WorldVector::new(reach, reach);
        let cells = draw.projection.area_in(WorldRect { min: rect.min - reach, max: rect.max + reach });
        let revisions = || layer.pieces.lists_in(cells).map(|(revision, _)| revision);
        if is_kept && self.edges == draw.edges && revisions().eq(self.revisions.iter().copied()) {
            return;
        }
        self.edges = draw.edges;
        self.restart(revisions());
        for (index, piece) in layer.pieces.lists_in(cells).flat_map(|(_, pieces)| pieces).enumerate() {
            self.push_piece(draw, layer, piece, index);
        }
        self.stamps.sort_unstable_by_key(|stamp| stamp.order);
    }

    fn push_piece(
        &mut self,
        draw: &LayerDraw<'_>,
        layer: &GridLayer,
        piece: &Piece,
        index: usize,
    ) -> Option<()> {
        let (tileset, (rank, row, column)) = (draw.tileset_of(piece.tile)?, piece.draw_key());
        let rect = layer.rect_of(piece, tileset).filter(|rect| rect.overlaps(self.rect))?;
        let placed = draw.projection.place_tile_in(tileset, rect, piece.tile)?;
        let order =
            ((rank.into(), (i64::from(row) << 32) + i64::from(column.cast_unsigned() ^ 1 << 31)), index);
        let y = draw.projection.cell_bounds(piece.cell).min.y;
        let whole = Stamp { opacity: piece.opacity, ..Stamp::new(tileset, piece.tile, placed, y, order)? };
        match draw.edges.map_or(Some(rect), |edges| rect.intersection(edges))? {
            shown if shown == rect => self.stamps.push(whole),
            shown => self.push_part(whole, placed, [placed.inverse()?.bounds(shown); 2]),
        }
        Some(())
    }

    fn push_picture(&mut self, draw: &LayerDraw<'_>, object: &Object) -> Option<()> {
        let (picture, placed) = (object.picture?, settled(object.transform(), draw.object_offset));
        let tileset = draw.tileset_of(picture.tile)?;
        let whole = Stamp::new(tileset, picture.tile, placed, object.position.y, Default::default())?;
        let (frame, seen) = (object.shape.bounds(&Transform::IDENTITY), placed.inverse()?.bounds(self.rect));
        let room = (MAX_FRAMES as usize).saturating_sub(self.parts.len());
        for part in picture.parts(tileset.size_of(picture.tile.cell())?, frame, seen).take(room) {
            self.push_part(Stamp { opacity: object.opacity, ..whole }, placed, part);
        }
        Some(())
    }

    pub(super) fn follow_cells(&mut self, draw: &LayerDraw<'_>, layer: &TileLayer, window: &Window) {
        let is_kept = self.keep_for(draw, Some(window.anchor), draw.view.rect(draw.margin()));
        let (projection, rect, cells) = (draw.projection, self.rect, self.cells);
        let chunks =
            || layer.chunks_in(cells).filter(|chunk| projection.area_bounds(chunk.area()).overlaps(rect));
        let revisions = || chunks().map(Chunk::revision);
        if is_kept && revisions().eq(self.revisions.iter().copied()) {
            return;
        }
        self.restart(revisions());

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

    pub(super) fn follow_objects(&mut self, draw: &LayerDraw<'_>, layer: &ObjectLayer) {
        // A picture may overhang its object's box by its whole size.
        let cell = draw.projection.cell_size();
        let is_kept =
            self.keep_for(draw, None, draw.view.rect(draw.margin() + cell.width.max(cell.height) as f32));
        if is_kept && self.revisions == [layer.revision()] && self.object_offset == draw.object_offset {
            return;
        }
        self.object_offset = draw.object_offset;
        self.restart([layer.revision()]);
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
            self.push_picture(draw, object);
            if let Shape::Text { .. } = object.shape {
                self.texts.push((self.stamps.len(), object.clone()));
            }
        }
    }
}
