use sprigg_diagnostic::Report;
use sprigg_manifest::Id;
use sprigg_render::{Backend, RenderError, Texture};

use crate::assets::{Drawable, Shader};
use crate::prepared::Page;
use crate::shaders::explain;
use crate::{AssetError, Assets, Model, Prepared, PreparedAsset};

/// What one upload did. See [`Assets::last_upload`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct UploadReport {
    /// Whether it ran to the end.
    pub finished: bool,
    /// The image files that it was given.
    pub images: usize,
    /// The definition documents that it was given.
    pub documents: usize,
    /// Programs, materials, images, sprites and tilesets that were new.
    pub published: usize,
    /// Programs and materials that took an earlier one's place.
    pub replaced: usize,
}

impl Assets {
    /// Gives a prepared tree to the backend, on the backend's thread. No file is opened.
    ///
    /// An id or an image that is already here is skipped, even if its file has changed, and a new
    /// material links to the program that is already here. A backend with no custom shaders takes a
    /// tree that has some, as long as no sprite or tileset names a material.
    ///
    /// # Errors
    /// If the backend is not that of earlier uploads, or refuses something. Mistakes in bindings
    /// are found before anything is published. After a later failure, what was published stays,
    /// and another upload fills the gaps.
    pub fn upload(&self, prepared: &Prepared, backend: &mut dyn Backend) -> Result<UploadReport, AssetError> {
        Upload::run(self, prepared, backend, false)
    }

    /// Like [`upload`](Self::upload), but programs and materials that are already here are built
    /// again and swapped in, one by one.
    ///
    /// Sprites, tilesets and draw lists keep the material that they have.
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

struct Upload<'a> {
    assets: &'a Assets,
    prepared: &'a Prepared,
    backend: &'a mut dyn Backend,
    replaces: bool,
    report: UploadReport,
}

impl<'a> Upload<'a> {
    fn run(
        assets: &'a Assets,
        prepared: &'a Prepared,
        backend: &'a mut dyn Backend,
        replaces: bool,
    ) -> Result<UploadReport, AssetError> {
        let _writer = assets.writer.lock();
        let (images, documents) = (prepared.images.len(), prepared.batch.documents().count());
        let report = UploadReport { images, documents, ..UploadReport::default() };
        let mut upload = Self { assets, prepared, backend, replaces, report };
        let outcome = upload.vet().and_then(|()| upload.publish());
        upload.report.finished = outcome.is_ok();
        assets.cache.write().last_upload = Some(upload.report);
        outcome.map(|()| upload.report)
    }

    /// Everything that can be refused before anything changes.
    fn vet(&self) -> Result<(), AssetError> {
        let (cache, batch) = (self.assets.cache.read(), &self.prepared.batch);
        if cache.backend.is_some_and(|id| id != self.backend.id()) {
            return Err(AssetError::OtherBackend);
        }
        let cached = |id: &Id| cache.shaders.get(id.as_str());
        if let Some(entry) =
            batch.programs().find(|entry| matches!(cached(entry.id), Some(Shader::Material(_))))
        {
            return Err(AssetError::wrong_kind(entry.id.as_str(), "program", "material"));
        }
        if let Some(entry) =
            batch.materials().find(|entry| matches!(cached(entry.id), Some(Shader::Program(_))))
        {
            return Err(AssetError::wrong_kind(entry.id.as_str(), "material", "program"));
        }
        if !self.backend.has_shaders() {
            return match self.prepared.assets.iter().find(|asset| asset.material.is_some()) {
                Some(asset) => Err(AssetError::upload(asset.id.as_str())(RenderError::NoShaders)),
                None => Ok(()),
            };
        }
        let mut report = Report::new();
        for entry in batch.materials().filter(|entry| self.replaces || cached(entry.id).is_none()) {
            if let Err(refusal) = self.backend.check_material(entry.recipe) {
                report.extend(explain(batch, entry.id, refusal)?);
            }
        }
        if report.is_empty() { Ok(()) } else { Err(report.into()) }
    }

    fn publish(&mut self) -> Result<(), AssetError> {
        let (assets, prepared) = (self.assets, self.prepared);
        assets.cache.write().backend = Some(self.backend.id());
        assets.register(prepared.batch.files().iter().map(|path| prepared.loader.file(path)));
        let builds = self.backend.has_shaders();
        for entry in prepared.batch.programs() {
            self.publish_shader(entry.id, |backend| {
                builds.then(|| backend.create_program(entry.recipe)).transpose().map(Shader::Program)
            })?;
        }
        for entry in prepared.batch.materials() {
            let program = builds.then(|| assets.program(entry.program.as_str())).transpose()?;
            self.publish_shader(entry.id, |backend| {
                program
                    .map(|program| backend.create_material(&program, entry.recipe))
                    .transpose()
                    .map(Shader::Material)
            })?;
        }
        for (path, image) in prepared.images() {
            if assets.cache.read().textures.get(prepared.loader.source(), path).is_none() {
                let file = prepared.loader.file(path);
                let texture = self.backend.create_texture(image, prepared.loader.policy());
                let texture = texture.map_err(AssetError::upload(&file.to_string()))?;
                assets.cache.write().textures.insert(file, texture);
                self.report.published += 1;
            }
        }
        prepared.assets.iter().try_for_each(|asset| self.publish_drawable(asset))?;
        assets.cache.write().definitions = prepared.batch.clone();
        Ok(())
    }

    fn publish_shader(
        &mut self,
        id: &Id,
        build: impl FnOnce(&mut dyn Backend) -> Result<Shader, RenderError>,
    ) -> Result<(), AssetError> {
        let cached = self.assets.cache.read().shaders.contains_key(id.as_str());
        if cached && !self.replaces {
            return Ok(());
        }
        match build(self.backend) {
            Ok(shader) => _ = self.assets.cache.write().shaders.insert(id.as_str().into(), shader),
            Err(refusal) => return Err(explain(&self.prepared.batch, id, refusal)?.into()),
        }
        *(if cached { &mut self.report.replaced } else { &mut self.report.published }) += 1;
        Ok(())
    }

    fn texture(&mut self, id: &str, page: &Page) -> Result<Texture, AssetError> {
        let loader = &self.prepared.loader;
        match page {
            Page::File(path) => {
                let texture = self.assets.cache.read().textures.get(loader.source(), path).cloned();
                texture.ok_or_else(|| AssetError::not_found("image", path, []))
            }
            Page::Own(image) => {
                self.backend.create_texture(image, loader.policy()).map_err(AssetError::upload(id))
            }
        }
    }

    fn publish_drawable(&mut self, asset: &PreparedAsset) -> Result<(), AssetError> {
        let (id, Assets { cache, catalog, .. }) = (asset.id.as_str(), self.assets);
        if cache.read().drawables.contains_key(id) {
            return Ok(());
        }
        let pages = asset.pages.iter().map(|page| self.texture(id, page)).collect::<Result<Vec<_>, _>>()?;
        let material = asset.material.as_ref().map(|id| self.assets.material(id.as_str())).transpose()?;
        let drawable = match &asset.model {
            Model::Sheet(sheet) => catalog.add_sprite(sheet.clone(), pages, material).map(Drawable::Sprite),
            Model::Tileset(tileset) => {
                catalog.add_tiles(tileset.clone(), pages, material).map(Drawable::Tiles)
            }
        };
        cache.write().drawables.insert(id.into(), drawable.map_err(AssetError::upload(id))?);
        self.report.published += 1;
        Ok(())
    }
}
