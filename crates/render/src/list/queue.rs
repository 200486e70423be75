//! The draws of a sorted scope, as they wait for its end.

use bytemuck::Zeroable;

use super::runs::Open;
use crate::backend::Instance;
use crate::catalog::PageRef;

/// The draws of every sorted scope that has not ended, in the order written.
///
/// Sorted order reads them at random, so what is kept for each is as small as it can be.
#[derive(Debug, Default)]
pub(super) struct Queue {
    /// One for each draw, kept apart so that sorting reads nothing else.
    pub(super) keys: Vec<SortKey>,
    /// One for each draw, and blank for a run.
    pub(super) instances: Vec<Instance>,
    /// For each draw, its index in `kinds`. These never fall.
    kind_of: Vec<u32>,
    /// Neighbouring sprites that can share a call share one of these.
    kinds: Vec<Queued>,
    /// The call of the last of `kinds`, if that is for sprites.
    open: Open,
    /// Whether any sprite may have a silhouette.
    pub(super) has_meshes: bool,
    /// A setting that is known to pass its checks, and to leave an instance as it is.
    pub(super) plain_setting: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct SortKey {
    pub(super) layer: i32,
    pub(super) y: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Queued {
    /// A frame with the built-in material, which needs no run until its neighbours are known.
    Sprite { page: PageRef, call: Open },
    /// Any other draw, by the index of its run.
    Run(usize),
}

impl Queue {
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "it is part of `Painter::sprite`")]
    pub(super) fn push_sprite(&mut self, key: SortKey, instance: Instance, page: PageRef, call: Open) {
        if self.open != call {
            self.open = call;
            self.kinds.push(Queued::Sprite { page, call });
        }
        self.keys.push(key);
        self.kind_of.push(self.kinds.len() as u32 - 1);
        // Unlike `push`, this builds the instance in its place, rather than on the stack.
        self.instances.extend(std::iter::once(instance));
    }

    pub(super) fn push_run(&mut self, key: SortKey, run: usize) {
        self.open = Open::default();
        self.keys.push(key);
        self.kind_of.push(self.kinds.len() as u32);
        self.kinds.push(Queued::Run(run));
        self.instances.push(Instance::zeroed());
    }

    pub(super) fn kind(&self, draw: usize) -> Queued {
        self.kinds[self.kind_of[draw] as usize]
    }

    /// Whether the draws from `first` on are all of one kind.
    pub(super) fn is_uniform_from(&self, first: usize) -> bool {
        self.kind_of.get(first) == self.kind_of.last()
    }

    pub(super) fn truncate(&mut self, length: usize) {
        self.keys.truncate(length);
        self.instances.truncate(length);
        self.kind_of.truncate(length);
        self.has_meshes &= length > 0;
        self.kinds.truncate(self.kind_of.last().map_or(0, |&last| last as usize + 1));
        self.open = Open::default();
    }
}

impl SortKey {
    /// A number that rises as y falls.
    #[inline]
    pub(super) fn depth(self) -> u32 {
        // Adding zero makes -0 tie with 0.
        let bits = (self.y + 0.0).to_bits();
        if bits >> 31 == 0 { bits ^ 0x7fff_ffff } else { bits }
    }
}
