use std::collections::HashMap;
use std::hash::BuildHasher;

use parking_lot::{Mutex, MutexGuard};
use sprigg_text::{Font, GlyphCache, GlyphLease, GlyphQuad, TextLayout, TextStyle};

use super::pages::LivePages;
use super::stamps::{Known, Stamps};
use crate::{Catalog, RenderError, Texture};

/// After this many bytes of new strings, those that were not drawn meanwhile are forgotten.
const SWEEP_BYTES: usize = 4 << 20;

/// So they are after this many draws, or a little text could keep large fonts alive for good.
const SWEEP_DRAWS: u32 = 1 << 16;

/// A catalog's glyphs, and the strings that were lately drawn with them.
#[derive(Default)]
pub(crate) struct TextCache(Mutex<State>);

#[derive(Default)]
struct State {
    glyphs: GlyphCache,
    pages: LivePages,
    /// By the hash of text, font and style, so that looking one up copies nothing.
    strings: HashMap<u64, Entry>,
    /// Since the last sweep.
    new_bytes: usize,
    draws: u32,
    /// Memory that each layout uses again.
    quads: Vec<GlyphQuad>,
    stamps: Stamps,
    known: Known,
}

struct Entry {
    text: Box<[u8]>,
    font: Font,
    style: TextStyle,
    is_smooth: bool,
    stamps: Stamps,
    lease: GlyphLease,
    /// Since the last sweep.
    was_drawn: bool,
}

impl Catalog {
    /// Replaces the cache behind [`Painter::text`](crate::Painter::text) and
    /// [`Painter::text_layout`](crate::Painter::text_layout), to change its limits or to free all that it holds.
    /// Lists that are already recorded keep their glyphs.
    pub fn set_glyph_cache(&self, glyphs: GlyphCache) {
        *self.text.0.lock() = State { glyphs, ..State::default() };
    }
}

impl TextCache {
    /// Gives `draw` a string's stamps and their pages.
    pub(crate) fn string(
        &self,
        text: &[u8],
        font: &Font,
        style: &TextStyle,
        draw: impl FnOnce(&Stamps, &[Texture]) -> Result<(), RenderError>,
    ) -> Result<(), RenderError> {
        let mut guard = self.0.lock();
        guard.begin_draw();
        let State { glyphs, pages, strings, .. } = &mut *guard;
        if let Some(entry) = strings.get_mut(&strings.hasher().hash_one((text, font, style)))
            && (&*entry.text, &entry.font, &entry.style) == (text, font, style)
            && glyphs.renew(&entry.lease)
        {
            entry.was_drawn = true;
            return draw(&entry.stamps, pages.textures(entry.is_smooth));
        }

        // No other thread's frame waits for the shaper.
        let layout = MutexGuard::unlocked(&mut guard, || font.layout(text, style))?;
        let State { glyphs, pages, strings, new_bytes, quads, stamps, known, .. } = &mut *guard;
        quads.clear();
        let lease = glyphs.lease(&layout, quads)?;
        pages.follow(glyphs);
        stamps.set(&layout, quads, known);
        let entry = Entry {
            text: text.into(),
            font: font.clone(),
            style: style.clone(),
            is_smooth: layout.is_smooth(),
            stamps: stamps.clone(),
            lease,
            was_drawn: true,
        };
        *new_bytes += size_of::<Entry>() + text.len() + stamps.heap_bytes();
        strings.insert(strings.hasher().hash_one((text, font, style)), entry);
        draw(stamps, pages.textures(layout.is_smooth()))
    }

    /// The same for a layout, which has no identity to be remembered by.
    pub(crate) fn layout(
        &self,
        layout: &TextLayout,
        draw: impl FnOnce(&Stamps, &[Texture]) -> Result<(), RenderError>,
    ) -> Result<(), RenderError> {
        let state = &mut *self.0.lock();
        state.begin_draw();
        let State { glyphs, pages, quads, stamps, known, .. } = state;
        quads.clear();
        glyphs.quads(layout, quads)?;
        pages.follow(glyphs);
        stamps.set(layout, quads, known);
        draw(stamps, pages.textures(layout.is_smooth()))
    }
}

impl State {
    fn begin_draw(&mut self) {
        // Earlier draws keep their generation of each page, so only one text's glyphs must fit at once.
        self.glyphs.begin_frame();
        self.draws += 1;
        if self.new_bytes > SWEEP_BYTES || self.draws > SWEEP_DRAWS {
            (self.new_bytes, self.draws) = (0, 0);
            self.strings.retain(|_, entry| std::mem::take(&mut entry.was_drawn));
        }
    }
}
