//! Applying updates on the game's thread: to the backend, to the `Assets`, and to the watcher's own `Prepared`.

mod drawables;
mod files;
mod shaders;

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;
use std::sync::Arc;

use sprigg_diagnostic::{Diagnostic, Report, quote};
use sprigg_pack::Page;
use sprigg_render::{Backend, Texture};

use super::Reload;
use crate::assets::Drawable;
use crate::claims::Key;
use crate::internal::{Listing, Update};
use crate::{AssetError, Assets, Prepared, PreparedAsset, PreparedMap, UploadId, codes};

pub(super) struct Live {
    pub(super) prepared: Prepared,
    pub(super) diagnostics: Report,
    pub(super) upload: UploadId,
    /// Sprites and tilesets that are no longer defined. A game may still draw them by id, and they may come back.
    retired: BTreeMap<String, Drawable>,
    /// What the backend would not take, perhaps for want of a material.
    refused: BTreeMap<String, (PreparedAsset, Diagnostic)>,
    refused_images: BTreeMap<String, Diagnostic>,
    /// Those that wait for one of their parts.
    waiting_maps: BTreeMap<String, PreparedMap>,
    shader_problems: Report,
}

/// One update on its way in.
struct Application<'a> {
    live: &'a mut Live,
    assets: &'a Assets,
    backend: &'a mut dyn Backend,
    /// By the address of each page, which is held so that no other takes it.
    textures: BTreeMap<*const Page, (Arc<Page>, Texture)>,
    changed: BTreeSet<String>,
    removed: BTreeSet<String>,
}

impl Live {
    pub(super) fn new(prepared: Prepared) -> Self {
        Self {
            prepared,
            diagnostics: Report::new(),
            upload: UploadId::default(),
            retired: BTreeMap::new(),
            refused: BTreeMap::new(),
            refused_images: BTreeMap::new(),
            waiting_maps: BTreeMap::new(),
            shader_problems: Report::new(),
        }
    }

    /// Makes sure that `assets` has all that an update builds on, even if it has been cleared since the last.
    pub(super) fn attach(&mut self, assets: &Assets, backend: &mut dyn Backend) -> Result<(), AssetError> {
        if assets.cache.read().backend.is_some_and(|id| id != backend.id()) {
            return Err(AssetError::OtherBackend);
        }
        if !assets.cache.read().has_upload(self.upload) {
            self.retired.clear();
            self.upload = assets.upload(&self.prepared, backend)?.id;
        }
        Ok(())
    }

    pub(super) fn apply(&mut self, update: Update, assets: &Assets, backend: &mut dyn Backend) -> Reload {
        let Update { built, listing, removed, removed_images, files, report } = update;
        let _writer = assets.writer.lock();
        let (textures, changed) = (BTreeMap::new(), BTreeSet::new());
        let mut application =
            Application { live: self, assets, backend, textures, changed, removed: BTreeSet::new() };
        application.remove_drawables(&removed);
        application.remove_images(&removed_images);
        if let Some(built) = built {
            application.publish(built, listing);
        }
        let Application { changed, removed, .. } = application;
        Reload {
            removed: removed.difference(&changed).cloned().collect(),
            changed: changed.into_iter().collect(),
            files: files.into_iter().collect(),
            diagnostics: self.set_diagnostics(report),
        }
    }

    /// Gives the errors, and the warnings that are new.
    fn set_diagnostics(&mut self, mut report: Report) -> Report {
        let refusals = self.refused.values().map(|(_, problem)| problem).chain(self.refused_images.values());
        report.extend(self.shader_problems.iter().chain(refusals).cloned());
        report.sort();
        // Assets that share a broken file each report it.
        let (old, mut seen) = (take(&mut self.diagnostics), BTreeSet::new());
        self.diagnostics.extend(report.iter().filter(|it| seen.insert(identity(it))).cloned());
        self.prepared.warnings = self.diagnostics.iter().filter(|it| !it.is_error()).cloned().collect();
        let known: BTreeSet<_> = old.iter().map(|it| (it.file(), it.message())).collect();
        let is_news = |it: &&Diagnostic| it.is_error() || !known.contains(&(it.file(), it.message()));
        self.diagnostics.iter().filter(is_news).cloned().collect()
    }
}

fn identity(problem: &Diagnostic) -> (Option<&str>, Option<usize>, &str) {
    (problem.file(), problem.span().map(|span| span.start), problem.message())
}

impl Application<'_> {
    fn publish(&mut self, mut built: Prepared, listing: Listing) {
        let prepared = &mut self.live.prepared;
        self.assets.cache.write().definitions.clone_from(&built.batch);
        (prepared.name, prepared.source) = (built.name, built.source);
        (prepared.batch, prepared.sampling) = (built.batch, built.sampling);
        let mut again = Vec::new();
        if listing != Listing::Unchanged {
            self.publish_files(built.files);
            self.publish_shaders(built.programs, built.materials, listing == Listing::Complete);
            again = self.users_of_new_materials();
            let new: BTreeSet<_> = built.assets.iter().map(|asset| &asset.id).collect();
            again.retain(|asset| !new.contains(&asset.id));
        }
        for (path, page) in built.images {
            self.publish_image(path, page);
        }
        for asset in built.assets.drain(..).chain(again) {
            self.publish_asset(asset);
        }
        for path in built.consumed {
            self.consume_image(path);
        }
        self.publish_maps(built.maps);
        for world in built.worlds {
            self.publish_world(world);
        }
        for settings in built.settings {
            self.publish_settings(settings);
        }
        for font in built.fonts {
            self.publish_font(font);
        }
    }

    fn claim(&self, key: Key) {
        self.assets.cache.write().claim(self.live.upload, key);
    }

    fn disclaim(&self, key: Key) {
        self.assets.cache.write().disclaim(self.live.upload, key);
    }

    fn texture(&mut self, page: &Arc<Page>, name: &str) -> Result<Texture, AssetError> {
        if let Some((_, texture)) = self.textures.get(&Arc::as_ptr(page)) {
            return Ok(texture.clone());
        }
        let texture = crate::upload::texture_of(page, name, self.live.prepared.sampling, self.backend)?;
        self.textures.insert(Arc::as_ptr(page), (page.clone(), texture.clone()));
        Ok(texture)
    }

    /// `file` is the path to blame, which may be empty.
    fn refusal(&self, name: &str, file: &str, error: &AssetError) -> Diagnostic {
        let cause = match error {
            AssetError::Upload { cause, .. } => cause.to_string(),
            other => other.to_string(),
        };
        Diagnostic::new(codes::CANNOT_UPLOAD, format!("cannot upload {}: {cause}", quote(name)))
            .in_file(self.live.prepared.source.display(file))
    }
}
