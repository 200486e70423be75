mod maps;

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use sprigg_diagnostic::Report;
use sprigg_material::Sampling;
use sprigg_pack::Page;
use sprigg_pixels::Image;
use sprigg_render::{Backend, RenderError, Texture};

use crate::assets::WholeImage;
use crate::assets::{Drawable, Published, Shader};
use crate::{AssetError, Assets, Model, Prepared, PreparedAsset, UploadId};

/// What one upload did. See [`Assets::last_upload`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct UploadReport {
    /// What to give [`Assets::unload`].
    pub id: UploadId,
    /// Whether it ran to the end.
    pub finished: bool,
    /// The image files that it was given whole.
    pub images: usize,
    /// The definition documents that it was given.
    pub documents: usize,
    /// Programs, materials, images, sprites, tilesets, maps and fonts that were new.
    pub published: usize,
    /// Programs and materials that took an earlier one's place.
    pub replaced: usize,
}

impl Assets {
    /// Gives a prepared tree to the backend, on the backend's thread. No file is opened, though the pages of
    /// large art are read, one at a time, from a file that is open already.
    ///
    /// An id or an image that is already here is skipped, even if its file has changed, and a new
    /// material links to the program that is already here. A backend with no custom shaders takes a
    /// tree that has some, as long as no sprite or tileset names a material.
    ///
    /// # Errors
    /// If an id is already here as another kind of thing, or the backend is not that of earlier uploads or
    /// refuses something, or a [page cannot be read](Prepared::read_pages). Wrong kinds and mistakes in bindings are found before anything is published. After
    /// a later failure, what was published stays, and another upload fills the gaps.
    pub fn upload(&self, prepared: &Prepared, backend: &mut dyn Backend) -> Result<UploadReport, AssetError> {
        Upload::run(self, prepared, backend, false)
    }

    /// Like [`upload`](Self::upload), but programs and materials that are already here are built
    /// again and swapped in, one by one.
    ///
    /// Sprites, tilesets and draw lists keep the material that they have. What was already here still
    /// goes when its own upload is [unloaded](Self::unload).
    ///
    /// # Errors
    /// As for [`upload`](Self::upload). An id that fails keeps its old value; earlier swaps stand.
    pub fn replace_shaders(
        &self,
        prepared: &Prepared,
        backend: &mut dyn Backend,
    ) -> Result<UploadReport, AssetError> {
        Upload::run(self, prepared, backend, true)
    }
}

/// `name` is what a refusal is put down to.
pub(crate) fn texture_of(
    page: &Page,
    name: &str,
    sampling: Sampling,
    backend: &mut dyn Backend,
) -> Result<Texture, AssetError> {
    let art = page.read()?;
    let mut create =
        |image: &Image| backend.create_texture(image, sampling).map_err(AssetError::upload(name));
    let texture = create(&art)?;
    // A map must cover just what its art does.
    let mut cut_out = |map: &Page| {
        let mut map = Image::clone(&*map.read()?);
        for (pixel, art) in map.bytes_mut().as_chunks_mut::<4>().0.iter_mut().zip(art.pixels()) {
            pixel[3] = art.a;
        }
        map.spread_color();
        create(&map)
    };
    let [normals, glow] = page
        .light_maps
        .each_ref()
        .map(|map| map.as_deref().filter(|_| cfg!(feature = "lights")).map(&mut cut_out).transpose());
    texture.with_light_maps(normals?, glow?).map_err(AssetError::upload(name))
}

struct Upload<'a> {
    assets: &'a Assets,
    prepared: &'a Prepared,
    backend: &'a mut dyn Backend,
    replaces: bool,
    report: UploadReport,
    /// By the address of the page that each was made from.
    textures: BTreeMap<*const Page, Texture>,
    /// What draws each tileset and picture of this tree's maps, by id.
    parts: BTreeMap<&'a str, Drawable>,
}

