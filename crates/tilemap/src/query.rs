//! Objects and collision shapes by rectangle.

use sprigg_grid::{MapCell, Transform, WorldPoint, WorldRect};

use crate::{Layer, Map, Object, Tile, Tileset, area};

/// One of a tile's collision shapes, where it lies in a map. Found by [`Map::colliders_in`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Collider<'a> {
    /// The layer that holds the tile.
    pub layer: &'a Layer,
    /// What in that layer holds it.
    pub holder: Holder<'a>,
    /// The tile.
    pub tile: Tile,
    /// The shape, with its name, class and properties, as the tileset has it.
    pub object: &'a Object,
    /// From the space of that object's [`shape`](Object::shape) to the world, flips included.
    pub transform: Transform,
    /// The upright rectangle around the shape, in the world.
    pub bounds: WorldRect,
}

/// An object with its place on the map, which includes its layer's offset. Found by [`Map::placed`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Placed<'a> {
    /// Its layer.
    pub layer: &'a Layer,
    /// The object.
    pub object: &'a Object,
    /// Where its own origin lies.
    pub position: WorldPoint,
    /// The upright rectangle around it.
    pub bounds: WorldRect,
}

/// What holds a [`Collider`]'s tile.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Holder<'a> {
    /// A cell of a tile layer or a grid layer.
    Cell(MapCell),
    /// A tile object.
    Object(&'a Object),
}

/// Queries heed a layer's offset, but not its parallax, which belongs to a view. They search hidden
/// layers too. An edge that only touches the rectangle counts.
impl Map {
    /// The objects of this class, or that have no class and this name, each with its place. For one in a world, add its
    /// level's [`offset`](crate::Level::offset).
    pub fn placed<'a>(&'a self, class: &'a str) -> impl Iterator<Item = Placed<'a>> {
        let found = self
            .objects()
            .filter(move |(_, it)| class == if it.class.is_empty() { &it.name } else { &it.class });
        found.map(|(layer, object)| Placed {
            layer,
            object,
            position: layer.position_of(object),
            bounds: object.bounds() + layer.offset,
        })
    }

    /// The objects whose bounds touch `rect`, with their layers, in the order in which they are drawn.
    pub fn objects_in(&self, rect: WorldRect) -> impl Iterator<Item = (&Layer, &Object)> {
        let lists = self.layers.iter().filter_map(|layer| Some((layer, layer.objects()?)));
        lists.flat_map(move |(layer, objects)| {
            objects.objects_in(rect - layer.offset).map(move |object| (layer, object))
        })
    }

    /// The collision shapes whose bounds touch `rect`, of tiles in cells and of tile objects. The
    /// cost follows the rectangle, not the map.
    pub fn colliders_in(&self, rect: WorldRect) -> impl Iterator<Item = Collider<'_>> {
        self.layers.iter().flat_map(move |layer| self.layer_colliders_in(layer, rect))
    }

    /// The same as [`colliders_in`](Self::colliders_in), for one layer.
    pub fn layer_colliders_in<'a>(
        &'a self,
        layer: &'a Layer,
        rect: WorldRect,
    ) -> impl Iterator<Item = Collider<'a>> {
        let in_cells = layer.tiles().into_iter().flat_map(move |tiles| {
            let projection = self.projection;
            let near = self.widened(rect - layer.offset, |tileset, spill| {
                projection.overhang(tileset) + spill * projection.longest_side(tileset)
            });
            let held = near.into_iter().flat_map(move |near| tiles.tiles_in(projection.area_in(near)));
            let solid =
                held.filter(|&(_, tile)| self.data_of(tile).is_some_and(|data| !data.collision.is_empty()));
            solid.filter_map(|(cell, tile)| Some((Holder::Cell(cell), tile, self.place_tile(cell, tile)?)))
        });
        let in_pieces = layer.grid().into_iter().flat_map(move |grid| {
            let reach = grid.pieces.reach() as f32;
            let near = self.widened(rect - layer.offset, |tileset, spill| {
                reach + (spill + 1.0) * grid.projection().longest_side(tileset)
            });
            let lists =
                near.into_iter().flat_map(|near| grid.pieces.lists_in(grid.projection().area_in(near)));
            lists.flat_map(|(_, pieces)| pieces).filter_map(|piece| {
                let tileset = self.tileset_of(piece.tile)?;
                let placed =
                    grid.projection().place_tile_in(tileset, grid.rect_of(piece, tileset)?, piece.tile)?;
                Some((Holder::Cell(piece.cell), piece.tile, placed))
            })
        });
        let in_objects = layer.objects().into_iter().flat_map(move |objects| {
            // The extra side is for pictures that a hexagonal turn takes out of their rectangles.
            let near =
                self.widened(rect - layer.offset, |_, spill| (spill + 1.0) * objects.longest_tile_side());
            near.into_iter().flat_map(|near| objects.objects_in(near)).filter_map(|object| {
                self.place_object(object).map(|(tile, placed)| (Holder::Object(object), tile, placed))
            })
        });
        let moved = Transform::translation(WorldPoint::ZERO + layer.offset);
        let all = in_cells.chain(in_pieces).chain(in_objects).flat_map(move |(holder, tile, placed)| {
            self.data_of(tile).into_iter().flat_map(|data| &data.collision).map(move |object| {
                let transform = moved * placed * object.transform();
                Collider { layer, holder, tile, object, transform, bounds: object.shape.bounds(&transform) }
            })
        });
        all.filter(move |collider| area::touches(collider.bounds, rect))
    }

    /// Grows `rect` by the greatest `margin` of the tilesets that have shapes, if any has.
    fn widened(&self, rect: WorldRect, margin: impl Fn(&Tileset, f32) -> f32) -> Option<WorldRect> {
        // A turned tile spills along both of its axes at once.
        let margins =
            self.tilesets.iter().filter_map(|tileset| Some(margin(tileset, 2.0 * tileset.reach.spill?)));
        // The extra pixel takes in what only touches.
        margins.reduce(f32::max).map(|margin| area::grown(rect, margin + 1.0, margin + 1.0))
    }
}
