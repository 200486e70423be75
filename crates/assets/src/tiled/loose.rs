//! One map or tileset that is in no tree.

use std::path::Path;
use std::sync::Arc;

use sprigg_diagnostic::{Diagnostic, Report};
use sprigg_import::TiledKind;
use sprigg_render::{Backend, MapArt, Tiles};
use sprigg_source::Directory;
use sprigg_tilemap::Map;

use super::{Parts, Reader};
use crate::decode::{Contents, Decoder};
use crate::{AssetError, Assets, Loader, Prepared, Stage};

impl Loader {
    /// Reads one Tiled map or tileset and the files that it names, wherever the source lets them lie. No
    /// tree is needed, and none is scanned. Its id is `path`, as given.
    ///
    /// # Errors
    /// With every problem found, if any is an error. Warnings alone are in [`Prepared::warnings`].
    pub fn prepare_tiled(&self, path: &str) -> Result<Prepared, Report> {
        self.for_one_load().as_ref().unwrap_or(self).prepare_tiled_as(path, path)
    }

    pub(crate) fn prepare_tiled_as(&self, id: &str, path: &str) -> Result<Prepared, Report> {
        let store = self.store();
        let decoder = Decoder::new(self, self.pool(Stage::Reading, 1), &store);
        let (reader, mut parts) = (Reader::new(&decoder), Parts::default());
        let warnings = if TiledKind::detect(&self.file(path).read()?) == Some(TiledKind::Tileset) {
            parts.add_tileset(id, "", &*reader.tileset(path)?)
        } else {
            parts.add_map(id, "", reader.map(path)?)?
        };
        decoder.pool.finished(path);
        decoder
            .pool
            .within_limit()
            .map_err(|exceeded| Diagnostic::from(exceeded).in_file(self.source.display(path)))?;
        let (drafts, maps) = (parts.drafts, parts.maps);
        self.finish(
            Arc::default(),
            Contents { images: decoder.into_pages(), drafts, maps, fonts: Vec::new() },
            warnings,
        )
    }
}

impl Assets {
    /// Reads one Tiled map that is in no tree, with its tilesets, templates and images. Gives a map of your own
    /// and what draws it, as [`map`](Self::map) does. It takes no id, and each call reads it afresh.
    ///
    /// For other options or the warnings, use [`Loader::prepare_tiled`].
    ///
    /// # Errors
    /// If the files have mistakes, or the backend is not that of earlier uploads or refuses something.
    pub fn import_map(
        &self,
        path: impl AsRef<Path>,
        backend: &mut dyn Backend,
    ) -> Result<(Map, MapArt), AssetError> {
        self.import_tiled(path.as_ref(), backend, Self::map)
    }

    /// Likewise reads one Tiled tileset, with its images.
    ///
    /// # Errors
    /// As for [`import_map`](Self::import_map).
    pub fn import_tiles(
        &self,
        path: impl AsRef<Path>,
        backend: &mut dyn Backend,
    ) -> Result<Tiles, AssetError> {
        self.import_tiled(path.as_ref(), backend, Self::tiles)
    }

    fn import_tiled<T>(
        &self,
        path: &Path,
        backend: &mut dyn Backend,
        find: fn(&Self, &str) -> Result<T, AssetError>,
    ) -> Result<T, AssetError> {
        let (folder, name) = path.parent().zip(path.file_name()).unwrap_or((path, "".as_ref()));
        let name = name.to_string_lossy();
        let prepared = Loader::new(Directory::new(folder).unconfined()).prepare_tiled(&name)?;
        find(&self.upload_aside(&prepared, backend)?, &name)
    }
}
