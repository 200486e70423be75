use std::sync::Arc;

use sprigg_grid::PageIndex;
use sprigg_text::GlyphCache;

use super::stamps::sampling;
use crate::Texture;
use crate::backend::LiveImage;

/// A glyph cache's pages, as textures that any backend can draw.
///
/// Each generation of a page is an image of its own that only gains glyphs. A list keeps those that it
/// drew with, so evicting a glyph never changes a list that is waiting to be played.
#[derive(Debug, Default)]
pub(super) struct LivePages {
    /// Each page's image, and the generation that it shows.
    images: Vec<(Arc<LiveImage>, u64)>,
    /// Unsmoothed, then smooth. Their handles differ, since draws with one handle may share a call.
    textures: [Vec<Texture>; 2],
}

impl LivePages {
    pub(super) fn textures(&self, is_smooth: bool) -> &[Texture] {
        &self.textures[usize::from(is_smooth)]
    }

    pub(super) fn follow(&mut self, cache: &mut GlyphCache) {
        for change in cache.take_changes() {
            if let Some((image, generation)) = self.images.get(change.page.0 as usize)
                && *generation == change.generation
                && let Some(patch) = change.image.crop(change.area)
            {
                image.paint(change.area.origin(), &patch);
            }
        }
        for (index, page) in cache.pages().enumerate() {
            let generation = cache.generation(PageIndex(index as u32)).unwrap_or_default();
            if self.images.get(index).is_some_and(|known| known.1 == generation) {
                continue;
            }
            let image = Arc::new(LiveImage::new(page.clone()));
            for (textures, is_smooth) in self.textures.iter_mut().zip([false, true]) {
                put(textures, index, Texture::live(image.clone(), page.size(), sampling(is_smooth)));
            }
            put(&mut self.images, index, (image, generation));
        }
    }
}

/// Replaces an item, or adds the next.
fn put<T>(items: &mut Vec<T>, index: usize, item: T) {
    match items.get_mut(index) {
        Some(old) => *old = item,
        None => items.push(item),
    }
}
