//! A layer as a list keeps it, and as a backend reads it.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use bytemuck::Zeroable;
use sprigg_sheet::FrameIndex;

use super::SpriteLayer;
use super::excerpts::Outlook;
use super::instance::{LayerInstance, LayerRow};
use super::playback::millis;
use super::stretch::Cutter;
use super::tree::Tree;
use crate::backend::{Instance, Sprites};
use crate::catalog::PageRef;
use crate::{Painter, RenderError};

/// A layer at the moment that one of its draw calls was recorded.
#[derive(Debug)]
pub(crate) struct LayerDraw {
    pub(super) identity: Arc<()>,
    pub(super) instances: Tree<LayerInstance>,
    pub(super) rows: Tree<LayerRow>,
    clock: u64,
    count: usize,
}

/// Neighbouring sprites of a [`SpriteLayer`] that share a texture.
///
/// A device either keeps a copy of the layer and finds each frame itself, or draws plain instances.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LayerSprites<'a> {
    /// How they are drawn. Its range is of the layer's own instances, which hold their effect's values.
    pub sprites: Sprites<'a>,
    /// How many there are, not counting gaps.
    pub count: usize,
    /// The time, in milliseconds.
    pub clock: u64,
    /// A factor for every instance's axes.
    pub scale: f32,
    layer: &'a LayerDraw,
    /// Its place among the list's draws of layers.
    pub(crate) index: usize,
}

impl LayerDraw {
    pub(crate) const fn batch<'a>(
        &'a self,
        sprites: Sprites<'a>,
        scale: f32,
        index: usize,
    ) -> LayerSprites<'a> {
        LayerSprites { sprites, count: self.count, clock: self.clock, scale, layer: self, index }
    }
}

impl LayerSprites<'_> {
    /// Gives `draw` the sprites as they are now, some at a time, for drawing without an effect.
    pub(crate) fn instances(&self, mut draw: impl FnMut(&[Instance])) {
        let (mut ready, mut count) = ([Instance::zeroed(); 64], 0);
        self.layer.instances.since(0, &self.sprites.instances, |_, instances| {
            for instance in instances.iter().filter(|instance| !instance.is_gap()) {
                if count == ready.len() {
                    draw(&ready[..std::mem::take(&mut count)]);
                }
                let step = instance.step(&self.layer.rows, self.clock);
                ready[count] =
                    Instance::new(step.quad, &instance.placement_on(&step, self.scale).scale(self.scale));
                count += 1;
            }
        });
        draw(&ready[..count]);
    }
}

impl SpriteLayer {
    pub(crate) fn record(&self, painter: &mut Painter<'_>, now: Duration) -> Result<(), RenderError> {
        let (mut cues, mut excerpts, clock) = (self.cues.lock(), self.excerpts.lock(), millis(now));
        cues.follow(painter.snapshot())?;
        let (rows, (scale, is_singly)) = (&cues.table.rows, painter.layer_style());
        let excerpt = painter.layer_sight().and_then(|(seen, growth)| {
            excerpts.choose(&Outlook {
                instances: &self.order.instances,
                rows,
                count: self.len(),
                epoch: cues.epoch,
                seen,
                growth,
            })
        });
        let (identity, instances) =
            excerpt.map_or((&self.identity, &self.order.instances), |it| (&it.identity, &it.instances));
        let mut culled = self.len();
        Cutter { rows, epoch: cues.epoch }.cut(instances, |stretch| {
            let range: Range<usize> = stretch.start..stretch.end;
            culled -= stretch.sprites;
            if stretch.page != 0 && !is_singly {
                let (cue, identity) = (cues.get(stretch.cue), identity.clone());
                let (instances, rows, count) = (instances.clone(), rows.clone(), stretch.sprites);
                let page = PageRef { slot: cue.sprite.id().0.index, page: cue.page };
                return painter.emit_layer(
                    LayerDraw { identity, instances, rows, clock, count },
                    page,
                    range,
                );
            }
            // One call can have neither a material's packets, a look nor two pages, so these are drawn singly.
            range.map(|place| instances.get(place)).filter(|it| !it.is_gap()).try_for_each(|instance| {
                let (sprite, step) = (cues.get(instance.cue).sprite.id(), instance.step(rows, clock));
                painter.sprite(sprite, FrameIndex(step.frame), instance.placement_on(&step, scale))
            })
        })?;
        painter.cull(culled, 0.0);
        Ok(())
    }
}
