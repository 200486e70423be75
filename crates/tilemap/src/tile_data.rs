use std::collections::BTreeMap;

use sprigg_sheet::Property;

use crate::{Object, Tileset};

/// Custom values by name. They mean nothing to sprigg.
pub type Properties = BTreeMap<String, Property>;

/// What a tileset says about one tile, beyond its picture.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TileData {
    /// What kind of tile it is to the game.
    pub class: String,
    /// Custom values.
    pub properties: Properties,
    /// Its collision shapes, in its own pixels: the origin is its top-left corner and y is up, so the
    /// picture lies at negative y.
    pub collision: Vec<Object>,
}

/// What a query must know of all a tileset's tiles, worked out once.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Reach {
    pub(crate) shortest_side: f32,
    /// How far a collision shape leaves its picture, as a fraction of that side. `None` if there are no shapes.
    pub(crate) spill: Option<f32>,
}

impl Reach {
    pub(crate) fn of(tileset: &Tileset) -> Self {
        let own = tileset.packing.iter().flat_map(|packing| &packing.places).map(|(.., rect)| rect.size());
        let shortest = own.chain([tileset.tile_size()]).map(|size| size.width.min(size.height)).min();
        let spills = tileset.tiles.iter().flat_map(|(&cell, data)| {
            let size = tileset.size_of(cell).unwrap_or(tileset.tile_size());
            let (width, height) = (size.width as f32, size.height as f32);
            data.collision.iter().map(Object::bounds).flat_map(move |rect| {
                [
                    -rect.min.x / width,
                    rect.max.x / width - 1.0,
                    rect.max.y / height,
                    -rect.min.y / height - 1.0,
                ]
            })
        });
        Self {
            shortest_side: shortest.unwrap_or(1) as f32,
            spill: spills.reduce(f32::max).map(|most| most.max(0.0)),
        }
    }
}
