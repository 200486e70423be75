use std::collections::HashMap;
use std::sync::{Arc, Weak};

use sprigg_grid::{PageIndex, PixelPoint, PixelRect, PixelSize};
use sprigg_pixels::Image;

use super::cache_page::{CacheKey, CachePage};
use super::picture::{Picture, PictureKey};
use super::quad::{Placed, append_quads};
use super::{DEFAULT_PAGE_SIDE, GlyphQuad, check_page_side};
use crate::font::Kind;
use crate::{Font, TextError, TextLayout};

const DEFAULT_PAGE_LIMIT: u32 = 4;
const MAX_PAGE_LIMIT: u32 = 256;

/// Blank glyphs take no room on a page, so they need a limit of their own.
const MAX_BLANKS: usize = 1024;

/// A bounded set of pages that all fonts, sizes and texts share, for text that keeps changing.
///
/// Pages are made as they are needed. Once all are full, the rows of glyphs that have gone unused for
/// longest make way, but never one that this frame uses. The same calls always give the same pages.
///
/// ```
/// # #[cfg(feature = "fallback-font")] {
/// use sprigg_text::{Font, GlyphCache, TextStyle};
///
/// let (font, mut cache, mut quads) = (Font::fallback(), GlyphCache::new(), Vec::new());
/// for (score, new_glyphs) in [("120", true), ("210", false)] {
///     cache.begin_frame();
///     quads.clear();
///     cache.quads(&font.layout(score, &TextStyle::new())?, &mut quads)?;
///     // Copy each change to a texture, and then draw the quads.
///     assert_eq!(cache.take_changes().count() > 0, new_glyphs);
/// }
/// # }
/// # Ok::<(), sprigg_text::TextError>(())
/// ```
#[derive(Debug)]
pub struct GlyphCache {
    page_side: u32,
    page_limit: u32,
    pages: Vec<CachePage>,
    /// A weak reference keeps a key's address from going to another font, yet lets the font go.
    placed: HashMap<CacheKey, (Placed, Weak<Kind>)>,
    blanks: HashMap<CacheKey, Weak<Kind>>,
    frame: u64,
    identity: Arc<()>,
}

/// A claim on the glyphs behind some quads, for keeping those from frame to frame.
/// See [`GlyphCache::lease`].
#[derive(Clone, Debug)]
pub struct GlyphLease {
    cache: Arc<()>,
    /// Each row's page, top and serial number.
    rows: Vec<(PageIndex, u32, u64)>,
}

/// A part of one of a [`GlyphCache`]'s pages that has new texels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PageChange<'a> {
    /// The page, which may be new.
    pub page: PageIndex,
    /// Its [generation](GlyphCache::generation).
    pub generation: u64,
    /// The whole page.
    pub image: &'a Image,
    /// The part to copy. Quads read no texel that a change has not covered.
    pub area: PixelRect,
}

impl GlyphCache {
    /// A cache of at most 4 pages of 1024 by 1024 texels, which is 16 MiB.
    pub fn new() -> Self {
        Self {
            page_side: DEFAULT_PAGE_SIDE,
            page_limit: DEFAULT_PAGE_LIMIT,
            pages: Vec::new(),
            placed: HashMap::new(),
            blanks: HashMap::new(),
            frame: 1,
            identity: Arc::default(),
        }
    }

    /// A cache of at most `pages` pages of `side` by `side` texels.
    ///
    /// # Errors
    /// Unless `side` is from 4 to 4096 and `pages` from 1 to 256.
    pub fn with_limits(side: u32, pages: u32) -> Result<Self, TextError> {
        check_page_side(side)?;
        if !(1..=MAX_PAGE_LIMIT).contains(&pages) {
            let problem = format!("it is {pages}, but must be from 1 to {MAX_PAGE_LIMIT}");
            return Err(TextError::option("page count", problem));
        }
        Ok(Self { page_side: side, page_limit: pages, ..Self::new() })
    }

    /// Starts a frame. From now on, earlier quads hold only if their lease is [renewed](Self::renew).
    pub const fn begin_frame(&mut self) {
        self.frame += 1;
    }

