//! Swapping in sprites, tilesets, maps and fonts.

use std::collections::BTreeSet;
use std::mem::take;
use std::sync::Arc;

use sprigg_render::MapArt;
use sprigg_tilemap::Layer;

use super::Application;
use crate::assets::{Drawable, Published};
use crate::claims::Key;
use crate::{AssetError, Model, PreparedAsset, PreparedFont, PreparedMap, PreparedSettings, PreparedWorld};

impl Application<'_> {
    pub(super) fn remove_drawables(&mut self, ids: &BTreeSet<String>) {
        for id in ids {
            self.live.refused.remove(id);
            self.live.waiting_maps.remove(id);
            if let Some(last @ (Drawable::Sprite(_) | Drawable::Tiles(_))) = self.published(id) {
                self.live.retired.insert(id.clone(), last);
            }
            self.removed.extend(self.live.prepared.kind_of(id).map(|_| id.clone()));
            self.disclaim(Key::Drawable(id.clone()));
        }
        if !ids.is_empty() {
            self.live.prepared.remove(|id| ids.contains(id));
        }
    }

    /// The assets to publish again after the materials have been: those that name a new one, and the refused.
    pub(super) fn users_of_new_materials(&mut self) -> Vec<PreparedAsset> {
        let is_user =
            |asset: &&PreparedAsset| asset.material.as_ref().is_some_and(|it| self.changed.contains(it));
        let mut users: Vec<_> = self.live.prepared.assets.iter().filter(is_user).cloned().collect();
        let cache = self.assets.cache.read();
        let pages = users.iter().filter_map(|asset| cache.drawables.get(&asset.id)).flat_map(|it| &it.pages);
        self.textures.extend(
            pages.filter_map(|(page, texture)| Some((page.as_ptr(), (page.upgrade()?, texture.clone())))),
        );
        users.extend(take(&mut self.live.refused).into_values().map(|(asset, _)| asset));
        users
    }

    pub(super) fn publish_asset(&mut self, asset: PreparedAsset) {
        match self.replace(&asset) {
            Ok(published) => {
                self.insert(&asset.id, published);
                self.live.prepared.put_asset(asset);
            }
            Err(error) => {
                let problem = self.refusal(&asset.id, asset.files.first().map_or("", String::as_str), &error);
                self.live.refused.insert(asset.id.clone(), (asset, problem));
            }
        }
    }

    fn replace(&mut self, asset: &PreparedAsset) -> Result<Published, AssetError> {
        let (id, catalog) = (asset.id.as_str(), &self.assets.catalog);
        let material = asset.material.as_ref().map(|id| self.assets.material(id)).transpose()?;
        let pages = asset.pages.iter().map(|page| self.texture(page, id)).collect::<Result<Vec<_>, _>>()?;
        let made_from = asset.pages.iter().map(Arc::downgrade).zip(pages.iter().cloned()).collect();
        let drawable = match (&asset.model, self.published(id).or_else(|| self.live.retired.get(id).cloned()))
        {
            (Model::Sheet(sheet), Some(Drawable::Sprite(old))) => {
                catalog.replace_sprite(&old, sheet.clone(), pages, material).map(Drawable::Sprite)
            }
            (Model::Sheet(sheet), _) => {
                catalog.add_sprite(sheet.clone(), pages, material).map(Drawable::Sprite)
            }
            (Model::Tileset(tileset), Some(Drawable::Tiles(old))) => {
                catalog.replace_tiles(&old, tileset.clone(), pages, material).map(Drawable::Tiles)
            }
            (Model::Tileset(tileset), _) => {
                catalog.add_tiles(tileset.clone(), pages, material).map(Drawable::Tiles)
            }
            _ => return Err(AssetError::wrong_kind(id, "sprite or tileset", "newer kind of asset")),
        };
        Ok(Published { drawable: drawable.map_err(AssetError::upload(id))?, pages: made_from })
    }

    pub(super) fn publish_maps(&mut self, maps: Vec<PreparedMap>) {
        let mut all = take(&mut self.live.waiting_maps);
        all.extend(maps.into_iter().map(|map| (map.id.clone(), map)));
        for (id, mut map) in all {
            let Some(art) = self.art(&map) else {
                self.live.waiting_maps.insert(id, map);
                continue;
            };
            self.live.prepared.share_tilesets(&mut map);
            self.insert(&id, Published { drawable: Drawable::Map(map.map.clone(), art), pages: Vec::new() });
            put(&mut self.live.prepared.maps, map, |map| &map.id);
        }
    }

    /// `None` if the backend has refused a part.
    fn art(&self, map: &PreparedMap) -> Option<MapArt> {
        let part = |id: &String| self.published(id).filter(|_| !self.live.refused.contains_key(id));
        let tiles =
            map.tilesets.iter().map(|id| if let Drawable::Tiles(it) = part(id)? { Some(it) } else { None });
        let art = MapArt::new(tiles.collect::<Option<Vec<_>>>()?);
        let pictures = map.map.layers.iter().filter_map(Layer::image).map(|layer| &layer.image);
        pictures.filter(|id| !id.is_empty()).try_fold(art, |art, id| {
            if let Drawable::Sprite(sprite) = part(id)? { Some(art.with_image(id, sprite)) } else { None }
        })
    }

    pub(super) fn publish_world(&mut self, world: PreparedWorld) {
        self.insert(
            &world.id,
            Published { drawable: Drawable::World(world.world.clone()), pages: Vec::new() },
        );
        put(&mut self.live.prepared.worlds, world, |world| &world.id);
    }

    pub(super) fn publish_font(&mut self, font: PreparedFont) {
        self.insert(&font.id, Published { drawable: Drawable::Font(font.font.clone()), pages: Vec::new() });
        put(&mut self.live.prepared.fonts, font, |font| &font.id);
    }

    pub(super) fn publish_settings(&mut self, it: PreparedSettings) {
        self.insert(
            &it.id,
            Published { drawable: Drawable::Settings(it.settings.clone()), pages: Vec::new() },
        );
        put(&mut self.live.prepared.settings, it, |it| &it.id);
    }

    fn published(&self, id: &str) -> Option<Drawable> {
        self.assets.cache.read().drawables.get(id).map(|published| published.drawable.clone())
    }

    fn insert(&mut self, id: &str, published: Published) {
        if self.live.prepared.kind_of(id).is_some_and(|kind| kind != published.drawable.kind()) {
            self.live.prepared.remove(|other| other == id);
        }
        self.live.retired.remove(id);
        self.live.refused.remove(id);
        self.live.waiting_maps.remove(id);
        // Dropped after the lock is released, so that no lookup waits for that.
        let _old = self.assets.cache.write().drawables.insert(id.into(), published);
        self.claim(Key::Drawable(id.into()));
        self.changed.insert(id.into());
    }
}

/// Into a list that is in order of id.
fn put<T>(all: &mut Vec<T>, item: T, id: fn(&T) -> &String) {
    match all.binary_search_by_key(&id(&item), id) {
        Ok(place) => all[place] = item,
        Err(place) => all.insert(place, item),
    }
}
