//! Files that are in no tree. They take no id, and each call reads them afresh.

use std::path::Path;

use sprigg_render::{Backend, MapArt, Sprite, Tiles};
use sprigg_sheet::SheetOptions;
use sprigg_source::Directory;
use sprigg_tilemap::Map;

use crate::import::AssetKind;
use crate::{AssetError, Assets, Loader, Packing, Prepared};

impl Assets {
    /// Reads one file that is in no tree, and whatever it names, as a new sprite: an Aseprite file, an
    /// atlas, a pixel record or an image. It takes no id, and each call reads it afresh.
    ///
    /// Its images are sampled crisply. For another policy, other limits or the warnings, use
    /// [`Loader::prepare_file`].
    ///
    /// # Errors
    /// If the file has mistakes or lacks an image, or the backend is not that of earlier uploads or refuses it.
    pub fn import(
        &self,
        path: impl AsRef<Path>,
        options: &SheetOptions,
        backend: &mut dyn Backend,
    ) -> Result<Sprite, AssetError> {
        let ((folder, name), id) = (Directory::around(&path), path.as_ref().to_string_lossy());
        let loader = Loader::new(folder).packing(Packing::off()).hit_threshold(None);
        self.upload_aside(&loader.prepare_as(&id, &name, AssetKind::Sheet, options)?, backend)?.sprite(&id)
    }

    /// Likewise reads one map, with its tilesets, templates and images. Gives a map of your own and what draws it, as
    /// [`map`](Self::map) does.
    ///
    /// # Errors
    /// As for [`import`](Self::import).
    pub fn import_map(
        &self,
        path: impl AsRef<Path>,
        backend: &mut dyn Backend,
    ) -> Result<(Map, MapArt), AssetError> {
        let (folder, name) = Directory::around(path);
        self.upload_aside(&Loader::new(folder).prepare_tiled(&name)?, backend)?.map(&name)
    }

    /// Likewise reads one tileset, with its images.
    ///
    /// # Errors
    /// As for [`import`](Self::import).
    pub fn import_tiles(
        &self,
        path: impl AsRef<Path>,
        backend: &mut dyn Backend,
    ) -> Result<Tiles, AssetError> {
        let (folder, name) = Directory::around(path);
        self.upload_aside(&Loader::new(folder).prepare_tiled(&name)?, backend)?.tiles(&name)
    }

    /// Uploads to new assets that share only the catalog with these, so that a file's name never becomes an id.
    fn upload_aside(&self, prepared: &Prepared, backend: &mut dyn Backend) -> Result<Self, AssetError> {
        let _writer = self.writer.lock();
        if *self.cache.write().backend.get_or_insert(backend.id()) != backend.id() {
            return Err(AssetError::OtherBackend);
        }
        let aside = Self { catalog: self.catalog.clone(), ..Self::default() };
        aside.upload(prepared, backend).map(|_| aside)
    }
}
