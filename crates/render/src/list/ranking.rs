//! A stable sort of keys that takes linear time, and keeps its memory.

use super::SortOrder;
use super::queue::SortKey;

const DIGIT_BITS: usize = 11;
const BUCKETS: usize = 1 << DIGIT_BITS;

/// Below this, comparing is quicker than going through the buckets.
const FEW: usize = 384;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ranked {
    pub(super) index: u32,
    rank: u32,
}

#[derive(Debug, Default)]
pub(super) struct Ranking {
    ranked: Vec<Ranked>,
    spare: Vec<Ranked>,
}

impl Ranking {
    /// The indices of `keys`, back to front. Ties stay in order.
    pub(super) fn sort(&mut self, keys: &[SortKey], order: SortOrder) -> &[Ranked] {
        let depth = |key: &SortKey| if order == SortOrder::Y { key.depth() } else { 0 };
        self.ranked.clear();
        self.ranked.extend(
            keys.iter().enumerate().map(|(index, key)| Ranked { index: index as u32, rank: depth(key) }),
        );
        if keys.len() < FEW {
            // With the index in the key, an unstable sort is stable, and it needs no memory.
            self.ranked
                .sort_unstable_by_key(|entry| (keys[entry.index as usize].layer, entry.rank, entry.index));
            return &self.ranked;
        }
        if order == SortOrder::Y {
            self.sort_by_rank();
        }
        if keys.iter().fold(0, |differences, key| differences | (key.layer ^ keys[0].layer)) != 0 {
            // Counted from the lowest, nearby layers differ in one digit, even either side of zero.
            let lowest = keys.iter().fold(i32::MAX, |lowest, key| lowest.min(key.layer));
            for entry in &mut self.ranked {
                entry.rank = keys[entry.index as usize].layer.abs_diff(lowest);
            }
            self.sort_by_rank();
        }
        &self.ranked
    }

    /// A radix sort from the lowest digit up, which skips any digit that all ranks share.
    fn sort_by_rank(&mut self) {
        let (mut low, mut middle, mut high) = ([0; BUCKETS], [0; BUCKETS], [0; BUCKETS]);
        for &entry in &self.ranked {
            low[digit::<0>(entry)] += 1;
            middle[digit::<1>(entry)] += 1;
            high[digit::<2>(entry)] += 1;
        }
        self.spare.resize(self.ranked.len(), Ranked::default());
        self.sort_by_digit::<0>(&mut low);
        self.sort_by_digit::<1>(&mut middle);
        self.sort_by_digit::<2>(&mut high);
    }

    fn sort_by_digit<const PLACE: usize>(&mut self, counts: &mut [u32; BUCKETS]) {
        let (from, to) = (&self.ranked[..], &mut self.spare[..]);
        if counts[digit::<PLACE>(from[0])] as usize == from.len() {
            return;
        }
        let mut start = 0;
        for count in &mut *counts {
            start += std::mem::replace(count, start);
        }
        for &entry in from {
            let next = &mut counts[digit::<PLACE>(entry)];
            to[*next as usize] = entry;
            *next += 1;
        }
        std::mem::swap(&mut self.ranked, &mut self.spare);
    }
}

const fn digit<const PLACE: usize>(entry: Ranked) -> usize {
    (entry.rank as usize >> (PLACE * DIGIT_BITS)) % BUCKETS
}
