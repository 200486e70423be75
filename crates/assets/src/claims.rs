//! Which uploads need what, so that unloading one frees only what no other does.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicU64, Ordering};

use crate::assets::Cache;
use crate::internal::full_path;
use crate::{Assets, Prepared};

/// Names one upload, for [`Assets::unload`]. No two uploads have the same, and the default names none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UploadId(u64);

impl UploadId {
    pub(crate) fn next() -> Self {
        static LAST: AtomicU64 = AtomicU64::new(0);
        Self(LAST.fetch_add(1, Ordering::Relaxed) + 1)
    }
}

/// An entry of the cache, by its id or its full path.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Key {
    Drawable(String),
    Shader(String),
    Image(String),
    ConsumedImage(String),
    File(String),
}

#[derive(Debug, Default)]
pub(crate) struct Claims {
    by_upload: BTreeMap<UploadId, BTreeSet<Key>>,
    counts: BTreeMap<Key, usize>,
    /// Files that belong to no upload, and so stay.
    registered: BTreeSet<String>,
}

impl Claims {
    /// An upload needs all that its tree has, even what an earlier one published, unless `only_new`.
    pub(crate) fn add(&mut self, upload: UploadId, prepared: &Prepared, only_new: bool) {
        let full = |path: &String| full_path(prepared.source.root(), path.as_ref());
        let shaders = prepared.programs().map(|(id, _)| id).chain(prepared.materials().map(|(id, _)| id));
        let keys = (prepared.ids().map(|(id, _)| Key::Drawable(id.into())))
            .chain(shaders.map(|id| Key::Shader(id.into())))
            .chain(prepared.images.keys().map(full).map(Key::Image))
            .chain(prepared.consumed.iter().map(full).map(Key::ConsumedImage))
            .chain(prepared.files.iter().map(full).map(Key::File));
        let keys: BTreeSet<_> = keys.filter(|key| !(only_new && self.counts.contains_key(key))).collect();
        for key in &keys {
            *self.counts.entry(key.clone()).or_default() += 1;
        }
        self.by_upload.insert(upload, keys);
    }

    pub(crate) fn register(&mut self, full_path: String) {
        self.registered.insert(full_path);
    }

    /// Gives what no upload needs any more.
    fn release(&mut self, upload: UploadId) -> Option<BTreeSet<Key>> {
        let mut keys = self.by_upload.remove(&upload)?;
        keys.retain(|key| self.count_down(key));
        Some(keys)
    }

    /// Gives whether that was the last claim.
    fn count_down(&mut self, key: &Key) -> bool {
        match self.counts.get_mut(key) {
            Some(count @ 2..) => {
                *count -= 1;
                false
            }
            _ => self.counts.remove(key).is_some(),
        }
    }
}

/// A watcher's upload changes with its files.
#[cfg(feature = "reload")]
impl Cache {
    pub(crate) fn has_upload(&self, upload: UploadId) -> bool {
        self.claims.by_upload.contains_key(&upload)
    }

    pub(crate) fn claim(&mut self, upload: UploadId, key: Key) {
        if self.claims.by_upload.entry(upload).or_default().insert(key.clone()) {
            *self.claims.counts.entry(key).or_default() += 1;
        }
    }

    pub(crate) fn disclaim(&mut self, upload: UploadId, key: Key) {
        let was_claimed = self.claims.by_upload.get_mut(&upload).is_some_and(|keys| keys.remove(&key));
        if was_claimed && self.claims.count_down(&key) {
            self.forget(key);
        }
    }
}

impl Cache {
    /// Takes out an entry that has lost its last claim.
    fn forget(&mut self, key: Key) {
        match key {
            Key::Drawable(id) => _ = self.drawables.remove(&id),
            Key::Shader(id) => _ = self.shaders.remove(&id),
            Key::File(path) if self.claims.registered.contains(&path) => {}
            Key::File(path) => _ = self.files.remove(&path),
            Key::Image(path) | Key::ConsumedImage(path) => {
                let is_claimed = |key: fn(String) -> Key| self.claims.counts.contains_key(&key(path.clone()));
                if !is_claimed(Key::Image)
                    && let Some(file) = self.textures.remove(&path)
                    && is_claimed(Key::ConsumedImage)
                {
                    self.textures.insert(file, None);
                }
            }
        }
    }
}

impl Assets {
    /// Forgets what one upload brought and no other upload has too, as on leaving a level. Gives `false` if
    /// that upload is not here.
    ///
    /// A page is freed with the last sprite or tileset on it, so a handle or a draw list that you keep
    /// holds its pages.
    pub fn unload(&self, upload: UploadId) -> bool {
        let _writer = self.writer.lock();
        let Some(keys) = self.cache.write().claims.release(upload) else { return false };
        for key in keys {
            self.cache.write().forget(key);
        }
        true
    }
}
