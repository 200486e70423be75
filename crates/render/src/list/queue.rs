//! The draws of a sorted scope, as they wait for its end.

use super::runs::Open;
use crate::backend::Instance;
use crate::catalog::PageRef;

/// The draws of every sorted scope that has not ended, in the order written.
#[derive(Debug, Default)]
pub(super) struct Queue {
    /// One for each draw, kept apart so that sorting reads nothing else.
    pub(super) keys: Vec<SortKey>,
    pub(super) draws: Vec<Queued>,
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
    Sprite { instance: Instance, page: PageRef, call: Open },
    /// Any other draw, by the index of its run.
    Run(usize),
}

impl Queue {
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "it is part of `Painter::sprite`")]
    pub(super) fn push(&mut self, key: SortKey, draw: Queued) {
        self.keys.push(key);
        // Unlike `push`, this builds the draw in its place, rather than on the stack.
        self.draws.extend(std::iter::once(draw));
    }

    pub(super) fn truncate(&mut self, length: usize) {
        self.keys.truncate(length);
        self.draws.truncate(length);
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