impl<'a> Upload<'a> {
    fn run(
        assets: &'a Assets,
        prepared: &'a Prepared,
        backend: &'a mut dyn Backend,
        replaces: bool,
    ) -> Result<UploadReport, AssetError> {
        let _writer = assets.writer.lock();
        let report = UploadReport {
            id: UploadId::next(),
            images: prepared.images.len(),
            #[cfg(feature = "sources")]
            documents: prepared.batch.documents().count(),
            ..UploadReport::default()
        };
        let mut upload = Self {
            assets,
            prepared,
            backend,
            replaces,
            report,
            textures: BTreeMap::new(),
            parts: BTreeMap::new(),
        };
        let outcome = upload.vet().and_then(|()| upload.publish());
        upload.report.finished = outcome.is_ok();
        assets.cache.write().last_upload = Some(upload.report.clone());
        outcome.map(|()| upload.report)
    }

    /// Everything that can be refused before anything changes.
    fn vet(&self) -> Result<(), AssetError> {
        let (cache, prepared) = (self.assets.cache.read(), self.prepared);
        if cache.backend.is_some_and(|id| id != self.backend.id()) {
            return Err(AssetError::OtherBackend);
        }
        let cached = |id: &str| cache.shaders.get(id);
        if let Some((id, _)) =
            prepared.programs().find(|(id, _)| matches!(cached(id), Some(Shader::Material(_))))
        {
            return Err(AssetError::wrong_kind(id, "program", "material"));
        }
        if let Some((id, _)) =
            prepared.materials().find(|(id, _)| matches!(cached(id), Some(Shader::Program(_))))
        {
            return Err(AssetError::wrong_kind(id, "material", "program"));
        }
        for (id, kind) in prepared.ids() {
            let found = cache.drawables.get(id).map(|published| published.drawable.kind());
            if let Some(found) = found.filter(|&found| found != kind) {
                return Err(AssetError::wrong_kind(id, kind.noun(), found.noun()));
            }
        }
        if !self.backend.has_shaders() {
            return match self.prepared.assets.iter().find(|asset| asset.material.is_some()) {
                Some(asset) => Err(AssetError::upload(asset.id.as_str())(RenderError::NoShaders)),
                None => Ok(()),
            };
        }
        let to_build: Vec<_> =
            prepared.materials().filter(|(id, _)| self.replaces || cached(id).is_none()).collect();
        // A writer that waited on the backend here would hold up every lookup behind it.
        drop(cache);
        let mut report = Report::new();
        for (id, material) in to_build {
            if let Err(refusal) = self.backend.check_material(&material.recipe) {
                report.extend(self.prepared.explain(id, refusal)?);
            }
        }
        if report.is_empty() { Ok(()) } else { Err(report.into()) }
    }

    fn publish(&mut self) -> Result<(), AssetError> {
        let (assets, prepared) = (self.assets, self.prepared);
        assets.cache.write().backend = Some(self.backend.id());
        assets.cache.write().claims.add(self.report.id, prepared, self.replaces);
        for file in prepared.files() {
            assets.cache.write().files.insert(file, ());
        }
        let builds = self.backend.has_shaders();
        for (id, recipe) in prepared.programs() {
            self.publish_shader(id, |backend| {
                builds.then(|| backend.create_program(recipe)).transpose().map(Shader::Program)
            })?;
        }
        for (id, material) in prepared.materials() {
            let program = builds.then(|| assets.program(&material.program)).transpose()?;
            self.publish_shader(id, |backend| {
                program
                    .map(|program| backend.create_material(&program, &material.recipe))
                    .transpose()
                    .map(Shader::Material)
            })?;
        }
        for asset in &prepared.assets {
            let cache = assets.cache.read();
            let pages = cache.drawables.get(&asset.id).into_iter().flat_map(|published| &published.pages);
            self.textures.extend(pages.map(|(page, texture)| (page.as_ptr(), texture.clone())));
        }
        self.publish_images()?;
        prepared.assets.iter().try_for_each(|asset| self.publish_drawable(asset))?;
        prepared.maps.iter().try_for_each(|map| self.publish_map(map))?;
        let worlds = prepared.worlds.iter().map(|it| (&it.id, Drawable::World(it.world.clone())));
        let settings = prepared.settings().iter().map(|it| (&it.id, Drawable::Settings(it.settings.clone())));
        for (id, drawable) in worlds
            .chain(settings)
            .chain(prepared.fonts.iter().map(|it| (&it.id, Drawable::Font(it.font.clone()))))
        {
            if let Entry::Vacant(slot) = assets.cache.write().drawables.entry(id.clone()) {
                slot.insert(Published { drawable, pages: Vec::new() });
                self.report.published += 1;
            }
        }
        #[cfg(feature = "sources")]
        assets.cache.write().definitions.clone_from(&prepared.batch);
        Ok(())
    }

