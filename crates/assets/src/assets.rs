use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::{Arc, Weak};

use parking_lot::{Mutex, RwLock};
use sprigg_grid::Anchor;
use sprigg_pack::{PackedSettings, Page};
use sprigg_pixels::Image;
use sprigg_prepare::internal::{Kind, Usable, failed_lookup, full_path};
use sprigg_render::{
    Backend, BackendId, Catalog, MapArt, Material, Program, RenderError, Sprite, Texture, Tiles,
};
use sprigg_source::Limits;
use sprigg_text::Font;
use sprigg_tilemap::{Map, World};

use crate::claims::Claims;
use crate::paths::PathMap;
use crate::{AssetError, Prepared, SourceFile, UploadReport};

/// What has been uploaded to one backend, by id and by path. Any thread may look things up, even
/// during an upload.
///
/// A lookup gives a handle. That keeps its asset alive and drawable, whatever is later cleared or
/// replaced here.
///
/// ```
/// # use sprigg_assets::{Assets, render::backend::Recorder};
/// # let (graphics, mut backend) = (concat!(env!("CARGO_MANIFEST_DIR"), "/../../graphics"), Recorder::new());
/// let assets = Assets::load(graphics, &mut backend)?;
/// let gardener = assets.sprite("island:gardener")?;
/// assert!(gardener.sheet().clip_facing("walk", "east").is_ok());
/// assert!(assets.sprite("gardener").unwrap_err().to_string().contains("did you mean `island:gardener`?"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # What a failure leaves
///
/// | Fails | Leaves |
/// |---|---|
/// | [`upload`](Self::upload), for a mistake in bindings, an id of the wrong kind or another backend | Everything as it was |
/// | `upload`, later, as when the backend refuses an image | What was already published. Another upload fills the gaps. To free it all, unload the id in [`last_upload`](Self::last_upload) |
/// | [`replace_shaders`](Self::replace_shaders) | The old value of the id that failed. Earlier swaps stand |
#[derive(Debug, Default)]
pub struct Assets {
    pub(crate) catalog: Catalog,
    pub(crate) cache: RwLock<Cache>,
    /// Held for the whole of an upload or a clearing, so that readers wait only for single entries.
    pub(crate) writer: Mutex<()>,
}

#[derive(Debug, Default)]
pub(crate) struct Cache {
    pub(crate) backend: Option<BackendId>,
    pub(crate) files: PathMap<()>,
    /// `None` stands for an image that packing consumed.
    pub(crate) textures: PathMap<Option<WholeImage>>,
    pub(crate) drawables: HashMap<String, Published>,
    pub(crate) claims: Claims,
    pub(crate) shaders: BTreeMap<String, Shader>,
    #[cfg(feature = "sources")]
    pub(crate) definitions: Arc<crate::manifest::Batch>,
    pub(crate) last_upload: Option<UploadReport>,
}

#[derive(Clone, Debug)]
pub(crate) struct Published {
    pub(crate) drawable: Drawable,
    /// What each of its textures was made from, so that uploading the same tree again makes no second one.
    pub(crate) pages: Vec<(Weak<Page>, Texture)>,
}

#[derive(Clone, Debug)]
pub(crate) enum Drawable {
    Sprite(Sprite),
    Tiles(Tiles),
    Map(Arc<Map>, MapArt),
    World(Arc<World>),
    Font(Usable),
    Settings(PackedSettings),
}

impl Drawable {
    pub(crate) const fn kind(&self) -> Kind {
        match self {
            Self::Sprite(_) => Kind::Sprite,
            Self::Tiles(_) => Kind::Tileset,
            Self::Map(..) => Kind::Map,
            Self::World(_) => Kind::World,
            Self::Font(_) => Kind::Font,
            Self::Settings(settings) => Kind::of_settings(settings),
        }
    }
}

/// `None` stands for one that a backend without shaders was given.
#[derive(Clone, Debug)]
pub(crate) enum Shader {
    Program(Option<Program>),
    Material(Option<Material>),
}

impl Assets {
    /// Holds nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Prepares and uploads a `.sprigg` pack, the tree in a folder, or one file. To see warnings, use [`Prepared::open`].
    ///
    /// # Errors
    /// If the files have mistakes, or the backend refuses something.
    pub fn load(path: impl AsRef<Path>, backend: &mut dyn Backend) -> Result<Self, AssetError> {
        let assets = Self::new();
        assets.upload(&Prepared::open(path)?, backend)?;
        Ok(assets)
    }

