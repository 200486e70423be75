//! A map as the user has set it up, and what lies at a point of it.

use std::collections::BTreeMap;

use sprigg::grid::{MapCell, Transform, WorldPoint, WorldRect, WorldVector};
use sprigg::render::MapArt;
use sprigg::text::Font;
use sprigg::tilemap::{Layer, Map, Object, Tile};

use crate::panels::parts::{Outline, union};

/// Names a layer through reloads: its path, and how many earlier layers have the same one.
pub(super) type LayerKey = (String, usize);

pub(super) struct Scene {
    pub(super) revision: u64,
    pub(super) map: Map,
    pub(super) art: MapArt,
    pub(super) keys: Vec<LayerKey>,
    pub(super) bounds: WorldRect,
    /// The middle of the view, while parallax is heeded.
    pub(super) eye: Option<WorldPoint>,
}

/// Something that the pointer is on.
pub(super) enum Find<'a> {
    Tile(MapCell, Tile),
    /// What a grid layer calls the value of this cell.
    Value(MapCell, String),
    Object(&'a Object),
}

impl Scene {
    pub(super) fn new(
        revision: u64,
        (mut map, art): (Map, MapArt),
        choices: &BTreeMap<LayerKey, bool>,
    ) -> Self {
        let mut keys = Vec::<LayerKey>::new();
        for layer in &mut map.layers {
            let path = layer.path();
            let twins = keys.iter().filter(|(other, _)| *other == path).count();
            let key = (path, twins);
            layer.visible = choices.get(&key).copied().unwrap_or(layer.visible);
            keys.push(key);
        }
        Self { revision, bounds: bounds_of(&map), map, art: art.with_font(Font::fallback()), keys, eye: None }
    }

    /// From the back to the front, each with the step from its own space to the world.
    pub(super) fn layers(&self) -> impl DoubleEndedIterator<Item = (&Layer, WorldVector)> {
        self.map.layers.iter().filter(|layer| layer.visible).map(|layer| (layer, self.offset(layer)))
    }

    pub(super) fn offset(&self, layer: &Layer) -> WorldVector {
        self.eye.map_or(layer.offset, |eye| self.map.layer_offset(layer, eye))
    }

    /// From the front to the back. `reach` is how near to a line or a point is near enough.
    pub(super) fn finds(&self, point: WorldPoint, reach: f32) -> Vec<(&Layer, Find<'_>)> {
        let mut finds = Vec::new();
        for (layer, offset) in self.layers() {
            let at = point - offset;
            let cell = self.map.projection.cell_at(at);
            let tiles = layer.tiles().into_iter().flat_map(|tiles| tiles.stack(cell));
            finds.extend(tiles.map(|tile| (layer, Find::Tile(cell, tile))));
            if let Some(grid) = layer.grid() {
                let cell = grid.projection().cell_at(at);
                finds.extend(grid.pieces.of(cell).map(|piece| (layer, Find::Tile(cell, piece.tile))));
                let named = |value| grid.legend.iter().find(|it| it.value == value).map_or("", |it| &it.name);
                let value = grid.get(cell).filter(|value| value.0 != 0);
                finds.extend(
                    value.map(|it| {
                        (layer, Find::Value(cell, format!("value {it} {}", named(it)).trim().into()))
                    }),
                );
            }
            let near = WorldRect::new(at.x - reach, at.y - reach, 2.0 * reach, 2.0 * reach);
            let objects = layer.objects().into_iter().flat_map(|objects| objects.objects_in(near));
            let touched = objects.filter(|object| outline(object, offset).touches(point, reach));
            finds.extend(touched.map(|object| (layer, Find::Object(object))));
        }
        finds.reverse();
        finds
    }
}

pub(super) fn outline(object: &Object, offset: WorldVector) -> Outline {
    Outline::new(&object.shape, Transform::translation(WorldPoint::ZERO + offset) * object.transform())
}

/// An infinite map's own bounds are whole chunks, which are mostly empty.
fn bounds_of(map: &Map) -> WorldRect {
    let filled = map.layers.iter().filter_map(|layer| layer.tiles()?.bounds());
    let cells = filled.map(|cells| map.projection.area_bounds(cells));
    let content = cells.chain(map.objects().map(|(_, object)| object.bounds()));
    map.area.is_none().then(|| content.reduce(union)).flatten().unwrap_or_else(|| map.bounds())
}