    /// Adds a layout's quads to the end of `quads`: every shadow, then every outline, then every fill.
    /// They hold until the next frame begins. Glyphs that are already here cost no allocation.
    ///
    /// # Errors
    /// If a glyph is corrupt or larger than a page, or if this frame's glyphs have filled every page.
    /// Then no quad is added.
    pub fn quads(&mut self, layout: &TextLayout, quads: &mut Vec<GlyphQuad>) -> Result<(), TextError> {
        self.quads_at(layout, 1.0, quads)
    }

    /// The same for a layout that will be drawn `zoom` times its size, with outline glyphs made to suit. The quads are then
    /// in those pixels. Gives the zoom that was used. That is 1 for text that is not smooth or has no outline font, and less
    /// than was asked where glyphs would pass an em size of `most`, or not fit. If they do not fit, a new frame
    /// [begins](Self::begin_frame), so take the changes and draw after each call.
    ///
    /// # Errors
    /// As for [`quads`](Self::quads).
    pub fn zoomed_quads(
        &mut self,
        layout: &TextLayout,
        zoom: f32,
        most: f32,
        quads: &mut Vec<GlyphQuad>,
    ) -> Result<f32, TextError> {
        let sizes =
            layout.voices.iter().filter(|voice| voice.font.own_size().is_none()).map(|voice| voice.size);
        let largest = sizes.reduce(f32::max).filter(|_| layout.style.smooth && zoom.is_normal());
        let outline = layout.style.outline.map_or(0.0, |outline| outline.width);
        let mut zoom =
            largest.map_or(1.0, |size| zoom.clamp(1.0 / 16.0, (most / size.max(4.0 * outline)).max(1.0)));
        loop {
            match self.quads_at(layout, zoom, quads) {
                Err(TextError::CacheFull { .. } | TextError::GlyphTooLarge { .. }) if zoom > 1.0 => {
                    zoom = (zoom / 2.0).max(1.0);
                }
                outcome => return outcome.map(|()| zoom),
            }
            // The larger glyphs that did fit must be able to make way.
            self.begin_frame();
        }
    }

    fn quads_at(
        &mut self,
        layout: &TextLayout,
        zoom: f32,
        quads: &mut Vec<GlyphQuad>,
    ) -> Result<(), TextError> {
        let start = quads.len();
        append_quads(layout, zoom, quads, |font, key| self.find(font, key))
            .inspect_err(|_| quads.truncate(start))
    }

    /// Does as [`quads`](Self::quads) does, and gives a lease with which to keep them for later frames.
    ///
    /// # Errors
    /// As for [`quads`](Self::quads).
    pub fn lease(
        &mut self,
        layout: &TextLayout,
        quads: &mut Vec<GlyphQuad>,
    ) -> Result<GlyphLease, TextError> {
        let start = quads.len();
        self.quads(layout, quads)?;
        Ok(self.lease_of(&quads[start..]))
    }

    /// A lease for quads that this cache has given in this frame.
    pub fn lease_of(&self, quads: &[GlyphQuad]) -> GlyphLease {
        let mut rows = Vec::new();
        for quad in quads {
            let row = self.pages[quad.page.0 as usize].row_at(quad.texels.y);
            let row = (quad.page, row.top, row.serial);
            if let Err(index) = rows.binary_search(&row) {
                rows.insert(index, row);
            }
        }
        GlyphLease { cache: self.identity.clone(), rows }
    }

    /// Whether a lease's quads still hold. If so, they now hold for this frame; if not, ask for them again.
    ///
    /// It allocates nothing, and its time depends on the rows of the pages that they use, not on
    /// their number.
    #[must_use]
    pub fn renew(&mut self, lease: &GlyphLease) -> bool {
        let holds = |&(page, top, serial): &(PageIndex, u32, u64)| {
            self.pages[page.0 as usize].row_at(top).serial == serial
        };
        if !(Arc::ptr_eq(&lease.cache, &self.identity) && lease.rows.iter().all(holds)) {
            return false;
        }
        for &(page, top, _) in &lease.rows {
            self.pages[page.0 as usize].touch(top, self.frame);
        }
        true
    }

