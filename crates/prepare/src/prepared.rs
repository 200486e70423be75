use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use sprigg_diagnostic::{Diagnostic, Report};
use sprigg_grid::PixelSize;
use sprigg_material::{ProgramRecipe, Sampling};
use sprigg_pack::{Model, PackedMaterial, Page};
use sprigg_pixels::Image;
use sprigg_sheet::Sheet;
use sprigg_source::{Limits, Source};
use sprigg_text::Font;
use sprigg_tilemap::Tileset;

use crate::kind::{Kind, failed_lookup};
use crate::{AssetError, PreparedFont, PreparedMap, PreparedSettings, PreparedWorld, SourceFile};

/// A checked tree. Made from its sources by a `Loader`, or [from a pack](Self::from_pack).
///
/// Upload it to draw, or read its sheets, tilesets, maps and fonts where nothing is drawn, as on a server.
/// Clones share the pixels. Those beyond [`Limits::resident_bytes`] wait on disk, and are read a page at a time.
///
/// ```
/// # let graphics = concat!(env!("CARGO_MANIFEST_DIR"), "/../../graphics");
/// let prepared = sprigg_prepare::Prepared::open(graphics)?;
/// assert!(prepared.warnings().is_empty());
/// assert!(prepared.maps().iter().any(|map| map.id == "island:cove"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Prepared {
    /// What messages call the tree or pack.
    #[doc(hidden)]
    pub name: String,
    #[doc(hidden)]
    pub source: Arc<dyn Source>,
    #[doc(hidden)]
    pub limits: Arc<Limits>,
    #[doc(hidden)]
    pub files: Vec<String>,
    #[doc(hidden)]
    pub sampling: Sampling,
    #[doc(hidden)]
    pub programs: Vec<(String, ProgramRecipe)>,
    #[doc(hidden)]
    pub materials: Vec<(String, PackedMaterial)>,
    #[doc(hidden)]
    pub images: BTreeMap<String, Arc<Page>>,
    /// The images that live on only in atlas pages or fonts.
    #[doc(hidden)]
    pub consumed: BTreeSet<String>,
    #[doc(hidden)]
    pub assets: Vec<PreparedAsset>,
    /// Indices into `assets`, in order of id.
    pub(crate) by_id: Vec<usize>,
    /// In order of id.
    #[doc(hidden)]
    pub maps: Vec<PreparedMap>,
    /// In order of id.
    #[doc(hidden)]
    pub worlds: Vec<PreparedWorld>,
    /// In order of id.
    #[doc(hidden)]
    pub fonts: Vec<PreparedFont>,
    /// In order of id.
    #[doc(hidden)]
    pub settings: Vec<PreparedSettings>,
    #[doc(hidden)]
    pub warnings: Report,
    #[cfg(feature = "sources")]
    #[doc(hidden)]
    pub batch: Arc<sprigg_manifest::Batch>,
}

/// A sprite or tileset of a [`Prepared`] tree. One from a pack has no document, files or format.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PreparedAsset {
    /// `namespace:name`, or for a tileset or picture that only maps name, `namespace:map#name`.
    pub id: String,
    /// What it is, as it lies on its [pages](Prepared::pages).
    pub model: Model,
    /// The path of the document or imports file that defines it, from the tree's root.
    pub document: String,
    /// Every other file that it was read from, by its path from the tree's root. The first is the one
    /// that its entry names.
    pub files: Vec<String>,
    /// The paths that its properties name. Nothing need be there.
    pub named_files: Vec<String>,
    /// What an imported sprite's file turned out to be. Other assets have none.
    #[cfg(feature = "sources")]
    pub format: Option<sprigg_import::FormatId>,
    /// The layers of its Aseprite file, from the back: each as `group/name`, and whether it was drawn.
    pub layers: Vec<(String, bool)>,
    /// The id of the material that it names, if any.
    pub material: Option<String>,
    #[doc(hidden)]
    pub pages: Vec<Arc<Page>>,
}

impl PreparedAsset {
    pub(crate) const fn new(id: String, model: Model) -> Self {
        Self {
            id,
            model,
            document: String::new(),
            files: Vec::new(),
            named_files: Vec::new(),
            #[cfg(feature = "sources")]
            format: None,
            layers: Vec::new(),
            material: None,
            pages: Vec::new(),
        }
    }
}

impl Prepared {
    /// What is legal but suspect.
    pub const fn warnings(&self) -> &Report {
        &self.warnings
    }

    /// The documents as they were written. A pack has none.
    #[cfg(feature = "sources")]
    pub fn definitions(&self) -> &sprigg_manifest::Batch {
        &self.batch
    }

