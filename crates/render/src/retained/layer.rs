use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use bytemuck::Zeroable;
use parking_lot::Mutex;
use sprigg_sheet::FrameIndex;

use super::cues::Cues;
use super::excerpts::Excerpts;
use super::instance::{LayerInstance, join, split};
use super::order::{InstanceId, SortOrder};
use super::playback::{Playback, millis};
use super::tree::Tree;
use crate::catalog::Hold;
use crate::{Catalog, Placement, RenderError, Sprite};

/// Sprites that stay with the backend and animate there. A frame costs what changed, however many
/// there are, and there is nothing to upload by hand. Of a large layer, only what is in and around the view is drawn.
///
/// ```
/// # use std::time::Duration;
/// # use sprigg_render::{Catalog, Painter, Placement, Playback, Sprite, SpriteLayer};
/// # fn scene(catalog: &Catalog, torch: &Sprite, painter: &mut Painter<'_>, now: Duration) -> Result<(), Box<dyn std::error::Error>> {
/// let mut torches = SpriteLayer::new(catalog);
/// let burn = Playback::new(torch.sheet(), "burn")?;
/// let by_the_door = torches.insert(torch, burn.since(now), Placement::at([40.0, 8.0]))?;
///
/// // Each frame:
/// painter.sprite_layer(&torches, now)?;
///
/// // When something happens:
/// torches.set_speed(by_the_door, 2.0, now)?;
/// # Ok(())
/// # }
/// ```
///
/// Sprites are drawn in the order inserted. The layer keeps their art alive, and follows it when it
/// is [replaced](Catalog::replace_sprite).
///
/// A list keeps the layer as it was when drawn. Editing a layer that a list holds copies a few
/// kilobytes; to allocate nothing, [`begin`](crate::DrawList::begin) the list first.
///
/// Styles, scissors, tints and effects apply as to other sprites. In a sorted scope a layer moves as a whole. It reports no
/// events, so keep a `Player` for a sprite whose marks matter.
///
/// # Cost
///
/// - An edit sends that sprite's 72 bytes, and 32 more for each step of a clip that is new to the layer.
/// - A removal leaves a gap. Once gaps outnumber sprites, each insertion or removal closes up to eight.
/// - A layer of 1,024 sprites or more is culled. When the view has moved by an eighth of its size, the sprites around it
///   are gathered and sent again.
/// - Every change of page is a draw call. If your art is on several pages, insert it page by page.
/// - A sprite with a material, or whose clip is on several pages, costs what an ordinary sprite does. The others fill their
///   whole quads, whatever their silhouettes.
/// - The CPU backend finds every sprite's frame each time.
///
/// # When art is replaced
///
/// The layer sends the steps that changed, and no sprite. A sprite whose clip has gone holds that clip's first frame, and
/// carries on if the clip comes back. A frame that has gone becomes the sheet's last, and a slice that has gone is no
/// longer followed.
pub struct SpriteLayer {
    catalog: Catalog,
    /// Backends keep their copies for as long as this lives.
    pub(super) identity: Arc<()>,
    pub(super) order: SortOrder,
    /// Drawing brings it up to date with the list's catalog.
    pub(super) cues: Mutex<Cues>,
    pub(super) excerpts: Mutex<Excerpts>,
}

impl SpriteLayer {
    /// An empty layer for sprites of this catalog.
    pub fn new(catalog: &Catalog) -> Self {
        let (order, cues) = (SortOrder::new(Tree::new()), Mutex::new(Cues::new(Tree::new())));
        Self { catalog: catalog.clone(), identity: Arc::new(()), order, cues, excerpts: Mutex::default() }
    }

    /// How many sprites it has.
    pub const fn len(&self) -> usize {
        self.order.len()
    }

    /// Whether it has none.
    pub const fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds a sprite in front of the others.
    ///
    /// # Errors
    /// If the sprite is of another catalog or lacks the clip, frame or slice, or the layer is full.
    pub fn insert(
        &mut self,
        sprite: &Sprite,
        playback: impl Into<Playback>,
        placement: impl Into<Placement>,
    ) -> Result<InstanceId, RenderError> {
        let playback = playback.into();
        self.order.check_room()?;
        let cue = self.cues.get_mut().acquire(Hold::of(sprite), playback.show, &self.catalog)?;
        let mut instance = LayerInstance { cue, ..Zeroable::zeroed() };
        instance.place(&placement.into());
        let paused = time(&mut instance, &playback);
        Ok(self.order.push(instance, paused))
    }

