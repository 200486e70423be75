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
    press: Press,
    /// By the hash of text, font and style, so that looking one up copies nothing.
    strings: HashMap<u64, Entry>,
    /// Since the last sweep.
    new_bytes: usize,
    draws: u32,
}

/// Makes stamps of layouts.
#[derive(Default)]
struct Press {
    glyphs: GlyphCache,
    pages: LivePages,
    /// Memory that each layout uses again.
    quads: Vec<GlyphQuad>,
    stamps: Stamps,
    known: Known,
}

struct Entry {
    text: Box<[u8]>,
    style: TextStyle,
    layout: TextLayout,
    /// The zoom that they were asked for at.
    stamps: Option<(f32, Stamps, GlyphLease)>,
    /// That of the last draw.
    zoom: f32,
    /// Since the last sweep.
    was_drawn: bool,
}

impl Catalog {
    /// Replaces the cache behind [`Painter::text`](crate::Painter::text) and
    /// [`Painter::text_layout`](crate::Painter::text_layout), to change its limits or to free all that it holds.
    /// Lists that are already recorded keep their glyphs.
    pub fn set_glyph_cache(&self, glyphs: GlyphCache) {
        *self.text.0.lock() = State { press: Press { glyphs, ..Press::default() }, ..State::default() };
    }
}

impl TextCache {
    /// Gives `draw` a string's stamps and their pages, made to be sharp at `zoom` times its size.
    pub(crate) fn string(
        &self,
        text: &[u8],
        font: &Font,
        style: &TextStyle,
        zoom: f32,
        draw: impl FnOnce(&Stamps, &[Texture]) -> Result<(), RenderError>,
    ) -> Result<(), RenderError> {
        let mut guard = self.0.lock();
        guard.begin_draw();
        let key = guard.strings.hasher().hash_one((text, font, style));
        let is_it = |entry: &Entry| (&*entry.text, entry.layout.font(), &entry.style) == (text, font, style);
        if !guard.strings.get(&key).is_some_and(is_it) {
            // No other thread's frame waits for the shaper.
            let layout = MutexGuard::unlocked(&mut guard, || font.layout(text, style))?;
            guard.new_bytes += size_of::<Entry>() + text.len() + size_of_val(layout.glyphs());
            let entry = Entry {
                text: text.into(),
                style: style.clone(),
                layout,
                stamps: None,
                zoom,
                was_drawn: true,
            };
            guard.strings.insert(key, entry);
        }
        let State { press, strings, new_bytes, .. } = &mut *guard;
        let Some(entry) = strings.get_mut(&key) else { return Ok(()) };
        let (is_steady, is_smooth) =
            (std::mem::replace(&mut entry.zoom, zoom) == zoom, entry.layout.is_smooth());
        entry.was_drawn = true;
        if let Some((made_for, stamps, lease)) = &entry.stamps
            && *made_for == zoom
            && press.glyphs.renew(lease)
        {
            return draw(stamps, press.pages.textures(is_smooth));
        }
        press.set(&entry.layout, zoom)?;
        // Keeping them allocates, so it waits until the zoom has come to rest.
        if is_steady {
            *new_bytes += press.stamps.heap_bytes();
            entry.stamps = Some((zoom, press.stamps.clone(), press.glyphs.lease_of(&press.quads)));
        }
        draw(&press.stamps, press.pages.textures(is_smooth))
    }

    /// The same for a layout, which has no identity to be remembered by.
    pub(crate) fn layout(
        &self,
        layout: &TextLayout,
        zoom: f32,
        draw: impl FnOnce(&Stamps, &[Texture]) -> Result<(), RenderError>,
    ) -> Result<(), RenderError> {
        let state = &mut *self.0.lock();
        state.begin_draw();
        state.press.set(layout, zoom)?;
        let drawn = draw(&state.press.stamps, state.press.pages.textures(layout.is_smooth()));
        // They hold sprites, which a cache must not keep alive.
        state.press.stamps.pictures.clear();
        drawn
    }
}

impl Press {
    fn set(&mut self, layout: &TextLayout, zoom: f32) -> Result<(), RenderError> {
        self.quads.clear();
        let zoom = self.glyphs.zoomed_quads(layout, zoom, &mut self.quads)?;
        self.pages.follow(&mut self.glyphs);
        self.stamps.set(layout, &self.quads, zoom, &mut self.known);
        Ok(())
    }
}

impl State {
    fn begin_draw(&mut self) {
        // Earlier draws keep their generation of each page, so only one text's glyphs must fit at once.
        self.press.glyphs.begin_frame();
        self.draws += 1;
        if self.new_bytes > SWEEP_BYTES || self.draws > SWEEP_DRAWS {
            (self.new_bytes, self.draws) = (0, 0);
            self.strings.retain(|_, entry| std::mem::take(&mut entry.was_drawn));
        }
    }
}
