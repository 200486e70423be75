//! Swapping in what is found by path: whole images, and the list of files.

use std::collections::BTreeSet;
use std::sync::Arc;

use sprigg_pack::Page;

use super::Application;
use crate::assets::WholeImage;
use crate::claims::Key;
use crate::internal::full_path;

impl Application<'_> {
    pub(super) fn publish_files(&mut self, files: Vec<String>) {
        let old = std::mem::replace(&mut self.live.prepared.files, files);
        let prepared = &self.live.prepared;
        for path in old.iter().filter(|path| prepared.files.binary_search(path).is_err()) {
            self.disclaim(Key::File(self.full(path)));
        }
        // Even those that were there, since a pack's are read from its latest bytes.
        for file in prepared.files() {
            self.claim(Key::File(self.full(file.path())));
            self.assets.cache.write().files.insert(file, ());
        }
    }

    pub(super) fn remove_images(&mut self, paths: &BTreeSet<String>) {
        for path in paths {
            self.live.prepared.images.remove(path);
            self.live.prepared.consumed.remove(path);
            self.live.refused_images.remove(path);
            self.disclaim(Key::Image(self.full(path)));
            self.disclaim(Key::ConsumedImage(self.full(path)));
        }
    }

    pub(super) fn publish_image(&mut self, path: String, page: Arc<Page>) {
        match self.texture(&page, &path) {
            Ok(texture) => {
                self.assets
                    .cache
                    .write()
                    .textures
                    .insert(self.live.prepared.file(&path), Some(WholeImage::new(texture, &page)));
                self.claim(Key::Image(self.full(&path)));
                self.disclaim(Key::ConsumedImage(self.full(&path)));
                self.live.refused_images.remove(&path);
                self.live.prepared.consumed.remove(&path);
                self.live.prepared.images.insert(path, page);
            }
            Err(cause) => {
                let problem = self.refusal(&path, &path, &cause);
                self.live.refused_images.insert(path, problem);
            }
        }
    }

    /// An image stays whole while an asset that was not rebuilt is drawn from it.
    pub(super) fn consume_image(&mut self, path: String) {
        let prepared = &self.live.prepared;
        let pages = || prepared.assets.iter().flat_map(|asset| &asset.pages);
        if prepared.images.get(&path).is_some_and(|whole| pages().any(|page| Arc::ptr_eq(page, whole))) {
            return;
        }
        self.claim(Key::ConsumedImage(self.full(&path)));
        self.disclaim(Key::Image(self.full(&path)));
        let textures = &mut self.assets.cache.write().textures;
        if textures.get(&*prepared.source, &path).is_none() {
            textures.insert(prepared.file(&path), None);
        }
        self.live.refused_images.remove(&path);
        self.live.prepared.images.remove(&path);
        self.live.prepared.consumed.insert(path);
    }

    fn full(&self, path: &str) -> String {
        full_path(self.live.prepared.source.root(), path.as_ref())
    }
}