    /// Takes a sprite out. The others keep their order.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn remove(&mut self, id: InstanceId) -> Result<(), RenderError> {
        let instance = self.order.remove(id)?;
        self.cues.get_mut().release(instance.cue);
        Ok(())
    }

    /// Takes every sprite out.
    pub fn clear(&mut self) {
        self.order = SortOrder::new(self.order.instances.clone());
        self.excerpts = Mutex::default();
        let cues = self.cues.get_mut();
        *cues = Cues::new(cues.table.rows.clone());
    }

    /// Draws a sprite after all of the others.
    ///
    /// # Errors
    /// If the id is stale, or the layer is full.
    pub fn bring_to_front(&mut self, id: InstanceId) -> Result<(), RenderError> {
        self.order.raise(id)
    }

    /// Where and how a sprite is drawn, or `None` if the id is stale.
    pub fn placement(&self, id: InstanceId) -> Option<Placement> {
        Some(self.order.get(id).ok()?.1.placement())
    }

    /// Moves, turns, scales or tints a sprite.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn set_placement(
        &mut self,
        id: InstanceId,
        placement: impl Into<Placement>,
    ) -> Result<(), RenderError> {
        let (slot, mut instance) = self.order.get(id)?;
        instance.place(&placement.into());
        self.order.put(slot, instance);
        Ok(())
    }

    /// What a sprite plays, or `None` if the id is stale. To turn one without restarting it, change
    /// the direction of this and [`play`](Self::play) it.
    pub fn playback(&self, id: InstanceId) -> Option<Playback> {
        let (slot, LayerInstance { cue, since, from, speed, .. }) = self.order.get(id).ok()?;
        let (show, speed) = (self.cues.lock().get(cue).show, slot.paused.unwrap_or(speed));
        Some(Playback { show, since: join(since), from: join(from), speed, paused: slot.paused.is_some() })
    }

    /// Changes what a sprite plays.
    ///
    /// # Errors
    /// If the id is stale, the sheet lacks the clip, frame or slice, or the layer is full.
    pub fn play(&mut self, id: InstanceId, playback: impl Into<Playback>) -> Result<(), RenderError> {
        let sprite = self.cues.get_mut().get(self.order.get(id)?.1.cue).sprite.clone();
        self.change(id, sprite, playback.into())
    }

    /// Gives a sprite other art. It keeps its placement and its place in the order.
    ///
    /// # Errors
    /// If the id is stale, or as for [`insert`](Self::insert).
    pub fn set_sprite(
        &mut self,
        id: InstanceId,
        sprite: &Sprite,
        playback: impl Into<Playback>,
    ) -> Result<(), RenderError> {
        self.change(id, Hold::of(sprite), playback.into())
    }

    fn change(&mut self, id: InstanceId, sprite: Hold, playback: Playback) -> Result<(), RenderError> {
        let (mut slot, mut instance) = self.order.get(id)?;
        let cues = self.cues.get_mut();
        let cue = cues.acquire(sprite, playback.show, &self.catalog)?;
        cues.release(std::mem::replace(&mut instance.cue, cue));
        slot.paused = time(&mut instance, &playback);
        self.order.put(slot, instance);
        Ok(())
    }

    /// Pauses or resumes a sprite where it is at `now`.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn set_paused(&mut self, id: InstanceId, paused: bool, now: Duration) -> Result<(), RenderError> {
        self.retime(id, now, |playback| playback.paused(paused))
    }

    /// Changes a sprite's [speed](Playback::speed) from where it is at `now`.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn set_speed(&mut self, id: InstanceId, speed: f32, now: Duration) -> Result<(), RenderError> {
        self.retime(id, now, |playback| playback.speed(speed))
    }

    /// The frame that a list begun now would draw for a sprite at this time: for hit boxes and picking.
    /// `None` if the id is stale.
    pub fn frame(&self, id: InstanceId, now: Duration) -> Option<FrameIndex> {
        let (instance, mut cues) = (self.order.get(id).ok()?.1, self.cues.lock());
        cues.follow(&self.catalog.snapshot()).ok()?;
        Some(FrameIndex(instance.step(&cues.table.rows, millis(now)).frame))
    }

    fn retime(
        &mut self,
        id: InstanceId,
        now: Duration,
        change: impl Fn(Playback) -> Playback,
    ) -> Result<(), RenderError> {
        let old = self.playback(id).ok_or(RenderError::StaleInstance)?;
        if change(old) == old { Ok(()) } else { self.play(id, change(old.restated(now))) }
    }
}

/// Sets an instance's times, and gives the speed that a pause hides.
fn time(instance: &mut LayerInstance, playback: &Playback) -> Option<u32> {
    (instance.since, instance.from) = (split(playback.since), split(playback.from));
    instance.speed = playback.rate();
    playback.paused.then_some(playback.speed)
}

impl fmt::Debug for SpriteLayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SpriteLayer").field("len", &self.len()).finish_non_exhaustive()
    }
}
