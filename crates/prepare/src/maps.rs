//! Maps and worlds, from a tree or a pack. Their pixels belong to the tilesets and sprites that they name.

use std::collections::BTreeSet;
use std::sync::Arc;

use sprigg_tilemap::{Layer, Map, World};

use crate::kind::{Kind, failed_lookup};
use crate::{AssetError, Prepared};

/// A map of a [`Prepared`] tree. One from a pack has no document or files.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PreparedMap {
    /// `namespace:name`, or for a map of a world, `namespace:world#name`.
    pub id: String,
    /// The map. Each of its image layers holds the id of a sprite, or nothing.
    pub map: Arc<Map>,
    /// The id of each of its tilesets, in order. It shares them with those [assets](Prepared::asset).
    pub tilesets: Vec<String>,
    /// The path of the imports file that defines it, from the tree's root.
    pub document: String,
    /// Every other file that it was read from, by its path from the tree's root: its own first, and then its
    /// tilesets, templates and images.
    pub files: Vec<String>,
    /// The paths that its properties name. Nothing need be there.
    pub named_files: Vec<String>,
}

/// A world of a [`Prepared`] tree. One from a pack has no document or files.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PreparedWorld {
    /// `namespace:name`, or for any world of a project but its first, `namespace:project#name`.
    pub id: String,
    /// The world. Each of its levels holds the id of a [map](Prepared::map).
    pub world: Arc<World>,
    /// The path of the imports file that defines it, from the tree's root.
    pub document: String,
    /// Every other file that it and its maps were read from, its own first.
    pub files: Vec<String>,
    /// The paths that its properties and its maps' name. Nothing need be there.
    pub named_files: Vec<String>,
}

impl PreparedMap {
    /// The ids of its tilesets, and of the sprites that its image layers show.
    pub fn parts(&self) -> impl Iterator<Item = &String> {
        let pictures = self.map.layers.iter().filter_map(Layer::image).map(|layer| &layer.image);
        self.tilesets.iter().chain(pictures.filter(|id| !id.is_empty()))
    }
}

impl Prepared {
    /// Every world, in order of id.
    pub fn worlds(&self) -> &[PreparedWorld] {
        &self.worlds
    }

    /// A world.
    ///
    /// # Errors
    /// If no world has this id.
    pub fn world(&self, id: &str) -> Result<&World, AssetError> {
        let found = self.worlds.binary_search_by_key(&id, |world| &world.id);
        Ok(&self.worlds[found.map_err(|_| failed_lookup(Kind::World.noun(), id, self.ids()))?].world)
    }

    /// Only these maps and what draws them, to upload apart from the rest. It shares their pixels with this.
    #[must_use]
    pub fn only_maps<'a>(&self, ids: impl IntoIterator<Item = &'a str>) -> Self {
        let places: BTreeSet<_> = ids
            .into_iter()
            .filter_map(|id| self.maps.binary_search_by_key(&id, |map| &map.id).ok())
            .collect();
        let mut part =
            Self::empty(self.name.clone(), self.source.clone(), self.limits.clone(), self.sampling);
        part.maps = places.into_iter().map(|at| self.maps[at].clone()).collect();
        let assets: BTreeSet<_> = part.maps.iter().flat_map(PreparedMap::parts).collect();
        part.assets = assets.into_iter().filter_map(|id| self.find(id).cloned()).collect();
        part.index();
        part
    }

    /// Every map, in order of id.
    pub fn maps(&self) -> &[PreparedMap] {
        &self.maps
    }

    /// A map. Clone it to edit it: the two share their tiles until then.
    ///
    /// # Errors
    /// If no map has this id.
    pub fn map(&self, id: &str) -> Result<&Map, AssetError> {
        let found = self.maps.binary_search_by_key(&id, |map| &map.id);
        Ok(&self.maps[found.map_err(|_| failed_lookup(Kind::Map.noun(), id, self.ids()))?].map)
    }

    /// Gives a map its tilesets as those are after packing.
    #[doc(hidden)]
    pub fn share_tilesets(&self, prepared: &mut PreparedMap) {
        for (tileset, id) in Arc::make_mut(&mut prepared.map).tilesets.iter_mut().zip(&prepared.tilesets) {
            if let Some(crate::Model::Tileset(packed)) = self.find(id).map(|asset| &asset.model) {
                tileset.clone_from(packed);
            }
        }
    }
}
