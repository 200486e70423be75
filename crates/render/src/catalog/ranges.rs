use std::ops::Range;

/// Hands out runs of the frame table, and reuses those given back.
#[derive(Debug, Default)]
pub(crate) struct Ranges {
    /// Sorted, apart from one another, and all short of `end`.
    gaps: Vec<Range<u32>>,
    end: u32,
}

impl Ranges {
    /// One past the last index in use.
    pub(super) const fn end(&self) -> u32 {
        self.end
    }

    /// The start of a free run of `count`, or `None` if none ends by `limit`.
    pub(crate) fn take(&mut self, count: u32, limit: u32) -> Option<u32> {
        if let Some(index) = self.gaps.iter().position(|gap| gap.len() >= count as usize) {
            let start = self.gaps[index].start;
            self.gaps[index].start += count;
            if self.gaps[index].is_empty() {
                self.gaps.remove(index);
            }
            return Some(start);
        }
        let end = self.end.checked_add(count).filter(|&end| end <= limit)?;
        Some(std::mem::replace(&mut self.end, end))
    }

    pub(crate) fn give_back(&mut self, mut range: Range<u32>) {
        if range.is_empty() {
            return;
        }
        let mut index = self.gaps.partition_point(|gap| gap.start < range.start);
        if self.gaps.get(index).is_some_and(|next| next.start == range.end) {
            range.end = self.gaps.remove(index).end;
        }
        if index > 0 && self.gaps[index - 1].end == range.start {
            index -= 1;
            range.start = self.gaps.remove(index).start;
        }
        if range.end == self.end {
            self.end = range.start;
        } else {
            self.gaps.insert(index, range);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Default::default() })]

        #[test]
        fn runs_never_overlap_and_all_come_back(steps in prop::collection::vec((0..9_u32, 0..20_usize), 0..60)) {
            let (mut ranges, mut held) = (Ranges::default(), Vec::<Range<u32>>::new());
            for (count, victim) in steps {
                if let Some(start) = ranges.take(count, 64) {
                    prop_assert!(start + count <= ranges.end() && ranges.end() <= 64);
                    prop_assert!((start..start + count).all(|index| held.iter().all(|run| !run.contains(&index))));
                    held.push(start..start + count);
                }
                if victim < held.len() {
                    ranges.give_back(held.swap_remove(victim));
                }
            }
            for run in held {
                ranges.give_back(run);
            }
            prop_assert_eq!((ranges.end(), ranges.gaps.len()), (0, 0));
        }
    }
}
