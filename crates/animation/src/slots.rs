use std::time::Duration;

/// A pass cut into equal slots that each lie within one step, so that finding a step takes two
/// multiplications, rather than a division and a search.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Slots<F> {
    /// Each slot's frame and step. Empty if the steps have no common measure that keeps this short.
    table: Box<[(F, u32)]>,
    /// A millisecond's share of a pass, in 2⁶⁴ths, rounded up.
    share: u64,
    /// The same for a second, less any whole passes, and for a nanosecond.
    finer_shares: [u64; 2],
    /// For how many seconds a loop's rounding of those adds up to less than a nanosecond. Zero if it ends.
    exact_seconds: u64,
}

impl<F: Copy> Slots<F> {
    const MOST_PER_STEP: u64 = 8;

    /// From each step's frame and end. There must be one at least.
    pub(crate) fn new(steps: &[(F, u64)], loops: bool) -> Self {
        let total = steps[steps.len() - 1].1;
        let width = steps.iter().fold(0, |width, &(_, end)| common_measure(width, end));
        if total > u32::MAX.into() || total / width > Self::MOST_PER_STEP * steps.len() as u64 {
            return Self { table: Box::default(), share: 0, finer_shares: [0; 2], exact_seconds: 0 };
        }
        let mut slots = Vec::with_capacity((total / width) as usize);
        for (&(frame, end), index) in steps.iter().zip(0..) {
            slots.resize((end / width) as usize, (frame, index));
        }
        let share = (u64::MAX / total).wrapping_add(1);
        let (second, pass) = (1_000_000_000, total * 1_000_000);
        let finer_shares =
            [second, 1].map(|nanos: u64| (u128::from(nanos) << 64).div_ceil(pass.into()) as u64);
        let exact_seconds = if loops { (u64::MAX / pass).saturating_sub(second) } else { 0 };
        Self { table: slots.into(), share, finer_shares, exact_seconds }
    }

    /// The frame and the step that a loop shows `elapsed` after its start, unless that takes more work.
    #[inline]
    pub(crate) fn at(&self, elapsed: Duration) -> Option<(F, usize)> {
        if elapsed.as_secs() >= self.exact_seconds {
            return None;
        }
        // Whole passes overflow away, which leaves the fraction of this one.
        let [second, nanosecond] = self.finer_shares;
        let fraction = elapsed
            .as_secs()
            .wrapping_mul(second)
            .wrapping_add(u64::from(elapsed.subsec_nanos()).wrapping_mul(nanosecond));
        #[expect(unsafe_code, reason = "the check would be a fifth of `Timeline::frame_at`")]
        // SAFETY: `exact_seconds` is above zero only if there is a table, and a fraction of its length is less than that.
        let (frame, index) = *unsafe { self.table.get_unchecked(self.slot(fraction)) };
        Some((frame, index as usize))
    }

    /// The same, for a time in the first pass.
    #[inline]
    pub(crate) fn in_pass(&self, millis: u64) -> Option<(F, usize)> {
        self.table
            .get(self.slot(millis.wrapping_mul(self.share)))
            .map(|&(frame, index)| (frame, index as usize))
    }

    #[inline]
    fn slot(&self, fraction: u64) -> usize {
        ((u128::from(fraction) * self.table.len() as u128) >> 64) as usize
    }
}

const fn common_measure(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slots_agree_with_division_for_as_long_as_they_answer() {
        for ends in [&[1][..], &[1, 2, 3], &[64, 128], &[100, 250, 300], &[5_987, 17_961]] {
            let steps: Vec<_> = ends.iter().copied().enumerate().collect();
            let (slots, total) = (Slots::new(&steps, true), ends[ends.len() - 1]);
            let limit = slots.exact_seconds * 1000;
            assert_eq!(slots.at(Duration::from_millis(limit)), None);
            for pass in [0, 1, 977, limit / total - 1] {
                for within in ends.iter().flat_map(|&end| [end - 1, end % total]) {
                    let step = ends.iter().filter(|&&end| end <= within).count();
                    for nanos in [0, 999_999] {
                        let elapsed =
                            Duration::from_millis(pass * total + within) + Duration::from_nanos(nanos);
                        assert_eq!(slots.at(elapsed), Some((step, step)), "{ends:?} at {elapsed:?}");
                    }
                }
            }
        }
    }

    #[test]
    fn a_long_loop_is_answered_only_within_its_first_pass() {
        let slots = Slots::new(&[('a', 999_983), ('b', 2_999_949)], true);
        assert_eq!(slots.at(Duration::ZERO), None);
        assert_eq!(
            [999_982, 999_983, 2_999_948].map(|millis| slots.in_pass(millis)),
            [('a', 0), ('b', 1), ('b', 1)].map(Some)
        );
    }

    #[test]
    fn steps_with_no_common_measure_get_no_table() {
        assert_eq!(Slots::new(&[('a', 83), ('b', 167)], true).in_pass(0), None);
    }
}