    fn publish_images(&mut self) -> Result<(), AssetError> {
        let (cache, prepared) = (&self.assets.cache, self.prepared);
        let cached = |path| cache.read().textures.get(&*prepared.source, path).cloned();
        for (path, page) in &prepared.images {
            if let Some(known) = cached(path).flatten() {
                self.textures.insert(Arc::as_ptr(page), known.texture);
            } else {
                let file = prepared.file(path);
                let texture = self.texture(page, &file.to_string())?;
                cache.write().textures.insert(file, Some(WholeImage::new(texture, page)));
                self.report.published += 1;
            }
        }
        for path in prepared.consumed.iter().filter(|path| cached(path).is_none()) {
            cache.write().textures.insert(prepared.file(path), None);
        }
        Ok(())
    }

    fn publish_shader(
        &mut self,
        id: &str,
        build: impl FnOnce(&mut dyn Backend) -> Result<Shader, RenderError>,
    ) -> Result<(), AssetError> {
        let cached = self.assets.cache.read().shaders.contains_key(id);
        if cached && !self.replaces {
            return Ok(());
        }
        match build(self.backend) {
            Ok(shader) => _ = self.assets.cache.write().shaders.insert(id.into(), shader),
            Err(refusal) => return Err(self.prepared.explain(id, refusal)?.into()),
        }
        *(if cached { &mut self.report.replaced } else { &mut self.report.published }) += 1;
        Ok(())
    }

    fn texture(&mut self, page: &Arc<Page>, name: &str) -> Result<Texture, AssetError> {
        if let Some(texture) = self.textures.get(&Arc::as_ptr(page)) {
            return Ok(texture.clone());
        }
        let texture = texture_of(page, name, self.prepared.sampling, self.backend)?;
        self.textures.insert(Arc::as_ptr(page), texture.clone());
        Ok(texture)
    }

    fn publish_drawable(&mut self, asset: &PreparedAsset) -> Result<(), AssetError> {
        if !self.assets.cache.read().drawables.contains_key(&asset.id) {
            let published = self.build(asset)?;
            self.assets.cache.write().drawables.insert(asset.id.clone(), published);
            self.report.published += 1;
        }
        Ok(())
    }

    fn build(&mut self, asset: &PreparedAsset) -> Result<Published, AssetError> {
        let (id, catalog) = (asset.id.as_str(), &self.assets.catalog);
        let pages = asset.pages.iter().map(|page| self.texture(page, id)).collect::<Result<Vec<_>, _>>()?;
        let made_from = asset.pages.iter().map(Arc::downgrade).zip(pages.iter().cloned()).collect();
        let material = asset.material.as_ref().map(|id| self.assets.material(id.as_str())).transpose()?;
        let drawable = match &asset.model {
            Model::Sheet(sheet) => catalog.add_sprite(sheet.clone(), pages, material).map(Drawable::Sprite),
            Model::Tileset(tileset) => {
                catalog.add_tiles(tileset.clone(), pages, material).map(Drawable::Tiles)
            }
            _ => return Err(AssetError::wrong_kind(id, "sprite or tileset", "newer kind of asset")),
        };
        Ok(Published { drawable: drawable.map_err(AssetError::upload(id))?, pages: made_from })
    }
}
