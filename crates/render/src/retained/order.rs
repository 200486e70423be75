//! Keeps a layer's instances in the order of drawing, and finds them by id.

use bytemuck::Zeroable;

use super::instance::LayerInstance;
use super::tree::Tree;
use crate::RenderError;
use crate::backend::unique_number;

/// Every offset into a buffer of so many fits an `i32`.
const MAX_PLACES: usize = 1 << 24;
/// So few gaps are not worth closing.
const SLACK: usize = 64;
/// Places swept for each edit, which bounds both the edit's cost and the share of gaps.
const SWEEP: usize = 8;

/// Names one sprite of one [`SpriteLayer`](crate::SpriteLayer). Once that is removed, it names nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct InstanceId {
    layer: u32,
    slot: u32,
    generation: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slot {
    generation: u32,
    place: u32,
    /// The speed to go back to, while it is paused.
    pub(super) paused: Option<u32>,
}

/// New instances go at the end, and a removed one leaves a gap. Once gaps outnumber instances, each
/// edit closes a few, so that no single edit pays for them all.
#[derive(Debug)]
pub(super) struct SortOrder {
    layer: u32,
    pub(super) instances: Tree<LayerInstance>,
    slots: Vec<Slot>,
    vacant: Vec<u32>,
    /// One past the last place in use.
    end: usize,
    /// While gaps are being closed, the next place to fill and the next to look at.
    sweep: Option<(usize, usize)>,
}

impl SortOrder {
    pub(super) fn new(mut instances: Tree<LayerInstance>) -> Self {
        instances.clear();
        let layer = unique_number() as u32;
        Self { layer, instances, slots: Vec::new(), vacant: Vec::new(), end: 0, sweep: None }
    }

    pub(super) const fn len(&self) -> usize {
        self.slots.len() - self.vacant.len()
    }

    pub(super) fn get(&self, id: InstanceId) -> Result<(Slot, LayerInstance), RenderError> {
        let slot = self.slots.get(id.slot as usize);
        let slot = slot.filter(|slot| (id.layer, id.generation) == (self.layer, slot.generation));
        slot.map(|&slot| (slot, self.instances.get(slot.place as usize))).ok_or(RenderError::StaleInstance)
    }

    /// Stores what [`get`](Self::get) gave, changed.
    pub(super) fn put(&mut self, slot: Slot, instance: LayerInstance) {
        self.slots[instance.slot as usize] = slot;
        self.instances.update(slot.place as usize, instance);
    }

    pub(super) const fn check_room(&self) -> Result<(), RenderError> {
        if self.end < MAX_PLACES { Ok(()) } else { Err(RenderError::LayerFull) }
    }

    pub(super) fn push(&mut self, mut instance: LayerInstance, paused: Option<u32>) -> InstanceId {
        instance.slot = self.vacant.pop().unwrap_or_else(|| {
            self.slots.push(Slot::default());
            self.slots.len() as u32 - 1
        });
        let slot = &mut self.slots[instance.slot as usize];
        slot.paused = paused;
        let id = InstanceId { layer: self.layer, slot: instance.slot, generation: slot.generation };
        self.append(instance);
        id
    }

    pub(super) fn raise(&mut self, id: InstanceId) -> Result<(), RenderError> {
        let (slot, instance) = self.get(id)?;
        if slot.place as usize + 1 < self.end {
            self.check_room()?;
            self.instances.set(slot.place as usize, LayerInstance::zeroed());
            self.append(instance);
        }
        Ok(())
    }

    pub(super) fn remove(&mut self, id: InstanceId) -> Result<LayerInstance, RenderError> {
        let (slot, instance) = self.get(id)?;
        self.slots[id.slot as usize].generation = slot.generation.wrapping_add(1);
        self.vacant.push(id.slot);
        self.instances.set(slot.place as usize, LayerInstance::zeroed());
        self.close_gaps();
        Ok(instance)
    }

    fn append(&mut self, instance: LayerInstance) {
        self.move_to(self.end, instance);
        self.end += 1;
        self.close_gaps();
    }

    fn move_to(&mut self, place: usize, instance: LayerInstance) {
        self.slots[instance.slot as usize].place = place as u32;
        self.instances.set(place, instance);
    }

    fn close_gaps(&mut self) {
        let is_sparse = self.end > 2 * self.len() + SLACK;
        let Some((mut to, start)) = self.sweep.or(is_sparse.then_some((0, 0))) else { return };
        let stop = self.end.min(start + SWEEP);
        for from in start..stop {
            let instance = self.instances.get(from);
            if !instance.is_gap() && from != to {
                self.instances.set(from, LayerInstance::zeroed());
                self.move_to(to, instance);
            }
            to += usize::from(!instance.is_gap());
        }
        (self.sweep, self.end) = if stop == self.end { (None, to) } else { (Some((to, stop)), self.end) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn churn_keeps_the_order_and_the_size_at_a_bounded_cost() {
        let (mut order, mut ids) = (SortOrder::new(Tree::new()), Vec::new());
        for cue in 1..20_000 {
            let before = order.instances.revision();
            ids.push((order.push(LayerInstance { cue, ..Zeroable::zeroed() }, None), cue));
            if ids.len() > 500 {
                let (id, cue) = ids.remove(cue as usize * 7919 % 500);
                assert_eq!(order.remove(id).unwrap().cue, cue);
                assert_eq!(order.get(id).err(), Some(RenderError::StaleInstance));
            }
            assert!(order.instances.revision() - before <= 2 * (1 + 2 * SWEEP as u64));
        }
        assert!(order.instances.extent() < 3 * 500);
        let drawn = (0..order.instances.extent()).map(|place| order.instances.get(place).cue);
        assert!(drawn.filter(|&cue| cue != 0).eq(ids.iter().map(|&(_, cue)| cue)));
    }
}
