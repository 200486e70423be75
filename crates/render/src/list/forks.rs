//! Recording one frame on several threads.

use super::sort::Streams;
use super::{DrawList, Kind, Page, Run, Setting, TextureRef};
use crate::backend::Instance;
use crate::{Painter, RenderError};

impl Painter<'_> {
    /// A painter like this one that records into `helper`, and can be sent to another thread. [`join`](Self::join) then
    /// takes in what it drew. This begins the helper, so keep it from frame to frame and nothing is allocated.
    ///
    /// ```
    /// # use {sprigg_grid::WorldPoint, sprigg_render::*, sprigg_sheet::Player};
    /// fn army(painter: &mut Painter<'_>, helpers: &mut [DrawList], id: SpriteId, players: &[Player], feet: &[WorldPoint]) -> Result<(), RenderError> {
    ///     let share = feet.len().div_ceil(helpers.len()).max(1);
    ///     painter.sorted(SortOrder::Y, |painter| {
    ///         std::thread::scope(|threads| {
    ///             for (helper, (players, feet)) in helpers.iter_mut().zip(players.chunks(share).zip(feet.chunks(share))) {
    ///                 let mut fork = painter.fork(helper);
    ///                 threads.spawn(move || fork.sprites(&[id], players, feet).expect("the frames exist"));
    ///             }
    ///         });
    ///         helpers[..feet.len().div_ceil(share)].iter().try_for_each(|helper| painter.join(helper))
    ///     })
    /// }
    /// ```
    pub fn fork<'h>(&self, helper: &'h mut DrawList) -> Painter<'h> {
        helper.catalog.clone_from(&self.list.catalog);
        helper.empty();
        helper.snapshot.clone_from(&self.list.snapshot);
        helper.frame = self.list.frame;
        helper.is_sorted_fork = self.sorting.is_some();
        let own = &self.list.settings[self.setting];
        helper.passes.push((self.pass().clone(), 0));
        helper.uniforms.extend_from_slice(&self.list.uniforms[own.uniforms.clone()]);
        helper.settings.push(Setting { uniforms: 0..own.uniforms.len(), ..own.clone() });
        Painter::new(helper, 0).sorting_by(self.sorting)
    }

    /// Records what a [`fork`](Self::fork) drew, as if it had been drawn here. It shares calls, and sorts, with the rest.
    ///
    /// # Errors
    /// If the helper was not forked from this list in this frame, with the same camera, and likewise sorted or not. Also if it
    /// has looks, lights, particles, a sprite layer, a plain tile layer or text that fades as one, which only the list's own
    /// painter can record. Nothing of it is then drawn.
    pub fn join(&mut self, helper: &DrawList) -> Result<(), RenderError> {
        self.check_fork(helper)?;
        self.list.check_room(helper.quads.len())?;
        let list = &mut *self.list;
        list.runs.close();
        let (first_instance, first_quad, first_uniform) =
            (list.runs.instances.len(), list.quads.len(), list.uniforms.len());
        list.quads.extend_from_slice(&helper.quads);
        list.uniforms.extend_from_slice(&helper.uniforms);
        list.runs
            .keys
            .extend(helper.runs.keys.iter().map(|&(instance, key)| (first_instance + instance, key)));
        list.runs.first_y = list.runs.first_y.or(helper.runs.first_y);
        list.runs.culled += helper.runs.culled;

        let shifted =
            |uniforms: &std::ops::Range<usize>| first_uniform + uniforms.start..first_uniform + uniforms.end;
        let streams = Streams {
            instances: &helper.runs.instances[..],
            values: &helper.runs.values[..],
            vertices: &helper.vertices[..],
        };
        for (index, run) in helper.runs.all.iter().enumerate() {
            let theirs = &helper.settings[run.setting];
            let setting = self.recent_setting_like(theirs, None).unwrap_or_else(|| {
                self.with_new_setting(Setting { uniforms: shifted(&theirs.uniforms), ..theirs.clone() })
                    .setting
            });
            let list = &mut *self.list;
            let mut copy =
                list.copy(&Run { setting, range: helper.runs.range(index), ..run.clone() }, &streams);
            if let Kind::Packet(packet) = &mut copy.kind {
                let (material, uniforms) = &helper.packets[std::mem::replace(packet, list.packets.len())];
                list.packets.push((material.clone(), shifted(uniforms)));
            }
            let mut pages = std::mem::take(&mut list.scratch.joined_pages);
            pages.clear();
            pages.extend(helper.runs.pages[run.pages.clone()].iter().map(|&page| match page.texture {
                TextureRef::Page(_) => page,
                TextureRef::Direct(texture) => {
                    Page::new(list.keep(&helper.textures[texture]), &helper.textures[texture])
                }
            }));
            list.runs.push(copy, &pages);
            list.scratch.joined_pages = pages;
        }
        if first_quad > 0 && !helper.quads.is_empty() {
            let is_own = |instance: &&mut Instance| instance.quad() >= helper.snapshot.frame_count as usize;
            self.list.runs.instances[first_instance..]
                .iter_mut()
                .filter(is_own)
                .for_each(|it| it.frame += first_quad as u32);
        }
        Ok(())
    }

    fn check_fork(&self, helper: &DrawList) -> Result<(), RenderError> {
        let is_ours = helper.frame == self.list.frame
            && helper.is_sorted_fork == self.sorting.is_some()
            && helper.passes.first().is_some_and(|(pass, _)| {
                (pass.projection, pass.view) == (self.pass().projection, self.pass().view)
            });
        if !is_ours {
            return Err(RenderError::Constraint("a list can be joined only where it was forked".into()));
        }
        // These keep places of the frame table, or passes, where they cannot be moved.
        let is_fixed = |run: &Run| {
            matches!(run.kind, Kind::Tiles(_) | Kind::Layer(_) | Kind::Generated(..))
                || helper.settings[run.setting].portable.is_some()
        };
        let has_fixed = helper.passes.len() > 1 || helper.runs.all.iter().any(is_fixed);
        #[cfg(feature = "text")]
        let has_fixed = has_fixed || helper.flats.to_play().is_some();
        if has_fixed {
            return Err(RenderError::Constraint(
                "a fork cannot draw looks, lights, particles, sprite layers, plain tile layers or text that fades as one".into(),
            ));
        }
        Ok(())
    }
}
