//! The documents of one load, and the checks that span them.

mod checks;
mod finder;
mod folder;
mod imports;
mod load;
mod partial;
mod programs;
mod shaders;
mod suspects;
mod wgsl;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use sprigg_diagnostic::Report;
use sprigg_material::{MaterialRecipe, ProgramRecipe};
use sprigg_source::{Limits, Source};

use crate::json::Site;
use crate::read::Outline;
use crate::{Asset, Document, GraphicsPath, Id, Imports, Index};

pub use imports::BatchImport;
pub use programs::{BatchMaterial, BatchProgram};

/// The indexes of a tree, the definitions that they list and its imports files, read and checked together.
///
/// Its paths are those of its [`Source`]. A batch whose report has errors still holds all that was readable,
/// which suits tools; a game should refuse it. Clones share the documents.
#[derive(Clone, Debug, Default)]
pub struct Batch {
    files: Arc<[String]>,
    indexes: Arc<Vec<(String, Index)>>,
    listed: Vec<Arc<Listed>>,
    shaders: shaders::Definitions,
    limits: Limits,
    /// Whether every index was read and all that they list was found.
    is_listing_complete: bool,
}

/// A definition that an index lists and the source has, or an imports file.
#[derive(Clone, Debug, Default)]
struct Listed {
    path: String,
    document: Option<Document>,
    imports: Option<Imports>,
    /// The source's path for each imported file that exists.
    imported: BTreeMap<GraphicsPath, String>,
    outline: Outline,
    /// The source's path for each of the outline's textures, if it is used and exists.
    textures: Vec<Option<String>>,
    /// The positions in the outline of the entries whose id an earlier one has.
    duplicates: BTreeSet<usize>,
    /// The programs whose sources were read.
    programs: Vec<(Id, ProgramRecipe)>,
    /// The materials whose WGSL was read, with that in their bindings.
    materials: BTreeMap<Id, MaterialRecipe>,
}

/// A sprite or tileset of a [`Batch`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct BatchEntry<'a> {
    /// What it is.
    pub asset: Asset<'a>,
    /// The source's path of the document that defines it.
    pub document: &'a str,
    /// The source's path of its texture, which may lead above the root.
    pub texture: &'a str,
}

impl Batch {
    /// Reads every index beneath the source's root, in order of path, and what they list; then every imports file.
    ///
    /// Shader sources are read. Textures and imported files are looked for but not opened: follow this with
    /// [`check_images`](Self::check_images).
    pub fn read(source: &dyn Source, limits: &Limits) -> (Self, Report) {
        load::load(source, None, limits)
    }

    /// Reads only these indexes and imports files, in this order, and what they list.
    ///
    /// The paths are the source's. For one on disk, [`Directory::relative`](sprigg_source::Directory::relative)
    /// makes them. An empty list is an error.
    pub fn read_focused(source: &dyn Source, indexes: &[impl AsRef<str>], limits: &Limits) -> (Self, Report) {
        let indexes: Vec<&str> = indexes.iter().map(AsRef::as_ref).collect();
        load::load(source, Some(&indexes), limits)
    }

    /// Every file beneath the root, in order of path, whether or not anything names it.
    pub fn files(&self) -> &[String] {
        &self.files
    }

    /// The indexes with their paths, in the order read.
    pub fn indexes(&self) -> impl Iterator<Item = (&str, &Index)> {
        self.indexes.iter().map(|(path, index)| (path.as_str(), index))
    }

    /// The definitions with their paths, each once, in order of first mention.
    pub fn documents(&self) -> impl Iterator<Item = (&str, &Document)> {
        self.listed.iter().filter_map(|listed| Some((listed.path.as_str(), listed.document.as_ref()?)))
    }

    /// The textures that entries use and that exist, each once, in order of path.
    pub fn textures(&self) -> impl ExactSizeIterator<Item = &str> {
        self.texture_sites().into_keys()
    }

    /// Each texture that exists, with the places that name it.
    fn texture_sites(&self) -> BTreeMap<&str, Vec<Site>> {
        let mut all = BTreeMap::<_, Vec<Site>>::new();
        for listed in &self.listed {
            for (path, mention) in listed.textures.iter().zip(&listed.outline.textures) {
                if let Some(path) = path {
                    all.entry(path.as_str()).or_default().push(mention.site.clone());
                }
            }
        }
        all
    }

    /// Each document's sprites by name and then its tilesets by name.
    ///
    /// An entry is left out if it is unreadable, its texture is missing, or an earlier one has its id. Each
    /// of those is an error in the report.
    pub fn entries(&self) -> impl Iterator<Item = BatchEntry<'_>> {
        self.listed.iter().flat_map(|listed| {
            listed.outline.entries.iter().enumerate().filter_map(move |(position, entry)| {
                let document = listed.document.as_ref()?.as_sprites()?;
                let asset = document.asset(entry.name.as_ref()?, entry.is_tileset)?;
                let texture = listed.textures[entry.texture?].as_deref()?;
                let is_first = !listed.duplicates.contains(&position);
                is_first.then_some(BatchEntry { asset, document: &listed.path, texture })
            })
        })
    }
}