    /// Like [`load`](Self::load), but it also works in a browser. [`Prepared::fetch`] says where the art comes from,
    /// and gives progress and warnings.
    ///
    /// # Errors
    /// If the art cannot be had or has mistakes, or the backend refuses something.
    pub async fn fetch(path: &str, backend: &mut dyn Backend) -> Result<Self, AssetError> {
        let assets = Self::new();
        assets.upload(&Prepared::fetch(path, &Limits::default(), drop).await?, backend)?;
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
        self.drawable(
            Kind::Sprite,
            id,
            |it| if let Drawable::Sprite(it) = it { Some(it.clone()) } else { None },
        )
    }

    /// The tileset `namespace:name`.
    ///
    /// # Errors
    /// If no tileset has this id.
    pub fn tiles(&self, id: &str) -> Result<Tiles, AssetError> {
        self.drawable(
            Kind::Tileset,
            id,
            |it| if let Drawable::Tiles(it) = it { Some(it.clone()) } else { None },
        )
    }

    /// The map `namespace:name` as it was loaded, and what draws it. The map is yours to edit, and shares its
    /// tiles with other copies until you do.
    ///
    /// # Errors
    /// If no map has this id.
    pub fn map(&self, id: &str) -> Result<(Map, MapArt), AssetError> {
        let take = |it: &Drawable| {
            if let Drawable::Map(map, art) = it { Some((map.clone(), art.clone())) } else { None }
        };
        self.drawable(Kind::Map, id, take).map(|(map, art)| (Arc::unwrap_or_clone(map), art))
    }

    /// The world `namespace:name`. Each of its levels has the id of a [map](Self::map). To upload only the maps that are
    /// near, use [`Levels`](crate::Levels).
    ///
    /// # Errors
    /// If no world has this id.
    pub fn world(&self, id: &str) -> Result<Arc<World>, AssetError> {
        self.drawable(
            Kind::World,
            id,
            |it| if let Drawable::World(it) = it { Some(it.clone()) } else { None },
        )
    }

    /// The font `namespace:name`. It belongs to no backend.
    ///
    /// # Errors
    /// If no font has this id, or it [needs a Cargo feature](AssetError::MissingFeature) that is off.
    pub fn font(&self, id: &str) -> Result<Font, AssetError> {
        self.drawable(Kind::Font, id, |it| if let Drawable::Font(it) = it { Some(it.get(id)) } else { None })?
    }

    /// The material `namespace:name`.
    ///
    /// # Errors
    /// If no material has this id, or the backend runs no custom shaders.
    pub fn material(&self, id: &str) -> Result<Material, AssetError> {
        match by_id(&self.cache.read().shaders, "material", id)? {
            Shader::Material(material) => {
                material.ok_or_else(|| AssetError::upload(id)(RenderError::NoShaders))
            }
            Shader::Program(_) => Err(AssetError::wrong_kind(id, "material", "program")),
        }
    }

    /// The program `namespace:name`.
    ///
    /// # Errors
    /// If no program has this id, or the backend runs no custom shaders.
    pub fn program(&self, id: &str) -> Result<Program, AssetError> {
        match by_id(&self.cache.read().shaders, "program", id)? {
            Shader::Program(program) => program.ok_or_else(|| AssetError::upload(id)(RenderError::NoShaders)),
            Shader::Material(_) => Err(AssetError::wrong_kind(id, "program", "material")),
        }
    }

    /// An image, by its exact path (from its tree's root, or absolute) or else by a file name that
    /// only it has. Paths are compared as text: case matters, and links are not followed.
    ///
    /// # Errors
    /// If no image matches or several do, or packing [consumed](AssetError::Consumed) it.
    pub fn texture(&self, path: impl AsRef<Path>) -> Result<Texture, AssetError> {
        let cache = self.cache.read();
        let (file, texture) = cache.textures.find("image", path.as_ref())?;
        Ok(texture.as_ref().ok_or_else(|| AssetError::consumed(file.path()))?.texture.clone())
    }

