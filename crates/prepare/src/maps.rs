//! Maps, from a tree or a pack. Their pixels belong to the tilesets and sprites that they name.

use std::sync::Arc;

use sprigg_tilemap::Map;

use crate::kind::{Kind, failed_lookup};
use crate::{AssetError, Prepared};

/// A map of a [`Prepared`] tree. One from a pack has no document or files.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PreparedMap {
    /// `namespace:name`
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

impl Prepared {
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
