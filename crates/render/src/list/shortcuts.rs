//! What is known of the sprites that the open run has taken, so that drawing one again checks nothing twice.

use crate::catalog::Key;

const ROOM: usize = 512;

/// Says that any of a sprite's frames may be added to the open run as it is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shortcut {
    pub(super) count: u32,
    /// The [`Instance::frame`](crate::backend::Instance::frame) of its frame 0, page and all.
    pub(super) first: u32,
    pub(super) radius: f32,
}

/// Sprites whose slots are [`ROOM`] apart take turns at one place. Its parts are kept apart, so that each is one load away.
#[derive(Debug)]
pub(super) struct Shortcuts {
    /// Zero where vacant.
    tags: [u64; ROOM],
    counts_and_firsts: [[u32; 2]; ROOM],
    radii: [f32; ROOM],
    taken: Vec<usize>,
}

impl Default for Shortcuts {
    fn default() -> Self {
        Self {
            tags: [0; ROOM],
            counts_and_firsts: [[0; 2]; ROOM],
            radii: [0.0; ROOM],
            taken: Vec::with_capacity(ROOM),
        }
    }
}

/// No two sprites share a generation, so one compare checks both the id and the painter's ticket.
#[inline]
const fn tag(key: Key, ticket: u32) -> u64 {
    (ticket as u64) << 32 | key.generation as u64
}

impl Shortcuts {
    #[inline]
    pub(super) fn get(&self, key: Key, ticket: u32) -> Option<Shortcut> {
        let place = key.index as usize % ROOM;
        let [count, first] = self.counts_and_firsts[place];
        (self.tags[place] == tag(key, ticket)).then(|| Shortcut { count, first, radius: self.radii[place] })
    }

    pub(super) fn insert(&mut self, key: Key, ticket: u32, Shortcut { count, first, radius }: Shortcut) {
        let place = key.index as usize % ROOM;
        (self.counts_and_firsts[place], self.radii[place]) = ([count, first], radius);
        if std::mem::replace(&mut self.tags[place], tag(key, ticket)) == 0 {
            self.taken.push(place);
        }
    }

    pub(super) fn clear(&mut self) {
        self.taken
            .drain(..)
            .for_each(|place| (self.tags[place], self.counts_and_firsts[place]) = (0, [0; 2]));
    }
}
