use crate::seed::DRAWS;

const BANDS: u64 = 256;
const BAND_WIDTH: u64 = DRAWS / BANDS;

/// Marks a band whose draws must be told apart one by one.
const DIVIDED: u8 = u8::MAX;

/// Turns a draw into a variant. Nearly always the draw's top bits settle it, in one look-up however many variants
/// there are.
pub(super) struct Odds {
    /// The variant of every draw in each band.
    bands: [u8; BANDS as usize],
    /// The draws at which the second and each later variant take over.
    steps: Box<[u64]>,
}

impl Odds {
    pub(super) fn new(steps: &[u64]) -> Self {
        let bands = std::array::from_fn(|band| {
            let start = band as u64 * BAND_WIDTH;
            let [first, last] = [start, start + BAND_WIDTH - 1].map(|draw| search(steps, draw));
            u8::try_from(first).ok().filter(|_| first == last).unwrap_or(DIVIDED)
        });
        Self { bands, steps: steps.into() }
    }

    /// For each top byte of a draw, the variant, if that settles it.
    pub(super) fn settled(&self) -> impl Iterator<Item = Option<u8>> {
        self.bands.iter().map(|&variant| Some(variant).filter(|&it| it != DIVIDED))
    }

    #[inline]
    pub(super) fn variant(&self, draw: u64) -> u32 {
        match self.bands[(draw / BAND_WIDTH) as usize] {
            DIVIDED => search(&self.steps, draw),
            variant => variant.into(),
        }
    }
}

// Kept out of the loop over tiles, which is short of registers.
#[cold]
#[inline(never)]
fn search(steps: &[u64], draw: u64) -> u32 {
    steps.partition_point(|&step| step <= draw) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_variant_is_the_count_of_steps_reached_at_every_boundary() {
        let crowded: Vec<_> = (1..=300).collect();
        let spread: Vec<_> = (1..1000).map(|at| at * (DRAWS / 1000)).collect();
        let on_edges =
            [0, BAND_WIDTH - 1, 2 * BAND_WIDTH, 2 * BAND_WIDTH, 5 * BAND_WIDTH + 1, DRAWS - 1, DRAWS];
        for steps in [&[][..], &on_edges, &crowded, &crowded[..255], &spread] {
            let odds = Odds::new(steps);
            let boundaries = steps.iter().copied().chain((0..=BANDS).map(|band| band * BAND_WIDTH));
            for draw in
                boundaries.flat_map(|at| [at.wrapping_sub(1), at, at + 1]).filter(|&draw| draw < DRAWS)
            {
                assert_eq!(odds.variant(draw) as usize, steps.iter().filter(|&&step| step <= draw).count());
            }
        }
    }
}
