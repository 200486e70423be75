use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use sprigg_diagnostic::Report;
use sprigg_import::SheetFormat;
use sprigg_manifest::{Batch, Id};
use sprigg_pixels::Image;
use sprigg_sheet::Sheet;
use sprigg_tilemap::Tileset;

use crate::{AssetError, Loader};

/// A checked tree, wholly in memory. Made by [`Loader::prepare`](crate::Loader::prepare).
///
/// Upload it to draw, or read its sheets and tilesets where nothing is drawn, as on a server.
/// Clones share the pixels.
#[derive(Clone)]
pub struct Prepared {
    pub(crate) loader: Loader,
    pub(crate) batch: Arc<Batch>,
    pub(crate) images: BTreeMap<String, Arc<Image>>,
    pub(crate) assets: Vec<PreparedAsset>,
    pub(crate) warnings: Report,
}

/// A sprite or tileset of a [`Prepared`] tree.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PreparedAsset {
    /// `namespace:name`
    pub id: Id,
    /// What it is.
    pub model: Model,
    /// The path of the document or imports file that defines it, from the tree's root.
    pub document: String,
    /// Every other file that it was read from, by its path from the tree's root. The first is the one
    /// that its entry names.
    pub files: Vec<String>,
    /// What an imported sprite's file turned out to be. A manifest's entry has none.
    pub format: Option<SheetFormat>,
    /// The material that it names, if any.
    pub material: Option<Id>,
    pub(crate) pages: Vec<Page>,
}

#[derive(Clone, Debug)]
pub(crate) enum Page {
    /// One of the tree's images, which others may share.
    File(String),
    /// Put together from layers or from several files.
    Own(Arc<Image>),
}

impl Page {
    pub(crate) fn path(&self) -> Option<&str> {
        if let Self::File(path) = self { Some(path) } else { None }
    }
}

/// The plain value behind an asset, whatever file it came from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Model {
    /// A sprite's frames and clips.
    Sheet(Arc<Sheet>),
    /// A tileset.
    Tileset(Arc<Tileset>),
}

impl Prepared {
    /// What is legal but suspect.
    pub const fn warnings(&self) -> &Report {
        &self.warnings
    }

    /// The documents as they were written, with the programs and materials that they define.
    pub fn definitions(&self) -> &Batch {
        &self.batch
    }

    /// Every sprite and tileset, document by document, and then the imported sprites.
    pub fn assets(&self) -> &[PreparedAsset] {
        &self.assets
    }

    /// The asset with this id.
    ///
    /// # Errors
    /// If there is none.
    pub fn asset(&self, id: &str) -> Result<&PreparedAsset, AssetError> {
        self.find("asset", id)
    }

    /// A sprite's sheet.
    ///
    /// # Errors
    /// If no sprite has this id.
    pub fn sheet(&self, id: &str) -> Result<&Sheet, AssetError> {
        match &self.find("sprite", id)?.model {
            Model::Sheet(sheet) => Ok(sheet),
            Model::Tileset(_) => Err(AssetError::wrong_kind(id, "sprite", "tileset")),
        }
    }

    /// A tileset.
    ///
    /// # Errors
    /// If no tileset has this id.
    pub fn tileset(&self, id: &str) -> Result<&Tileset, AssetError> {
        match &self.find("tileset", id)?.model {
            Model::Tileset(tileset) => Ok(tileset),
            Model::Sheet(_) => Err(AssetError::wrong_kind(id, "tileset", "sprite")),
        }
    }

    /// The image of each of an asset's pages, in order. The asset must be one of this tree's.
    pub fn pages<'a>(&'a self, asset: &'a PreparedAsset) -> impl Iterator<Item = &'a Image> {
        asset.pages.iter().filter_map(|page| match page {
            Page::File(path) => self.images.get(path).map(Arc::as_ref),
            Page::Own(image) => Some(image),
        })
    }

    /// Every decoded image file, by its path from the tree's root.
    pub fn images(&self) -> impl ExactSizeIterator<Item = (&str, &Image)> {
        self.images.iter().map(|(path, image)| (path.as_str(), &**image))
    }

    fn find(&self, kind: &'static str, id: &str) -> Result<&PreparedAsset, AssetError> {
        let found = self.assets.iter().find(|asset| asset.id.as_str() == id);
        found
            .ok_or_else(|| AssetError::not_found(kind, id, self.assets.iter().map(|asset| asset.id.as_str())))
    }
}

impl fmt::Debug for Prepared {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prepared")
            .field("root", &self.loader.source().display(""))
            .field("assets", &self.assets.len())
            .field("images", &self.images.len())
            .finish_non_exhaustive()
    }
}
