use sprigg_grid::CellIndex;
use sprigg_sheet::FrameIndex;

use super::portable::Finish;
use super::shortcuts::Shortcut;
use super::sort::Sorting;
use super::{DrawList, RECENT, Setting};
use crate::backend::{Instance, Portable};
use crate::catalog::Key;
use crate::matrix::multiply;
use crate::shading::{Shading, resolve};
use crate::{Pass, Placement, RenderError, Scissor, SpriteId, Style, TilesId};

/// Records the draws of one pass, back to front. Made by [`DrawList::pass`].
///
/// A draw that fails records nothing. Besides the errors that each method lists, any may fail
/// because its values do not suit its material, or its state does not suit the pass.
///
/// A position, size, scale, angle or matrix that is not finite, in a draw or its camera, gives an error or draws nothing.
/// A mesh loses just the triangles that have such a corner.
///
/// ```
/// # use sprigg_render::{*, grid::*, pixels::Color};
/// # use sprigg_render::sheet::FrameIndex;
/// # fn draw(painter: &mut Painter<'_>, hero: SpriteId, tree: SpriteId) -> Result<(), RenderError> {
/// painter.sorted(SortOrder::Y, |painter| {
///     painter.sprite(hero, FrameIndex(0), Placement::at([40.0, 30.0]).flip_x(true))?;
///     // It stands higher on the screen, so it is drawn first.
///     painter.sprite(tree, FrameIndex(0), WorldPoint::new(44.0, 36.0))
/// })?;
/// # Ok(()) }
/// ```
#[derive(Debug)]
pub struct Painter<'a> {
    pub(super) list: &'a mut DrawList,
    pub(super) setting: usize,
    /// What it takes shortcuts with: its setting, unless its sprites need sort keys.
    pub(super) ticket: u32,
    pub(super) sorting: Option<Sorting>,
    pub(super) finish: Finish,
}

#[expect(clippy::inline_always, reason = "a call and its `Result` would cost as much as drawing a sprite")]
impl<'a> Painter<'a> {
    pub(super) fn new(list: &'a mut DrawList, setting: usize) -> Self {
        list.first_setting = setting;
        Self { list, setting, ticket: setting as u32, sorting: None, finish: Finish::default() }
    }

    #[inline]
    pub(super) const fn sorting_by(self, sorting: Option<Sorting>) -> Self {
        let needs_keys = matches!(sorting, Some(sorting) if sorting.needs_keys());
        Self { ticket: if needs_keys { u32::MAX } else { self.setting as u32 }, sorting, ..self }
    }

    /// Draws a frame of a sprite. If it has a [silhouette](sprigg_sheet::Sheet::silhouette), only
    /// that is filled, unless the style or a material could make the rest show. One that the pass cannot see is left out, unless a
    /// material draws it.
    ///
    /// # Errors
    /// If the id is stale, or the sprite has no such frame.
    #[inline(always)]
    pub fn sprite(
        &mut self,
        sprite: SpriteId,
        frame: impl Into<FrameIndex>,
        placement: impl Into<Placement>,
    ) -> Result<(), RenderError> {
        self.frame(sprite.0, frame.into().0, placement.into())
    }

    /// Draws the frame of this name, as an atlas calls it. That takes a look-up, so for many draws ask
    /// [`Sheet::frame_named`](sprigg_sheet::Sheet::frame_named) once.
    ///
    /// # Errors
    /// If the id is stale, or the sprite has no frame of this name.
    pub fn named(
        &mut self,
        sprite: SpriteId,
        frame: &str,
        placement: impl Into<Placement>,
    ) -> Result<(), RenderError> {
        let sheet = self.list.snapshot.entry(sprite.0)?.1.sheet()?;
        let found = sheet.frame_named(frame).ok_or_else(|| RenderError::NoSuchName(frame.into()))?;
        self.sprite(sprite, found, placement)
    }

    /// Draws exactly this cell of a tileset, placed by the tileset's pivot. For an animated tile,
    /// ask [`Tileset::frame_at`](sprigg_tilemap::Tileset::frame_at) first.
    ///
    /// # Errors
    /// If the id is stale, or the tileset has no such cell.
    #[inline(always)]
    pub fn tile(
        &mut self,
        tiles: TilesId,
        cell: CellIndex,
        placement: impl Into<Placement>,
    ) -> Result<(), RenderError> {
        self.frame(tiles.0, cell.0, placement.into())
    }