    /// The pixels of a small image, such as a palette, a colour table or a window's icon. It is found as by
    /// [`texture`](Self::texture).
    ///
    /// # Errors
    /// As for that, or if it has more pixels than 512 x 512. Those are not kept: ask [`Prepared::read_image`].
    pub fn image(&self, path: impl AsRef<Path>) -> Result<Image, AssetError> {
        let cache = self.cache.read();
        let (file, image) = cache.textures.find("image", path.as_ref())?;
        let page = image.as_ref().ok_or_else(|| AssetError::consumed(file.path()))?.page.as_ref();
        let page = page.ok_or_else(|| AssetError::wrong_kind(file.path(), "small image", "large one"))?;
        let mut image = page.read()?.into_owned();
        // A page's clear pixels have taken their neighbours' colours.
        image.map_pixels(|color| if color.a == 0 { sprigg_pixels::Color::CLEAR } else { color });
        Ok(image)
    }

    /// A whole image as a new sprite of one frame, with its pivot at the top left. It is found as by
    /// [`texture`](Self::texture). For another pivot or a material, see [`Catalog::add_image`].
    ///
    /// # Errors
    /// If no image matches or several do, or packing [consumed](AssetError::Consumed) it.
    pub fn image_sprite(&self, path: impl AsRef<Path>) -> Result<Sprite, AssetError> {
        let sprite = self.catalog.add_image(self.texture(&path)?, Anchor::TopLeft, None);
        sprite.map_err(AssetError::upload(&path.as_ref().to_string_lossy()))
    }

    /// Any file of an uploaded tree or plain file of a pack, found as by [`texture`](Self::texture), to read yourself.
    ///
    /// # Errors
    /// If no file matches, or several do.
    pub fn file(&self, path: impl AsRef<Path>) -> Result<SourceFile, AssetError> {
        Ok(self.cache.read().files.find("file", path.as_ref())?.0.clone())
    }

    /// Every file with this name, in order of path.
    pub fn files_named(&self, name: &str) -> Vec<SourceFile> {
        self.cache.read().files.named(name).map(|(file, ())| file.clone()).collect()
    }

    /// Makes files known to [`file`](Self::file) without loading anything. See `Loader::files`.
    pub fn register(&self, files: impl IntoIterator<Item = SourceFile>) {
        for file in files {
            let mut cache = self.cache.write();
            cache.claims.register(full_path(file.source.root(), file.path().as_ref()));
            cache.files.insert(file, ());
        }
    }

    /// The documents of the last upload that finished. A later one does not change what this gave.
    #[cfg(feature = "sources")]
    pub fn definitions(&self) -> Arc<crate::manifest::Batch> {
        self.cache.read().definitions.clone()
    }

    /// What the last upload did, whether or not it finished.
    pub fn last_upload(&self) -> Option<UploadReport> {
        self.cache.read().last_upload.clone()
    }

    /// Forgets everything, the backend included. What has no other handle is freed.
    pub fn clear(&self) {
        let _writer = self.writer.lock();
        // Dropped after the lock is released, since that takes time in a large tree.
        let _old = std::mem::take(&mut *self.cache.write());
    }

    pub(crate) fn drawable<T>(
        &self,
        kind: Kind,
        id: &str,
        take: impl Fn(&Drawable) -> Option<T>,
    ) -> Result<T, AssetError> {
        let all = &self.cache.read().drawables;
        let known = all.iter().map(|(id, published)| (id.as_str(), published.drawable.kind()));
        all.get(id).and_then(|it| take(&it.drawable)).ok_or_else(|| failed_lookup(kind.noun(), id, known))
    }
}

fn by_id<T: Clone>(map: &BTreeMap<String, T>, kind: &'static str, id: &str) -> Result<T, AssetError> {
    map.get(id).cloned().ok_or_else(|| AssetError::not_found(kind, id, map.keys().map(String::as_str)))
}

/// An image that was uploaded as it is.
#[derive(Clone, Debug)]
pub(crate) struct WholeImage {
    pub(crate) texture: Texture,
    /// Only if it is small.
    page: Option<Arc<Page>>,
}

impl WholeImage {
    pub(crate) fn new(texture: Texture, page: &Arc<Page>) -> Self {
        Self { texture, page: (page.size().area() <= 512 * 512).then(|| page.clone()) }
    }
}