    /// The parts of pages that have changed since the last call. Apply them all before drawing.
    pub fn take_changes(&mut self) -> impl Iterator<Item = PageChange<'_>> {
        self.pages.iter_mut().zip(0..).flat_map(|(page, index)| {
            let (generation, image) = (page.generation, &page.image);
            page.changes.drain(..).map(move |area| PageChange {
                page: PageIndex(index),
                generation,
                image,
                area,
            })
        })
    }

    /// The pages so far, in straight alpha. A plain glyph is white, with its coverage in alpha.
    pub fn pages(&self) -> impl ExactSizeIterator<Item = &Image> {
        self.pages.iter().map(|page| &page.image)
    }

    /// One page, if it has been made.
    pub fn page(&self, page: PageIndex) -> Option<&Image> {
        self.pages.get(page.0 as usize).map(|page| &page.image)
    }

    /// How often glyphs have been evicted from a page, if it has been made.
    ///
    /// Within one generation a page only gains glyphs, so its texture can change under draws that are
    /// still queued. A new generation overwrites glyphs of earlier frames, so such draws need the old
    /// texture. The current frame's quads are right in the newest one.
    pub fn generation(&self, page: PageIndex) -> Option<u64> {
        self.pages.get(page.0 as usize).map(|page| page.generation)
    }

    fn find(&mut self, font: &Font, picture: PictureKey) -> Result<Option<Placed>, TextError> {
        let key = CacheKey { font: Arc::as_ptr(&font.0).addr(), picture };
        if let Some(&(placed, _)) = self.placed.get(&key) {
            self.pages[placed.page.0 as usize].touch(placed.texels.y, self.frame);
            return Ok(Some(placed));
        }
        if self.blanks.contains_key(&key) {
            return Ok(None);
        }
        let Some(picture) = Picture::new(font, picture, self.page_side)? else {
            if self.blanks.len() == MAX_BLANKS {
                self.blanks.clear();
            }
            self.blanks.insert(key, Arc::downgrade(&font.0));
            return Ok(None);
        };
        let (page, corner) = self
            .make_room(picture.image.size())
            .ok_or(TextError::CacheFull { pages: self.page_limit, page_side: self.page_side })?;
        self.pages[page].insert(key, corner, &picture.image, self.frame);
        let placed = Placed::new(&picture, PageIndex(page as u32), corner);
        self.placed.insert(key, (placed, Arc::downgrade(&font.0)));
        Ok(Some(placed))
    }

    fn make_room(&mut self, size: PixelSize) -> Option<(usize, PixelPoint)> {
        if let Some(found) = self.find_room(|page| page.snug_room(size)) {
            return Some(found);
        }
        if self.pages.len() < self.page_limit as usize {
            self.pages.push(CachePage::new(self.page_side));
        } else if let Some((used, index)) = self.cheapest_eviction(size.height) {
            // Rows half as old go too, so that generations change seldom.
            let used = used + (self.frame - used) / 2;
            self.pages[index].evict(used, |key| drop(self.placed.remove(key)));
        }
        self.find_room(|page| page.snug_room(size)).or_else(|| self.find_room(|page| page.any_room(size)))
    }

    fn find_room(&self, room: impl Fn(&CachePage) -> Option<PixelPoint>) -> Option<(usize, PixelPoint)> {
        self.pages.iter().enumerate().find_map(|(index, page)| Some((index, room(page)?)))
    }

    /// The page where `height` can be freed by evicting the oldest rows, and when those were last used.
    fn cheapest_eviction(&self, height: u32) -> Option<(u64, usize)> {
        let costs = self.pages.iter().zip(0..).map(|(page, index)| (page.eviction_cost(height), index));
        costs.min().filter(|&(used, _)| used < self.frame)
    }
}

impl Default for GlyphCache {
    fn default() -> Self {
        Self::new()
    }
}