    /// How its images are sampled unless a material says otherwise.
    pub const fn sampling(&self) -> Sampling {
        self.sampling
    }

    /// Every shader program, with its id.
    pub fn programs(&self) -> impl ExactSizeIterator<Item = (&str, &ProgramRecipe)> {
        self.programs.iter().map(|(id, recipe)| (id.as_str(), recipe))
    }

    /// Every material, with its id.
    pub fn materials(&self) -> impl ExactSizeIterator<Item = (&str, &PackedMaterial)> {
        self.materials.iter().map(|(id, material)| (id.as_str(), material))
    }

    /// Every file of the tree, or every plain file of the pack, in order of path.
    pub fn files(&self) -> impl ExactSizeIterator<Item = SourceFile> {
        self.files.iter().map(|path| self.file(path))
    }

    /// Every sprite and tileset, document by document, and then the imported ones. A pack's are in order of id.
    pub fn assets(&self) -> &[PreparedAsset] {
        &self.assets
    }

    /// The sprite or tileset with this id.
    ///
    /// # Errors
    /// If there is none.
    pub fn asset(&self, id: &str) -> Result<&PreparedAsset, AssetError> {
        self.find(id).ok_or_else(|| match failed_lookup("asset", id, self.ids()) {
            AssetError::WrongKind { found, .. } => AssetError::wrong_kind(id, "sprite or tileset", found),
            other => other,
        })
    }

    /// A sprite's sheet.
    ///
    /// # Errors
    /// If no sprite has this id.
    pub fn sheet(&self, id: &str) -> Result<&Sheet, AssetError> {
        match self.find(id).map(|asset| &asset.model) {
            Some(Model::Sheet(sheet)) => Ok(sheet),
            _ => Err(failed_lookup(Kind::Sprite.noun(), id, self.ids())),
        }
    }

    /// A tileset.
    ///
    /// # Errors
    /// If no tileset has this id.
    pub fn tileset(&self, id: &str) -> Result<&Tileset, AssetError> {
        match self.find(id).map(|asset| &asset.model) {
            Some(Model::Tileset(tileset)) => Ok(tileset),
            _ => Err(failed_lookup(Kind::Tileset.noun(), id, self.ids())),
        }
    }

    /// Every font, in order of id.
    pub fn fonts(&self) -> &[PreparedFont] {
        &self.fonts
    }

    /// A font.
    ///
    /// # Errors
    /// If no font has this id, or it [needs a Cargo feature](AssetError::MissingFeature) that is off.
    pub fn font(&self, id: &str) -> Result<Font, AssetError> {
        let found = self.fonts.binary_search_by_key(&id, |font| &font.id);
        self.fonts[found.map_err(|_| failed_lookup(Kind::Font.noun(), id, self.ids()))?].font()
    }

    /// The image of each of an asset's pages, in order. The asset must be one of this tree's.
    ///
    /// Each stays in memory from then on. For art that is larger than [`Limits::resident_bytes`], use
    /// [`read_pages`](Self::read_pages).
    ///
    /// # Panics
    /// Where [`read_pages`](Self::read_pages) would give an error, which it never does for smaller art.
    pub fn pages<'a>(&'a self, asset: &'a PreparedAsset) -> impl Iterator<Item = &'a Image> {
        asset.pages.iter().map(|page| kept(page))
    }

