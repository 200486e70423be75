use std::collections::BTreeMap;
use std::path::Path;

use parking_lot::RwLock;
use sprigg_render::{Backend, Catalog, Sprite, Texture, Tiles};
use sprigg_source::Directory;

use crate::{AssetError, Loader};

/// What has been uploaded to one backend, by id. Any thread may look things up.
///
/// A lookup gives a handle, which keeps its asset alive whatever later happens here.
#[derive(Debug, Default)]
pub struct Assets {
    pub(crate) catalog: Catalog,
    pub(crate) cache: RwLock<Cache>,
}

#[derive(Debug, Default)]
pub(crate) struct Cache {
    pub(crate) textures: BTreeMap<String, Texture>,
    pub(crate) drawables: BTreeMap<String, Drawable>,
}

#[derive(Clone, Debug)]
pub(crate) enum Drawable {
    Sprite(Sprite),
    Tiles(Tiles),
}

impl Assets {
    /// Holds nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Prepares and uploads the whole tree in a folder. To see warnings, use a [`Loader`].
    ///
    /// # Errors
    /// If the files have mistakes, or the backend refuses something.
    pub fn load(root: impl AsRef<Path>, backend: &mut dyn Backend) -> Result<Self, AssetError> {
        let assets = Self::new();
        assets.upload(&Loader::new(Directory::new(root)).prepare()?, backend)?;
        Ok(assets)
    }

    /// What draw lists need in order to draw these assets.
    pub const fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    /// The sprite `namespace:name`.
    ///
    /// # Errors
    /// If no sprite has this id.
    pub fn sprite(&self, id: &str) -> Result<Sprite, AssetError> {
        match self.drawable("sprite", id)? {
            Drawable::Sprite(sprite) => Ok(sprite),
            Drawable::Tiles(_) => {
                Err(AssetError::WrongKind { name: id.into(), wanted: "sprite", found: "tileset" })
            }
        }
    }

    /// The tileset `namespace:name`.
    ///
    /// # Errors
    /// If no tileset has this id.
    pub fn tiles(&self, id: &str) -> Result<Tiles, AssetError> {
        match self.drawable("tileset", id)? {
            Drawable::Tiles(tiles) => Ok(tiles),
            Drawable::Sprite(_) => {
                Err(AssetError::WrongKind { name: id.into(), wanted: "tileset", found: "sprite" })
            }
        }
    }

    fn drawable(&self, kind: &'static str, id: &str) -> Result<Drawable, AssetError> {
        let drawables = &self.cache.read().drawables;
        drawables
            .get(id)
            .cloned()
            .ok_or_else(|| AssetError::not_found(kind, id, drawables.keys().map(String::as_str)))
    }
}
