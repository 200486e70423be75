//! Pairing each map with what draws it.

use std::sync::Arc;

use sprigg_render::MapArt;
use sprigg_tilemap::Layer;

use super::Upload;
use crate::assets::{Drawable, Published};
use crate::{AssetError, PreparedMap};

impl<'a> Upload<'a> {
    pub(super) fn publish_map(&mut self, prepared: &'a PreparedMap) -> Result<(), AssetError> {
        let PreparedMap { id, map, tilesets, .. } = prepared;
        if self.assets.cache.read().drawables.contains_key(id) {
            return Ok(());
        }
        let mut tiles = Vec::new();
        for id in tilesets {
            if let Drawable::Tiles(part) = self.part(id)? {
                tiles.push(part);
            }
        }
        let mut art = MapArt::new(tiles);
        for layer in map.layers.iter().filter_map(Layer::image).filter(|layer| !layer.image.is_empty()) {
            if let Drawable::Sprite(part) = self.part(&layer.image)? {
                art = art.with_image(&layer.image, part);
            }
        }
        let published = Published { drawable: Drawable::Map(map.clone(), art), pages: Vec::new() };
        self.assets.cache.write().drawables.insert(id.clone(), published);
        self.report.published += 1;
        Ok(())
    }

    /// Where an earlier tree has the id, its asset may have other tiles, and lies on other pages. So a map is
    /// always drawn with this tree's.
    fn part(&mut self, id: &'a str) -> Result<Drawable, AssetError> {
        if let Some(part) = self.parts.get(id) {
            return Ok(part.clone());
        }
        let asset = self.prepared.asset(id)?;
        let cached = self.assets.cache.read().drawables.get(id).cloned();
        let is_ours = |published: &Published| {
            published.pages.iter().map(|(page, _)| page.as_ptr()).eq(asset.pages.iter().map(Arc::as_ptr))
        };
        let part = cached.filter(is_ours).map_or_else(|| self.build(asset), Ok)?.drawable;
        self.parts.insert(id, part.clone());
        Ok(part)
    }
}
