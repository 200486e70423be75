use std::collections::btree_map::Entry;

use sprigg_render::Backend;

use crate::assets::Drawable;
use crate::{AssetError, Assets, Model, Prepared};

impl Assets {
    /// Gives a prepared tree to the backend, on the backend's thread. What is already here stays.
    ///
    /// # Errors
    /// If the backend refuses something.
    pub fn upload(&self, prepared: &Prepared, backend: &mut dyn Backend) -> Result<(), AssetError> {
        let cache = &mut *self.cache.write();
        for (path, image) in prepared.images() {
            let name = prepared.source.display(path);
            if let Entry::Vacant(slot) = cache.textures.entry(name) {
                let texture = backend
                    .create_texture(image, prepared.sampling)
                    .map_err(AssetError::upload(slot.key()))?;
                slot.insert(texture);
            }
        }
        for asset in &prepared.assets {
            let id = asset.id.as_str();
            if !cache.drawables.contains_key(id) {
                let texture = cache.textures[&prepared.source.display(&asset.texture)].clone();
                let drawable = match &asset.model {
                    Model::Sheet(sheet) => {
                        self.catalog.add_sprite(sheet.clone(), [texture], None).map(Drawable::Sprite)
                    }
                    Model::Tileset(tileset) => {
                        self.catalog.add_tiles(tileset.clone(), texture, None).map(Drawable::Tiles)
                    }
                };
                cache.drawables.insert(id.into(), drawable.map_err(AssetError::upload(id))?);
            }
        }
        Ok(())
    }
}
