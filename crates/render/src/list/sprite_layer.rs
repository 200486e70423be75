use std::ops::Range;
use std::time::Duration;

use sprigg_grid::WorldRect;

use super::{Kind, TextureRef};
use crate::catalog::{PageRef, Snapshot};
use crate::retained::LayerDraw;
use crate::{Painter, RenderError, SpriteLayer};

impl Painter<'_> {
    /// Draws a layer as it is now, with its animations as they are at this time on your clock.
    ///
    /// Neighbours on one page share a call. In a [`sorted`](Self::sorted) scope the layer moves as a
    /// whole, at a y of 0 unless you [choose another](Self::sort_y).
    ///
    /// A sprite with a material or a look, or whose clip is on several pages, costs what it does in
    /// [`sprite`](Self::sprite).
    ///
    /// # Errors
    /// If one of its sprites is of another catalog, or was added to this one after the list was begun.
    pub fn sprite_layer(&mut self, layer: &SpriteLayer, now: Duration) -> Result<(), RenderError> {
        self.as_one(0.0).group(|painter| layer.record(painter, now))
    }

    pub(crate) fn snapshot(&self) -> &Snapshot {
        &self.list.snapshot
    }

    /// The style's scale, and whether each sprite must be drawn by itself.
    pub(crate) fn layer_style(&self) -> (f32, bool) {
        (self.style().scale, self.material_for(None).is_some() || self.is_portable())
    }

    /// What is in view, and how many times its own size a sprite may be drawn. A material may draw it anywhere.
    pub(crate) fn layer_sight(&self) -> Option<(WorldRect, f32)> {
        let margin = if self.is_portable() { self.finish.reach.length() + 2.0 } else { 0.0 };
        let view = self.view().filter(|_| self.material_for(None).is_none())?;
        Some((view.rect(0.0), self.style().scale.abs() * (1.0 + margin)))
    }

    pub(crate) fn emit_layer(
        &mut self,
        draw: LayerDraw,
        page: PageRef,
        range: Range<usize>,
    ) -> Result<(), RenderError> {
        self.check_built_in()?;
        self.list.runs.close();
        self.list.layers.push(draw);
        self.push_run(Kind::Layer(self.list.layers.len() - 1), Some(TextureRef::Page(page)), range, 0.0);
        Ok(())
    }
}
