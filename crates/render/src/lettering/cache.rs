use std::collections::HashMap;
use std::hash::BuildHasher;

use parking_lot::{Mutex, MutexGuard};
use sprigg_text::{Font, GlyphCache, GlyphLease, GlyphQuad, TextLayout, TextStyle};

use super::pages::LivePages;
use super::stamps::{Known, Stamps};
use super::strain::Strain;
use crate::{Catalog, RenderError, Texture};

/// After this many bytes of new strings, those that were not drawn meanwhile are forgotten.
const SWEEP_BYTES: usize = 4 << 20;

/// So they are after this many draws, or a little text could keep large fonts alive for good.
const SWEEP_DRAWS: u32 = 1 << 16;
const KEPT_ZOOMS: usize = 4;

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
    strain: Strain,
    /// Memory that each layout uses again.
    quads: Vec<GlyphQuad>,
    stamps: Stamps,
    known: Known,
}

/// A zoom, and the largest em size that it may lead to.
type Sharpness = (f32, f32);

struct Entry {
    text: Box<[u8]>,
    style: TextStyle,
    layout: TextLayout,
    /// For a few zooms, the oldest first.
    stamps: Vec<(Sharpness, Stamps, GlyphLease)>,
    /// The last few that had no stamps, the latest first.
    asked: [Sharpness; KEPT_ZOOMS],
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
    pub(crate) fn begin_list(&self) {
        let Press { glyphs, strain, .. } = &mut self.0.lock().press;
        strain.follow(glyphs);
    }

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
                stamps: Vec::new(),
                asked: [(zoom, guard.press.strain.largest()); KEPT_ZOOMS],
                was_drawn: true,
            };
            guard.strings.insert(key, entry);
        }
        let State { press, strings, new_bytes, .. } = &mut *guard;
        let Some(entry) = strings.get_mut(&key) else { return Ok(()) };
        let (wanted, is_smooth) = ((zoom, press.strain.largest()), entry.layout.is_smooth());
        entry.was_drawn = true;
        let kept = entry.stamps.iter().position(|kept| kept.0 == wanted);
        if let Some(kept) = kept.filter(|&kept| press.glyphs.renew(&entry.stamps[kept].2)) {
            return draw(&entry.stamps[kept].1, press.pages.textures(is_smooth));
        }
        press.set(&entry.layout, zoom)?;
        // Keeping them allocates, so it waits until a zoom comes again.
        if kept.is_some() || entry.asked.contains(&wanted) {
            if let Some(stale) = kept.or((entry.stamps.len() == KEPT_ZOOMS).then_some(0)) {
                entry.stamps.remove(stale);
            }
            *new_bytes += press.stamps.heap_bytes();
            entry.stamps.reserve_exact(1);
            entry.stamps.push((wanted, press.stamps.clone(), press.glyphs.lease_of(&press.quads)));
        } else {
            entry.asked.rotate_right(1);
            entry.asked[0] = wanted;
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
        let zoom = self.glyphs.zoomed_quads(layout, zoom, self.strain.largest(), &mut self.quads)?;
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
