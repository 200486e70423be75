use sprigg_grid::CellIndex;
use sprigg_sheet::FrameIndex;

use super::{DrawList, Run};
use crate::backend::Instance;
use crate::catalog::{Key, PageRef};
use crate::{Placement, RenderError, SpriteId, TilesId};

/// Records the draws of one pass, back to front. Made by [`DrawList::pass`].
#[derive(Debug)]
pub struct Painter<'a> {
    pub(super) list: &'a mut DrawList,
}

impl<'a> Painter<'a> {
    pub(super) const fn new(list: &'a mut DrawList) -> Self {
        Self { list }
    }

    /// Draws a frame of a sprite.
    ///
    /// # Errors
    /// If the id is stale, or the sprite has no such frame.
    #[inline]
    pub fn sprite(
        &mut self,
        sprite: SpriteId,
        frame: impl Into<FrameIndex>,
        placement: impl Into<Placement>,
    ) -> Result<(), RenderError> {
        self.frame(sprite.0, frame.into().0, &placement.into())
    }

    /// Draws exactly this cell of a tileset, placed by the tileset's pivot. For an animated tile,
    /// ask [`Tileset::cell_at`](sprigg_tilemap::Tileset::cell_at) first.
    ///
    /// # Errors
    /// If the id is stale, or the tileset has no such cell.
    #[inline]
    pub fn tile(
        &mut self,
        tiles: TilesId,
        cell: CellIndex,
        placement: impl Into<Placement>,
    ) -> Result<(), RenderError> {
        self.frame(tiles.0, cell.0, &placement.into())
    }

    #[inline]
    pub(super) fn frame(&mut self, key: Key, index: u32, placement: &Placement) -> Result<(), RenderError> {
        let list = &mut *self.list;
        match list.snapshot.slot(key) {
            Some(slot) if index < slot.count && slot.texture == list.open => {
                list.instances.push(Instance::new(slot.first + index, placement));
                Ok(())
            }
            _ => self.frame_in_any_run(key, index, *placement),
        }
    }

    #[inline(never)]
    fn frame_in_any_run(&mut self, key: Key, index: u32, placement: Placement) -> Result<(), RenderError> {
        let list = &mut *self.list;
        let (slot, entry) = list.snapshot.entry(key)?;
        let missing = RenderError::NoSuchFrame { index, count: slot.count };
        let page = entry.frames.get(index).ok_or(missing)?.0.page();
        let texture = entry.pages[page.0 as usize].handle().serial();
        if std::mem::replace(&mut list.open, texture) != texture {
            list.runs.push(Run { page: PageRef { slot: key.index, page }, start: list.instances.len() });
        }
        list.instances.push(Instance::new(slot.first + index, &placement));
        Ok(())
    }
}