    /// Like [`pages`](Self::pages), but an image that is not in memory is read for you, and is not kept.
    ///
    /// It is an error if the disk fails, or if a pack that is larger than [`Limits::resident_bytes`] has been
    /// written over in place.
    pub fn read_pages<'a>(
        &'a self,
        asset: &'a PreparedAsset,
    ) -> impl ExactSizeIterator<Item = Result<Cow<'a, Image>, Diagnostic>> {
        asset.pages.iter().map(|page| page.read())
    }

    /// Every image file that is kept whole, by its path from the tree's root. One whose assets were all
    /// packed is not among them.
    ///
    /// Each stays in memory from then on. For art that is larger than [`Limits::resident_bytes`], use
    /// [`image_sizes`](Self::image_sizes) and [`read_image`](Self::read_image).
    ///
    /// # Panics
    /// As for [`pages`](Self::pages).
    pub fn images(&self) -> impl ExactSizeIterator<Item = (&str, &Image)> {
        self.images.iter().map(|(path, page)| (path.as_str(), kept(page)))
    }

    /// The path and size of each of the [`images`](Self::images). No pixel is read.
    pub fn image_sizes(&self) -> impl ExactSizeIterator<Item = (&str, PixelSize)> {
        self.images.iter().map(|(path, page)| (path.as_str(), page.size()))
    }

    /// One of the [`images`](Self::images). If it is not in memory, it is read for you, and is not kept.
    ///
    /// # Errors
    /// If none has this path, or as for [`read_pages`](Self::read_pages).
    pub fn read_image(&self, path: &str) -> Result<Cow<'_, Image>, AssetError> {
        let unknown = || AssetError::not_found("image", path, self.images.keys().map(String::as_str));
        Ok(self.images.get(path).ok_or_else(unknown)?.read()?)
    }

    #[doc(hidden)]
    pub fn file(&self, path: &str) -> SourceFile {
        SourceFile { source: self.source.clone(), limits: self.limits.clone(), path: path.into() }
    }

    /// All but those of programs and materials.
    #[doc(hidden)]
    pub fn ids(&self) -> impl Iterator<Item = (&str, Kind)> {
        let assets = self.assets.iter().map(|asset| (asset.id.as_str(), Kind::of(&asset.model)));
        let maps = self.maps.iter().map(|map| (map.id.as_str(), Kind::Map));
        let worlds = self.worlds.iter().map(|world| (world.id.as_str(), Kind::World));
        let settings = self.settings.iter().map(|it| (it.id.as_str(), Kind::of_settings(&it.settings)));
        assets
            .chain(maps)
            .chain(worlds)
            .chain(settings)
            .chain(self.fonts.iter().map(|font| (font.id.as_str(), Kind::Font)))
    }

    /// Puts an asset in place of any with its id.
    #[doc(hidden)]
    pub fn put_asset(&mut self, asset: PreparedAsset) {
        match self.by_id.binary_search_by_key(&&asset.id, |&at| &self.assets[at].id) {
            Ok(place) => self.assets[self.by_id[place]] = asset,
            Err(place) => {
                self.by_id.insert(place, self.assets.len());
                self.assets.push(asset);
            }
        }
    }

    #[doc(hidden)]
    pub fn kind_of(&self, id: &str) -> Option<Kind> {
        let is_map = || self.maps.binary_search_by_key(&id, |map| &map.id).ok().map(|_| Kind::Map);
        let is_world = || self.worlds.binary_search_by_key(&id, |it| &it.id).ok().map(|_| Kind::World);
        let is_font = || self.fonts.binary_search_by_key(&id, |font| &font.id).ok().map(|_| Kind::Font);
        self.find(id)
            .map(|asset| Kind::of(&asset.model))
            .or_else(is_map)
            .or_else(is_font)
            .or_else(is_world)
            .or_else(|| self.find_settings(id).map(Kind::of_settings))
    }

    #[doc(hidden)]
    pub fn remove(&mut self, is_gone: impl Fn(&str) -> bool) {
        self.assets.retain(|asset| !is_gone(&asset.id));
        self.maps.retain(|map| !is_gone(&map.id));
        self.worlds.retain(|world| !is_gone(&world.id));
        self.fonts.retain(|font| !is_gone(&font.id));
        self.settings.retain(|it| !is_gone(&it.id));
        self.index();
    }

    /// Holds nothing yet.
    pub(crate) fn empty(
        name: String,
        source: Arc<dyn Source>,
        limits: Arc<Limits>,
        sampling: Sampling,
    ) -> Self {
        let (files, programs, materials, images, consumed, assets, by_id, maps, worlds, fonts, warnings) =
            Default::default();
        Self {
            name,
            source,
            limits,
            files,
            sampling,
            programs,
            materials,
            images,
            consumed,
            assets,
            by_id,
            maps,
            worlds,
            fonts,
            settings: Vec::new(),
            warnings,
            #[cfg(feature = "sources")]
            batch: Arc::default(),
        }
    }

    /// Call this once the assets have changed.
    pub(crate) fn index(&mut self) {
        self.by_id = (0..self.assets.len()).collect();
        self.by_id.sort_by_key(|&at| &self.assets[at].id);
    }

    pub(crate) fn find(&self, id: &str) -> Option<&PreparedAsset> {
        let place = self.by_id.binary_search_by_key(&id, |&at| &self.assets[at].id).ok()?;
        Some(&self.assets[self.by_id[place]])
    }
}

fn kept(page: &Page) -> &Image {
    page.keep().unwrap_or_else(|problem| panic!("{problem}"))
}

impl fmt::Debug for Prepared {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prepared")
            .field("root", &self.name)
            .field("assets", &self.assets.len())
            .field("maps", &self.maps.len())
            .field("fonts", &self.fonts.len())
            .field("images", &self.images.len())
            .finish_non_exhaustive()
    }
}
