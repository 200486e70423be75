//! One class's live atlas, joined to its textures.

use std::collections::BTreeMap;
use std::sync::Arc;

use parking_lot::Mutex;
use sprigg_atlas::{Added, EntryId, Item, LiveAtlas, Location};
use sprigg_diagnostic::Diagnostic;
use sprigg_grid::PageIndex;
use sprigg_pixels::{Color, Image};
use sprigg_render::{Backend, Texture};

use super::{AtlasClassOptions, codes};
use crate::AssetError;

/// A [`Claim`] may be dropped on any thread and inside any call, so the lock is never held while
/// calling a backend or a catalog.
#[derive(Clone, Default)]
pub(super) struct Pages(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    /// Made by the first picture, which is when bad options can be reported.
    atlas: Option<LiveAtlas>,
    textures: BTreeMap<PageIndex, Texture>,
}

impl Pages {
    pub(super) fn count(&self) -> usize {
        self.0.lock().textures.len()
    }

    pub(super) fn claim(&self) -> Claim {
        Claim { pages: self.clone(), entries: Vec::new() }
    }

    fn add(&self, item: &Item<'_>, options: &AtlasClassOptions) -> Result<Added, sprigg_atlas::AtlasError> {
        match &mut self.0.lock().atlas {
            Some(atlas) => atlas.add(item),
            vacant => vacant.insert(LiveAtlas::new(&options.atlas)?).add(item),
        }
    }
}

/// One sprite's room on the pages, which it gives back when dropped.
pub(super) struct Claim {
    pages: Pages,
    entries: Vec<EntryId>,
}

impl Claim {
    /// Finds an image of the file `name` a place, and uploads it there.
    pub(super) fn place(
        &mut self,
        name: &str,
        image: &Image,
        options: &AtlasClassOptions,
        backend: &mut dyn Backend,
    ) -> Result<(Location, Texture), AssetError> {
        // With a margin, a smoothly sampled edge fades out as it did before trimming.
        let item = Item::new(image).trim(options.trim).margin(1);
        let added = self.pages.add(&item, options);
        let added = added
            .map_err(|error| Diagnostic::new(codes::NO_ROOM_IN_CLASS, error.to_string()).in_file(name))?;
        self.entries.push(added.id);

        let page = added.location.page();
        if let Some(size) = added.opened {
            let texture = backend.create_texture(&Image::filled(size, Color::CLEAR), options.sampling);
            let texture = texture.map_err(AssetError::upload(name))?;
            self.pages.0.lock().textures.insert(page, texture);
        }
        let texture = self.pages.0.lock().textures[&page].clone();
        backend
            .write_texture(&texture, added.patch_origin, &added.patch)
            .map_err(AssetError::upload(name))?;
        Ok((added.location, texture))
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        let State { atlas, textures } = &mut *self.pages.0.lock();
        for removed in self.entries.iter().filter_map(|&entry| atlas.as_mut()?.remove(entry)) {
            if removed.closed {
                textures.remove(&removed.page);
            }
        }
    }
}