    /// A painter that draws here with `style` in place of this one's. The scissor and any look stay.
    ///
    /// # Errors
    /// If the style has an effect, and the values do not suit it.
    pub fn styled(&mut self, style: &Style) -> Result<Painter<'_>, RenderError> {
        let Setting { scissor, portable, .. } = self.list.settings[self.setting];
        if let Some(setting) = self.recent_setting(style, scissor) {
            return Ok(self.with_setting(setting));
        }
        let (pass, _) = &self.list.passes[self.list.passes.len() - 1];
        let start = self.list.uniforms.len();
        if let Shading::Effect(effect) = &style.shading {
            let resolved = resolve::effect(effect, &pass.values, &style.values, &mut self.list.uniforms);
            resolved.inspect_err(|_| self.list.uniforms.truncate(start))?;
        }
        let view = style.model.map_or(pass.view, |model| multiply(&pass.view, &model));
        Ok(self.with_new_setting(Setting {
            style: style.clone(),
            scissor,
            view,
            uniforms: start..self.list.uniforms.len(),
            portable,
        }))
    }

    /// For a style with this one's effect, values and model, and so its uniforms and its view.
    #[cfg(feature = "particles")]
    pub(super) fn restyled(&mut self, style: Style) -> Painter<'_> {
        let own = &self.list.settings[self.setting];
        match self.recent_setting(&style, own.scissor) {
            Some(setting) => self.with_setting(setting),
            None => self.with_new_setting(Setting { style, ..own.clone() }),
        }
    }

    /// A painter that draws only inside both `scissor` and this one's scissor. The style stays.
    pub fn scissored(&mut self, scissor: Scissor) -> Painter<'_> {
        let own = &self.list.settings[self.setting];
        let scissor = Some(own.scissor.map_or(scissor, |outer| scissor.within(outer)));
        match self.recent_setting(&own.style, scissor) {
            Some(setting) => self.with_setting(setting),
            None => self.with_new_setting(Setting { scissor, ..own.clone() }),
        }
    }

    /// Records everything that `draw` does, or nothing if it fails.
    ///
    /// # Errors
    /// With the error of `draw`.
    pub fn group<T, E>(&mut self, draw: impl FnOnce(&mut Painter<'_>) -> Result<T, E>) -> Result<T, E> {
        let mark = self.list.mark();
        draw(&mut self.with_setting(self.setting)).inspect_err(|_| self.list.roll_back(&mark))
    }

    #[inline(always)]
    pub(super) fn frame(&mut self, key: Key, index: u32, placement: Placement) -> Result<(), RenderError> {
        let DrawList { runs, sight, .. } = &mut *self.list;
        if let Some(shortcut) = runs.shortcuts.get(key, self.ticket).filter(|it| index < it.count) {
            let placed = placement.transform();
            if !sight.holds(placed.origin) {
                std::hint::cold_path();
                if sight.hides(&placed, shortcut.radius) {
                    runs.culled += 1;
                    return Ok(());
                }
            }
            // With no call here to make room, the instance is built in its place.
            if runs.instances.len() != runs.instances.capacity() {
                runs.instances.push(Instance::new(shortcut.first + index, &placement));
                return Ok(());
            }
        }
        // Copies made here let the path above keep the painter and the placement in registers.
        let placement = Placement::from(placement.transform()).tint(placement.tint).value(placement.value);
        Painter { list: self.list, ..*self }.first_frame(key, index, placement)
    }

    /// For a sprite that has no shortcut. Most still need no more checks.
    #[cold]
    #[inline(never)]
    fn first_frame(&mut self, key: Key, index: u32, placement: Placement) -> Result<(), RenderError> {
        let DrawList { snapshot, sight, .. } = &*self.list;
        let slot = snapshot
            .slot(key)
            .filter(|it| index < it.count && it.texture != 0 && sight.plain_setting == Some(self.setting));
        let Some(radius) = slot.map(|slot| slot.radius) else {
            return self.emit_frame(key, index, placement);
        };
        let (shortcut, instance) = (self.admit(key), Instance::new(index, &placement));
        if self.list.sight.hides(&placement.transform(), radius) {
            self.cull(1, instance.position[1]);
        } else if let Some(Shortcut { first, .. }) = shortcut {
            self.key_next_sprite(instance.position[1]);
            self.list.runs.instances.push(Instance { frame: first + index, ..instance });
        } else {
            return self.emit_frame(key, index, placement);
        }
        Ok(())
    }

    /// Makes a shortcut for a sprite, if the open run can take its frames as they are.
    pub(super) fn admit(&mut self, key: Key) -> Option<Shortcut> {
        let DrawList { snapshot, runs, sight, .. } = &mut *self.list;
        let slot =
            snapshot.slot(key).filter(|slot| slot.count > 0 && sight.plain_setting == Some(self.setting))?;
        let first = slot.first | Instance::page_bits(runs.open_page(self.setting, slot.texture)?);
        let shortcut = Shortcut { count: slot.count, first, radius: slot.radius };
        runs.shortcuts.insert(key, self.setting as u32, shortcut);
        Some(shortcut)
    }

    pub(super) fn pass(&self) -> &Pass {
        &self.list.passes[self.list.passes.len() - 1].0
    }

    pub(super) fn style(&self) -> &Style {
        &self.list.settings[self.setting].style
    }

    #[inline]
    pub(super) const fn with_setting(&mut self, setting: usize) -> Painter<'_> {
        Painter { list: self.list, setting, ..*self }.sorting_by(self.sorting)
    }

    pub(super) fn with_new_setting(&mut self, setting: Setting) -> Painter<'_> {
        self.list.settings.push(setting);
        self.with_setting(self.list.settings.len() - 1)
    }

    /// Reusing an equal setting is what lets neighbouring draws with equal styles share a call.
    fn recent_setting(&self, style: &Style, scissor: Option<Scissor>) -> Option<usize> {
        let (settings, portable) = (&self.list.settings, self.list.settings[self.setting].portable);
        self.recent_settings().find(|&index| {
            (settings[index].scissor, settings[index].portable) == (scissor, portable)
                && settings[index].style == *style
        })
    }

    /// One that is like `like`, but with this portable effect.
    pub(super) fn recent_setting_like(
        &self,
        like: &Setting,
        portable: Option<&'static Portable>,
    ) -> Option<usize> {
        self.recent_settings().find(|&index| {
            let other = &self.list.settings[index];
            (other.portable, other.scissor, &other.view, &other.style)
                == (portable, like.scissor, &like.view, &like.style)
        })
    }

    fn recent_settings(&self) -> impl Iterator<Item = usize> + use<> {
        (self.list.first_setting..self.list.settings.len()).rev().take(RECENT)
    }
}
